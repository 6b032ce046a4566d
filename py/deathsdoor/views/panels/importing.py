"""What a file or a link holds, and what taking it would do."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import htpy as h
from htpy import Element, Node

from ...table.campaign import Campaign
from ...table.imports import ExportKind, ImportItem
from ...table.lineage import SHEET_PARTS, Descent
from ...table.records import Chronicle, Combatant, Fight, Record, Table, Template
from ..house_rules import WORDINGS, describe_setting
from ..intents import do, opens
from ..rows import kind_of
from ..screens.fight import stage_of
from ..widgets import actions, button, choice, form, hint, panel, section, submit, switch, warning
from ..words import SIDES, STATUSES, condition_label, count, date, isolated, listed, scores
from .conflicts import side_by_side
from .sharing import secrets

MOST_LISTED = 50
MOST_COMPARED = 6
LEGENDS = {"newer": "theirs is newer", "older": "yours is newer", "differs": "the copies differ"}
ONLY_DETAILS = "They differ only in details, such as turn order, notes or log."


class BackupPlan(NamedTuple):
    """One campaign in a backup, beside the nearest copy of it here. Times are in seconds."""

    name: str
    # The names of its party, templates and fights, by id.
    holds: Mapping[str, str]
    time: int
    state: Descent = "new"
    campaign: str | None = None
    my_name: str = ""
    my_time: int = 0
    only_mine: Sequence[str] = ()
    only_theirs: Sequence[str] = ()
    # The campaign here will take the backup's name.
    renames: bool = False

    @property
    def changes_anything(self) -> bool:
        return self.state not in ("same", "older")


def spoilers(campaign: Campaign) -> Element:
    return panel(
        "This link is for a GM",
        warning(f"It shows {secrets(campaign)}. If you are a player, stop here."),
        actions(_closing("Cancel"), button("I am a GM", opens.import_preview(), "primary")),
    )


def backup_preview(plans: Sequence[BackupPlan], has_play: bool) -> Element:
    has_news = any(plan.changes_anything for plan in plans)
    title = "An older backup" if any(plan.only_theirs for plan in plans) else "Nothing new"
    return panel(
        "Import this backup?" if has_news else title,
        form(do.restore_backup)[
            (_plan(place, plan, len(plans) > 1, has_play) for place, plan in enumerate(plans)),
            _ending(has_news),
        ],
    )


def _plan(place: int, plan: BackupPlan, is_one_of_many: bool, has_play: bool) -> Element:
    name, mine = isolated(plan.name or "The backup"), "your copy"
    if plan.my_name not in ("", plan.name):
        mine = isolated(plan.my_name)
    verdict = {
        "new": "It comes in as a campaign of its own." if has_play or is_one_of_many else "",
        "same": "It is here already.",
        "older": f"It is older than {mine}, which stays as it is.",
        "newer": f"It carries on from {mine}, and brings it up to date. Undo takes that back.",
        "differs": f"Both it and {mine} have changed, so it comes in as a table of its own, "
        "to which players must be invited.",
    }[plan.state]
    facts = {
        "Holds": listed(list(plan.holds.values())) if plan.state == "new" else "",
        "Its last play": date(plan.time),
        "Your last play": date(plan.my_time) if plan.state != "same" else "",
        "New name": isolated(plan.name) if plan.renames else "",
        "Since deleted": listed(plan.only_mine) if plan.state == "newer" else "",
        "Only in the backup": listed(plan.only_theirs),
    }
    return h.section[
        switch(h.b[name], f"add.{place}", True)
        if is_one_of_many and plan.changes_anything
        else bool(plan.name or is_one_of_many) and h.h3[name],
        bool(verdict) and h.p[verdict],
        h.dl(".recap")[(h.div[h.dt[term], h.dd[text]] for term, text in facts.items() if text)],
        actions(
            plan.state in ("same", "older", "newer")
            and button("Keep it as a new campaign", do.restore_backup(apart=place), "small"),
            button("Choose parts", opens.import_preview(part_of=place), "small"),
        ),
    ]


def import_preview(
    items: Sequence[ImportItem], kind: ExportKind, into: str, part_of: int, is_own: bool | None
) -> Element:
    new = [item for item in items if item.state == "new"]
    same = [item for item in items if item.state == "same"]
    differing = [item for item in items if item.state in LEGENDS]
    has_news = any(item.state not in ("same", "older") for item in items)
    return panel(
        "Import this?" if has_news else "Nothing new",
        bool(into) and hint(f"It goes into {isolated(into)}."),
        form(partial(do.accept, part_of=part_of))[
            # House rules are sent in order to be taken, and the log keeps the old ones.
            [_conflict(e, "theirs" if kind == "house_rules" else e.default) for e in differing],
            _new(new, may_leave=len(items) > 1),
            bool(same) and section("Already here", hint(listed([each.name for each in same], 12))),
            is_own is not None and switch("This is my character", "is_own", is_own),
            _ending(bool(new or differing)),
        ],
    )


def describe(records: Sequence[Record], unlike: Sequence[Record] = ()) -> str:
    """Beside another copy, `unlike`, whatever the two share is left out of long lists."""
    match records[0]:
        case (
            Combatant(name=name, side=side, character=c, note=note)
            | Template(name=name, side=side, character=c, note=note)
        ) as one:
            facts = [
                f"{isolated(name)}: {scores(c)}, {STATUSES[c.status]}",
                c.strikes and count(c.strikes, "Strike"),
                c.saves_due and f"{count(c.saves_due, 'extra Save')} due",
                c.temp and f"{c.temp} Temporary HP",
                not c.reachable and "out of reach",
                *map(condition_label, c.conditions),
                kind_of(c, side),
                isinstance(one, Template) and one.count > 1 and f"{one.count} at a time",
                isinstance(one, Combatant) and one.hidden and "hidden",
                _quoted(note),
            ]
            return ", ".join(fact for fact in facts if isinstance(fact, str) and fact)
        case Fight() as fight:
            cast = [r for r in records if isinstance(r, Combatant)]
            if unlike and isinstance(unlike[0], Fight):
                shared = set(unlike)
                changed = [describe([one]) for one in cast if one not in shared]
                rest = len(changed) - MOST_COMPARED
                told = ". ".join(changed[:MOST_COMPARED] + [f"And {rest} more"] * (rest > 0))
            else:
                told = listed(
                    [f"{isolated(one.name)} ({scores(one.character)})" for one in cast], 12
                )
            return f"{isolated(fight.name)}: {stage_of(fight)}. {told}".strip()
        case Table(house=house):
            other = unlike[0].house if unlike and isinstance(unlike[0], Table) else None
            return "House rules: " + "; ".join(
                f"{wording.name}, {describe_setting(house, rule)}"
                for rule, wording in WORDINGS.items()
                if getattr(house, rule) != getattr(other, rule, None)
            )
        case Chronicle(name=name, has_log=has_log):
            return f"{isolated(name)}: a past fight, with its {'log' if has_log else 'recap only'}"
    raise TypeError(records[0])


def _new(items: Sequence[ImportItem], may_leave: bool) -> Node:
    rest = len(items) - MOST_LISTED
    return bool(items) and section(
        "New",
        (
            switch(describe(item.theirs, item.mine), f"add.{item.id}", True, _twice(item))
            if may_leave
            else (
                h.p[describe(item.theirs, item.mine)],
                item.namesake is not None and hint(_twice(item)),
            )
            for item in items[:MOST_LISTED]
        ),
        rest > 0 and hint(f"And {rest:,} more."),
    )


def _twice(item: ImportItem) -> str | None:
    if not item.namesake:
        return None
    holder = "roster" if isinstance(item.namesake, Template) else "party"
    return f"The {holder} has another {isolated(item.name)}, who stays. You would have both."


def _conflict(item: ImportItem, chosen: str) -> Node:
    theirs, mine = describe(item.theirs, item.mine), describe(item.mine, item.theirs)
    arriving, here = item.theirs[0], item.mine[0]
    differences: Node = None
    if isinstance(arriving, Combatant) and isinstance(here, Combatant) and here.party:
        if (arriving.name, arriving.numbers) != (here.name, here.numbers):
            differences = side_by_side(arriving, here, ["Theirs", "Mine"], SHEET_PARTS)
            theirs, mine = (
                _besides_the_sheet(*pair) for pair in ((arriving, here), (here, arriving))
            )
        if here.call and arriving.numbers != here.numbers:
            differences = differences, hint("Their player has the sheet, so the numbers here stay.")
    loses = {
        "theirs": "" if item.state == "newer" else "Loses what has changed here.",
        "mine": "" if item.state == "older" else "Leaves out what has changed there.",
    }
    options = {
        side: (
            h.b[label],
            " ",
            h.small[told.removeprefix("House rules: ")],
            " ",
            h.small[" · ".join(filter(None, notes))],
        )
        for side, label, told, *notes in [
            ("theirs", "Take theirs", theirs, date(item.their_time), loses["theirs"]),
            ("mine", "Keep mine", mine, date(item.my_time), loses["mine"]),
        ]
    }
    legend = f"{isolated(item.name)}: {LEGENDS[item.state]}"
    return (
        choice(legend, f"choices.{item.id}", options, chosen, "readings"),
        differences or (theirs == mine and hint(ONLY_DETAILS)),
    )


def _besides_the_sheet(one: Combatant, other: Combatant) -> str:
    facts = [
        one.side != other.side and SIDES[one.side],
        one.hidden != other.hidden and ("hidden" if one.hidden else "not hidden"),
        one.note != other.note and (_quoted(one.note) or "no note"),
    ]
    return ", ".join(fact for fact in facts if isinstance(fact, str))


def _quoted(note: str) -> str:
    return note and f"note “{note[:80]}{'…' * (len(note) > 80)}”"


def _ending(may_import: bool) -> Element:
    return h.div(".actions.sticky")[
        _closing("Cancel" if may_import else "Done"), may_import and submit("Import")
    ]


def _closing(label: str) -> Element:
    return h.button(".button", type="button", data_close=True)[label]
