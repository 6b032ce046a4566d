from itertools import count, product

import pytest

from deathsdoor.rules import Fact, HouseRules, damage, unhurt
from deathsdoor.rules.blows import blow_that_drops, blow_that_kills
from tests.rules.given import MINION, dead, dying, refused, standing

WOUNDING = HouseRules(dropping_blow="wounding")
ABSORBS = HouseRules(temp_while_down="absorbs")


def test_a_blow_takes_hp():
    assert damage(standing("9/20/4"), 8) == (standing("1/20/4"), (Fact("hit", "S4", 9, 8, 1),))


def test_s4_the_amount_below_0_becomes_wounds():
    assert damage(standing("3/20/10"), 8) == (
        dying("0/20/15"),
        (Fact("hit", "S4", 3, 8, -5), Fact("wounded", "S4", 10, 5, 15), Fact("dropped", "S4")),
    )


def test_s4_exactly_0_is_dying():
    assert damage(standing("3/20/0"), 3) == (
        dying("0/20/0"),
        (Fact("hit", "S4", 3, 3, 0), Fact("dropped", "S4")),
    )


def test_r10_any_damage_drops_someone_standing_at_0():
    assert damage(standing("0/20/5"), 1).character == dying("0/20/6")


def test_s5_r4_the_dying_lose_hp_then_gain_wounds_and_keep_their_strikes_and_saves():
    assert damage(dying("2/20/3", strikes=2, saves_due=1), 6) == (
        dying("0/20/7", strikes=2, saves_due=1),
        (Fact("hit", "R4", 2, 6, -4), Fact("wounded", "S5", 3, 4, 7)),
    )


def test_s6_wounds_that_reach_max_kill():
    assert damage(dying("0/12/9", strikes=1), 2).character == dying("0/12/11", strikes=1)
    assert damage(dying("0/12/9", strikes=1), 3).character == dead("0/12/12")


def test_r5_one_blow_can_kill_outright():
    assert damage(standing("5/12/1"), 20) == (
        dead("0/12/16"),
        (
            Fact("hit", "S4", 5, 20, -15),
            Fact("wounded", "S4", 1, 15, 16),
            Fact("died_of_wounds", "S6", amount=16, after=12),
        ),
    )


@pytest.mark.parametrize("fallen", [dying, dead])
def test_r17_extra_saves_lapse_when_wounds_reach_max(fallen):
    body, facts = damage(fallen("1/5/0", saves_due=2), 6)
    assert body == dead("0/5/5")
    assert facts[-1] == Fact("saves_lapsed", "R17", amount=2)


def test_r6_a_body_can_be_hit_and_does_not_die_again():
    assert damage(dead("2/12/0", saves_due=1), 5).character == dead("0/12/3", saves_due=1)
    assert damage(dead("2/12/0"), 15) == (
        dead("0/12/13"),
        (Fact("hit", "R6", 2, 15, -13), Fact("wounded", "S5", 0, 13, 13)),
    )


@pytest.mark.parametrize("tier", ["minion", "soldier"])
def test_s3_r2_squad_tiers_die_at_0_with_no_wounds(tier):
    assert damage(unhurt(tier, 20), 19).character == standing("1/20/0", tier=tier, uses_dying=False)
    assert damage(unhurt(tier, 20), 25).character == dead("0/20/0", tier=tier, uses_dying=False)


@pytest.mark.parametrize("tier", ["pc", "leader", "humongous"])
def test_s3_the_other_tiers_use_the_dying_rules(tier):
    assert damage(unhurt(tier, 20), 25).character == dying("0/20/5", tier=tier)


def test_r2_a_minion_with_the_switch_on_is_dying():
    assert damage(standing("1/20/0", tier="minion"), 3).character == dying("0/20/2", tier="minion")


@pytest.mark.parametrize(("wounding", "mark"), [(False, ""), (True, "wounding")])
def test_s3_the_slaying_blow_is_recorded_whole(wounding, mark):
    body, facts = damage(standing("3/20/0", temp=2, **MINION), 9, wounding=wounding)
    assert body == dead("0/20/0", **MINION)
    assert facts[-1] == Fact("slain", "S3", amount=9, what=mark)


def test_a_dead_minion_is_not_slain_again():
    body = dead("0/20/0", **MINION)
    assert damage(body, 4) == (body, (Fact("hit", "R6", 0, 4, -4),))


def test_r3_temporary_hp_go_first():
    assert damage(standing("9/20/0", temp=3), 8) == (
        standing("4/20/0"),
        (Fact("absorbed", "R3", 3, 3, 0), Fact("hit", "S4", 9, 5, 4)),
    )


def test_r3_a_blow_of_nothing_drops_nobody():
    assert damage(standing("0/20/0"), 0) == (standing("0/20/0"), ())
    assert damage(standing("0/20/0", temp=5), 4) == (
        standing("0/20/0", temp=1),
        (Fact("absorbed", "R3", 5, 4, 1),),
    )


def test_r3_temporary_hp_are_spent_by_the_blow_that_kills():
    assert damage(standing("1/5/0", temp=2), 9).character == dead("0/5/6")


@pytest.mark.parametrize("fallen", [dying, dead])
def test_r16_temporary_hp_lie_dormant_on_the_fallen_unless_the_house_wakes_them(fallen):
    assert damage(fallen("0/20/0", temp=3), 5).character == fallen("0/20/5", temp=3)
    assert damage(fallen("0/20/0", temp=3), 5, ABSORBS).character == fallen("0/20/2")


def test_r7_a_wounding_blow_adds_its_whole_size_after_temporary_hp():
    assert damage(standing("7/12/0", temp=2), 10, wounding=True) == (
        dying("0/12/9"),
        (
            Fact("absorbed", "R3", 2, 2, 0),
            Fact("hit", "S4", 7, 8, -1),
            Fact("wounded", "S4", 0, 1, 1),
            Fact("wounding_blow", "R7", 1, 8, 9),
            Fact("dropped", "S4"),
        ),
    )


@pytest.mark.parametrize("target", [standing("9/20/0"), dying("2/20/0"), dead("0/20/0")])
def test_r7_the_mark_means_nothing_unless_the_blow_drops_them(target):
    assert damage(target, 8, wounding=True) == damage(target, 8)


def test_r7_the_house_can_mark_every_blow_and_a_blow_can_be_unmarked():
    assert damage(standing("3/20/10"), 8, WOUNDING).character == dead("0/20/23")
    assert damage(standing("3/20/10"), 8, WOUNDING, wounding=False).character == dying("0/20/15")


@pytest.mark.parametrize("amount", [-1, 10_000, 1.5, True, "3"])
def test_damage_must_be_a_whole_number_in_range(amount):
    with refused("Damage must be a whole number from 0 to 9,999.", field="amount"):
        damage(standing("9/20/0"), amount)


@pytest.mark.parametrize("house", [HouseRules(), WOUNDING, ABSORBS])
def test_the_least_blows_that_drop_and_kill_match_a_search(house):
    def least(target, until):
        return next(n for n in count() if until(damage(target, n, house).character))

    for hp, wounds, temp in product(range(7), range(6), (0, 2)):
        scores = f"{hp}/6/{wounds}"
        upright = [standing(scores, temp=temp), standing(scores, temp=temp, **MINION)]
        for target in upright:
            assert blow_that_drops(target, house) == least(target, lambda c: c.status != "standing")
        for target in [*upright, dying(scores, temp=temp)]:
            assert blow_that_kills(target, house) == least(target, lambda c: not c.alive)
