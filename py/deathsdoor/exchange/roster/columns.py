"""The header: which column holds what."""

import re
from typing import NamedTuple

from ...rules import Refusal
from .grid import TextRow
from .words import TIERS, quoted, spellings, word

# Each field's heading in an export, and every spelling of it as `_key` leaves them.
COLUMNS = {
    "name": ("Name", "name names character characters charactername monstername creaturename"),
    "tier": ("Tier", "tier tiers monstertier"),
    "base": ("Base", "base basehp hpbase"),
    "max_hp": ("Max", "max maxhp hpmax"),
    "hp": ("HP", "hp current currenthp hpcurrent hpcurrentmax currentmaxhp hpmaxhp"),
    "wounds": ("Wounds", "wounds wound"),
    "temp": ("Temporary HP", "temp temphp hptemp thp"),
    "status": ("Status", "status"),
    "strikes": ("Strikes", "strikes strike"),
    "count": ("Count", "count quantity qty howmany squadsize"),
    "side": ("Side", "side"),
    "party": ("Party", "party inparty partymember"),
    "uses_dying": ("Uses Dying rules", "usesdying usesdyingrules usesthedyingrules dyingrules"),
    "saves_due": ("Extra Saves due", "savesdue extrasavesdue"),
    "reachable": ("Within reach", "reachable withinreach"),
    "note": ("Note", "note notes"),
    "conditions": ("Conditions", "conditions"),
    "export_no": ("Export no.", "exportno"),
}
LABELS = {field: label for field, (label, _) in COLUMNS.items()}
SCORES = ("base", "max_hp", "hp")
HEADINGS = spellings({field: keys for field, (_, keys) in COLUMNS.items()})
# These give way to a plainer heading: beside Tier, a Type is more likely “undead”.
LOOSE_HEADINGS = spellings(
    {
        "name": "monster monsters creature creatures combatant combatants enemy enemies npc npcs",
        "tier": "type monstertype kind rank",
        "hp": "health",
        "note": "comment comments description",
    }
)
SHORT_FORMS = {"hitpoints": "hp", "maximum": "max", "temporary": "temp", "hphp": "hp"}


class Header(NamedTuple):
    places: dict[str, int]
    headings: list[str]

    def heading(self, field: str) -> str:
        return self.headings[self.places[field]] if field in self.places else ""

    def cells_of(self, line: TextRow) -> dict[str, str]:
        if beyond := [cell for cell in line.cells[len(self.headings) :] if cell.strip()]:
            raise Refusal(
                f"{quoted(beyond[0])} is beyond the last heading. Give its column a heading,"
                " or put quotation marks around text that has a separator in it."
            )
        return {field: line.cells[at] for field, at in self.places.items() if at < len(line.cells)}


def fields_named(line: TextRow) -> set[str]:
    return set(_places(line.cells))


def missing_from(fields: set[str]) -> list[str]:
    return ["Name"] * ("name" not in fields) + ["HP"] * fields.isdisjoint(SCORES)


def read_header(line: TextRow) -> Header:
    width = max(at for at, cell in enumerate(line.cells, 1) if cell.strip())
    header = Header(_places(line.cells), [cell.strip() for cell in line.cells[:width]])
    if missing := missing_from(set(header.places)):
        raise Refusal(f"The header has no {' or '.join(missing)} column.")
    for at, heading in enumerate(header.headings):
        if (field := HEADINGS.get(_key(heading))) and header.places[field] != at:
            both = f"{quoted(header.heading(field))} and {quoted(heading)}"
            raise Refusal(f"The columns {both} both mean {LABELS[field]}. Rename or delete one.")
    return header


def _places(headings: list[str]) -> dict[str, int]:
    keys = [_key(heading) for heading in headings]
    places: dict[str, int] = {}
    for meanings in HEADINGS, LOOSE_HEADINGS:
        for at, key in enumerate(keys):
            if key in meanings:
                places.setdefault(meanings[key], at)
    # Names may stand under their tier, as in `Players,Health`. But `Max,PC` is somebody's row.
    score = min((places[field] for field in SCORES if field in places), default=0)
    tiers = [at for at, key in enumerate(keys) if key in TIERS and (at < score or key[-1] == "s")]
    return {"name": tiers[0]} | places if tiers else places


def _key(heading: str) -> str:
    key = re.sub(r"[\W_]", "", word(heading))
    for long, short in SHORT_FORMS.items():
        key = key.replace(long, short)
    return key
