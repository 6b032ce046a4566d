"""Saves and Strikes: how an Action closes, and how the fallen get up."""

from dataclasses import replace

from .bag import WHITE, Draw, Save
from .blows import lapsed_saves
from .character import DYING, Character
from .conditions import remove_condition, run_clocks
from .facts import Fact, Outcome
from .house import DEFAULT_RULES, HouseRules
from .values import Refusal

DEATH = "Death"


def possible_saves(character: Character) -> tuple[str, ...]:
    """What this character's Action could close with a Save against, Dying first (S8)."""
    if not character.alive:
        return ()
    names = tuple(c.name for c in character.conditions if c.allows_save)
    return (DYING, *names) if character.status == "dying" else names


def save_against(character: Character, against: str, house: HouseRules) -> Save:
    if against == DYING and character.status == "dying":
        return house.hard  # S10
    condition = character.condition(against)
    if not condition:
        raise Refusal(f"There is no “{against}” to Save against.", rule="S8")
    if not condition.allows_save:
        raise Refusal(f"{condition.name} allows no Save.", rule="S9")
    return house.save(condition.save)


def end_action(
    character: Character,
    house: HouseRules = DEFAULT_RULES,
    *,
    against: str | None = None,
    draw: Draw | None = None,
) -> Outcome:
    """At most one Save (S8); then every clock still running moves, Dying's too (R8)."""
    if not character.alive:
        raise Refusal("The Dead take no Actions.", rule="R12")
    if character.saves_due:
        raise Refusal("An extra Save is due first.", rule="R17")
    if against is not None and draw is not None:
        character, saved = _save(character, house, against, draw)
    elif against is None and draw is None:
        saved = ()
    else:
        raise Refusal("A Save needs both what it is against and its result.", rule="S8")
    character, ticked = run_clocks(character)
    character, struck = _strike(character, house)
    return Outcome(character, saved + ticked + struck)


def extra_save(character: Character, draw: Draw, house: HouseRules = DEFAULT_RULES) -> Outcome:
    """The Hard Save that healing grants. Failing it is no Strike (S14, S16)."""
    if not character.saves_due:
        raise Refusal("No extra Save is due.", rule="R17")
    rule, against = ("S14", DYING) if character.alive else ("S16", DEATH)
    verdict = _verdict(house.hard, draw, rule, against)
    spent = replace(character, saves_due=character.saves_due - 1)
    if verdict.kind == "failed":
        return Outcome(spent, (verdict,))
    standing, facts = _stand_up(spent)
    return Outcome(standing, (verdict, *facts))


def actions_left(character: Character, house: HouseRules) -> int:
    """Lowering the house limit kills nobody until their next Strike."""
    return max(1, house.dying_actions - character.strikes)


def _save(character: Character, house: HouseRules, against: str, draw: Draw) -> Outcome:
    save = save_against(character, against, house)
    verdict = _verdict(save, draw, "S10" if against == DYING else "S8", against)
    if verdict.kind == "failed":
        return Outcome(character, (verdict,))
    freed = _stand_up(character) if against == DYING else remove_condition(character, against)
    return Outcome(freed.character, (verdict, *freed.facts))


def _verdict(save: Save, draw: Draw, rule: str, against: str) -> Fact:
    """The fact's `amount` is the white stones drawn, and its `after` those needed."""
    stones = "" if isinstance(draw, bool) else draw
    return Fact(
        "passed" if save.passes(draw) else "failed",
        rule,
        amount=stones.count(WHITE),
        after=save.need,
        what=against,
        stones=stones,
    )


def _stand_up(character: Character) -> Outcome:
    """Strikes belong to one spell of Dying (R9). The scores stay as they are (R10, R18)."""
    fact = Fact("stabilised", "S10") if character.alive else Fact("returned", "R18")
    standing = replace(character, status="standing", strikes=0, saves_due=0)
    return Outcome(standing, (fact, *lapsed_saves(character)))


def _strike(character: Character, house: HouseRules) -> Outcome:
    if character.status != "dying":
        return Outcome(character)
    strikes = character.strikes + 1
    fact = Fact("strike", "R8", character.strikes, 1, strikes)
    if strikes < house.dying_actions:
        return Outcome(replace(character, strikes=strikes), (fact,))
    body = replace(character, status="dead", strikes=0)
    return Outcome(body, (fact, Fact("died_of_strikes", "S10", amount=strikes)))
