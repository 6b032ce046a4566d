"""Two copies of a sheet that have both changed: what differs, and what was done here."""

from collections.abc import Sequence
from functools import partial

import htpy as h
from htpy import Element, Node

from ...table.history import Line
from ...table.lineage import SheetPart, subject_of
from ...table.meeting import Meeting
from ...table.merging import Answers, Choice
from ...table.records import Combatant
from ..intents import do
from ..sentences import headline
from ..widgets import button, choice, form, hint, panel, section, submit
from ..words import SAVES, STATUSES, TIERS, condition_label, count, date, isolated

MOST_LINES = 12
LEGENDS: dict[SheetPart, str] = {"name": "The name", "numbers": "The numbers"}


def which_is_right(meeting: Meeting, lines: Sequence[Line], answers: Answers) -> Element | None:
    """`lines` are this device's own about the character, newest first."""
    own, other, conflicts = meeting.own, meeting.other, meeting.conflicts
    if not own:
        return None
    whose: dict[Choice, str] = {"theirs": "The GM’s" if meeting.host else "The player’s"}
    whose["mine"] = "Yours"
    subject = subject_of(own.id, conflicts[-1])
    versions = (each.versions.get(subject) for each in (meeting.theirs.lineage, meeting.lineage))
    dates = [date(version.at if version else 0) for version in versions]
    heads = [(label, " ", h.small[at]) for label, at in zip(whose.values(), dates, strict=True)]
    is_one_part = len(conflicts) == 1
    body = (
        hint("Both copies have changed. If you choose wrongly, Undo brings back the other."),
        side_by_side(other, own, heads, conflicts),
        not is_one_part
        and (
            choice(
                LEGENDS[part], part, {str(k): v for k, v in whose.items()}, meeting.default(part)
            )
            for part in conflicts
        ),
        _done_here(lines),
    )
    title = f"Which {isolated(own.name)} is right?"
    if is_one_part:
        buttons = (
            button(label, do.take_sheet(**_with(answers, conflicts[0], side)))
            for side, label in whose.items()
        )
        return panel(title, body, h.div(".actions.sticky")[buttons])
    # Only a part that the user touches is sent, since a default is no decision.
    does = partial(do.take_sheet, **answers | {"as_offered": True})
    return panel(
        title,
        form(does, data_changes_only=True)[body, h.div(".actions.sticky")[submit("Keep these")]],
    )


def side_by_side(
    theirs: Combatant, mine: Combatant, heads: Sequence[Node], parts: Sequence[SheetPart]
) -> Element:
    """Only the facts on which the two differ."""
    left, right = _facts(theirs, parts), _facts(mine, parts)
    return h.table(".copies")[
        h.caption(".unseen")["What differs"],
        h.thead[h.tr[h.td, (h.th(scope="col")[head] for head in heads)]],
        h.tbody[
            (
                h.tr[h.th(scope="row")[fact], h.td[left[fact]], h.td[right[fact]]]
                for fact in left
                if left[fact] != right[fact]
            )
        ],
    ]


def _with(answers: Answers, part: SheetPart, side: Choice) -> Answers:
    return answers | {"name": side} if part == "name" else answers | {"numbers": side}


def _facts(one: Combatant, parts: Sequence[SheetPart]) -> dict[str, str | int]:
    c = one.character
    conditions = (f"{condition_label(each)} ({SAVES[each.save]})" for each in c.conditions)
    numbers: dict[str, str | int] = {
        "Status": STATUSES[c.status],
        "HP": c.hp,
        "Max": c.max_hp,
        "Base": c.base,
        "Wounds": c.wounds,
        "Temporary HP": c.temp,
        "Strikes": c.strikes,
        "Extra Saves due": c.saves_due,
        "Conditions": ", ".join(conditions) or "None",
        "Reach": "Within reach" if c.reachable else "Out of reach",
        "Tier": TIERS[c.tier],
        "Uses the Dying rules": "Yes" if c.uses_dying else "No",
        "Major Healing spent": one.major_spent,
    }
    name: dict[str, str | int] = {"Name": isolated(one.name)}
    return (name if "name" in parts else {}) | (numbers if "numbers" in parts else {})


def _done_here(lines: Sequence[Line]) -> Node:
    earlier = len(lines) - MOST_LINES
    return bool(lines) and section(
        "On this device, since the two last met",
        earlier > 0 and hint(f"{count(earlier, 'earlier line')}, and then:"),
        h.ol(".plain-list")[(h.li[headline(line)] for line in reversed(lines[:MOST_LINES]))],
    )
