"""What belongs to this device, and to no campaign. It is outside the log and undo."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from annotated_types import Interval
from typing_extensions import TypedDict

from ..table.focus import NO_FOCUS, Focus
from ..table.records import Counter

DEVICE = "device"
# Format 1 queued under the first. It would delete what it cannot read, so we use the second.
PENDING = ("pending/", "queued/")

View = Literal["fight", "roster", "encounters", "solo"]
Theme = Literal["system", "dark", "light"]


@dataclass(frozen=True)
class Device:
    view: View = "fight"
    focus: Focus = NO_FOCUS
    # The Save that was on screen, to open again after a reload.
    save_sheet: str | None = None
    theme: Theme = "system"
    odds: bool = True
    quick_draws: bool = False
    sound: bool = False
    last_backup: Annotated[int, Interval(ge=0, le=10**13)] | None = None
    damage_seen: Counter = 0


class Preferences(TypedDict, total=False):
    """The fields of a Device that the user sets."""

    theme: Theme
    odds: bool
    quick_draws: bool
    sound: bool


class PendingAction(TypedDict):
    """An action that the page queued before Python was up. pending.js writes it."""

    label: str
    action: str
    arguments: dict[str, Any]
