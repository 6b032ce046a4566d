"""Lines with no header, such as `Guardsman x4, soldier, 8`: each part is known by its look."""

import re

from ...rules import Refusal
from .columns import LABELS
from .grid import TextRow
from .names import COUNT_ALONE
from .words import SIDES, TIERS, quoted, word

EXAMPLE = "Write a name, a tier and HP, like “Guardsman x4, soldier, 8”."
SCORE = re.compile(r"(?:(?:hp|base):? ?)?([-+−]?\d[\d.,]*)(?: ?hp| hit points)?", re.IGNORECASE)


def looks_like_entry(line: TextRow) -> bool:
    parts = line.filled
    return any(word(part) in TIERS for part in parts) and any(map(SCORE.fullmatch, parts))


def typed_cells(line: TextRow) -> dict[str, str]:
    name, *parts = line.filled
    cells = {"name": name}
    for part in parts:
        field, cell = _recognise(part)
        if field in cells:
            raise Refusal(
                f"Both {quoted(cells[field])} and {quoted(part)} could be the {LABELS[field]}."
                " Leave one out, or add a header row that names the columns."
            )
        cells[field] = cell
    if missing := [label for key, label in (("tier", "tier"), ("base", "HP")) if key not in cells]:
        raise Refusal(f"{quoted(name)} has no {' or '.join(missing)}. {EXAMPLE}")
    return cells


def _recognise(part: str) -> tuple[str, str]:
    if word(part) in TIERS:
        return "tier", part
    if word(part) in SIDES:
        return "side", part
    if count := COUNT_ALONE.fullmatch(part):
        return "count", count[1] or count[2]
    if score := SCORE.fullmatch(part):
        return "base", score[1]
    raise Refusal(
        f"{quoted(part)} is not a tier (PC, Minion, Soldier, Leader, Humongous), a number"
        f" or a side (ally, foe). {EXAMPLE}"
    )
