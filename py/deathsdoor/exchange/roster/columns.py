"""The header: which column holds what."""

import re
from typing import NamedTuple

from ...rules import Refusal
from .grid import TextRow
from .words import quoted, spellings, word

# In the order of an export.
LABELS = {
    "name": "Name",
    "tier": "Tier",
    "base": "Base",
    "max_hp": "Max",
    "hp": "HP",
    "wounds": "Wounds",
    "temp": "Temporary HP",
    "status": "Status",
    "strikes": "Strikes",
    "count": "Count",
    "side": "Side",
    "party": "Party",
    "uses_dying": "Uses Dying rules",
    "saves_due": "Extra Saves due",
    "reachable": "Within reach",
    "note": "Note",
    "export_no": "Export no.",
}
SCORES = ("base", "max_hp", "hp")

HEADINGS = spellings(
    {
        "name": "name names character charactername monstername creaturename",
        "tier": "tier tiers monstertier",
        "base": "base basehp hpbase",
        "max_hp": "max maxhp hpmax",
        "hp": "hp current currenthp hpcurrent",
        "wounds": "wounds wound",
        "temp": "temp temphp hptemp thp",
        "status": "status",
        "strikes": "strikes strike",
        "count": "count quantity qty howmany squadsize",
        "side": "side",
        "party": "party inparty partymember",
        "uses_dying": "usesdying usesdyingrules usesthedyingrules dyingrules",
        "saves_due": "savesdue extrasavesdue",
        "reachable": "reachable withinreach",
        "note": "note notes",
        "export_no": "exportno",
    }
)
# These give way to a plainer heading: beside Tier, a Type is more likely “undead”.
LOOSE_HEADINGS = spellings(
    {
        "name": "monster creature combatant",
        "tier": "type monstertype kind rank",
        "hp": "health",
        "note": "comment comments description",
    }
)
SHORT_FORMS = {"hitpoints": "hp", "maximum": "max", "temporary": "temp", "hphp": "hp"}


class Header(NamedTuple):
    places: dict[str, int]
    ignored: list[str]
    width: int

    def cells_of(self, line: TextRow) -> dict[str, str]:
        if beyond := TextRow(line.row, line.cells[self.width :]).filled:
            raise Refusal(
                f"{quoted(beyond[0])} is beyond the last heading. Give its column a heading,"
                " or put quotation marks around text that has a separator in it."
            )
        return {field: line.cells[at] for field, at in self.places.items() if at < len(line.cells)}


def fields_named(line: TextRow) -> set[str]:
    keys = map(_key, line.filled)
    return {field for key in keys if (field := HEADINGS.get(key) or LOOSE_HEADINGS.get(key))}


def missing_from(fields: set[str]) -> list[str]:
    needed = {"Name": ["name"], "Tier": ["tier"], "HP": SCORES}
    return [label for label, any_of in needed.items() if fields.isdisjoint(any_of)]


def read_header(line: TextRow) -> Header:
    places = _places(line, LOOSE_HEADINGS, settled=_places(line, HEADINGS, settled={}))
    if missing := missing_from(set(places)):
        raise Refusal(f"The header has no {' or '.join(missing)} column.")
    width = max(at for at, cell in enumerate(line.cells, 1) if cell.strip())
    ignored = [
        f"the column {quoted(cell)}" if cell.strip() else f"column {at + 1}, which has no heading"
        for at, cell in enumerate(line.cells[:width])
        if at not in places.values()
    ]
    scores = [field for field in SCORES if field in places]
    if len(scores) == 1:
        places["base"] = places.pop(scores[0])
    return Header(places, ignored, width)


def _places(line: TextRow, headings: dict[str, str], settled: dict[str, int]) -> dict[str, int]:
    places: dict[str, int] = {}
    for at, cell in enumerate(line.cells):
        field = headings.get(_key(cell))
        if field is None or field in settled:
            continue
        if field in places:
            raise Refusal(
                f"The columns {quoted(line.cells[places[field]])} and {quoted(cell)} both mean"
                f" {LABELS[field]}. Rename or delete one."
            )
        places[field] = at
    return places | settled


def _key(heading: str) -> str:
    key = re.sub(r"[\W_]", "", word(heading))
    for long, short in SHORT_FORMS.items():
        key = key.replace(long, short)
    return key
