"""The roster as CSV that a spreadsheet opens safely and `read_roster` reads back."""

import csv
import io
from collections.abc import Sequence

from ...table.commands.roster import Recruit
from .columns import LABELS
from .names import guarded


def write_roster(recruits: Sequence[Recruit]) -> str:
    """Save the result as UTF-8: without the mark that it starts with, Excel garbles `竜`."""
    out = io.StringIO()
    sheet = csv.DictWriter(out, list(LABELS), quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(LABELS)
    sheet.writerows(_cells(recruit, number) for number, recruit in enumerate(recruits, 1))
    return f"\ufeff{out.getvalue()}"


def _cells(recruit: Recruit, number: int) -> dict[str, str | int]:
    character = recruit.character
    return {
        "name": guarded(recruit.name),
        "tier": "PC" if character.tier == "pc" else character.tier.title(),
        "base": character.base,
        "max_hp": character.max_hp,
        "hp": character.hp,
        "wounds": character.wounds,
        "temp": character.temp,
        "status": character.status.title(),
        "strikes": character.strikes,
        "count": recruit.count,
        "side": recruit.side.title(),
        "party": _answer(recruit.party),
        "uses_dying": _answer(character.uses_dying),
        "saves_due": character.saves_due,
        "reachable": _answer(character.reachable),
        "note": guarded(recruit.note),
        "export_no": number,
    }


def _answer(yes: bool) -> str:
    return "Yes" if yes else "No"
