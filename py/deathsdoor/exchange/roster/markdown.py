"""The rows of a Markdown note, each marked as part of a table or as the text around one."""

import re
from collections.abc import Iterator
from io import StringIO
from itertools import groupby

from ...rules import Refusal
from .grid import LONGEST_ROW, TOO_LONG, Place, TextRow

RULE = re.compile(r"(?<![^\r\n])(?=[^\r\n]*-)(?=[^\r\n]*\|)[-+:|> \t]+(?![^\r\n])")
# A row's opening bar and any quotation's marks before it, bold, code, and pictures.
MARKS = re.compile(r"^[> ]*\||\*\*|`+|!\[\[[^][]*]]|!\[[^][]*]\([^()]*\)")
# Links and italics, of which only the label is kept.
LABELLED = re.compile(
    r"\[\[(?:[^][|]*\|)?([^][]*)]]|\[([^][]*)]\((?:[^()]|\([^()]*\))*\)"
    r"|(?<![\w\\])(\*|__?)([^\s*_|][^*_|]*)\3(?!\w)"
)
LINE_BREAK = re.compile(r"(?i)<br ?/?>")
CELL = re.compile(r"((?:\\.?|[^\\|])*)(?:\||$)")
ESCAPED = re.compile(r"\\(.)")


def markdown_rows(text: str) -> Iterator[TextRow]:
    """A table is a run of lines that have bars, with a rule among them."""
    lines = enumerate((line.rstrip("\r\n") for line in StringIO(text, newline="")), 1)
    for _, run in groupby(lines, key=lambda numbered: "|" in numbered[1]):
        block = list(run)
        rules = {row for row, line in block if RULE.match(line)}
        place: Place = "heading" if rules else "text"
        for row, line in block:
            if len(line) >= LONGEST_ROW:
                raise Refusal(f"Row {row}: {TOO_LONG}")
            if row not in rules and line.strip("| ") and any(map(str.strip, cells := _cells(line))):
                yield TextRow(row, cells, [cells], place)
                place = "table" if rules else "text"


def _cells(line: str) -> list[str]:
    plain = LABELLED.sub(r"\1\2\4", MARKS.sub("", LINE_BREAK.sub(" ", line)))
    return [ESCAPED.sub(r"\1", cell).lstrip(" ") for cell in CELL.findall(plain)]
