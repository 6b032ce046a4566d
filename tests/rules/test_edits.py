import pytest

from deathsdoor.rules import Condition, Fact, HouseRules
from deathsdoor.rules.edits import edit, restore
from tests.rules.given import MINION, dead, dying, refused, standing

HOUSE = HouseRules()

EDITS = {
    "Max above Base raises Base": (
        standing("5/12/0"),
        {"max_hp": 25},
        standing("5/25/0", base=25),
    ),
    "the unhurt stay unhurt": (standing("20/20/0"), {"base": 30}, standing("30/30/0", base=30)),
    "lost HP stay lost": (standing("5/20/0"), {"base": 30}, standing("5/30/0", base=30)),
    "scars stay": (standing("12/12/0"), {"base": 30}, standing("12/12/0", base=30)),
    "Base takes Max and HP down": (standing("9/12/0"), {"base": 1}, standing("1/1/0", base=1)),
    "Max takes HP down": (standing("9/12/0"), {"max_hp": 4}, standing("4/4/0")),
    "0 HP is not a blow": (standing("9/12/0"), {"hp": 0}, standing("0/12/0")),
    "Wounds at Max kill": (
        dying("0/12/0", strikes=2, saves_due=1),
        {"wounds": 12},
        dead("0/12/12"),
    ),
    "a Max of 0 kills": (standing("9/12/0"), {"max_hp": 0}, dead("0/0/0")),
    "fewer Wounds raise nobody": (dead("0/12/15"), {"wounds": 0}, dead("0/12/0")),
    "the Dead can be stood up": (
        dead("0/12/15", reachable=False),
        {"wounds": 0, "status": "standing"},
        standing("0/12/0"),
    ),
    "the Standing can stay out of reach": (
        standing("1/12/0", reachable=False),
        {"hp": 2},
        standing("2/12/0", reachable=False),
    ),
    "standing up ends Strikes and Saves": (
        dying("3/12/0", strikes=2, saves_due=1),
        {"status": "standing"},
        standing("3/12/0"),
    ),
    "other edits keep them": (
        dying("3/12/0", strikes=2, saves_due=1, reachable=False),
        {"temp": 4},
        dying("3/12/0", strikes=2, saves_due=1, reachable=False, temp=4),
    ),
    "Saves to return lapse at Max": (dead("3/3/0", saves_due=1), {"wounds": 3}, dead("3/3/3")),
    "Saves to return lapse with the switch": (
        dead("3/3/0", saves_due=1),
        {"uses_dying": False},
        dead("3/3/0", uses_dying=False),
    ),
    "Strikes can be set": (
        standing("0/12/0"),
        {"status": "dying", "strikes": 2},
        dying("0/12/0", strikes=2),
    ),
    "Strikes can be cleared": (dying("0/12/0", strikes=2), {"strikes": 0}, dying("0/12/0")),
    "a new tier sets the switch": (
        standing("5/12/0", **MINION),
        {"tier": "leader"},
        standing("5/12/0", tier="leader"),
    ),
    "the same tier leaves the switch": (
        standing("5/12/0", tier="minion"),
        {"tier": "minion"},
        standing("5/12/0", tier="minion"),
    ),
    "a Minion cannot stay Dying": (dying("3/12/0"), {"tier": "minion"}, dead("3/12/0", **MINION)),
    "a Minion dies at 0": (standing("1/12/0", **MINION), {"hp": 0}, dead("0/12/0", **MINION)),
    "a Minion stood up at 0 stays up": (
        standing("0/12/0", **MINION),
        {"temp": 1},
        standing("0/12/0", temp=1, **MINION),
    ),
}


@pytest.mark.parametrize(("given", "wanted", "then"), EDITS.values(), ids=EDITS)
def test_r1_r2_r5_an_edit_changes_only_what_it_must(given, wanted, then):
    assert edit(given, HOUSE, **wanted).character == then


def test_an_edit_to_the_same_values_reports_nothing():
    assert edit(standing("5/12/3"), HOUSE, hp=5, tier="pc") == (standing("5/12/3"), ())


def test_an_edit_reports_each_score():
    wanted = {"base": 30, "max_hp": 15, "hp": 1, "wounds": 4, "temp": 6, "strikes": 2}
    assert edit(dying("5/12/3"), HOUSE, **wanted).facts == (
        Fact("edited", "R1", 20, 10, 30, "Base"),
        Fact("edited", "R1", 12, 3, 15, "Max"),
        Fact("edited", "R1", 5, -4, 1, "HP"),
        Fact("edited", "R1", 3, 1, 4, "Wounds"),
        Fact("edited", "R1", 0, 6, 6, "Temporary HP"),
        Fact("edited", "R1", 0, 2, 2, "Strikes"),
    )


def test_an_edit_reports_each_switch():
    assert edit(dying("0/12/0"), HOUSE, tier="soldier", reachable=False).facts == (
        Fact("declared", "S2", what="soldier"),
        Fact("declared", "R2", what="dies_at_0"),
        Fact("declared", "R19", what="out_of_reach"),
        Fact("declared", "R5", what="dead"),
    )
    body = dead("0/12/0", reachable=False, **MINION)
    assert edit(body, HOUSE, uses_dying=True, reachable=True).facts == (
        Fact("declared", "R2", what="uses_dying"),
        Fact("declared", "R19", what="reachable"),
    )


def test_r5_nobody_is_set_alive_with_wounds_at_max():
    with refused("Nobody is alive", rule="R5", field="wounds"):
        edit(dead("0/12/15"), HOUSE, status="standing")


@pytest.mark.parametrize(
    ("wanted", "saying", "field"),
    [
        ({"base": 0, "max_hp": 5}, "Base must be a whole number from 1 to 9,999.", "base"),
        ({"max_hp": 10_000}, "Max must be a whole number from 0 to 9,999.", "max_hp"),
        ({"hp": 13}, "HP must be a whole number from 0 to 12.", "hp"),
        ({"strikes": 3}, "Strikes must be a whole number from 0 to 2.", "strikes"),
    ],
)
def test_a_bad_number_is_refused_at_its_own_field(wanted, saying, field):
    with refused(saying, field=field):
        edit(dying("0/12/0"), HOUSE, **wanted)


def test_strikes_above_a_lowered_limit_may_be_left_as_they_are():
    edited = edit(dying("0/12/0", strikes=2), HouseRules(dying_actions=1), hp=3, strikes=2)
    assert edited.character == dying("3/12/0", strikes=2)


def test_r20_restoring_returns_to_base_and_ends_no_condition():
    kept = {"temp": 2, "conditions": (Condition("Sick"),)}
    restored, facts = restore(dying("3/12/4", strikes=1, saves_due=1, reachable=False, **kept))
    assert restored == standing("20/20/0", **kept)
    assert facts[0] == Fact("edited", "R20", 12, 8, 20, "Max")


def test_r20_restoring_raises_nobody():
    with refused("must be raised", rule="R20"):
        restore(dead("0/12/0"))
