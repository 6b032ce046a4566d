"""A table's columns: which is taken for what, by its heading or by the user's choice."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from zlib import crc32

from ...rules import Refusal
from .grid import TextRow
from .headings import LABELS, missing_from, named_places, places_in, plain_meaning
from .words import BLANKS, SCORE, quoted, word

# By a table's `key` and then by field: the heading or the number of the column that the user chose.
Choices = Mapping[str, Mapping[str, str]]
EVERY_TABLE = ""
NO_COLUMN = "none"
ROWS_SAMPLED = 30


class NeedsColumns(Refusal):
    """The user can say which column holds each of the `fields`."""

    fields: tuple[str, ...] = ()


class Columns:
    """`guessed` is what the headings say, and `places` what is used after the user's choices."""

    def __init__(self, headings: list[str], choices: Choices, doubted: Collection[int]) -> None:
        self.headings = headings
        # A choice is tied to these headings, so that it is never applied to the next list pasted.
        self.key = f"{crc32(ascii(headings).encode()):x}"
        self.guessed = places_in(headings, doubted)
        self.chosen: dict[str, int | None] = {}
        for field, column in {**choices.get(EVERY_TABLE, {}), **choices.get(self.key, {})}.items():
            at = self.find(column)
            if field in LABELS and (at is not None or column == NO_COLUMN):
                self.chosen[field] = at
        kept = {field: at for field, at in self.guessed.items() if at not in self.chosen.values()}
        self.places = {field: at for field, at in {**kept, **self.chosen}.items() if at is not None}
        self.samples: dict[int, list[str]] = defaultdict(list)

    def find(self, column: str) -> int | None:
        """By its number if there is such a column, or else by its heading."""
        numbers = [str(at + 1) for at in range(len(self.headings))]
        for names in numbers, [word(heading) for heading in self.headings]:
            if word(column) and word(column) in names:
                return names.index(word(column))
        return None

    def heading(self, field: str) -> str:
        return self.headings[self.places[field]] if field in self.places else ""

    def title(self, at: int) -> str:
        """A column as a message names it."""
        return quoted(self.headings[at]) if self.headings[at] else str(at + 1)

    def question(self) -> NeedsColumns | None:
        """What the user must settle before any row can be read."""
        taken = Counter(self.places.values())
        for at in (at for at, times in taken.items() if times > 1):
            fields = [field for field, place in self.places.items() if place == at]
            both = " and ".join(LABELS[field] for field in fields)
            return _asking(fields, f"The column {self.title(at)} is chosen for both {both}.")
        if missing := missing_from(self.places):
            wanted = " and which the ".join(LABELS[field] for field in missing)
            return _asking(missing, f"Which column holds the {wanted}?")
        for at in self.unused():
            field = plain_meaning(self.headings[at])
            is_settled = field in self.chosen or at in map(self.guessed.get, self.chosen)
            if field and plain_meaning(self.heading(field)) == field and not is_settled:
                both = " and ".join(map(self.title, sorted([self.places[field], at])))
                return _asking([field], f"The columns {both} both mean {LABELS[field]}. Which?")
        return None

    def unused(self) -> list[int]:
        return [at for at in range(len(self.headings)) if at not in self.places.values()]

    def unused_numbers(self) -> list[int]:
        """Any of these could be a score under a heading that was not understood."""
        return [at for at in self.unused() if _mostly_numbers(self.samples[at])]

    def understood_by_words(self) -> list[int]:
        """Those that are used only for the words in their headings. Empty if one is vital."""
        named = named_places(self.headings)
        by_words = set(self.places.values()) - {*named.values(), *self.chosen.values()}
        return [] if missing_from(named) else sorted(by_words)

    def sample(self, line: TextRow) -> None:
        for at, cell in enumerate(line.cells[: len(self.headings)]):
            if len(self.samples[at]) < ROWS_SAMPLED and word(cell) not in BLANKS:
                self.samples[at].append(cell.strip())

    def cells_of(self, line: TextRow) -> dict[str, str]:
        beyond = [cell for cell in line.cells[len(self.headings) :] if cell.strip()]
        if beyond and any(self.headings):
            raise Refusal(
                f"{quoted(beyond[0])} is beyond the last heading. Give its column a heading,"
                " or put quotation marks around text that has a separator in it."
            )
        return {field: line.cells[at] for field, at in self.places.items() if at < len(line.cells)}


def headings_of(line: TextRow) -> list[str]:
    return [cell.strip() for cell in line.cells[: line.width]]


def _asking(fields: list[str], question: str) -> NeedsColumns:
    asked = NeedsColumns(question)
    asked.fields = tuple(fields)
    return asked


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(bool(SCORE.fullmatch(cell)) for cell in cells) >= len(cells) > 0
