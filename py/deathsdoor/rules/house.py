"""House rules: the rulings on which tables will really disagree."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from .bag import Bag, Save
from .values import Limits, SaveKind, check_choice, check_range

DroppingBlow = Literal["overflow", "wounding"]
MinorHealing = Literal["scars", "keeps_wounds"]
TempWhileDown = Literal["dormant", "absorbs"]
ExcessWounds = Literal["forgiven", "owed"]
DyingActions = Annotated[int, Limits(ge=1, le=9)]

_CHOICES = {
    "dropping_blow": DroppingBlow,
    "minor_healing": MinorHealing,
    "temp_while_down": TempWhileDown,
    "excess_wounds": ExcessWounds,
}
_BAG, _HARD, _ORDINARY = Bag(), Save(draw=2, need=2), Save(draw=1, need=1)


@dataclass(frozen=True)
class HouseRules:
    dropping_blow: DroppingBlow = "overflow"
    minor_healing: MinorHealing = "scars"
    temp_while_down: TempWhileDown = "dormant"
    excess_wounds: ExcessWounds = "forgiven"
    dying_actions: DyingActions = 3
    bag: Bag = _BAG
    hard: Save = _HARD
    ordinary: Save = _ORDINARY

    def __post_init__(self) -> None:
        for field, choices in _CHOICES.items():
            check_choice(field, field, getattr(self, field), get_args(choices))
        check_range("dying_actions", "Actions while Dying", self.dying_actions, 1, 9)
        self.bag.check_holds(self.hard.draw, "A Hard")
        self.bag.check_holds(self.ordinary.draw, "An ordinary")

    def save(self, kind: SaveKind) -> Save:
        return self.hard if kind == "hard" else self.ordinary


DEFAULT_RULES = HouseRules()
