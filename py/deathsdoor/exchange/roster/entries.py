"""One row's cells become a RosterRow that pydantic has checked, and then Recruits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ...rules import Character, Refusal
from ...rules.character import SQUAD_TIERS, Strikes
from ...rules.values import BasePoints, Name, Points, Status, Tally, Tier
from ...table.commands.roster import Recruit, default_side
from ...table.records import Count, Counter, Label, Note, Side
from .columns import LABELS, SCORES
from .names import name_and_count, text_in
from .words import ANSWERS, BLANKS, SIDES, STATUSES, TIERS, choice, number, word


@dataclass(frozen=True)
class RosterRow:
    """What a row says. None is left for the rest of the row to decide."""

    name: Name
    tier: Tier
    base: BasePoints
    max_hp: Points | None = None
    hp: Points | None = None
    wounds: Points = 0
    temp: Points = 0
    status: Status | None = None
    strikes: Strikes = 0
    count: Count = 1
    side: Side | None = None
    party: bool | None = None
    uses_dying: bool | None = None
    saves_due: Points = 0
    reachable: bool = True
    note: Note = ""
    export_no: Counter | None = None

    def recruits(self) -> list[Recruit]:
        """Party members are individuals, so a count of them becomes numbered names."""
        side = self.side or ("ally" if self.party else default_side(self.tier))
        party = (self.tier, side) == ("pc", "ally") if self.party is None else self.party
        character = self.character()
        if party and self.count > 1:
            names = (f"{self.name} {n}" for n in range(1, self.count + 1))
            return [Recruit(name, side, character, 1, self.note, party) for name in names]
        return [Recruit(self.name, side, character, self.count, self.note, party)]

    def character(self) -> Character:
        max_hp = self.base if self.max_hp is None else self.max_hp
        if self.hp == 0 and self.status is None:
            raise Refusal("At 0 HP one may be Standing, Dying or Dead. Give a Status.")
        return Character(
            self.tier,
            self.base,
            max_hp=max_hp,
            hp=max_hp if self.hp is None else self.hp,
            wounds=self.wounds,
            temp=self.temp,
            status=self.status or "standing",
            strikes=self.strikes,
            saves_due=self.saves_due,
            uses_dying=self.tier not in SQUAD_TIERS if self.uses_dying is None else self.uses_dying,
            reachable=self.reachable,
        )


@dataclass(frozen=True)
class ExportedRow(RosterRow):
    """Play can make names and tallies that are longer than anyone may type."""

    name: Label
    wounds: Tally = 0
    temp: Tally = 0


TYPED = TypeAdapter(RosterRow)
EXPORTED = TypeAdapter(ExportedRow)

CHOICES: dict[str, tuple[Mapping[str, object], str]] = {
    "tier": (TIERS, "PC, Minion, Soldier, Leader or Humongous"),
    "status": (STATUSES, "Standing, Dying or Dead"),
    "side": (SIDES, "ally or foe"),
    **dict.fromkeys(("party", "uses_dying", "reachable"), (ANSWERS, "yes or no")),
}
PROBLEMS = {
    "missing": "is missing",
    "string_too_short": "is missing",
    "string_too_long": "is longer than {max_length:,} characters",
    "greater_than_equal": "must be at least {ge:,}, not {input:,}",
    "less_than_equal": "must be at most {le:,}, not {input:,}",
}


def read_entry(cells: Mapping[str, str]) -> RosterRow:
    values = _values(cells)
    adapter = EXPORTED if "export_no" in values else TYPED
    try:
        return adapter.validate_python(values)
    except ValidationError as error:
        first = error.errors()[0]
        problem = PROBLEMS.get(first["type"], "cannot be read")
        reason = problem.format(input=first["input"], **first.get("ctx", {}))
        field = str(first["loc"][0])
        raise Refusal(f"{'Base HP' if field == 'base' else LABELS[field]} {reason}.") from None


def _values(cells: Mapping[str, str]) -> dict[str, Any]:
    name, count = name_and_count(cells.get("name", ""))
    values: dict[str, Any] = {"name": name, "note": text_in(cells.get("note", ""))}
    for field, cell in cells.items():
        if field in values or word(cell) in BLANKS:
            continue
        if field in CHOICES:
            values[field] = choice(LABELS[field], cell, *CHOICES[field])
        else:
            values[field] = number(LABELS[field], cell)
    if count is not None and values.setdefault("count", count) != count:
        raise Refusal(f"The name says ×{count}, but the Count is {values['count']}.")
    if scores := [values[field] for field in SCORES if field in values]:
        values["base"] = scores[0]
    return values
