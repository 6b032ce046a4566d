"""The roster as text: spreadsheets, notes and typed lines in, CSV out. See docs/roster.md."""

from .columns import EVERY_TABLE, NO_COLUMN, Choices, Columns, NeedsColumns
from .headings import LABELS
from .reading import BadEntry, NeedsTier, RosterText, read_roster
from .writing import write_roster

__all__ = [
    "EVERY_TABLE",
    "LABELS",
    "NO_COLUMN",
    "BadEntry",
    "Choices",
    "Columns",
    "NeedsColumns",
    "NeedsTier",
    "RosterText",
    "read_roster",
    "write_roster",
]
