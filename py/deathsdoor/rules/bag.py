"""The bag of stones, and what a Save asks of it (R11)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from .checks import check_fields
from .markers import pattern
from .values import Refusal

WHITE, BLACK = "W", "B"
MOST_DRAWN = 9

StonesInBag = Annotated[int, Interval(ge=0, le=99)]
StonesInSave = Annotated[int, Interval(ge=1, le=MOST_DRAWN)]
Stones = Annotated[str, pattern(f"^[{WHITE}{BLACK}]{{0,{MOST_DRAWN}}}$")]

# The stones drawn, such as "WB", or whether a table's real bag passed.
Draw = Stones | bool


@dataclass(frozen=True)
class Bag:
    white: StonesInBag = 5
    black: StonesInBag = 5

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def size(self) -> int:
        return self.white + self.black

    def check_holds(self, count: int, save: str = "A") -> None:
        if count > self.size:
            raise Refusal(
                f"{save} Save draws {count}, but the bag holds only {self.size}.",
                rule="R11",
                field="bag",
            )

    def draw(self, count: int, randrange: Callable[[int], int]) -> str:
        """Take stones out one at a time, without putting any back."""
        self.check_holds(count)
        stones = list(WHITE * self.white + BLACK * self.black)
        return "".join(stones.pop(randrange(len(stones))) for _ in range(count))


@dataclass(frozen=True)
class Save:
    """Draw so many stones, and need so many of them white."""

    draw: StonesInSave
    need: StonesInSave

    def __post_init__(self) -> None:
        check_fields(self)
        if self.need > self.draw:
            raise Refusal(
                f"A Save that draws {self.draw} cannot need {self.need} white.",
                rule="R11",
                field="need",
            )

    def passes(self, draw: Draw) -> bool:
        if isinstance(draw, bool):
            return draw
        if len(draw) != self.draw or not set(draw) <= {WHITE, BLACK}:
            raise Refusal(f"This Save draws {self.draw}, each W or B, not {draw!r}.", rule="R11")
        return draw.count(WHITE) >= self.need
