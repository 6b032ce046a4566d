"""How a text is laid out: what separates its cells, and which row is the header, if any."""

import re
from contextlib import suppress
from itertools import islice

from ...rules import Refusal
from .columns import fields_named, missing_from
from .grid import LONGEST_ROW, TextRow, text_rows
from .typed import looks_like_entry, score_places

ROWS_SAMPLED = 30
SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n?|\n|\Z)', re.IGNORECASE)


def layout_of(text: str) -> tuple[str, str, int]:
    """The text without a file's trimmings, its delimiter, and its header's row, or 0 for none."""
    text, delimiters = text.lstrip("\ufeff").removesuffix("\x1a"), ",\t;|"
    if declared := SEP_LINE.match(text):
        text, delimiters = text[declared.end() :], declared[1]
    sample = text[: LONGEST_ROW * 2]
    _, delimiter, header_row = max((_evidence(sample, d) for d in delimiters), key=lambda e: e[0])
    return text, delimiter, header_row


def is_header(line: TextRow) -> bool:
    return not score_places(line.cells) and not missing_from(fields_named(line))


def _heads_names_only(line: TextRow) -> bool:
    """So that `Monster,Dex` is told that it has no HP column."""
    return len(line.filled) > 1 and "name" in fields_named(line) and not score_places(line.cells)


def _evidence(text: str, delimiter: str) -> tuple[list[int], str, int]:
    """The right delimiter reveals the best header, or failing that the most entries."""
    rows: list[TextRow] = []
    # The wrong delimiter can unbalance quotes. If the right one does, reading will say so.
    with suppress(Refusal):
        rows.extend(islice(text_rows(text, delimiter), ROWS_SAMPLED))
    partial = [row for row in rows if not looks_like_entry(row) and len(fields_named(row)) > 1]
    partial += [row for row in rows[:1] if _heads_names_only(row)]
    header, *_ = [*filter(is_header, rows), *partial, TextRow(0, [], [])]
    clues = looks_like_entry, lambda row: score_places(row.cells), lambda row: row.filled[1:]
    counts = [len([*filter(clue, rows)]) for clue in clues]
    return [len(fields_named(header)), *counts], delimiter, header.row
