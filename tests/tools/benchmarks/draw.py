"""The stone draw, read from Chromium's own trace with the CPU slowed."""

import json
from collections import Counter

from tests.tools.benchmarks import loads
from tests.tools.benchmarks.figures import Figure

CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline.frame"]
ON_TIME, NOTHING_TO_DRAW = "STATE_PRESENTED_ALL", "STATE_NO_UPDATE_DESIRED"

# Leaves a mark in the trace whenever Python is entered, by whatever route.
MARK_PYTHON = """
import js, sys

def mark(*_):
    if sys._getframe(1).f_back is None:
        js.console.timeStamp("python")

monitoring = sys.monitoring
monitoring.use_tool_id(0, "bench")
for event in (monitoring.events.PY_START, monitoring.events.PY_RESUME):
    monitoring.register_callback(0, event, mark)
monitoring.set_events(0, monitoring.events.PY_START | monitoring.events.PY_RESUME)
"""
MARK_THE_DRAW = """() => {
  const start = () => probe.painted().then(() => console.timeStamp("start"));
  addEventListener("click", start, { capture: true, once: true });
  probe.drawn = new Promise((resolve) => addEventListener("animationend", function end(event) {
    if (!event.target.matches(".verdict")) return;
    resolve(console.timeStamp("end"));
    removeEventListener("animationend", end, true);
  }, true));
}"""


def measure(lab):
    app = lab.app(loads.with_the_dying())
    app.page.evaluate("(code) => pyodide.runPython(code)", MARK_PYTHON)
    seen = Counter()
    for _ in range(lab.repeats):
        seen.update(_count(_trace(app)))
    work = f"{seen['python']} calls into Python, {seen['layout']} layouts"
    quiet = not seen["python"] and not seen["layout"]
    yield Figure("Work during the stone draw, CPU slowed 4×", work, "none", quiet)
    share = seen["on time"] / seen["frames"]
    result = f"{seen['on time']} of {seen['frames']} = {share:.1%}"
    yield Figure("Its frames on time", result, "≥ 95%", share >= 0.95)


def _trace(app):
    browser = app.page.context.browser
    app.tap("End Action")
    browser.start_tracing(page=app.page, categories=CATEGORIES)
    app.page.evaluate(MARK_THE_DRAW)
    with app.slowed():
        app.tap("Draw stones")
        app.page.evaluate("probe.drawn")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    app.tap("Continue", "Undo")
    return events


def _count(events):
    """From the first frame of the bag to the last of the verdict."""

    def marks(message):
        stamps = (event for event in events if event["name"] == "TimeStamp")
        return [stamp for stamp in stamps if stamp["args"]["data"]["message"] == message]

    (start,), (end,) = marks("start"), marks("end")

    def during(found):
        return [e for e in found if e["pid"] == start["pid"] and start["ts"] < e["ts"] < end["ts"]]

    python, layouts = marks("python"), [event for event in events if event["name"] == "Layout"]
    # The tap itself does both, which shows that this trace would catch them.
    assert all(any(e["ts"] < start["ts"] for e in found) for found in (python, layouts))

    # One frame may be reported twice, for the compositor and for the main thread.
    frames = {}
    for event in during(events):
        if event["name"] == "PipelineReporter" and event["ph"] == "b":
            report = event["args"]["frame_reporter"]
            if report["state"] != NOTHING_TO_DRAW:
                frames.setdefault(report["frame_sequence"], set()).add(report["state"])
    return {
        "python": len(during(python)),
        "layout": len(during(layouts)),
        "frames": len(frames),
        "on time": sum(states == {ON_TIME} for states in frames.values()),
    }
