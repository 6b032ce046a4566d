"""The odds at the table: of this Save, of living, of coming back, of the one potion."""

from bisect import bisect_left
from dataclasses import replace
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb
from typing import NamedTuple

from ..rules.bag import BLACK, WHITE, Bag, Save
from ..rules.character import DYING, Character
from ..rules.healing import HealingKind, heal
from ..rules.house import DEFAULT_RULES, HouseRules
from ..rules.saves import end_action
from ..rules.values import MOST_POINTS, Refusal, Status

__all__ = ["WayBack", "chance_to_live", "potion_gain", "save_chance", "tries_needed", "way_back"]


class WayBack(NamedTuple):
    """The least Major Healing that earns a Save to return, and the odds of that Save."""

    least_healing: int
    chance: Fraction
    tries_for_half: int | None
    tries_for_ninety: int | None


@lru_cache
def save_chance(bag: Bag, save: Save) -> Fraction:
    """The share of all the handfuls in the bag that pass."""
    bag.check_holds(save.draw)
    passing = sum(
        comb(bag.white, white) * comb(bag.black, save.draw - white)
        for white in range(save.draw + 1)
        if save.passes((WHITE * white).ljust(save.draw, BLACK))
    )
    return Fraction(passing, comb(bag.size, save.draw))


def chance_to_live(character: Character, house: HouseRules = DEFAULT_RULES) -> Fraction:
    """The chance to end up Standing on the Saves to come, with no more blows or healing."""
    return _chance_to_stand(character.status, character.strikes, character.saves_due, house)


def potion_gain(
    character: Character, kind: HealingKind, amount: int, house: HouseRules = DEFAULT_RULES
) -> Fraction:
    """What this healing adds to the chance to live. Refused healing adds nothing."""
    try:
        healed = heal(character, kind, amount, house).character
    except Refusal:
        return Fraction(0)
    return chance_to_live(healed, house) - chance_to_live(character, house)


@lru_cache
def way_back(character: Character, house: HouseRules = DEFAULT_RULES) -> WayBack | None:
    """What it takes to raise the Dead, or the rule's Refusal if nothing can."""
    if character.alive:
        return None
    chance = save_chance(house.bag, house.hard)
    return WayBack(
        _least_healing(replace(character, saves_due=0), house),
        chance,
        tries_needed(chance, Fraction(1, 2)),
        tries_needed(chance, Fraction(9, 10)),
    )


@lru_cache
def tries_needed(chance: Fraction, goal: Fraction) -> int | None:
    """The fewest tries that bring the chance of a success up to `goal`, or None if none do."""
    miss, risk = 1 - chance, 1 - goal
    # Tries can meet the goal dead on only while their denominator is no greater than its own.
    for tries in range(risk.denominator.bit_length() + 1):
        if miss**tries <= risk:
            return tries
    if miss == 1 or risk <= 0:
        return None
    # Past that, logarithms decide: a mean bag can ask for trillions of tries.
    fine = Context(prec=100)
    log_risk, log_miss = (fine.ln(fine.divide(*p.as_integer_ratio())) for p in (risk, miss))
    return ceil(fine.divide(log_risk, log_miss))


@lru_cache
def _chance_to_stand(status: Status, strikes: int, saves_due: int, house: HouseRules) -> Fraction:
    """Scores have no say in a Save, so one stand-in fails them all for everyone."""
    if status == "standing":
        return Fraction(1)
    saves = saves_due
    stand_in = Character("pc", base=1, max_hp=1, hp=0, status=status, strikes=strikes)
    while stand_in.alive:
        stand_in = end_action(stand_in, house, against=DYING, draw=False).character
        saves += 1
    return 1 - (1 - save_chance(house.bag, house.hard)) ** saves


def _least_healing(body: Character, house: HouseRules) -> int:
    def earns_save(amount: int) -> bool:
        return heal(body, "major", amount, house).character.saves_due > 0

    least = bisect_left(range(MOST_POINTS + 1), True, key=earns_save)
    if least > MOST_POINTS:
        raise Refusal("More Wounds are owed than one Major Healing can make up.", rule="R15")
    return least
