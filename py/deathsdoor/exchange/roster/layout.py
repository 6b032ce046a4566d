"""How a text is laid out: what separates its cells, and which row is the header, if any."""

from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from ...rules import Refusal
from .columns import fields_named, missing_from
from .grid import TextRow, lines
from .typed import looks_like_entry

ROWS_SAMPLED = 30


class Layout(NamedTuple):
    delimiter: str
    header_row: int  # 0 for typed lines.


def layout_of(text: str, delimiters: str) -> Layout:
    """The delimiter that reveals the best header, or failing that the most entries."""

    def evidence(delimiter: str) -> tuple[tuple[int, int, int], Layout]:
        sample = _sample(text, delimiter)
        headers = chain(filter(is_header, sample), filter(_may_be_header, sample))
        header = next(headers, TextRow(0, []))
        entries = sum(map(looks_like_entry, sample))
        splits = sum(len(line.filled) > 1 for line in sample)
        return (len(fields_named(header)), entries, splits), Layout(delimiter, header.row)

    return max(map(evidence, delimiters), key=lambda found: found[0])[1]


def is_header(line: TextRow) -> bool:
    return not looks_like_entry(line) and not missing_from(fields_named(line))


def _may_be_header(line: TextRow) -> bool:
    return not looks_like_entry(line) and len(fields_named(line)) > 1


def _sample(text: str, delimiter: str) -> list[TextRow]:
    sample: list[TextRow] = []
    # The wrong delimiter can unbalance quotes. If the right one does, reading will say so.
    with suppress(Refusal):
        sample.extend(islice(lines(text, delimiter), ROWS_SAMPLED))
    return sample
