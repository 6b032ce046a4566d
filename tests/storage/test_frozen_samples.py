"""What a release stored opens, whole, in every later one. Never edit a sample to pass these."""

import json

import pytest

from deathsdoor.app.check import describe_file
from deathsdoor.storage.store import Preferences
from tests import kit
from tests.tools.samples import DATA, SAMPLES, meaning, opened

FIRST = DATA / "format-1"
FROZEN = sorted(path for path in DATA.glob("format-*/*.*") if path.suffix != ".csv")


def as_far_as(found, frozen):
    """A later version may add fields to a model. All else must be as it was."""
    if isinstance(found, dict) and isinstance(frozen, dict):
        return {key: as_far_as(found[key], frozen[key]) for key in frozen if key in found}
    if isinstance(found, list) and isinstance(frozen, list) and len(found) == len(frozen):
        return list(map(as_far_as, found, frozen))
    return found


def test_this_version_has_a_sample_of_every_kind():
    assert len(list(SAMPLES.glob("*.*"))) >= 11


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sample_means_what_it_meant_and_shows_on_every_screen(path):
    frozen = json.loads((path.parent / "meanings" / f"{path.stem}.json").read_text())
    tab = opened(path)
    assert as_far_as(meaning(tab), frozen) == frozen
    kit.visit_everything(tab)
    assert not tab.session.store.damaged


def test_the_first_storage_can_be_read_redone_and_undone():
    tab = opened(FIRST / "storage.json")
    preferences = tab.session.store.preferences
    assert preferences == Preferences(theme="dark", odds=False, last_backup=preferences.last_backup)
    assert preferences.last_backup
    assert (tab.order, tab.turn) == (["Ridley", "Zoë 🎲", "Guard", "Witch"], ("Ridley", 1))
    assert sum(line.startswith("~Zoë 🎲") for line in tab.log) == 1
    tab.open("recap", fight=kit.fight_named(tab, "Fight 1"))
    assert "Dead Ogre Fell and lived Ridley" in tab.sheet
    tab.do("redo")
    assert tab.scores("Ridley") == "6/20/0 standing"
    while tab.session.game.history.can_undo:
        tab.do("undo")
    assert (tab.fight.name, tab.scores("Zoë 🎲")) == ("Ambush", "14/14/0 standing")


def test_the_first_roster_file_reads_as_it_did():
    assert describe_file("roster.csv", (FIRST / "roster.csv").read_bytes()).splitlines() == [
        "A roster of 3 entries:",
        "- Ridley: PC, ally, Base 20, 7/20/0, Standing, party",
        "- Zoë 🎲: PC, ally, Base 14, 0/14/2, Dying, party",
        "- Wolf ×3: Minion, foe, Base 4, 4/4/0, Standing, template",
    ]
