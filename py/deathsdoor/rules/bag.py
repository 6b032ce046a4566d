"""The bag of stones, and what a Save asks of it (R11)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from .values import Limits, Refusal, check_range

WHITE, BLACK = "W", "B"

# The stones drawn, such as "WB", or whether a table's real bag passed.
Draw = str | bool


@dataclass(frozen=True)
class Bag:
    white: Annotated[int, Limits(ge=0, le=99)] = 5
    black: Annotated[int, Limits(ge=0, le=99)] = 5

    def __post_init__(self) -> None:
        check_range("white", "White stones", self.white, 0, 99)
        check_range("black", "Black stones", self.black, 0, 99)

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

    draw: Annotated[int, Limits(ge=1, le=9)]
    need: Annotated[int, Limits(ge=1, le=9)]

    def __post_init__(self) -> None:
        check_range("draw", "The stones drawn", self.draw, 1, 9)
        check_range("need", "The white stones needed", self.need, 1, 9)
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
