"""What a player is asked on taking a seat, and what either side is asked about one panel."""

from collections.abc import Mapping, Sequence

import htpy as h
from htpy import Element

from ...rules.values import LONGEST_NAME
from ...table.imports import Answer, ExportKind, ImportItem
from ...table.lineage import sheet_of
from ...table.records import Combatant, Host, Record, Template
from ..intents import Intent, do
from ..widgets import actions, button, hint, panel
from ..words import STATUSES, condition_label, count, date, isolated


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
    )


def is_this_you(
    item: ImportItem, kind: ExportKind, who: str, answers: Mapping[str, Answer]
) -> Element:
    name = isolated(item.name)
    made = f"You have a sheet for {name}" if kind == "invitation" else f"The party has a {name}"
    return panel(
        f"{name}, is this you?",
        h.p[f"{made} already: {_state(item.namesake)}."],
        actions(
            button("Someone else", _answering(who, answers, item.id, "other")),
            button("This is me", _answering(who, answers, item.id, "me"), "primary"),
        ),
    )


def two_copies(
    item: ImportItem, kind: ExportKind, who: str, answers: Mapping[str, Answer]
) -> Element:
    copies: dict[Answer, tuple[str, Record, int]] = {
        "theirs": (
            "The GM’s" if kind == "invitation" else "The player’s",
            item.theirs[0],
            item.their_time,
        ),
        "mine": ("Yours", item.mine[0], item.my_time),
    }
    names = {getattr(copy, "name", "") for _, copy, _ in copies.values()}
    return panel(
        f"Which {isolated(item.name)} is right?",
        hint("Both copies have changed. The one you tap replaces the other."),
        h.ul(".cards")[
            (
                _card(
                    ", ".join(filter(None, [whose, date(time)])),
                    _state(copy, is_named=len(names) > 1),
                    _answering(who, answers, item.id, answer),
                )
                for answer, (whose, copy, time) in copies.items()
            )
        ],
    )


def outcome(item: ImportItem, now: Combatant, is_invited: bool) -> str:
    name, (arrived, *_) = isolated(now.name), item.theirs
    if item.state == "new":
        return f"Welcome, {name}." if is_invited else f"{name} joins the party."
    if isinstance(arrived, Combatant) and sheet_of(arrived) != sheet_of(now):
        return (
            f"{name} is unchanged: {'yours is newer' if item.state == 'older' else 'yours stays'}."
        )
    return f"{name} is up to date: {_brief(now)}."


def _brief(one: Combatant) -> str:
    c = one.character
    return f"{c.hp} of {c.max_hp} HP" if c.status == "standing" else STATUSES[c.status]


def _state(one: Record | None, is_named: bool = False) -> str:
    if not isinstance(one, Combatant | Template):
        raise TypeError(one)
    c = one.character
    facts = [
        is_named and isolated(one.name),
        f"{c.hp} of {c.max_hp} HP",
        c.max_hp != c.base and f"Base {c.base}",
        c.wounds and count(c.wounds, "Wound"),
        c.temp and f"{c.temp} Temp",
        c.status != "standing" and STATUSES[c.status],
        c.strikes and count(c.strikes, "Strike"),
        c.saves_due and f"{count(c.saves_due, 'extra Save')} due",
        not c.reachable and "out of reach",
        *map(condition_label, c.conditions),
    ]
    return ", ".join(fact for fact in facts if isinstance(fact, str))


def _card(title: str, about: str, does: Intent) -> Element:
    return h.li[
        h.button(".card", type="button", data_do=does.json)[h.b[title], " ", h.small[about]]
    ]


def _answering(who: str, answers: Mapping[str, Answer], id: str, answer: Answer) -> Intent:
    return do.take_sheet(who=who, answers={**answers, id: answer})
