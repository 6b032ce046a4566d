"""Years of play against the browser's quota, and their backup carried to a fresh device."""

from statistics import median
from time import perf_counter

from playwright.sync_api import expect

from deathsdoor.storage.room import NEARLY_FULL, QUOTA
from tests.storage import long_play
from tests.tools.benchmarks.figures import Figure, ms

# Each with the fewest lines that its logs may hold.
LOADS = {
    "600 fights of 150 actions, ended": (lambda: long_play.fights(600, ends=True), 90_000),
    "600 fights of 150 actions, set aside": (lambda: long_play.fights(600, ends=False), 90_000),
    "100,000 actions on a player's sheet": (lambda: long_play.a_players_sheet(100_000), 100_000),
}
LONG_MS = 300_000
# With no pause, so that some have to tidy storage. Each is timed from the click until it is stored.
TIME_EDITS = """(edit) => Array.from({ length: 300 }, (_, number) => {
  const button = document.body.appendChild(document.createElement("button"));
  edit.arguments.note = `Note ${number}`;
  button.dataset.do = JSON.stringify(edit);
  const start = performance.now();
  button.click();
  button.remove();
  return performance.now() - start;
})"""


def measure(lab):
    for name, (play, lines) in LOADS.items():
        tab = play()
        used, kept = tab.backend.used, long_play.lines_in(tab)
        result = f"{used:,} characters = {used / QUOTA:.0%}, {kept:,} lines"
        fits = used < QUOTA * NEARLY_FULL / 100 and kept >= lines and not tab.backend.refused
        yield Figure(name, result, f"< {NEARLY_FULL}% full, no line dropped", fits)
        yield from _in_the_browser(lab, tab)


def _in_the_browser(lab, tab):
    app = lab.app(tab.backend.data)
    ready = app.reload()["ready"]
    edit = {"action": "edit", "arguments": {"who": tab["Ridley"].id}}
    times = app.page.evaluate(TIME_EDITS, edit)
    took = f"reload {ms(ready)}, an action {ms(median(times))}, the longest of 300 {ms(max(times))}"
    yield Figure("With that stored", took)
    yield Figure("Its backup", _carried_over(lab, app))


def _carried_over(lab, app):
    app.tap("Menu", "Backup and import")
    start = perf_counter()
    with app.page.expect_download(timeout=LONG_MS) as started:
        app.button("Export everything").tap(timeout=LONG_MS)
    file, exported = started.value.path(), perf_counter() - start

    fresh = lab.app({})
    fresh.tap("Menu", "Backup and import")
    start = perf_counter()
    fresh.panel.get_by_label("Import a file").set_input_files(file)
    fresh.panel.get_by_role("button", name="Import", exact=True).tap(timeout=LONG_MS)
    expect(fresh.latest).to_contain_text("Imported", timeout=LONG_MS)
    imported = perf_counter() - start
    expect(fresh.page.get_by_text("Not saved")).to_be_hidden()
    return f"{file.stat().st_size / 1e6:.1f} MB: export {exported:.1f} s, import {imported:.1f} s"
