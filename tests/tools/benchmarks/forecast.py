"""The play-test bench's hardest everyday question, asked of a freshly loaded page."""

from statistics import median

from playwright.sync_api import expect

from tests.tools.benchmarks import loads
from tests.tools.benchmarks.figures import Figure, ms

QUESTION = {
    "scores.hp": 40,
    "scores.max_hp": 40,
    "scores.base": 40,
    "actions": 12,
    "threat.attacks": 4,
    "threat.least_damage": 1,
    "threat.most_damage": 12,
}
# Without input events, so that no work starts until the tap.
FILL_IN = """(values) => Object.entries(values).forEach(([name, value]) => {
  document.getElementById("bench-form").elements[name].value = value;
})"""
ANSWER = "#bench-results .chart"


def measure(lab):
    app = lab.app(loads.usual())
    times = []
    for _ in range(lab.repeats):
        app.reload()
        app.tap("Menu", "Rules", "Play-test bench")
        app.page.wait_for_selector(ANSWER)
        switch = app.panel.get_by_role("checkbox", name="Foes strike the fallen")
        switch.evaluate("(box) => box.checked = false")
        app.page.evaluate(FILL_IN, QUESTION)
        app.page.locator(ANSWER).evaluate_all("(charts) => charts.forEach((old) => old.remove())")
        times.append(app.timed_tap(switch, until=f"document.querySelector({ANSWER!r})", rate=1))
        expect(app.panel).to_contain_text("40/40/0 faces 4 attacks an Action (50% to hit, 1–12")
    took = median(times)
    measure = "Play-test bench: 40 HP, 4 attacks of 1–12, 12 Actions"
    yield Figure(measure, ms(took), "< 1,000 ms", took < 1000)
