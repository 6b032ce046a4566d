"""How a text is laid out: what separates its cells, and which row is the header, if any."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ...rules import Refusal
from .columns import fields_named, missing_from
from .grid import Line, lines
from .typed import looks_like_entry

ROWS_SAMPLED = 30


class Layout(NamedTuple):
    delimiter: str
    header_row: int  # 0 for typed lines.


def layout_of(text: str, delimiters: str) -> Layout:
    """The delimiter that reveals the best header, or failing that the most entries."""

    def evidence(delimiter: str) -> tuple[tuple[bool, bool, int, int], Layout]:
        sample = _sample(text, delimiter)
        headers = [line for line in sample if _may_be_header(line)]
        whole = [line for line in headers if is_header(line)]
        entries = sum(map(looks_like_entry, sample))
        widest = max((len(line.filled) for line in sample), default=0)
        header_row = next((line.row for line in whole + headers), 0)
        return (bool(whole), bool(headers), entries, widest), Layout(delimiter, header_row)

    return max(map(evidence, delimiters), key=lambda found: found[0])[1]


def is_header(line: Line) -> bool:
    return not missing_from(fields_named(line)) and not looks_like_entry(line)


def _may_be_header(line: Line) -> bool:
    return len(fields_named(line)) > 1 and not looks_like_entry(line)


def _sample(text: str, delimiter: str) -> list[Line]:
    sample: list[Line] = []
    # The wrong delimiter can unbalance quotes. If the right one does, reading will say so.
    with suppress(Refusal):
        sample.extend(islice(lines(text, delimiter), ROWS_SAMPLED))
    return sample
