"""Characters and chances in a few words."""

from collections.abc import Sequence
from fractions import Fraction
from unicodedata import bidirectional

from ..odds.chances import chance_to_live, save_chance, way_back
from ..rules import Character, Condition, HouseRules, Refusal, Save
from ..rules.blows import blow_that_drops, blow_that_kills
from ..rules.character import CLOCK_ACTIONS
from ..rules.saves import actions_left

TIERS = {
    "pc": "PC",
    "minion": "Minion",
    "soldier": "Soldier",
    "leader": "Leader",
    "humongous": "Humongous",
}
STATUSES = {"standing": "Standing", "dying": "Dying", "dead": "Dead"}
SIDES = {"ally": "Ally", "foe": "Foe"}
SAVES = {"ordinary": "Ordinary", "hard": "Hard", "none": "No Save"}
_REORDERING = {"R", "AL", "AN", "B", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_NO_ISOLATES = dict.fromkeys([*range(0x2066, 0x206A), 0x85, 0x2029])


def isolated(name: str) -> str:
    """Keeps a right-to-left name, or a direction control, from reordering the text around it."""
    if name.isascii() or not any(bidirectional(letter) in _REORDERING for letter in name):
        return name
    # Its own isolates are dropped, since an unbalanced one would escape ours.
    return f"\u2068{name.translate(_NO_ISOLATES)}\u2069"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 6) -> str:
    shown = [*names[: most - 1], f"{len(names) - most + 1} more"] if len(names) > most else names
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def scores(character: Character) -> str:
    return f"{character.hp}/{character.max_hp}/{character.wounds}"


def percent(chance: Fraction) -> str:
    """Only what is certain reads 0% or 100%."""
    rounded = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"


def odds_of(save: Save, house: HouseRules) -> str:
    chance = save_chance(house.bag, save)
    return f"{chance} ({percent(chance)})" if 1 < chance.denominator < 1000 else percent(chance)


def closeness(character: Character, house: HouseRules, odds: bool) -> str:
    """How near death is or, for the Dead, how far life is."""
    if not character.alive:
        return _way_back(character, house, odds)
    if character.status == "dying":
        wounds = count(character.max_hp - character.wounds, "Wound")
        near = f"{wounds} from death, {count(actions_left(character, house), 'Action')} left"
        return f"{near} · {percent(chance_to_live(character, house))} to live" if odds else near
    drops, kills = blow_that_drops(character, house), blow_that_kills(character, house)
    return f"{drops} drops, {kills} kills" if drops < kills else f"{kills} kills"


def condition_label(condition: Condition) -> str:
    if condition.permanent:
        return f"{condition.name}, permanent"
    return (
        f"{condition.name} {condition.actions}/{CLOCK_ACTIONS}"
        if condition.clock
        else condition.name
    )


def _way_back(body: Character, house: HouseRules, odds: bool) -> str:
    if not body.reachable:
        return "Recover the body before any healing"
    if not body.uses_dying:
        return "Dead for good, without the Dying rules"
    if body.saves_due:
        due = f"{count(body.saves_due, 'Save')} to return due"
        return f"{due} · {percent(chance_to_live(body, house))}" if odds else due
    try:
        way = way_back(body, house)
    except Refusal as refusal:
        return str(refusal)
    assert way
    cure = "Major Healing" if way.least_healing == 1 else f"Major Healing {way.least_healing}+"
    if not odds:
        return f"{cure} earns a Save to return"
    if way.tries_for_half is None:
        return f"{cure} earns a Save that this bag cannot pass"
    tries = f"{way.tries_for_half:,} for 50%, {way.tries_for_ninety:,} for 90%"
    return f"{cure}: {percent(way.chance)} a try · {tries}"
