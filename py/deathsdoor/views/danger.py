"""How near someone is to death or, for the Dead, to life: in a row's few words, and in full."""

from ..odds.chances import chance_to_live, way_back
from ..rules import Character, HouseRules, Refusal
from ..rules.blows import blow_that_drops, blow_that_kills
from ..rules.saves import actions_left
from .words import count, percent

# Anyone hurt is warned of a killing blow up to this size. It is no share of their own HP, since a
# foe hits the frail as hard as the mighty.
HEAVY_BLOW = 20


def is_low(character: Character) -> bool:
    return 4 * character.hp <= character.max_hp


def trouble(character: Character, house: HouseRules, odds: bool) -> str:
    """What a row says after the status. For the healthy, nothing."""
    if not character.uses_dying:
        return ""
    if not character.alive:
        return _chance_to_return(character, house, odds)
    if character.status == "dying":
        gap = character.max_hp - character.wounds
        near = "1 more Wound kills" if gap == 1 else f"{gap} more Wounds kill"
        return f"{near} · {percent(chance_to_live(character, house))} to live" if odds else near
    kills = blow_that_kills(character, house)
    if blow_that_drops(character, house) == 1 < kills and not character.hp:
        return "The next hit leaves them Dying"
    is_hurt = character.hp < character.base or character.wounds
    return f"A blow of {kills} would kill" if is_hurt and kills <= HEAVY_BLOW else ""


def outlook(character: Character, house: HouseRules, odds: bool, whom: str = "them") -> str:
    """The same in whole sentences, for anyone."""
    if not character.alive:
        return way_to_return(character, house, odds)
    if character.status == "dying":
        left = count(actions_left(character, house), "Action")
        return f"{left} left · {trouble(character, house, odds)}"
    drops, kills = blow_that_drops(character, house), blow_that_kills(character, house)
    if drops < kills:
        return f"A blow of {drops} would leave {whom} Dying, and one of {kills} would kill."
    return f"A blow of {kills} would kill."


def way_to_return(body: Character, house: HouseRules, odds: bool) -> str:
    if not body.uses_dying:
        return "Dead for good, unless “Uses the Dying rules” is switched on."
    if not body.reachable:
        return "The body must be recovered before Major Healing can help."
    if body.saves_due:
        return f"{count(body.saves_due, 'Save')} to return can be drawn now."
    try:
        way = way_back(body, house)
    except Refusal as refusal:
        return str(refusal)
    assert way
    cure = "Major Healing" + (f" of {way.least_healing} or more" if way.least_healing > 1 else "")
    told = f"The only way back is {cure}, and then a Hard Save."
    if not odds:
        return told
    if way.tries_for_half is None or way.tries_for_ninety is None:
        return f"{told} This bag cannot pass that Save."
    return (
        f"{told} Each try has a {percent(way.chance)} chance: it takes "
        f"{count(way.tries_for_half, 'try', 'tries')} to reach an even chance, and "
        f"{way.tries_for_ninety:,} to reach 90%."
    )


def _chance_to_return(body: Character, house: HouseRules, odds: bool) -> str:
    if body.saves_due:
        return f"{percent(chance_to_live(body, house))} to return" if odds else "A Save is due"
    return "Major Healing can raise them" if body.reachable else ""
