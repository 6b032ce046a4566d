"""Taking in records from a file or a link, without doubling or silently replacing anything."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from . import integrity
from .campaign import Campaign
from .commands.fights import set_house_rules
from .draft import Draft
from .focus import Focus
from .history import BETWEEN_FIGHTS
from .records import Chronicle, Combatant, Fight, Record, Row, Table, Template, key_of
from .rows import unseat

ExportKind = Literal["campaign", "encounter", "character", "house_rules"]


class ImportItem(NamedTuple):
    """One thing that can be taken or left. The first of its records stands for it."""

    id: str
    name: str
    theirs: tuple[Record, ...]
    mine: tuple[Record, ...]
    # The party, or the templates, already have another of this name.
    has_namesake: bool = False

    @property
    def state(self) -> Literal["new", "same", "differs"]:
        if not self.mine:
            return "new"
        return "same" if _comparable(self.mine) == _comparable(self.theirs) else "differs"


def import_items(mine: Campaign, theirs: Campaign, kind: ExportKind) -> list[ImportItem]:
    found = []
    if theirs.find(Table, "table"):
        table = replace(mine.table, house=theirs.house)
        found.append(ImportItem("house", "House rules", (table,), (mine.table,)))
    taken_names = {member.name.casefold() for member in mine.party}
    for member in theirs.party:
        own = mine.find(Combatant, member.id)
        if own and kind == "character":
            # A player hands back scores. Notes, side and secrecy stay the GM's.
            member = replace(
                own, name=member.name, character=member.character, major_spent=member.major_spent
            )
        namesake = not own and member.name.casefold() in taken_names
        found.append(ImportItem(member.id, member.name, (member,), (own,) if own else (), namesake))
    templates = {template.name.casefold() for template in mine.all(Template)}
    for template in theirs.all(Template):
        kept = mine.find(Template, template.id)
        namesake = not kept and template.name.casefold() in templates
        found.append(
            ImportItem(template.id, template.name, (template,), (kept,) if kept else (), namesake)
        )
    for row in theirs.departed:
        # They may be back in a fight here, under the same ids.
        members = [member for member in theirs.members(row) if not member.party]
        held = [mine.find(Combatant, member.id) for member in members]
        if members:
            copy = tuple(filter(None, (*held, mine.find(Row, row.id))))
            found.append(ImportItem(row.id, theirs.name_of(row), (*members, row), copy))
    names = {c.id: c.name for c in theirs.all(Chronicle) if c.id != BETWEEN_FIGHTS}
    names |= {fight.id: fight.name for fight in theirs.all(Fight)}
    # Whoever is in either party has an item of their own, or stays as they are.
    party = {key_of(member) for member in (*mine.party, *theirs.party)}
    for id, name in names.items():
        arriving, here = (
            tuple(record for record in _encounter(campaign, id) if key_of(record) not in party)
            for campaign in (theirs, mine)
        )
        found.append(ImportItem(id, name, arriving, here))
    return found


def accept(
    draft: Draft, theirs: Campaign, kind: ExportKind, focus: Focus, take: Collection[str]
) -> None:
    """Take all that is new. What differs is replaced only if its id is in `take`."""
    taken = [
        item
        for item in import_items(draft, theirs, kind)
        if item.state == "new" or (item.state == "differs" and item.id in take)
    ]
    if not taken:
        return
    replaced = tuple(r.id for item in taken for r in item.mine if isinstance(r, Combatant))
    draft.log(
        {"kind": "imported", "first": taken[0].name, "count": len(taken), "replaced": replaced}
    )
    # Remove before adding, or a live fight would be set aside for the very one it replaces.
    for item in taken:
        for record in item.mine:
            # A link carries no log, and so must not cost this device its own.
            if not isinstance(record, Chronicle | Table):
                draft.drop(key_of(record))
    for item in taken:
        for record in item.theirs:
            _take(draft, record)
    for row in draft.departed:
        # Whoever the import has put in a fight is no longer away from it.
        for who in row.members:
            if not draft.find(Combatant, who) or (
                len(draft.rows_with(who)) > 1 and not draft.get(Combatant, who).party
            ):
                unseat(draft, draft.get(Row, row.id), who)
    for member in theirs.party:
        # Only the party can be in several fights, or in none.
        if len(draft.rows_with(member.id)) != 1:
            draft.put(draft.get(Combatant, member.id), party=True)
    if log := theirs.find(Chronicle, BETWEEN_FIGHTS):
        draft.put(log)
    draft.put(draft.table, suggestions=draft.table.suggestions or theirs.table.suggestions)
    _take_focus(draft, theirs, kind, focus)
    integrity.check(draft)


def _take(draft: Draft, record: Record) -> None:
    if isinstance(record, Table):
        set_house_rules(draft, record.house)
    elif isinstance(record, Fight) and record.stage == "running" and draft.live_fight:
        draft.put(record, stage="paused")
    else:
        draft.put(record)


def _take_focus(draft: Draft, theirs: Campaign, kind: ExportKind, focus: Focus) -> None:
    """A device with no open fight, or no character of its own, takes the export's."""
    fights = [draft.focus.fight, focus.fight]
    characters = [draft.focus.character, focus.character]
    if kind == "encounter":
        fights += theirs.collections[Fight.COLLECTION]
    if kind == "character" and len(draft.collections[Combatant.COLLECTION]) == 1:
        characters.append(theirs.party[0].id)  # A player's phone. A GM's holds others too.
    draft.focus = Focus(
        fight=next((id for id in fights if draft.find(Fight, id)), None),
        character=next((id for id in characters if draft.find(Combatant, id)), None),
    )


def _encounter(campaign: Campaign, id: str) -> tuple[Record, ...]:
    fight, chronicle = campaign.find(Fight, id), campaign.find(Chronicle, id)
    return (*(campaign.records_of(fight) if fight else ()), *([chronicle] if chronicle else ()))


def _comparable(records: Sequence[Record]) -> set[Record]:
    """Leaves out what differs only by device: being set aside, and how much log is packed."""
    fight = records[0]
    if not isinstance(fight, Fight):
        return set(records)
    fight = replace(fight, stage="running") if fight.stage == "paused" else fight
    return {fight, *(record for record in records[1:] if not isinstance(record, Chronicle))}
