"""What the bench is asked: the threat, the help, and how large a question it will take."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval
from typing_extensions import Doc

from ..rules.character import Character, Strikes
from ..rules.checks import bounds, check_fields, check_range
from ..rules.healing import HealingKind
from ..rules.values import Refusal

MOST_ACTIONS = 12
MOST_ATTACKS = 12
MOST_AMOUNT = 100
MOST_SAVES_DUE = 12
MOST_SIZE = 5_000_000

Actions = Annotated[int, Interval(ge=1, le=MOST_ACTIONS)]
HelpAmount = Annotated[int, Interval(ge=1, le=MOST_AMOUNT), Doc("Healing")]


@dataclass(frozen=True)
class Threat:
    """The attacks before each of the character's Actions. Every damage is equally likely."""

    attacks: Annotated[int, Interval(ge=0, le=MOST_ATTACKS)]
    hit_percent: Annotated[int, Interval(ge=0, le=100)]
    least_damage: Annotated[int, Interval(ge=0, le=MOST_AMOUNT)]
    most_damage: Annotated[int, Interval(ge=0, le=MOST_AMOUNT)]
    strikes_fallen: bool = True

    def __post_init__(self) -> None:
        check_fields(self)
        check_range("most_damage", self.most_damage, self.least_damage, MOST_AMOUNT)

    @property
    def damages(self) -> range:
        return range(self.least_damage, self.most_damage + 1)


@dataclass(frozen=True)
class Help:
    """One healing, given once, when the character has been Dying for so many Actions."""

    kind: HealingKind
    amount: HelpAmount
    after_actions: Strikes = 0

    def __post_init__(self) -> None:
        check_fields(self)


def check_scenario(character: Character, threat: Threat, help: Help | None, actions: int) -> None:
    check_range("actions", actions, *bounds(Actions))
    if not character.alive:
        raise Refusal("The bench starts from someone alive.", field="status")
    if character.saves_due > MOST_SAVES_DUE:
        raise Refusal(
            f"The bench takes at most {MOST_SAVES_DUE} extra Saves due.", field="saves_due"
        )
    # Roughly the scores that the character can reach, times the blows dealt to each.
    scores = character.base * (1 + character.temp + (help.amount if help else 0))
    size = scores * len(threat.damages) * threat.attacks * actions
    if size > MOST_SIZE:
        raise Refusal(
            f"Too large to work out exactly: size {size:,}, and the most is {MOST_SIZE:,}. "
            "Try fewer Actions or attacks, a narrower damage range or less healing.",
            field="actions",
        )
