"""The “Import a list” panel: it asks what a list leaves open, and reads each text once."""

from pathlib import Path

import pytest

from deathsdoor.exchange import roster
from deathsdoor.table.records import Template
from tests.driver import Refused, Tab
from tests.kit import open_file

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"


def opened(name):
    return open_file(Tab(), (ROSTERS / name).read_bytes(), name)


def submit(tab):
    form = tab.session.panels[-1].arguments
    given = {key: form[key] for key in ("text", "tier") if key in form}
    tab.do("import_roster", **given, then="close")


@pytest.mark.parametrize(
    ("file", "language", "name"),
    [("windows-1250.csv", "Central European", "Łukasz"), ("shift-jis.csv", "Japanese", "ゴブリン")],
)
def test_a_file_is_read_again_in_the_language_that_is_picked(file, language, name):
    tab = opened(file)
    assert "Read as Western" in tab.panel
    tab.press(language)
    assert f"Read as {language}" in tab.panel
    submit(tab)
    assert name in tab.screen


def test_a_file_that_cannot_be_western_asks_for_its_language():
    tab = open_file(Tab(), "オーク,minion,3\n鬼,minion,?".encode("cp932"), "foes.csv")
    assert "Pick the file’s language" in tab.panel
    with pytest.raises(Refused, match="another encoding"):
        tab.press("Western")
    tab.press("Japanese")
    assert "Row 2: “?” is not a tier" in tab.panel
    tab.do("revise", arguments={"text": "オーク,minion,3"})
    assert "Import 1 entry" in tab.panel


def test_a_list_with_no_tier_asks_once_for_all_rows():
    tab = opened("no-tier.csv")
    assert "Tier, for rows that give none" in tab.panel
    assert "Read as" not in tab.panel
    with pytest.raises(Refused, match="has no tier") as refusal:
        submit(tab)
    assert (refusal.value.field, list(tab.campaign)) == ("tier", [])
    tab.do("revise", arguments={"tier": "minion"})
    submit(tab)
    added = [(t.name, t.character.tier, t.character.base) for t in tab.campaign.all(Template)]
    assert added == [("Mole", "minion", 2), ("Wisp", "minion", 6)]


def test_a_list_that_gives_every_tier_asks_for_none():
    assert "Tier, for" not in opened("players.csv").panel


def test_a_file_that_no_choice_would_mend_is_refused_by_name():
    with pytest.raises(Refused, match=r"ditto-marks\.tsv cannot be imported\. Row 3: A quotation"):
        opened("ditto-marks.tsv")


def test_a_file_is_read_once_from_opening_to_import(monkeypatch):
    read, readings = roster.read_roster, []
    monkeypatch.setattr(roster, "read_roster", lambda *given: readings.append(1) or read(*given))
    tab = opened("table.md")
    submit(tab)
    assert (len(readings), tab.scores("Ash")) == (1, "11/14/0 standing")


def test_conditions_travel_in_the_csv_and_a_list_with_none_leaves_them(tab):
    tab.add("Ash")
    tab.do("add_condition", targets=tab.ids("Ash"), name="Burning", save="hard", clock=True)
    other = Tab()
    other.add("Ash")
    open_file(other, tab.do("export_roster")["download"]["text"], "roster.csv")
    assert "Standing, Burning 0/3" in other.panel
    submit(other)
    other.do("import_roster", text="Ash, pc, 20")
    assert other["Ash"].character == tab["Ash"].character
