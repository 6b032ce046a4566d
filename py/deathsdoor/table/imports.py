"""Taking in records from a file or a link, without doubling or silently replacing anything."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from . import integrity
from .campaign import Campaign
from .commands.fights import set_house_rules
from .draft import Draft
from .history import BETWEEN_FIGHTS
from .records import Chronicle, Combatant, Fight, Record, Table, Template, key_of

ExportKind = Literal["campaign", "encounter", "character", "house_rules"]


class ImportItem(NamedTuple):
    """One thing that can be taken or left. The first of its records stands for it."""

    id: str
    name: str
    theirs: tuple[Record, ...]
    mine: tuple[Record, ...]
    # The party has someone else of this name.
    has_namesake: bool = False

    @property
    def state(self) -> Literal["new", "same", "differs"]:
        if not self.mine:
            return "new"
        return "same" if _essence(self.mine) == _essence(self.theirs) else "differs"


def offers(mine: Campaign, theirs: Campaign, kind: ExportKind) -> list[ImportItem]:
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
    for template in theirs.all(Template):
        kept = mine.find(Template, template.id)
        found.append(ImportItem(template.id, template.name, (template,), (kept,) if kept else ()))
    names = {c.id: c.name for c in theirs.all(Chronicle) if c.id != BETWEEN_FIGHTS}
    names |= {fight.id: fight.name for fight in theirs.all(Fight)}
    # Whoever is in either party has an offer of their own, or stays as they are.
    party = {key_of(member) for member in (*mine.party, *theirs.party)}
    for id, name in names.items():
        arriving, here = (
            tuple(record for record in _encounter(campaign, id) if key_of(record) not in party)
            for campaign in (theirs, mine)
        )
        found.append(ImportItem(id, name, arriving, here))
    return found


def accept(draft: Draft, theirs: Campaign, kind: ExportKind, take: Collection[str] = ()) -> None:
    """Take all that is new. What differs is replaced only if its id is in `take`."""
    taken = [
        offer
        for offer in offers(draft, theirs, kind)
        if offer.state == "new" or (offer.state == "differs" and offer.id in take)
    ]
    if not taken:
        return
    draft.say(f"Imported: {taken[0].name if len(taken) == 1 else f'{len(taken)} things'}.")
    # All go before any arrives, so that a live fight that is replaced sets no other aside.
    for offer in taken:
        for record in offer.mine:
            # A link carries no log, and so must not cost this device its own.
            if not isinstance(record, Chronicle | Table):
                draft.drop(key_of(record))
    for offer in taken:
        for record in offer.theirs:
            _take(draft, record)
    for member in theirs.party:
        # Only the party can be in several fights, or in none.
        if len(draft.rows_with(member.id)) != 1:
            draft.put(draft.get(Combatant, member.id), party=True)
    if log := theirs.find(Chronicle, BETWEEN_FIGHTS):
        draft.put(log)
    _settle_table(draft, theirs, kind)
    integrity.check(draft)


def _take(draft: Draft, record: Record) -> None:
    if isinstance(record, Table):
        set_house_rules(draft, record.house)
    elif isinstance(record, Fight) and record.stage == "running" and draft.live_fight:
        draft.put(record, stage="paused")
    else:
        draft.put(record)


def _settle_table(draft: Draft, theirs: Campaign, kind: ExportKind) -> None:
    """What this device has not chosen for itself comes from the export."""
    table = draft.table
    fights = [table.open, theirs.table.open]
    characters = [table.mine, theirs.table.mine]
    if kind == "encounter":
        fights += theirs.collections[Fight.COLLECTION]
    if kind == "character" and len(draft.collections[Combatant.COLLECTION]) == 1:
        characters.append(theirs.party[0].id)  # A player's phone. A GM's holds others too.
    draft.put(
        table,
        open=next((id for id in fights if draft.find(Fight, id)), None),
        mine=next((id for id in characters if draft.find(Combatant, id)), None),
        suggestions=table.suggestions or theirs.table.suggestions,
    )


def _encounter(campaign: Campaign, id: str) -> tuple[Record, ...]:
    fight, chronicle = campaign.find(Fight, id), campaign.find(Chronicle, id)
    return (*(campaign.records_of(fight) if fight else ()), *([chronicle] if chronicle else ()))


def _essence(records: Sequence[Record]) -> set[Record]:
    """Leaves out what differs only by device: being set aside, and how much log is packed."""
    fight = records[0]
    if not isinstance(fight, Fight):
        return set(records)
    fight = replace(fight, stage="running") if fight.stage == "paused" else fight
    return {fight, *(record for record in records[1:] if not isinstance(record, Chronicle))}
