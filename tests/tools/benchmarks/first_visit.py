"""A first visit over a poor line, from a host that compresses nothing and sets no cache headers."""

import time
from statistics import median
from threading import Lock

from tests.e2e.host import Handler
from tests.tools.benchmarks.figures import Figure, ratio

BYTES_A_SECOND = 9e6 / 8
DELAY_S = 0.06
PIECE = 16_384


class SlowLine(Handler):
    """One line for all responses. DevTools' own throttle falls a third short on a busy machine."""

    lock = Lock()
    free_at = 0.0

    def do_GET(self):
        self.due = time.monotonic() + DELAY_S
        time.sleep(DELAY_S)
        super().do_GET()

    def write(self, data):
        for start in range(0, len(data), PIECE):
            piece = data[start : start + PIECE]
            # By the timetable and not the clock, so that oversleeping does not slow the line.
            with self.lock:
                self.due = max(self.due, SlowLine.free_at) + len(piece) / BYTES_A_SECOND
                SlowLine.free_at = self.due
            time.sleep(max(0, self.due - time.monotonic()))
            super().write(piece)


def measure(lab):
    times, before, in_all = zip(*(_visit(lab) for _ in range(lab.repeats)), strict=True)
    yield _size("First visit, no compression: before ready", max(before), 5.3)
    yield _size("The same, in all, with the offline copy", max(in_all), 6.4)
    alone = median(before) / BYTES_A_SECOND * 1000
    yield ratio("First visit to ready, 9 Mbit/s and 60 ms", median(times), alone, 1.35, "its bytes")


def _visit(lab):
    with lab.closing:
        app = lab.serve(lab.site)
        app.host.plain = True
        app.host.RequestHandlerClass = SlowLine
        ready = app.visit()["ready"]
        ready_at = (app.page.evaluate("performance.timeOrigin") + ready) / 1000
        app.page.wait_for_selector("html.offline-ready", state="attached")
        sent = app.host.sent
        return ready, sum(size for at, size in sent if at < ready_at), sum(size for _, size in sent)


def _size(measure, size, most):
    return Figure(measure, f"{size / 1e6:.2f} MB", f"≤ {most} MB", size <= most * 1e6)
