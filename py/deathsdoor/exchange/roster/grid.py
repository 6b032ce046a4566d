"""Text to rows of cells, numbered as a spreadsheet would number them.

The csv module would either refuse `"Big" Jim` or drop its quotes, and lets a quote that is never
closed swallow the rows below it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...rules import Refusal

DELIMITERS = ",\t;|"
LONGEST_ROW = 50_000

SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n?|\n|\Z)', re.IGNORECASE)
UNQUOTED_ROW = re.compile(r'([^"\r\n]*)(?:\r\n?|\n|\Z)')
NEWLINE = re.compile(r"\r\n?|\n|\Z")


class TextRow(NamedTuple):
    row: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]


def unwrap(text: str) -> tuple[str, str]:
    """The text without a file's trimmings, and the delimiters that it may be using."""
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if declared := SEP_LINE.match(text):
        return text[declared.end() :], declared[1]
    return text, DELIMITERS


def lines(text: str, delimiter: str) -> Iterator[TextRow]:
    """Each row that has anything in it. Lazy, so that a huge file can be refused early."""
    mark = re.escape(delimiter)
    empty_rows = re.compile(rf"[\s{mark}]*(?:[\r\n]|\Z)")
    cell = re.compile(rf' *"([^"]*(?:""[^"]*)*)" *(?![^{mark}\r\n])|[^{mark}\r\n]*')
    at, row = 0, 1
    while at < len(text):
        if empty := empty_rows.match(text, at):
            row += empty[0].count("\n") + empty[0].count("\r") - empty[0].count("\r\n")
            at = empty.end()
            continue
        reach = at + LONGEST_ROW
        if unquoted := UNQUOTED_ROW.match(text, at, reach):
            cells, at = unquoted[1].rstrip(delimiter).split(delimiter), unquoted.end()
        else:
            cells, at = _quoted_row(text, at, reach, row, cell)
        if at >= reach:
            raise Refusal(f"Row {row}: This row runs to {LONGEST_ROW:,} characters or more.")
        yield TextRow(row, cells)
        row += 1


def _quoted_row(
    text: str, at: int, reach: int, row: int, cell: re.Pattern[str]
) -> tuple[list[str], int]:
    """The cells of the row that starts here, and where the next row starts."""
    cells: list[str] = []
    while at < reach and (found := cell.match(text, at, reach)):
        if found[1] is not None:
            cells.append(found[1].replace('""', '"'))
        elif found[0].lstrip().startswith('"') and found[0].count('"') % 2:
            raise Refusal(f'Row {row}: A quotation mark (") is opened and not closed.')
        else:
            cells.append(found[0])
        if end := NEWLINE.match(text, found.end()):
            return cells, end.end()
        at = found.end() + 1
    return cells, at
