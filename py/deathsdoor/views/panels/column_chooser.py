"""Shows which column of a list was taken for what, and lets the user change any of them."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h
from htpy import Element

from ..words import isolated

LONGEST_OPTION = 44


class Column(NamedTuple):
    value: str
    heading: str
    samples: Sequence[str]


class Chooser(NamedTuple):
    """The choice of a column for one thing, such as the name. `none` is the value for no column."""

    name: str
    label: str
    columns: Sequence[Column]
    taken: Column | None
    is_chosen: bool
    is_asked: bool
    is_in_sight: bool
    none: str


def column_chooser(legend: str, choosers: Sequence[Chooser]) -> Element:
    folded = [each for each in choosers if not each.is_in_sight]
    in_use = ", ".join(each.label for each in folded if each.taken)
    # The id keeps the page from reusing one table's fields, and what was picked there, for another.
    return h.fieldset(".columns", id=choosers[0].name.rpartition(".")[0])[
        h.legend[legend],
        h.div[(_select(each) for each in choosers if each.is_in_sight)],
        h.details[
            h.summary[f"Also taken: {in_use}" if in_use else "Other columns"],
            h.div[(_select(each) for each in folded)],
        ],
    ]


def _select(chooser: Chooser) -> Element:
    """The real select lies unseen over its tile, because its options say more than fits there."""
    taken = chooser.taken
    picked = (taken.value if taken else chooser.none) if chooser.is_chosen else ""
    # With nothing picked the field sends no choice, and so goes on following the headings.
    options = {"": "As the headings say"}
    options |= {column.value: _option(column) for column in chooser.columns}
    options[chooser.none] = "No column"
    shown = "Choose" if chooser.is_asked else isolated(taken.heading) if taken else "None"
    return h.label(class_={"asked": chooser.is_asked, "unused": not taken})[
        h.small[chooser.label],
        h.span(".clipped", id=f"{chooser.name}.taken")[shown],
        h.select(
            id=chooser.name,
            name=chooser.name,
            aria_label=f"{chooser.label} column",
            aria_describedby=f"{chooser.name}.taken",
        )[
            (
                h.option(value=value, selected=value == picked)[says]
                for value, says in options.items()
            )
        ],
    ]


def _option(column: Column) -> str:
    text = ": ".join(filter(None, [column.heading, ", ".join(column.samples)]))
    return text if len(text) <= LONGEST_OPTION else f"{text[:LONGEST_OPTION]}…"
