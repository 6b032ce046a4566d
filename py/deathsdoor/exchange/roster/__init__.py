"""The roster as text: spreadsheets and typed lines in, CSV out. See docs/roster.md."""

from .reading import NeedsTier, RosterText, read_roster
from .writing import write_roster

__all__ = ["NeedsTier", "RosterText", "read_roster", "write_roster"]
