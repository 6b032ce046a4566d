"""Coming back to the fight: reloads of the app, interleaved with those of the stock page."""

from collections import defaultdict
from statistics import median

from tests.tools.benchmarks import loads
from tests.tools.benchmarks.figures import Figure, ms, ratio
from tests.tools.benchmarks.lab import SPEEDS, in_turn
from tests.tools.benchmarks.stock import stock_site

# For each of the stock page. The two loads differ by less than one reload varies.
APP_RELOADS = 3


def measure(lab):
    stock = lab.serve(stock_site())
    stock.visit()
    stock.reload()
    apps = {
        "usual": lab.app(loads.usual()),
        "large": lab.app(loads.large()),
        "ten": lab.app(loads.ten_campaigns()),
    }
    for app in apps.values():
        _check_that_it_takes_taps(app)

    for rate, speed in SPEEDS.items():
        runs = defaultdict(list)
        for round in range(lab.repeats):
            turns = [turn for each in range(APP_RELOADS) for turn in in_turn(apps, round + each)]
            for name, page in [("stock", stock), *turns]:
                with page.slowed(rate):
                    runs[name].append(page.reload())
                # V8 goes on compiling in the background, which would slow the next page.
                page.page.wait_for_timeout(300)
        yield from _figures(runs, speed)


def _check_that_it_takes_taps(app):
    """In a reload of its own, since the tap would delay the start that is being timed."""
    app.page.evaluate("sessionStorage.tapAtOnce = true")
    assert app.reload()["tookTap"], "The fight was on screen, but a tap did nothing."
    app.page.evaluate("sessionStorage.clear()")


def _figures(runs, speed):
    stock, usual, large, ten = (median(run["ready"] for run in runs[name]) for name in runs)
    shown = median(max(run["fight"], run["firstPaint"]) for run in runs["usual"])
    tasks = (f"{name} {ms(median(run['longestTask'] for run in runs[name]))}" for name in runs)
    yield ratio(f"Reload to the fight, taking taps, {speed}", shown, stock, 0.04, "stock")
    yield ratio(f"Reload to ready, usual load, {speed}", usual, stock, 0.2, "stock")
    yield ratio(f"Reload to ready, large load, {speed}", large, usual, 1.15, "usual")
    yield ratio(f"Reload to ready, ten campaigns, {speed}", ten, usual, 1.1, "one")
    yield Figure(f"Longest start-up task, {speed}", ", ".join(tasks))
