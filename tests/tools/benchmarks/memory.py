"""What a long session leaves behind. The log is in storage, so nothing here should grow."""

from tests.tools.benchmarks import loads
from tests.tools.benchmarks.figures import Figure

# Both are whole turns of the table, so that the two screens compared are alike.
ACTIONS = 2_040
# Enough to fill the caches, which are bounded, and for V8 to compile what is hot.
WARM_UP = 2_040
# Less than any leak could be: half an object, or a short string, for each action.
MOST_GROWTH = {
    "JavaScript heap, bytes": 16 * ACTIONS,
    "DOM nodes": 0,
    "listeners": 0,
    "Python objects": ACTIONS // 2,
    "proxies of Python objects": 0,
    "proxies of JavaScript objects": 0,
}

# Each round is five actions: a blow, a healing that restores it, End Action, Undo and Redo.
PLAY = """async (rounds) => {
  const press = (selector, index = 0) => document.querySelectorAll(selector)[index].click();
  for (let round = 0; round < rounds; round++) {
    for (const verb of ["damage", "minor"]) {
      press("#main [data-pick]", round % 12);
      press(`[data-pad="${1 + (round % 9)}"]`);
      press(`[data-verb=${verb}]`);
    }
    for (const key of "euy") press(`#dock [data-key=${key}]`);
    await probe.painted();
  }
}"""
# Older entries are packed away, so their keys cannot be counted.
LOG_LENGTH = "JSON.parse(localStorage[`deathsdoor:${location.pathname}:head`]).done"
# Follows references too, since `gc` itself does not track strings and numbers.
PYTHON_OBJECTS = """
import gc

def count():
    gc.unfreeze()  # Or get_objects() would leave out what start-up made.
    gc.collect()
    seen, waiting = set(), gc.get_objects()
    while waiting:
        each = waiting.pop()
        if id(each) not in seen:
            seen.add(id(each))
            waiting += gc.get_referents(each)
    return len(seen)

count()
"""


def measure(lab):
    app = lab.app(loads.usual())
    app.page.evaluate("pyodide._module.enable_pyproxy_allocation_tracing()")
    # One proxy is kept on purpose, to show that they are being counted.
    app.page.evaluate("void (globalThis.keptProxy = pyodide.runPython('[]'))")
    before = _after_playing(app, WARM_UP)
    after = _after_playing(app, ACTIONS)
    assert after["log"] - before["log"] == ACTIONS * 3 // 5, "Some actions did nothing."
    for name, most in MOST_GROWTH.items():
        assert before[name], f"The count of {name} is not working."
        growth = after[name] - before[name]
        result = f"{before[name]:,} → {after[name]:,}"
        target = f"grows by ≤ {most:,}" if most else "no growth"
        yield Figure(f"Across {ACTIONS:,} actions: {name}", result, target, growth <= most)


def _after_playing(app, actions):
    page, devtools = app.page, app.devtools
    page.evaluate(PLAY, actions // 5)
    page.wait_for_timeout(500)
    python_objects = page.evaluate("(code) => pyodide.runPython(code)", PYTHON_OBJECTS)
    log = page.evaluate(LOG_LENGTH)
    for _ in range(3):
        devtools.send("HeapProfiler.collectGarbage")
    dom = devtools.send("Memory.getDOMCounters")
    assert not app.errors, app.errors
    return {
        "log": log,
        "JavaScript heap, bytes": devtools.send("Runtime.getHeapUsage")["usedSize"],
        "DOM nodes": dom["nodes"],
        "listeners": dom["jsEventListeners"],
        "Python objects": python_objects,
        "proxies of Python objects": page.evaluate("pyodide._module.pyproxy_alloc_map.size"),
        "proxies of JavaScript objects": page.evaluate("pyodide._module._hiwire_num_refs()"),
    }
