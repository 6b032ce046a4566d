"""Reads a roster row by row. Each row is taken, skipped with a note, or refused with its cause."""

import re
from typing import NamedTuple

from ...rules import Refusal
from ...table.commands.roster import Recruit
from ...table.records import MOST_IN_ROSTER
from .columns import Header, read_header
from .entries import RosterRow, read_entry
from .grid import TextRow, lines, unwrap
from .layout import is_header, layout_of
from .typed import EXAMPLE, looks_like_entry, typed_cells
from .words import quoted, word

MOST_SKIPPED = 2_000
COMMENT = re.compile(r"# |```\w*$")
TOTALS = {"total", "totals", "total:", "subtotal", "grandtotal", "sum"}


class RosterText(NamedTuple):
    recruits: tuple[Recruit, ...]
    notes: tuple[str, ...]


def read_roster(text: str) -> RosterText:
    """The recruits in a spreadsheet or in typed lines, with notes on what was passed over."""
    text, delimiters = unwrap(text)
    delimiter, header_row = layout_of(text, delimiters)
    reader = _Reader(header_row)
    for line in lines(text, delimiter):
        try:
            reader.read(line)
        except Refusal as refusal:
            raise Refusal(f"Row {line.row}: {refusal}", rule=refusal.rule) from None
    if not reader.recruits:
        raise Refusal(f"There is nobody here to add. {EXAMPLE}")
    return RosterText(tuple(reader.recruits), tuple(dict.fromkeys(reader.notes)))


class _Reader:
    def __init__(self, header_row: int) -> None:
        self.header_row = header_row
        self.header: Header | None = None
        self.recruits: list[Recruit] = []
        self.notes: list[str] = []
        self.rows_by_name: dict[tuple[str, int | None], int] = {}
        self.rows_read = 0

    def read(self, line: TextRow) -> None:
        self.rows_read += 1
        if self.rows_read - len(self.recruits) > MOST_SKIPPED:
            raise Refusal(f"More than {MOST_SKIPPED:,} rows have nobody in them.")
        if not (filled := line.filled):
            return
        if line.row < self.header_row:
            self.skip_title(line)
        elif line.row == self.header_row or is_header(line):
            self.take_header(line)
        elif len(filled) == 1 and COMMENT.match(filled[0]):
            self.notes.append(f"Skipped the comment in row {line.row}.")
        else:
            self.take_entry(line)

    def skip_title(self, line: TextRow) -> None:
        if looks_like_entry(line):
            raise Refusal(
                f"This looks like an entry, but the header is in row {self.header_row}."
                " Move it below the header."
            )
        self.notes.append(f"Skipped the title in row {line.row}.")

    def take_header(self, line: TextRow) -> None:
        header = read_header(line)
        if header == self.header:
            self.notes.append(f"Skipped the repeated header in row {line.row}.")
        else:
            self.notes += [f"Ignored {column}." for column in header.ignored]
        self.header = header

    def take_entry(self, line: TextRow) -> None:
        cells = self.header.cells_of(line) if self.header else typed_cells(line)
        if word(line.filled[0]) in TOTALS and word(cells.get("tier", "")) in {"", *TOTALS}:
            self.notes.append(f"Skipped the totals in row {line.row}.")
        else:
            self.enlist(read_entry(cells), line.row)

    def enlist(self, entry: RosterRow, row: int) -> None:
        for recruit in entry.recruits():
            # An export numbers its rows, which tells namesakes apart.
            first = self.rows_by_name.setdefault((recruit.name.casefold(), entry.export_no), row)
            if first != row:
                raise Refusal(
                    f"{quoted(recruit.name)} is also in row {first}."
                    " Rename one, or use one row with a count."
                )
            self.recruits.append(recruit)
        if len(self.recruits) > MOST_IN_ROSTER:
            raise Refusal(f"The roster holds {MOST_IN_ROSTER:,} entries at most.")
