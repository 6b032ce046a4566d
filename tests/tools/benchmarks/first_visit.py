"""A first visit over a poor line, from a host that compresses nothing and sets no cache headers."""

from statistics import median

from tests.tools.benchmarks.figures import Figure, ratio

BYTES_A_SECOND = 9e6 / 8
LINE = {
    "offline": False,
    "latency": 60,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": -1,
}


def measure(lab):
    times, before, in_all = zip(*(_visit(lab) for _ in range(lab.repeats)), strict=True)
    yield _size("First visit, no compression: before ready", max(before), 5.3)
    yield _size("The same, in all, with the offline copy", max(in_all), 6.0)
    alone = median(before) / BYTES_A_SECOND * 1000
    yield ratio("First visit to ready, 9 Mbit/s and 60 ms", median(times), alone, 1.35, "its bytes")


def _visit(lab):
    with lab.closing:
        app = lab.serve(lab.site)
        app.host.plain = True
        app.devtools.send("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0})
        app.devtools.send("Network.emulateNetworkConditions", LINE)
        ready = app.visit()["ready"]
        ready_at = (app.page.evaluate("performance.timeOrigin") + ready) / 1000
        app.page.wait_for_selector("html.offline-ready", state="attached")
        sent = app.host.sent
        return ready, sum(size for at, size in sent if at < ready_at), sum(size for _, size in sent)


def _size(measure, size, most):
    return Figure(measure, f"{size / 1e6:.2f} MB", f"≤ {most} MB", size <= most * 1e6)
