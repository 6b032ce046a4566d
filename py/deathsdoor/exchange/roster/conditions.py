"""Conditions in one cell, as a CSV row of their own: `Stunned (ordinary),Burning (hard 1/3)`."""

import csv
import re
from io import StringIO

from ...rules import Condition
from ...rules.character import CLOCK_ACTIONS

DETAILS = re.compile(rf"(?si)(.+) \((ordinary|hard|none)(?: (\d)/{CLOCK_ACTIONS})?\)")


def conditions_in(cell: str) -> list[dict[str, object]]:
    rows = csv.reader(StringIO(cell, newline=""), skipinitialspace=True)
    return [_condition(item.strip()) for row in rows for item in row if item.strip()]


def conditions_cell(conditions: tuple[Condition, ...]) -> str:
    items = (f"{c.name} ({c.save}{f' {c.actions}/{CLOCK_ACTIONS}' * c.clock})" for c in conditions)
    csv.writer(out := StringIO()).writerow(items)
    return out.getvalue().removesuffix("\r\n")


def _condition(item: str) -> dict[str, object]:
    name, save, n = found.groups() if (found := DETAILS.fullmatch(item)) else (item, "ordinary", "")
    return {"name": name, "save": save.lower(), "clock": bool(n), "actions": int(n or 0)}
