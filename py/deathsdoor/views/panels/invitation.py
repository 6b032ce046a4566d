"""What is asked to find out whose sheet an invitation or a hand-back holds, and what came of it."""

from collections.abc import Mapping, Sequence

import htpy as h
from htpy import Element

from ...rules.values import LONGEST_NAME
from ...table.meeting import Meeting
from ...table.merging import Answers, parts_in
from ...table.records import Combatant, Host
from ..intents import Intent, do
from ..widgets import actions, button, hint, panel
from ..words import STATUSES, isolated


def unnamed(party: Sequence[Combatant]) -> str:
    """What a player calls a table whose GM has not named it."""
    return f"{party[0].name[:LONGEST_NAME]}’s party"


def who_are_you(host: Host, party: Sequence[Combatant]) -> Element:
    return panel(
        "Who are you?",
        hint(f"You are invited to {isolated(host.name)}."),
        h.ul(".cards")[
            (_card(isolated(one.name), _brief(one), do.take_sheet(who=one.id)) for one in party)
        ],
        hint("Not here? Ask the GM to include you, and scan again."),
    )


def which_campaign(one: Combatant, names: Mapping[str, str], answers: Answers) -> Element:
    return panel(
        f"Which campaign is {isolated(one.name)} in?",
        hint("These began as copies of one campaign, so the sheet could belong to any of them."),
        h.ul(".cards")[
            (
                _card(isolated(name), "", do.take_sheet(**answers | {"campaign": id}))
                for id, name in names.items()
            )
        ],
    )


def is_this_you(meeting: Meeting, namesake: Combatant, answers: Answers) -> Element:
    name = isolated(meeting.other.name)
    made = f"You have a sheet for {name}" if meeting.host else f"The party has a {name}"
    return panel(
        f"{name}, is this you?",
        h.p[f"{made} already: {_brief(namesake)}."],
        actions(
            button("Someone else", do.take_sheet(**answers | {"is_same": False})),
            button("This is me", do.take_sheet(**answers | {"is_same": True}), "primary"),
        ),
    )


def from_another_table(meeting: Meeting, answers: Answers) -> Element:
    name, host = isolated(meeting.other.name), meeting.theirs.lineage.host
    table = f"another table, {isolated(host.name)}" if host else "another table"
    return panel(
        f"Is this the same {name}?",
        h.p[f"This sheet is from {table}. One campaign may be a copy of the other."],
        actions(
            h.button(".button.primary", type="button", data_close=True)["Cancel"],
            button("It is the same", do.take_sheet(**answers | {"is_same": True})),
        ),
    )


def outcome(meeting: Meeting, now: Combatant) -> str:
    name, was = isolated(now.name), meeting.own
    if not was:
        return f"Welcome, {name}." if meeting.host else f"{name} joins the party."
    if meeting.is_out_of_date:
        return f"That code is older than your copy, so {name}’s sheet stays with their player."
    if now.character == was.character != meeting.other.character:
        if "numbers" in parts_in(meeting.parts, "older"):
            return f"{name}’s numbers are unchanged: yours are newer."
        return f"{name}’s numbers stay. Undo takes the other copy."
    if was.call and not meeting.host:
        return f"You have {name}’s sheet again: {_brief(now)}."
    return f"{name} is up to date: {_brief(now)}."


def _brief(one: Combatant) -> str:
    c = one.character
    return f"{c.hp} of {c.max_hp} HP" if c.status == "standing" else STATUSES[c.status]


def _card(title: str, about: str, does: Intent) -> Element:
    return h.li[
        h.button(".card", type="button", data_do=does.json)[h.b[title], " ", h.small[about]]
    ]
