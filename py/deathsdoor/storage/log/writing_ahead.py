"""Turns a correction's lines into text while it is previewed, so that applying it is quick."""

from collections.abc import Sequence
from dataclasses import replace

from ...table.history import Entry, Line
from .. import documents, validation


class WrittenAhead:
    def __init__(self) -> None:
        self._lines: tuple[Line, ...] = ()
        self._texts: list[str] = []

    def extend_to(self, lines: Sequence[Line]) -> None:
        """Writes only those that are new since the last call, if the rest are the same."""
        if tuple(lines[: len(self._lines)]) != self._lines:
            self._lines, self._texts = (), []
        if new := tuple(lines[len(self._lines) :]):
            # They go in an empty entry, since the writer of entries is already set up.
            text = validation.dump(Entry(Line(0, ()), rewritten=new))
            self._texts.append(text.partition('"rewritten":[')[2].removesuffix("]}"))
            self._lines += new

    def write(self, entry: Entry) -> str:
        """The document that `documents.write` gives, using any text that is ready."""
        if not entry.rewritten or entry.rewritten != self._lines:
            return documents.write(entry)
        rest = documents.write(replace(entry, rewritten=())).removesuffix("}")
        return f'{rest},"rewritten":[{",".join(self._texts)}]}}'
