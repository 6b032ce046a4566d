"""Text to rows of cells, numbered as a spreadsheet would number them."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from typing import Literal, NamedTuple

from ...rules import Refusal

LONGEST_ROW = 50_000
TOO_LONG = f'This row runs to {LONGEST_ROW:,} characters or more. Is a quotation mark (") open?'
# Only a Markdown note shows where a table starts, and has text around its tables.
Place = Literal["heading", "table", "text"]


class TextRow(NamedTuple):
    row: int
    cells: list[str]
    # Its lines, split as if there were no quoting. Several where a quoted cell runs on.
    lines: list[list[str]]
    place: Place = "table"

    @property
    def width(self) -> int:
        """Up to its last cell that is not blank."""
        return max((at for at, cell in enumerate(self.cells, 1) if cell.strip()), default=0)

    @property
    def filled(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.strip())]


def text_rows(text: str, delimiter: str) -> Iterator[TextRow]:
    """Each row that has anything in it. Lazy, so that a huge file can be refused early."""
    # csv would drop the quotation marks of `"Big" Jim`, unless something stands before them.
    mark = re.escape(delimiter)
    nickname = rf'(?<![^{mark}\r\n])(?= *"[^"{mark}\r\n]+"(?:[^"{mark}\s]| +[^{mark}\s]))'
    # Only a quotation mark that is never closed takes the empty last line into a row.
    lines = [*StringIO(re.sub(nickname, "\xa0", text).rstrip(f"{delimiter}\r\n"), newline=""), ""]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    row = start = 0
    try:
        for row, cells in enumerate(reader, 1):
            own, start = lines[start : reader.line_num], reader.line_num
            if sum(map(len, own)) >= LONGEST_ROW:
                raise Refusal(f"Row {row}: {TOO_LONG}")
            if cells and start == len(lines):
                raise Refusal(f'Row {row}: A quotation mark (") is opened and not closed.')
            if any(map(str.strip, cells)):
                yield TextRow(row, cells, [line.split(delimiter) for line in own])
    except csv.Error:
        raise Refusal(f"Row {row + 1}: {TOO_LONG}") from None
