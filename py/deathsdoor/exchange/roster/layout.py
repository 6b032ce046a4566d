"""How a text is laid out: what separates its cells, and which row is the header, if any."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice, takewhile
from math import inf
from typing import NamedTuple

from ...rules import Refusal
from .columns import ROWS_SAMPLED, Choices, Columns, headings_of
from .grid import LONGEST_ROW, TextRow, text_rows
from .headings import missing_from, places_in
from .markdown import RULE, markdown_rows
from .typed import looks_like_entry, score_places, typed_cells
from .words import TIERS, word

SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n?|\n|\Z)', re.IGNORECASE)
NO_ROW = TextRow(0, [], [])


class Layout(NamedTuple):
    text: str  # Without a file's trimmings.
    delimiter: str
    header_row: int = 0
    # How many columns there are, if there is no header and the rows are not typed lines either.
    bare_columns: int = 0

    @property
    def is_note(self) -> bool:
        return self.delimiter == "|" and bool(RULE.search(self.text))

    def rows(self) -> Iterator[TextRow]:
        return markdown_rows(self.text) if self.is_note else text_rows(self.text, self.delimiter)


def layout_of(text: str, choices: Choices) -> Layout:
    text, delimiters = text.lstrip("\ufeff").removesuffix("\x1a"), ",\t;|"
    if declared := SEP_LINE.match(text):
        text, delimiters = text[declared.end() :], declared[1]
    trials = (_trial(Layout(text[: LONGEST_ROW * 2], each), choices) for each in delimiters)
    return max(trials, key=lambda trial: trial[0])[1]._replace(text=text)


def is_header(line: TextRow) -> bool:
    return not score_places(line.cells) and not missing_from(places_in(line.cells))


def _trial(layout: Layout, choices: Choices) -> tuple[list[int], Layout]:
    """The right delimiter reveals the best header, or failing that the most entries."""
    is_note, rows = layout.is_note, list[TextRow]()
    # The wrong delimiter can unbalance quotes. If the right one does, reading will say so.
    with suppress(Refusal):
        rows.extend(islice(layout.rows(), None if is_note else ROWS_SAMPLED))
    rows = [row for row in rows if row.place != "text"]
    whole = next(filter(is_header, rows), None)
    header = whole or (_likeliest_table(rows, choices) if is_note else _unclear_header(rows))
    fields = len(places_in(header.cells))
    evidence = [
        fields if whole else 0,
        sum(map(looks_like_entry, rows)),
        is_note,
        fields,
        sum(bool(score_places(row.cells)) for row in rows),
        sum(len(row.filled) > 1 for row in rows),
    ]
    bare_columns = 0 if header.row else _bare_columns(rows)
    return evidence, layout._replace(header_row=header.row, bare_columns=bare_columns)


def _unclear_header(rows: list[TextRow]) -> TextRow:
    """A row of headings that lacks the name or the HP, so that the user has to be asked."""
    above = [*takewhile(lambda row: not score_places(row.cells), rows)]
    wordy = [row for row in above if len(row.filled) > 1 and not _is_typed_line(row)]
    # A title has no known heading in it, and is narrower than the first row that has numbers.
    widths = [row.width for row in rows[len(above) :][:1]]
    likely = (row for row in wordy if places_in(row.cells) or row.width >= min(widths, default=inf))
    return max(likely, key=lambda row: len(row.filled), default=NO_ROW)


def _is_typed_line(line: TextRow) -> bool:
    """Such as `Imp, minion`, which only lacks its HP."""
    return "name" not in places_in(line.cells[:1]) and any(
        word(part) in TIERS for part in line.filled[1:3]
    )


def _likeliest_table(rows: list[TextRow], choices: Choices) -> TextRow:
    """The headings of the table that the user means, in a note where none is plainly a list."""
    heading, merits = NO_ROW, {}
    for is_heading, run in groupby(rows, key=lambda row: row.place == "heading"):
        if is_heading:
            *_, heading = run
        elif heading.row and not score_places(heading.cells):
            chosen = Columns(headings_of(heading), choices, ()).chosen
            numbers = sum(len(score_places(row.cells)) for row in run)
            merits[heading.row] = numbers > 0, len(chosen), len(places_in(heading.cells)), numbers
    return max((r for r in rows if r.row in merits), key=lambda r: merits[r.row], default=NO_ROW)


def _bare_columns(rows: list[TextRow]) -> int:
    scored = [row for row in rows if score_places(row.cells) and len(row.filled) > 2]
    for row in rows:
        with suppress(Refusal):
            typed_cells(row)
            return 0
    return max(row.width for row in scored) if len(scored) > 1 else 0
