"""What can be asked of the rules for one character. The log keeps it, so it can be played again."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from .. import rules
from ..rules import Character, Condition, Fact, HouseRules, Outcome, edits
from ..rules.bag import Draw
from ..rules.healing import HealingKind
from ..rules.markers import TAGGED_BY_KIND
from ..rules.values import Name, Points


class Damage(TypedDict):
    """Without `wounding`, the house rule marks the blow.

    A target who is `spared` takes up the Dying rules just before it lands (R2).
    """

    kind: Literal["damage"]
    amount: Points
    wounding: NotRequired[bool]
    spared: NotRequired[bool]


class Healing(TypedDict):
    kind: HealingKind
    amount: Points


class AddCondition(TypedDict):
    kind: Literal["add_condition"]
    condition: Condition


class RemoveCondition(TypedDict):
    kind: Literal["remove_condition"]
    name: Name


class EndAction(TypedDict):
    kind: Literal["end_action"]
    against: NotRequired[Name]
    draw: NotRequired[Draw]


class ExtraSave(TypedDict):
    kind: Literal["extra_save"]
    draw: Draw


class SetByHand(TypedDict):
    kind: Literal["edit"]
    fields: edits.Edit


class Restore(TypedDict):
    kind: Literal["restore"]


Ask = Annotated[
    Damage | Healing | AddCondition | RemoveCondition | EndAction | ExtraSave | SetByHand | Restore,
    TAGGED_BY_KIND,
]


def play(character: Character, ask: Ask, house: HouseRules) -> Outcome:
    match ask["kind"]:
        case "damage":
            return _damage(character, ask, house)
        case "temp" | "minor" | "major":
            return rules.heal(character, ask["kind"], ask["amount"], house)
        case "add_condition":
            return rules.add_condition(character, ask["condition"])
        case "remove_condition":
            return rules.remove_condition(character, ask["name"])
        case "end_action":
            against, draw = ask.get("against"), ask.get("draw")
            return rules.end_action(character, house, against=against, draw=draw)
        case "extra_save":
            return rules.extra_save(character, ask["draw"], house)
        case "edit":
            return edits.edit(character, house, **ask["fields"])
        case "restore":
            return edits.restore(character)


def _damage(target: Character, blow: Damage, house: HouseRules) -> Outcome:
    switched: tuple[Fact, ...] = ()
    if blow.get("spared"):
        target, switched = edits.edit(target, house, uses_dying=True)
    hit, facts = rules.damage(target, blow["amount"], house, wounding=blow.get("wounding"))
    return Outcome(hit, switched + facts)
