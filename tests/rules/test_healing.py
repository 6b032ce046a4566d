import pytest

from deathsdoor.rules import Fact, HouseRules, heal
from tests.rules.given import MINION, dead, dying, refused, standing

KEEPS_WOUNDS = HouseRules(minor_healing="keeps_wounds")
OWED = HouseRules(excess_wounds="owed")
KINDS = ["temp", "minor", "major"]


def test_r16_temporary_hp_add_up():
    assert heal(standing("5/20/3", temp=2), "temp", 4) == (
        standing("5/20/3", temp=6),
        (Fact("temp", "R16", 2, 4, 6),),
    )


@pytest.mark.parametrize("body", [dying, dead])
def test_s12_the_fallen_keep_temporary_hp_and_get_no_save(body):
    assert heal(body("0/20/3"), "temp", 4) == (
        body("0/20/3", temp=4),
        (Fact("temp", "S12", 0, 4, 4),),
    )


def test_r14_minor_healing_turns_wounds_to_scars_then_raises_hp():
    assert heal(standing("3/20/10"), "minor", 4) == (
        standing("7/10/0"),
        (
            Fact("minor", "R14", amount=4),
            Fact("scarred", "R14", 20, 10, 10),
            Fact("hp_raised", "R14", 3, 4, 7),
        ),
    )


def test_r14_minor_healing_stops_at_max():
    assert heal(standing("9/12/0"), "minor", 5) == (
        standing("12/12/0"),
        (Fact("minor", "R14", amount=5), Fact("hp_raised", "R14", 9, 5, 12)),
    )


def test_r1_scars_can_take_hp_down_with_max():
    assert heal(standing("18/20/10"), "minor", 1).character == standing("10/10/0")


def test_r14_the_house_can_let_minor_healing_keep_wounds():
    assert heal(standing("3/20/10"), "minor", 4, KEEPS_WOUNDS).character == standing("7/20/10")


@pytest.mark.parametrize("house", [HouseRules(), KEEPS_WOUNDS])
@pytest.mark.parametrize("amount", [0, 5])
def test_r14_minor_healing_is_refused_once_wounds_reach_max(house, amount):
    with refused("only Major Healing", rule="R14"):
        heal(dead("0/12/12"), "minor", amount, house)


def test_s15_minor_healing_gives_the_dead_hp_and_no_save():
    healed, facts = heal(dead("0/12/5", saves_due=1), "minor", 3)
    assert healed == dead("3/7/0", saves_due=1)
    assert facts[0] == Fact("minor", "S15", amount=3)


def test_s13_major_healing_scars_then_raises_max_and_hp():
    assert heal(standing("1/20/15"), "major", 7) == (
        standing("8/12/0"),
        (
            Fact("major", "S13", amount=7),
            Fact("scarred", "S13", 20, 15, 5),
            Fact("max_raised", "R15", 5, 7, 12),
            Fact("hp_raised", "R15", 1, 7, 8),
        ),
    )


def test_r15_major_healing_stops_at_base():
    assert heal(standing("17/18/0"), "major", 7) == (
        standing("20/20/0"),
        (
            Fact("major", "S13", amount=7),
            Fact("max_raised", "R15", 18, 7, 20),
            Fact("hp_raised", "R15", 17, 7, 20),
        ),
    )


@pytest.mark.parametrize(("kind", "scores"), [("minor", "5/5/0"), ("major", "7/12/0")])
def test_s14_r17_healing_the_dying_adds_a_save_and_leaves_them_dying(kind, scores):
    healed, facts = heal(dying("0/20/15", strikes=2, saves_due=2), kind, 7)
    assert healed == dying(scores, strikes=2, saves_due=3)
    assert facts[-1] == Fact("save_due", "S14", 2, 1, 3)


def test_s16_r15_major_healing_forgives_excess_wounds_and_gives_the_dead_a_save():
    assert heal(dead("0/12/15"), "major", 1) == (
        dead("1/1/0", saves_due=1),
        (
            Fact("major", "S16", amount=1),
            Fact("scarred", "S13", 12, 15, 0),
            Fact("max_raised", "R15", 0, 1, 1),
            Fact("hp_raised", "R15", 0, 1, 1),
            Fact("save_due", "S16", 0, 1, 1),
        ),
    )


def test_r15_wounds_still_owed_earn_no_save():
    assert heal(dead("2/12/17"), "major", 3, OWED) == (
        dead("0/0/2"),
        (
            Fact("major", "S16", amount=3),
            Fact("scarred", "S13", 12, 17, -5),
            Fact("max_raised", "R15", -5, 3, -2),
            Fact("wounds_owed", "R15", amount=2),
        ),
    )


def test_r15_owed_wounds_must_be_more_than_paid():
    assert heal(dead("0/12/17"), "major", 5, OWED).character == dead("0/0/0")
    assert heal(dead("0/12/17"), "major", 6, OWED).character == dead("1/1/0", saves_due=1)


@pytest.mark.parametrize("kind", KINDS)
def test_r17_healing_of_0_does_nothing(kind):
    assert heal(dying("0/20/5"), kind, 0) == (dying("0/20/5"), ())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("body", [dying, dead])
def test_s17_r19_nobody_out_of_reach_is_healed(body, kind):
    with refused("Out of reach", rule="R19"):
        heal(body("0/20/5", reachable=False), kind, 3)


@pytest.mark.parametrize("kind", ["minor", "major"])
def test_r2_a_minion_is_healed_only_while_alive(kind):
    assert heal(standing("1/20/0", **MINION), kind, 3).character == standing("4/20/0", **MINION)
    with refused("“Uses the Dying rules”", rule="R2"):
        heal(dead("0/20/0", **MINION), kind, 3)


def test_r2_a_dead_minion_still_keeps_temporary_hp():
    assert heal(dead("0/20/0", **MINION), "temp", 3).character == dead("0/20/0", temp=3, **MINION)


@pytest.mark.parametrize("amount", [-1, 10_000, 0.5])
def test_healing_must_be_a_whole_number_in_range(amount):
    with refused("Healing must be a whole number from 0 to 9,999.", field="amount"):
        heal(standing("9/20/0"), "minor", amount)


def test_s1_there_are_three_kinds_of_healing():
    with refused("Healing must be one of: temp, minor, major.", field="kind"):
        heal(standing("9/20/0"), "miracle", 1)
