"""The roster as text: spreadsheets and typed lines in, CSV out. See docs/roster.md."""

from .reading import RosterText, read_roster
from .writing import write_roster

__all__ = ["RosterText", "read_roster", "write_roster"]
