"""The “Import a list” panel: the text, what it leaves open, and what it would add."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h
from htpy import Element, Node

from ...rules.values import Tier
from ...table.commands.roster import Recruit, already_listed
from ..intents import do
from ..parts import Scene
from ..rows import kind_of
from ..widgets import button, choice, data_table, form, hint, panel, submit, text_area, warning
from ..words import STATUSES, TIERS, condition_label, count, isolated, scores
from .adding import file_button
from .column_chooser import Chooser, column_chooser

# What spreadsheets save when they do not save Unicode. site/trim.py ships each codec.
ENCODINGS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "mac_roman": "Mac",
}
MOST_SHOWN = 100
MOST_TABLES = 10


class ListShown(NamedTuple):
    """A text and what was made of it. A `problem` is a fault in it, and a `question` is not."""

    text: str
    recruits: Sequence[Recruit]
    notes: Sequence[str]
    warnings: Sequence[str]
    problem: str
    question: str
    tables: Sequence[Sequence[Chooser]]
    asks_tier: bool


def roster_list(scene: Scene, shown: ListShown, tier: Tier | None, encoding: str | None) -> Element:
    recruits = shown.recruits
    entries = count(len(recruits), "entry", "entries")
    is_stuck = bool(shown.problem or shown.question)
    return panel(
        "Import a list",
        form(do.import_roster, then="close", live=do.revise)[
            text_area(
                "Type lines, or paste a table or a note",
                "text",
                shown.text,
                rows="3" if shown.tables else "4",
                class_="list",
                placeholder="Ridley, pc, 20\nGuardsman x4, soldier, 8",
            ),
            shown.problem and h.p(".error", role="alert")[shown.problem],
            encoding and _encodings(encoding, tier, is_open=not shown.text),
            _columns(shown),
            shown.asks_tier and choice("Tier, for rows that give none", "tier", TIERS, tier or ""),
            [warning(each) for each in shown.warnings],
            bool(recruits) and _preview(scene, recruits),
            bool(shown.notes) and hint(" ".join(shown.notes)),
            h.div(".actions.sticky")[
                file_button("Open a file"),
                submit(f"Import {entries}" if recruits else "Import", disabled=is_stuck),
            ],
        ],
        # Its height is fixed once it has a table, so that a choice moves nothing under the finger.
        look="tall" * bool(shown.tables),
    )


def _columns(shown: ListShown) -> Node:
    """Reading stops at a question, so that is always about the last table."""
    many = len(shown.tables)
    legends = ["Columns"] if many == 1 else [f"Columns of table {n + 1}" for n in range(many)]
    if shown.question:
        legends[-1] = shown.question
    return [column_chooser(*each) for each in zip(legends, shown.tables, strict=True)][
        -MOST_TABLES:
    ]


def _encodings(chosen: str, tier: Tier | None, is_open: bool) -> Element:
    """Buttons and not a field, since each starts the text afresh from the file."""
    read_as = f"Read as {ENCODINGS.get(chosen, chosen)}. Wrong letters?"
    return h.details(open=is_open)[
        h.summary["Not Unicode. Pick the file’s language" if is_open else read_as],
        h.div(".actions.chips")[
            (
                button(
                    language,
                    do.reread_list(encoding=encoding, tier=tier),
                    "small primary" if encoding == chosen and not is_open else "small",
                    aria_pressed=str(encoding == chosen and not is_open).lower(),
                    data_resets=True,
                )
                for encoding, language in ENCODINGS.items()
            )
        ],
    ]


def _preview(scene: Scene, recruits: Sequence[Recruit]) -> Node:
    listed = already_listed(scene.campaign, recruits)
    rows: list[list[Node]] = [
        [
            isolated(new.name) if new.count == 1 else f"{isolated(new.name)} ×{new.count}",
            kind_of(new.character, new.side),
            _state(new) if new.party else "Fresh",
            f"Replaces {scores(was.character)}" if was else "Party" if new.party else "Template",
        ]
        for new, was in zip(recruits[:MOST_SHOWN], listed, strict=False)
    ]
    replaced = len(listed) - listed.count(None)
    return (
        replaced > 0 and hint(f"{count(replaced, 'name')} already in the roster will be replaced."),
        data_table("What will be imported", ["Name", "Kind", "Scores", "Goes to"], rows),
        len(recruits) > len(rows) and hint(f"And {len(recruits) - len(rows):,} more."),
    )


def _state(new: Recruit) -> str:
    state = f"{scores(new.character)} {STATUSES[new.character.status]}"
    temp = [f"{new.character.temp} Temporary HP"] * bool(new.character.temp)
    conditions = map(condition_label, new.character.conditions)
    return ", ".join([state, *temp, *conditions, *["away"] * bool(new.away)])
