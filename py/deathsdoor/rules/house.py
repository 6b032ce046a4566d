"""House rules: the rulings on which tables will really disagree."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from .bag import Bag, Save
from .character import MOST_STRIKES
from .checks import check_fields
from .values import SaveKind

_BAG, _HARD, _ORDINARY = Bag(), Save(draw=2, need=2), Save(draw=1, need=1)


@dataclass(frozen=True)
class HouseRules:
    """Checks, storage and the form all follow these fields. views/house_rules.py words them."""

    dropping_blow: Literal["overflow", "wounding"] = "overflow"
    minor_healing: Literal["scars", "keeps_wounds"] = "scars"
    temp_while_down: Literal["dormant", "absorbs"] = "dormant"
    excess_wounds: Literal["forgiven", "owed"] = "forgiven"
    dying_actions: Annotated[int, Interval(ge=1, le=MOST_STRIKES + 1)] = 3
    bag: Bag = _BAG
    hard: Save = _HARD
    ordinary: Save = _ORDINARY

    def __post_init__(self) -> None:
        check_fields(self)
        self.bag.check_holds(self.hard.draw, "A Hard")
        self.bag.check_holds(self.ordinary.draw, "An ordinary")

    def save(self, kind: SaveKind) -> Save:
        return self.hard if kind == "hard" else self.ordinary


DEFAULT_RULES = HouseRules()
