"""Reads a roster row by row. Each row is taken, skipped with a note, or refused with its cause."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from ...rules import Refusal
from ...rules.values import Tier
from ...table.commands.roster import Recruit
from ...table.records import MOST_IN_ROSTER
from .columns import ROWS_SAMPLED, Choices, Columns, NeedsColumns, headings_of
from .entries import read_entry
from .grid import TextRow
from .headings import SCORES, places_in
from .layout import Layout, is_header, layout_of
from .typed import EXAMPLE, LIST_MARKER, looks_like_entry, score_places, typed_cells
from .words import BLANKS, DICE, TIERS, quoted, word

MOST_SKIPPED = 2_000
COMMENT = re.compile(r"#+ |```\w*$|[-=_*]{3,}$")
TOTALS = {"total", "totals", "total:", "subtotal", "grandtotal", "sum"}


class RosterText(NamedTuple):
    """What a text holds. With a `refusal` there are no recruits, but `tables` may show a cure."""

    recruits: tuple[Recruit, ...] = ()
    notes: tuple[str, ...] = ()
    # What was left out and may matter.
    warnings: tuple[str, ...] = ()
    tables: tuple[Columns, ...] = ()
    refusal: Refusal | None = None


class NeedsTier(Refusal):
    """The user can give one tier for all the rows that have none."""


class BadEntry(Refusal):
    """A row's cells make no sense, perhaps because a column was taken for the wrong thing."""


def read_roster(text: str, tier: Tier | None = None, choices: Choices | None = None) -> RosterText:
    """The recruits in a spreadsheet, a note or typed lines, and what was passed over."""
    layout = layout_of(text, choices or {})

    def read(doubted: Collection[int] = ()) -> RosterText:
        return _Reader(layout, tier, choices or {}, doubted).read_all()

    first = read()
    table = first.tables[-1] if first.tables and isinstance(first.refusal, BadEntry) else None
    if not table or not (guesses := table.understood_by_words()):
        return first
    # A heading's words can mislead. If the list is sound without such a column, that is left out.
    plain = read(range(len(table.headings)))
    if plain.refusal:
        return plain if isinstance(plain.refusal, NeedsTier) else first
    # One alone is left out if that is enough, and a score only if nothing else will do.
    scores = {table.places.get(field) for field in SCORES}
    trials = (([at], read([at])) for at in sorted(guesses, key=scores.__contains__))
    left_out, best = next((each for each in trials if not each[1].refusal), (guesses, plain))
    warning = f"Left out the {_some('column', [*map(table.title, left_out)])}. {first.refusal}"
    return best._replace(warnings=(warning, *best.warnings))


