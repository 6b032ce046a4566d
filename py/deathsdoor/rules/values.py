"""The plain values that rules speak in, with their limits."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from .markers import TRIMMED

MOST_POINTS = 9_999
# Wounds and Temporary HP add up over many blows, so they may pass what one can type.
MOST_TALLIED = 9_999_999
LONGEST_NAME = 80


Points = Annotated[int, Interval(ge=0, le=MOST_POINTS)]
BasePoints = Annotated[int, Interval(ge=1, le=MOST_POINTS)]
Tally = Annotated[int, Interval(ge=0, le=MOST_TALLIED)]
Name = Annotated[str, TRIMMED, Len(1, LONGEST_NAME)]

Tier = Literal["pc", "minion", "soldier", "leader", "humongous"]
Status = Literal["standing", "dying", "dead"]
SaveKind = Literal["ordinary", "hard", "none"]


class Refusal(ValueError):
    """Bad input or an illegal move. Nothing has changed, and the message says why."""

    def __init__(self, message: str, *, rule: str = "", field: str = "") -> None:
        super().__init__(message)
        self.rule = rule
        self.field = field

    def within(self, holder: str) -> "Refusal":
        """The same refusal, for a field that lies inside another."""
        return Refusal(str(self), rule=self.rule, field=f"{holder}.{self.field}")
