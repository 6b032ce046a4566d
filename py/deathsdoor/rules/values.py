"""The plain values that rules speak in, with their limits."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, Literal

MOST_POINTS = 9_999
# Wounds and Temporary HP add up over many blows, so they may pass what one can type.
MOST_TALLIED = 9_999_999
LONGEST_NAME = 80


class Limits:
    """Constraints on an annotated value, in pydantic-core's terms, without importing pydantic."""

    def __init__(self, **constraints: object) -> None:
        self.constraints = constraints

    def __get_pydantic_core_schema__(
        self, source: object, handler: Callable[[object], dict[str, Any]]
    ) -> dict[str, Any]:
        return {**handler(source), **self.constraints}


Points = Annotated[int, Limits(ge=0, le=MOST_POINTS)]
BasePoints = Annotated[int, Limits(ge=1, le=MOST_POINTS)]
Tally = Annotated[int, Limits(ge=0, le=MOST_TALLIED)]
Name = Annotated[str, Limits(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)]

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


def check_range(field: str, label: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise Refusal(f"{label} must be a whole number from {least} to {most:,}.", field=field)


def check_choice(field: str, label: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise Refusal(f"{label} must be one of: {', '.join(choices)}.", field=field)
