import pytest

from deathsdoor.rules import Condition, Fact, add_condition, end_action, remove_condition
from deathsdoor.rules.conditions import STUNNED
from tests.rules.given import dead, refused, standing


def afflicted(*conditions):
    return standing("5/20/0", conditions=conditions)


def rotting(actions):
    return Condition("Rotting", "none", clock=True, actions=actions)


def test_r12_stunned_has_an_ordinary_save_and_no_clock():
    assert (STUNNED.name, STUNNED.save, STUNNED.clock) == ("Stunned", "ordinary", False)


def test_r12_a_condition_joins_the_end_of_the_list():
    assert add_condition(afflicted(STUNNED), rotting(0)) == (
        afflicted(STUNNED, rotting(0)),
        (Fact("afflicted", "R12", what="Rotting"),),
    )


def test_r12_the_dead_can_gain_conditions():
    assert add_condition(dead("0/20/0"), STUNNED).character == dead("0/20/0", conditions=(STUNNED,))


def test_r12_adding_one_that_is_there_changes_nothing():
    assert add_condition(afflicted(rotting(2)), Condition("ROTTING")) == (afflicted(rotting(2)), ())


def test_r8_s9_a_clock_counts_three_actions_then_stops():
    assert end_action(afflicted(STUNNED, rotting(0))) == (
        afflicted(STUNNED, rotting(1)),
        (Fact("clock", "R8", 0, 1, 1, "Rotting"),),
    )
    assert end_action(afflicted(rotting(2))) == (
        afflicted(rotting(3)),
        (Fact("clock", "R8", 2, 1, 3, "Rotting"), Fact("permanent", "S9", what="Rotting")),
    )
    assert end_action(afflicted(rotting(3))) == (afflicted(rotting(3)), ())


def test_s9_the_third_save_can_still_pass():
    sick = afflicted(Condition("Sick", clock=True, actions=2))
    assert end_action(sick, against="Sick", draw=True).character == afflicted()


def test_r12_removal_by_hand_ends_even_a_permanent_condition():
    assert remove_condition(afflicted(STUNNED, rotting(3)), "rotting") == (
        afflicted(STUNNED),
        (Fact("cured", "R12", what="Rotting"),),
    )


def test_only_a_condition_that_is_there_can_be_removed():
    with refused("no condition “Rotting”", rule="R12"):
        remove_condition(afflicted(STUNNED), "Rotting")


def test_a_character_holds_twenty_conditions():
    character = afflicted()
    for number in range(20):
        character = add_condition(character, Condition(str(number))).character
    with refused("at most 20", field="name"):
        add_condition(character, STUNNED)


def test_a_condition_cannot_be_listed_twice():
    with refused("twice", rule="R12", field="conditions"):
        afflicted(STUNNED, Condition("stunned", "hard"))


@pytest.mark.parametrize(
    ("given", "saying", "field"),
    [
        ({"name": " "}, "1 to 80 characters", "name"),
        ({"name": "x" * 81}, "1 to 80 characters", "name"),
        ({"name": "dying"}, "Dying is a status", "name"),
        ({"save": "easy"}, "The Save must be one of: ordinary, hard, none.", "save"),
        ({"actions": 1}, "no clock", "actions"),
        ({"clock": True, "actions": 4}, "clock must be a whole number from 0 to 3", "actions"),
    ],
)
def test_a_malformed_condition_is_refused(given, saying, field):
    with refused(saying, field=field):
        Condition(**{"name": "x" * 80, **given})
