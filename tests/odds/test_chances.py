import subprocess
import sys
from fractions import Fraction
from itertools import combinations, count, product
from pathlib import Path

import icepool
import pytest

import deathsdoor
from deathsdoor.odds.chances import (
    WayBack,
    chance_to_live,
    potion_gain,
    save_chance,
    tries_needed,
    way_back,
)
from deathsdoor.rules import DYING, Bag, HouseRules, Save, end_action, extra_save
from tests.rules.given import MINION, dead, dying, refused, standing

HARD = Fraction(2, 9)
NO_WHITE, NO_BLACK = HouseRules(bag=Bag(0, 5)), HouseRules(bag=Bag(5, 0))
OWED = HouseRules(excess_wounds="owed")


def test_the_default_bag():
    assert save_chance(Bag(), Save(2, 2)) == HARD
    assert save_chance(Bag(), Save(1, 1)) == Fraction(1, 2)
    assert chance_to_live(dying("0/20/15")) == Fraction(386, 729)
    assert chance_to_live(dying("7/12/0", strikes=2, saves_due=1)) == Fraction(32, 81)


def test_a_save_matches_a_count_of_every_handful():
    for white, black, draw in product(range(5), range(5), range(1, 5)):
        handfuls = list(combinations("W" * white + "B" * black, draw))
        for need in range(1, draw + 1) if handfuls else ():
            passing = sum(handful.count("W") >= need for handful in handfuls)
            assert save_chance(Bag(white, black), Save(draw, need)) * len(handfuls) == passing


@pytest.mark.parametrize(
    ("white", "black", "draw", "need"), [(99, 99, 9, 5), (9, 99, 9, 9), (40, 3, 7, 6)]
)
def test_a_save_from_a_large_bag_matches_icepool(white, black, draw, need):
    whites = icepool.Deck({1: white, 0: black}).deal(draw).sum()
    assert save_chance(Bag(white, black), Save(draw, need)) == whites.probability(">=", need)


def test_a_bag_with_too_few_stones_is_refused():
    with refused("draws 2, but the bag holds only 1", rule="R11", field="bag"):
        save_chance(Bag(1, 0), Save(2, 2))


def lives_by_every_draw(character, house):
    if character.status == "standing" or not (character.alive or character.saves_due):
        return Fraction(character.alive)
    handfuls = list(combinations("W" * house.bag.white + "B" * house.bag.black, house.hard.draw))
    afters = [
        extra_save(character, stones, house)
        if character.saves_due
        else end_action(character, house, against=DYING, draw=stones)
        for stones in map("".join, handfuls)
    ]
    return sum(lives_by_every_draw(after.character, house) for after in afters) / len(handfuls)


@pytest.mark.parametrize("limit", [1, 3, 4])
def test_the_chance_to_live_matches_playing_out_every_draw(limit):
    house = HouseRules(bag=Bag(2, 1), dying_actions=limit)
    characters = [standing("0/20/19")]
    for due in range(3):
        characters += [dying("2/9/4", strikes=strikes, saves_due=due) for strikes in range(4)]
        characters += [dead("2/9/4", saves_due=due)]
    for character in characters:
        assert chance_to_live(character, house) == lives_by_every_draw(character, house)


def test_a_bag_of_one_colour_leaves_nothing_to_chance():
    assert chance_to_live(dying("0/20/0", saves_due=2), NO_WHITE) == 0
    assert chance_to_live(dying("0/20/0", strikes=2), NO_BLACK) == 1
    assert chance_to_live(dead("0/20/0"), NO_BLACK) == 0
    assert way_back(dead("0/20/0"), NO_WHITE) == WayBack(1, 0, None, None)
    assert way_back(dead("0/20/0"), NO_BLACK) == WayBack(1, 1, 1, 1)


def test_thousands_of_saves_due_are_still_not_certain():
    assert chance_to_live(dying("0/20/0", saves_due=9_999)) == 1 - (1 - HARD) ** 10_002


def test_the_tries_needed_match_counting_them():
    chances = [Fraction(n, 12) for n in range(1, 13)] + [Fraction(1, 100)]
    dead_on = [1 - (1 - chance) ** n for chance in chances[:-2] for n in (1, 2, 3, 7, 11)]
    for chance, goal in product(chances, [Fraction(0), Fraction(1, 2), Fraction(9, 10), *dead_on]):
        counted = next(n for n in count() if (1 - chance) ** n <= 1 - goal)
        assert tries_needed(chance, goal) == counted


def test_some_goals_are_never_reached():
    assert tries_needed(Fraction(0), Fraction(1, 2)) is None
    assert tries_needed(Fraction(99, 100), Fraction(1)) is None
    assert tries_needed(Fraction(1), Fraction(1)) == 1


def test_a_tiny_chance_needs_trillions_of_tries():
    # For a chance of 1/n, half takes n ln 2 − (ln 2)/2 tries, less a trifle.
    assert tries_needed(Fraction(1, 10**13), Fraction(1, 2)) == 6_931_471_805_600
    tries = tries_needed(Fraction(1, 10**40), Fraction(1, 2))
    assert tries == 6931471805599453094172321214581765680755


def test_the_way_back_is_major_healing_and_a_hard_save():
    assert way_back(dead("0/12/15")) == WayBack(1, HARD, 3, 10)
    assert way_back(dead("3/3/0", saves_due=2)) == WayBack(1, HARD, 3, 10)


def test_owed_wounds_must_be_paid_on_the_way_back():
    assert way_back(dead("0/12/15"), OWED).least_healing == 4
    assert way_back(dead("0/12/10010"), OWED).least_healing == 9_999
    with refused("More Wounds are owed", rule="R15"):
        way_back(dead("0/12/10011"), OWED)


def test_the_living_need_no_way_back():
    assert way_back(dying("0/12/0")) is None


def test_the_rules_say_why_there_is_no_way_back():
    with refused("Out of reach", rule="R19"):
        way_back(dead("0/12/0", reachable=False))
    with refused("Dead for good", rule="R2"):
        way_back(dead("0/12/0", **MINION))


@pytest.mark.parametrize(
    ("character", "kind", "amount", "gain"),
    [
        (dying("0/20/5"), "minor", 1, HARD * (1 - HARD) ** 3),
        (dying("0/20/5", strikes=2), "major", 7, HARD * (1 - HARD)),
        (dead("0/12/15"), "major", 7, HARD),
        (dead("0/12/5"), "minor", 7, 0),
        (dead("0/12/15"), "minor", 7, 0),
        (dying("0/20/5", reachable=False), "major", 7, 0),
        (dying("0/20/5"), "temp", 7, 0),
        (dying("0/20/5"), "major", 0, 0),
        (standing("1/20/5"), "major", 7, 0),
    ],
)
def test_a_potion_is_worth_the_save_that_it_grants(character, kind, amount, gain):
    assert potion_gain(character, kind, amount) == gain


def test_a_potion_is_weighed_under_the_house_rules():
    assert potion_gain(dead("0/12/15"), "major", 3, OWED) == 0
    even = HouseRules(hard=Save(1, 1), dying_actions=1)
    assert potion_gain(dying("0/20/5"), "minor", 1, even) == Fraction(1, 4)


def test_the_odds_at_the_table_load_neither_the_bench_nor_pydantic():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, deathsdoor.odds.chances; print(*sys.modules)"],
        cwd=Path(deathsdoor.__file__).parents[1],
        text=True,
    ).split()
    assert [name for name in loaded if ".odds." in name] == ["deathsdoor.odds.chances"]
    assert "pydantic" not in loaded