class _Reader:
    def __init__(
        self, layout: Layout, tier: Tier | None, choices: Choices, doubted: Collection[int]
    ) -> None:
        self.layout, self.tier, self.choices, self.doubted = layout, tier, choices, doubted
        self.is_note = layout.is_note
        self.tables: dict[tuple[str, ...], Columns] = {}
        # The table being read, which typed lines do without, and what it leaves open.
        self.columns: Columns | None = None
        self.question: NeedsColumns | None = None
        self.is_in_other_table = False
        self.recruits: list[Recruit] = []
        self.notes: dict[str, list[int]] = defaultdict(list)
        self.warnings: list[str] = []
        self.rows_by_name: dict[tuple[str, int | None], int] = {}

    def read_all(self) -> RosterText:
        try:
            self.read_rows()
        except Refusal as refusal:
            return RosterText(tables=tuple(self.tables.values()), refusal=refusal)
        notes = (
            f"{n} in {_some('row', rows)}." if rows else f"{n}." for n, rows in self.notes.items()
        )
        tables = tuple(self.tables.values())
        if numbers := [*dict.fromkeys(t.title(at) for t in tables for at in t.unused_numbers())]:
            self.warnings.append(f"The numbers in {_some('column', numbers, 12)} are not used.")
        return RosterText(tuple(self.recruits), tuple(notes), tuple(self.warnings), tables)

    def read_rows(self) -> None:
        if self.layout.bare_columns:
            self.take_header([""] * self.layout.bare_columns, 0)
        for rows_read, line in enumerate(rows := self.layout.rows(), 1):
            if self.question and self.columns:
                # The rows that follow are only sampled, to show the user what each column holds.
                sampled = (line, *islice(rows, ROWS_SAMPLED))
                for below in takewhile(lambda row: row.place == "table", sampled):
                    self.columns.sample(below)
                break
            try:
                if rows_read - len(self.recruits) > MOST_SKIPPED:
                    raise Refusal(f"More than {MOST_SKIPPED:,} rows have nobody in them.")
                self.read(line)
            except Refusal as refusal:
                raise type(refusal)(f"Row {line.row}: {refusal}", rule=refusal.rule) from None
        if self.question:
            raise self.question
        if not self.recruits:
            raise Refusal(f"There is nobody here to add. {EXAMPLE}")

    def read(self, line: TextRow) -> None:
        self.check_quotation_marks(line)
        header_row = self.layout.header_row
        if line.row == header_row or (line.row > header_row and self.starts_a_list(line)):
            self.take_header(headings_of(line), line.row)
        elif self.is_note and self.skips_in_note(line):
            return
        elif line.row < header_row and looks_like_entry(line):
            where = f"the header is in row {header_row}"
            raise Refusal(f"This looks like an entry, but {where}. Move it below the header.")
        elif line.row < header_row:
            self.notes["Skipped the title"].append(line.row)
        elif len(line.filled) == 1 and COMMENT.match(line.filled[0]):
            self.notes["Skipped the comment"].append(line.row)
        else:
            cells = self.columns.cells_of(line) if self.columns else typed_cells(line)
            if word(line.filled[0]) in TOTALS and word(cells.get("tier", "")) in {"", *TOTALS}:
                self.notes["Skipped the totals"].append(line.row)
                return
            if self.columns:
                self.columns.sample(line)
            self.take_entry(cells, line.row)

    def starts_a_list(self, line: TextRow) -> bool:
        return tuple(headings_of(line)) in self.tables or is_header(line)

    def skips_in_note(self, line: TextRow) -> bool:
        """Passes over a note's text and its other tables. A list may go on after a gap in it."""
        if line.place == "heading":
            self.is_in_other_table = not looks_like_entry(line) and not self.fits(line)
            if self.is_in_other_table and len(line.filled) > 1:
                self.notes["Skipped the table that starts"].append(line.row)
                if "name" in places_in(line.cells):
                    self.warnings.append(f"The table in row {line.row} has no HP, and is left out.")
                return True
        if line.place == "text" and (self.is_in_other_table or not self.fits(line)):
            self.notes["Skipped the text"].append(line.row)
            return True
        return self.is_in_other_table

    def fits(self, line: TextRow) -> bool:
        """Whether it has a number where the table being read has its scores."""
        if not self.columns:
            return not self.layout.header_row and line.width > 1 and bool(score_places(line.cells))
        scores = {self.columns.places.get(field) for field in SCORES}
        is_narrow = 1 < line.width <= len(self.columns.headings)
        return is_narrow and not scores.isdisjoint(score_places(line.cells))

    def check_quotation_marks(self, line: TextRow) -> None:
        """To csv, two stray ones make one cell of the rows between. An export has no strays."""
        is_export = "export_no" in self.places and line.lines[0][0].startswith('"')
        if is_export or sum(len(parts) > 1 for parts in line.lines) < 2:
            return
        scores = [at for parts in line.lines for at in score_places(parts)]
        if len(set(scores)) < len(scores):
            raise Refusal('A quotation mark (") joins this row to the next. Remove it.')
        self.notes["Read the lines between quotation marks as one cell"].append(line.row)

    @property
    def places(self) -> dict[str, int]:
        return self.columns.places if self.columns else {}

    def heading(self, field: str) -> str:
        return self.columns.heading(field) if self.columns else ""

    def take_header(self, headings: list[str], row: int) -> None:
        new = Columns(headings, self.choices, self.doubted)
        columns = self.tables.setdefault(tuple(headings), new)
        if self.columns:
            is_new = columns is not self.columns
            self.notes["Read a new header" if is_new else "Skipped the repeated header"].append(row)
        self.columns, self.question, self.is_in_other_table = columns, columns.question(), False
        if rest := [columns.title(at) for at in columns.unused()]:
            self.notes[f"Ignored the {_some('column', rest)}"] = []

    def take_entry(self, cells: dict[str, str], row: int) -> None:
        given, heading, why = cells.get("tier", ""), self.heading("tier"), ""
        if word(given) not in {*TIERS, *BLANKS} and "tier" not in word(heading):
            self.notes[f"Skipped the column {quoted(heading)}, which names no tier,"].append(row)
            given, why = "", f" {quoted(given)} is not one."
        if word(given) in BLANKS:
            cells["tier"] = TIERS.get(word(self.heading("name")), self.tier or "")
        if any(DICE.search(cells.get(field, "")) for field in SCORES):
            self.notes["Ignored the dice"].append(row)
        # Under a header, `1. Wache` is more likely a name than a numbered line.
        if not (name := cells.get("name", ""))[:1].isdigit():
            cells["name"] = LIST_MARKER.sub("", name)
        # Any other fault of the row is told first, since no tier would mend it.
        try:
            entry = read_entry(cells | {"tier": cells["tier"] or "pc"})
            entry.character()
        except Refusal as refusal:
            raise BadEntry(str(refusal), rule=refusal.rule) from None
        if not cells["tier"]:
            raise NeedsTier(f"{quoted(entry.name)} has no tier.{why}")
        for recruit in entry.recruits():
            # An export numbers its rows, which tells namesakes apart.
            first = self.rows_by_name.setdefault((recruit.name.casefold(), entry.export_no), row)
            if first != row:
                twice = f"{quoted(recruit.name)} is also in row {first}"
                raise BadEntry(f"{twice}. Rename one, or use one row with a count.")
            self.recruits.append(recruit)
        if len(self.recruits) > MOST_IN_ROSTER:
            raise Refusal(f"The roster holds {MOST_IN_ROSTER:,} entries at most.")


def _some(noun: str, items: Sequence[object], most: int = 5) -> str:
    more = f" and {len(items) - most:,} more" * (len(items) > most)
    return f"{noun}{'s' * (len(items) > 1)} {', '.join(map(str, items[:most]))}{more}"
