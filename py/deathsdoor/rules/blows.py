"""Damage: Temporary HP, then HP, then Wounds."""

from dataclasses import replace

from .character import Character
from .checks import bounds, check_range
from .facts import Fact, Outcome
from .house import DEFAULT_RULES, HouseRules
from .values import Points, Status


def damage(
    target: Character,
    amount: int,
    house: HouseRules = DEFAULT_RULES,
    *,
    wounding: bool | None = None,
) -> Outcome:
    """One blow. Unless `wounding` says otherwise, the house rule marks it (R7)."""
    check_range("amount", amount, *bounds(Points), label="Damage")
    if wounding is None:
        wounding = house.dropping_blow == "wounding"
    facts = []
    absorbed = min(amount, shield(target, house))
    temp, blow = target.temp - absorbed, amount - absorbed
    if absorbed:
        facts.append(Fact("absorbed", "R3", target.temp, absorbed, temp))
    if not blow:
        return Outcome(replace(target, temp=temp), tuple(facts))

    left = target.hp - blow
    rule = {"standing": "S4", "dying": "R4", "dead": "R6"}[target.status]
    facts.append(Fact("hit", rule, target.hp, blow, left))
    if left > 0:
        return Outcome(replace(target, temp=temp, hp=left), tuple(facts))
    if not target.uses_dying:
        if target.alive:
            # The blow is kept whole, in case the GM applies it again under the Dying rules.
            facts.append(Fact("slain", "S3", amount=amount, what="wounding" if wounding else ""))
        return Outcome(replace(target, temp=temp, hp=0, status="dead"), tuple(facts))

    dropped = target.status == "standing"
    wounds = target.wounds - left
    if left:
        facts.append(Fact("wounded", "S4" if dropped else "S5", target.wounds, -left, wounds))
    if dropped and wounding:
        facts.append(Fact("wounding_blow", "R7", wounds, blow, wounds + blow))
        wounds += blow

    if wounds >= target.max_hp:
        if target.alive:
            facts.append(Fact("died_of_wounds", "S6", amount=wounds, after=target.max_hp))
        facts += lapsed_saves(target)
        body = replace(
            target, temp=temp, hp=0, wounds=wounds, status="dead", strikes=0, saves_due=0
        )
        return Outcome(body, tuple(facts))
    if dropped:
        facts.append(Fact("dropped", "S4"))
    status: Status = "dying" if dropped else target.status
    return Outcome(replace(target, temp=temp, hp=0, wounds=wounds, status=status), tuple(facts))


def shield(character: Character, house: HouseRules) -> int:
    """The Temporary HP that would absorb a blow: they lie dormant on the fallen (R16)."""
    awake = character.status == "standing" or house.temp_while_down == "absorbs"
    return character.temp if awake else 0


def lapsed_saves(character: Character) -> list[Fact]:
    return [Fact("saves_lapsed", "R17", amount=character.saves_due)] if character.saves_due else []


def blow_that_drops(character: Character, house: HouseRules) -> int:
    """The least damage that takes a Standing character off their feet (S4, R10)."""
    return shield(character, house) + max(1, character.hp)


def blow_that_kills(character: Character, house: HouseRules) -> int:
    """The least damage that kills a living character, marked as the house marks blows."""
    if not character.uses_dying:
        return blow_that_drops(character, house)
    blow = character.hp + character.max_hp - character.wounds
    if character.status == "standing" and house.dropping_blow == "wounding":
        # A wounding blow counts twice, but only if it drops them.
        blow = max(character.hp, (blow + 1) // 2)
    return shield(character, house) + blow
