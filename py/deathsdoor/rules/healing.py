"""The three kinds of healing (S1). None of them ends Dying or Death: only a Save does."""

from dataclasses import replace
from typing import Literal

from .character import Character
from .checks import bounds, check_choice, check_range
from .facts import Fact, Outcome
from .house import DEFAULT_RULES, HouseRules
from .values import Points, Refusal

HealingKind = Literal["temp", "minor", "major"]


def heal(
    target: Character, kind: HealingKind, amount: int, house: HouseRules = DEFAULT_RULES
) -> Outcome:
    rules = {"temp": _temporary, "minor": _minor, "major": _major}
    check_choice("kind", kind, rules)
    check_range("amount", amount, *bounds(Points), label="Healing")
    _check_allowed(target, kind)
    if not amount:
        return Outcome(target)  # R17
    return rules[kind](target, amount, house)


def _check_allowed(target: Character, kind: HealingKind) -> None:
    if not target.reachable:
        raise Refusal("Out of reach: recover them before any healing.", rule="R19")
    if kind != "temp" and not target.alive and not target.uses_dying:
        raise Refusal("Dead for good, unless “Uses the Dying rules” is switched on.", rule="R2")
    if kind == "minor" and target.wounds >= target.max_hp:
        raise Refusal("Wounds have reached Max: only Major Healing can help.", rule="R14")


def _temporary(target: Character, amount: int, _house: HouseRules) -> Outcome:
    """Temporary HP add up (R16), and help nobody up (S12)."""
    temp = target.temp + amount
    rule = "R16" if target.status == "standing" else "S12"
    return Outcome(replace(target, temp=temp), (Fact("temp", rule, target.temp, amount, temp),))


def _minor(target: Character, amount: int, house: HouseRules) -> Outcome:
    """Wounds become scars, then HP rise up to Max (R14). The Dead get no Save (S15)."""
    facts = [Fact("minor", "R14" if target.alive else "S15", amount=amount)]
    max_hp, wounds = target.max_hp, target.wounds
    if wounds and house.minor_healing == "scars":
        max_hp, wounds = max_hp - wounds, 0
        facts.append(Fact("scarred", "R14", target.max_hp, target.wounds, max_hp))
    hp = min(max_hp, target.hp + amount)
    facts.append(Fact("hp_raised", "R14", target.hp, amount, hp))
    healed = replace(target, max_hp=max_hp, hp=hp, wounds=wounds)
    return _with_extra_save(healed, facts, granted=target.status == "dying")


def _major(target: Character, amount: int, house: HouseRules) -> Outcome:
    """Wounds become scars, then Max and HP both rise (S13), no further than Base (R15)."""
    facts = [Fact("major", "S13" if target.alive else "S16", amount=amount)]
    scarred = target.max_hp - target.wounds
    if house.excess_wounds == "forgiven":
        scarred = max(0, scarred)
    if target.wounds:
        facts.append(Fact("scarred", "S13", target.max_hp, target.wounds, scarred))
    max_hp = min(target.base, scarred + amount)
    facts.append(Fact("max_raised", "R15", scarred, amount, max_hp))
    if max_hp <= 0:
        facts.append(Fact("wounds_owed", "R15", amount=-max_hp))
        return Outcome(replace(target, max_hp=0, hp=0, wounds=-max_hp), tuple(facts))
    hp = min(max_hp, target.hp + amount)
    facts.append(Fact("hp_raised", "R15", target.hp, amount, hp))
    healed = replace(target, max_hp=max_hp, hp=hp, wounds=0)
    return _with_extra_save(healed, facts, granted=target.status != "standing")


def _with_extra_save(healed: Character, facts: list[Fact], *, granted: bool) -> Outcome:
    """One extra Hard Save for the Dying (S14) or the Dead (S16). They add up (R17)."""
    if not granted:
        return Outcome(healed, tuple(facts))
    due = healed.saves_due + 1
    fact = Fact("save_due", "S14" if healed.alive else "S16", healed.saves_due, 1, due)
    return Outcome(replace(healed, saves_due=due), (*facts, fact))
