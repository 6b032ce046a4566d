"""The roster as CSV that a spreadsheet opens safely and `read_roster` reads back."""

import csv
import io
from collections.abc import Sequence

from ...table.commands.roster import Recruit
from .conditions import conditions_cell
from .headings import LABELS
from .names import guarded


def write_roster(recruits: Sequence[Recruit]) -> str:
    """Save the result as UTF-8: without the mark that it starts with, Excel garbles `竜`."""
    out = io.StringIO()
    sheet = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(LABELS.values())
    for number, recruit in enumerate(recruits, 1):
        values = vars(recruit) | vars(recruit.character) | {"export_no": number}
        values["conditions"] = conditions_cell(recruit.character.conditions)
        sheet.writerow(_cell(field, values[field]) for field in LABELS)
    return f"\ufeff{out.getvalue()}"


def _cell(field: str, value: str | int | None) -> str | int:
    if value is None:
        return ""
    if isinstance(value, int):
        return ("Yes" if value else "No") if isinstance(value, bool) else value
    if field in ("tier", "status", "side"):
        return "PC" if value == "pc" else value.title()
    return guarded(value)
