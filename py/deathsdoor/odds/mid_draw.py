"""How a Save stands between one stone and the next."""

from fractions import Fraction
from typing import NamedTuple

from ..rules.bag import BLACK, WHITE, Bag, Save
from .chances import save_chance


class MidDraw(NamedTuple):
    """What is left in the bag, the stones to come, how many must be white, and that chance."""

    bag: Bag
    to_draw: int
    needed: int
    chance: Fraction

    @property
    def is_certain(self) -> bool:
        return self.chance in (0, 1)


def mid_draw(bag: Bag, save: Save, drawn: str) -> MidDraw:
    left = Bag(bag.white - drawn.count(WHITE), bag.black - drawn.count(BLACK))
    to_draw, needed = save.draw - len(drawn), save.need - drawn.count(WHITE)
    if 0 < needed <= to_draw:
        return MidDraw(left, to_draw, needed, save_chance(left, Save(to_draw, needed)))
    return MidDraw(left, to_draw, needed, Fraction(needed < 1))
