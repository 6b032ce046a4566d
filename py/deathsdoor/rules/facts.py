"""What a rule reports: each fact is one sentence of the log, with its arithmetic."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from .character import Character
from .values import Limits

# These tags are stored, so they are permanent.
FactKind = Literal[
    "absorbed",
    "hit",
    "wounded",
    "wounding_blow",
    "dropped",
    "slain",
    "died_of_wounds",
    "died_of_strikes",
    "temp",
    "minor",
    "major",
    "scarred",
    "max_raised",
    "hp_raised",
    "wounds_owed",
    "save_due",
    "saves_lapsed",
    "passed",
    "failed",
    "stabilised",
    "returned",
    "strike",
    "afflicted",
    "cured",
    "clock",
    "permanent",
    "edited",
    "declared",
    "noted",
]


@dataclass(frozen=True)
class Fact:
    """A score went from `before` to `after` by `amount`, under the rule with this id."""

    kind: FactKind
    rule: Annotated[str, Limits(pattern=r"^([SR][0-9]{1,2})?$")] = ""
    before: int = 0
    amount: int = 0
    after: int = 0
    what: Annotated[str, Limits(max_length=1000)] = ""
    stones: Annotated[str, Limits(pattern=r"^[WB]{0,9}$")] = ""

    @property
    def is_save(self) -> bool:
        return self.kind in ("passed", "failed")


class Outcome(NamedTuple):
    character: Character
    facts: tuple[Fact, ...] = ()
