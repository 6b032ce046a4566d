"""Reads a roster row by row. Each row is taken, skipped with a note, or refused with its cause."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...rules import Refusal
from ...rules.values import Tier
from ...table.commands.roster import Recruit
from ...table.records import MOST_IN_ROSTER
from .columns import SCORES, Header, read_header
from .entries import read_entry
from .grid import TextRow, text_rows
from .layout import is_header, layout_of
from .typed import EXAMPLE, LIST_MARKER, looks_like_entry, score_places, typed_cells
from .words import BLANKS, DICE, TIERS, quoted, word

MOST_SKIPPED = 2_000
COMMENT = re.compile(r"#+ |```\w*$|[-=_*]{3,}$")
TOTALS = {"total", "totals", "total:", "subtotal", "grandtotal", "sum"}


class RosterText(NamedTuple):
    recruits: tuple[Recruit, ...]
    notes: tuple[str, ...]


class NeedsTier(Refusal):
    """The user can give one tier for all the rows that have none."""


def read_roster(text: str, tier: Tier | None = None) -> RosterText:
    """The recruits in a spreadsheet or in typed lines, with notes on what was passed over."""
    text, delimiter, header_row = layout_of(text)
    reader = _Reader(header_row, tier)
    for rows_read, line in enumerate(text_rows(text, delimiter), 1):
        try:
            if rows_read - len(reader.recruits) > MOST_SKIPPED:
                raise Refusal(f"More than {MOST_SKIPPED:,} rows have nobody in them.")
            reader.read(line)
        except Refusal as refusal:
            raise type(refusal)(f"Row {line.row}: {refusal}", rule=refusal.rule) from None
    if not reader.recruits:
        raise Refusal(f"There is nobody here to add. {EXAMPLE}")
    notes = (
        f"{n} in {_some('row', rows)}." if rows else f"{n}." for n, rows in reader.notes.items()
    )
    return RosterText(tuple(reader.recruits), tuple(notes))


class _Reader:
    def __init__(self, header_row: int, tier: Tier | None) -> None:
        self.header_row, self.tier = header_row, tier
        self.header = Header({}, [])
        self.recruits: list[Recruit] = []
        self.notes: dict[str, list[int]] = defaultdict(list)
        self.rows_by_name: dict[tuple[str, int | None], int] = {}

    def read(self, line: TextRow) -> None:
        self.check_quotation_marks(line)
        if line.row < self.header_row and looks_like_entry(line):
            where = f"the header is in row {self.header_row}"
            raise Refusal(f"This looks like an entry, but {where}. Move it below the header.")
        if line.row < self.header_row:
            self.notes["Skipped the title"].append(line.row)
        elif line.row == self.header_row or is_header(line):
            self.take_header(read_header(line), line.row)
        elif len(line.filled) == 1 and COMMENT.match(line.filled[0]):
            self.notes["Skipped the comment"].append(line.row)
        else:
            cells = self.header.cells_of(line) if self.header.places else typed_cells(line)
            if word(line.filled[0]) in TOTALS and word(cells.get("tier", "")) in {"", *TOTALS}:
                self.notes["Skipped the totals"].append(line.row)
            else:
                self.take_entry(cells, line.row)

    def check_quotation_marks(self, line: TextRow) -> None:
        """To csv, two stray ones make one cell of the rows between. An export has no strays."""
        is_export = "export_no" in self.header.places and line.lines[0][0].startswith('"')
        if is_export or sum(len(parts) > 1 for parts in line.lines) < 2:
            return
        scores = [at for parts in line.lines for at in score_places(parts)]
        if len(set(scores)) < len(scores):
            raise Refusal('A quotation mark (") joins this row to the next. Remove it.')
        self.notes["Read the lines between quotation marks as one cell"].append(line.row)

    def take_header(self, header: Header, row: int) -> None:
        if row != self.header_row:
            is_new = header != self.header
            self.notes["Read a new header" if is_new else "Skipped the repeated header"].append(row)
        self.header, used = header, header.places.values()
        columns = enumerate(header.headings)
        if rest := [
            quoted(text) if text else str(at + 1) for at, text in columns if at not in used
        ]:
            self.notes[f"Ignored the {_some('column', rest)}"] = []

    def take_entry(self, cells: dict[str, str], row: int) -> None:
        given, heading, why = cells.get("tier", ""), self.header.heading("tier"), ""
        if word(given) not in {*TIERS, *BLANKS} and "tier" not in word(heading):
            self.notes[f"Skipped the column {quoted(heading)}, which names no tier,"].append(row)
            given, why = "", f" {quoted(given)} is not one."
        if word(given) in BLANKS:
            cells["tier"] = TIERS.get(word(self.header.heading("name")), self.tier or "")
        if any(DICE.search(cells.get(field, "")) for field in SCORES):
            self.notes["Ignored the dice"].append(row)
        # Under a header, `1. Wache` is more likely a name than a numbered line.
        if not (name := cells.get("name", ""))[:1].isdigit():
            cells["name"] = LIST_MARKER.sub("", name)
        # Any other fault of the row is told first, since no tier would mend it.
        entry = read_entry(cells | {"tier": cells["tier"] or "pc"})
        if not cells["tier"]:
            raise NeedsTier(f"{quoted(entry.name)} has no tier.{why}")
        for recruit in entry.recruits():
            # An export numbers its rows, which tells namesakes apart.
            first = self.rows_by_name.setdefault((recruit.name.casefold(), entry.export_no), row)
            if first != row:
                twice = f"{quoted(recruit.name)} is also in row {first}"
                raise Refusal(f"{twice}. Rename one, or use one row with a count.")
            self.recruits.append(recruit)
        if len(self.recruits) > MOST_IN_ROSTER:
            raise Refusal(f"The roster holds {MOST_IN_ROSTER:,} entries at most.")


def _some(noun: str, items: Sequence[object]) -> str:
    more = f" and {len(items) - 5:,} more" * (len(items) > 5)
    return f"{noun}{'s' * (len(items) > 1)} {', '.join(map(str, items[:5]))}{more}"
