"""The “Import a list” panel: the text, what it leaves open, and what it would add."""

from collections.abc import Sequence

import htpy as h
from htpy import Element, Node

from ...rules.values import Tier
from ...table.commands.roster import Recruit, already_listed
from ..intents import do
from ..parts import Scene
from ..rows import kind_of
from ..widgets import actions, button, choice, data_table, form, hint, panel, submit, text_area
from ..words import STATUSES, TIERS, condition_label, count, isolated, scores
from .adding import file_button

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


def roster_list(
    scene: Scene,
    text: str,
    recruits: Sequence[Recruit],
    notes: Sequence[str],
    problem: str,
    asks_tier: bool,
    tier: Tier | None,
    encoding: str | None,
) -> Element:
    entries = count(len(recruits), "entry", "entries")
    return panel(
        "Import a list",
        form(do.import_roster, then="close", live=do.revise)[
            text_area(
                "Type lines, or paste cells from a spreadsheet",
                "text",
                text,
                rows="4",
                placeholder="Ridley, pc, 20\nGuardsman x4, soldier, 8",
            ),
            problem and h.p(".error", role="alert")[problem],
            encoding and _encodings(encoding, tier, is_open=not text),
            asks_tier and choice("Tier, for rows that give none", "tier", TIERS, tier or ""),
            actions(
                file_button("Open a file"),
                submit(f"Import {entries}" if recruits else "Import", disabled=bool(problem)),
            ),
        ],
        bool(notes) and hint(" ".join(notes)),
        bool(recruits) and _preview(scene, recruits),
    )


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
    return ", ".join([state, *map(condition_label, new.character.conditions)])
