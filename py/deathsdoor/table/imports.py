"""Taking in records from a file or a link, without doubling or silently replacing anything."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from . import integrity
from .campaign import Campaign
from .commands.fights import set_house_rules
from .draft import Draft
from .focus import Focus
from .history import BETWEEN_FIGHTS
from .lineage import HOUSE, SHEET_PARTS, Descent, descent, is_another_table
from .merging import Choice, Parts, compare_parts, merged, parts_in
from .names import folded
from .records import Chronicle, Combatant, Fight, Lineage, Record, Row, Table, Template, key_of
from .results import StatusSet
from .rows import unseat

ExportKind = Literal["campaign", "encounter", "character", "house_rules", "invitation"]
# The kinds that pass sheets between a player and the GM.
SHEET_KINDS = ("character", "invitation")


class ImportItem(NamedTuple):
    """One thing that can be taken or left. The first of its records stands for it."""

    id: str
    name: str
    theirs: tuple[Record, ...]
    mine: tuple[Record, ...]
    state: Descent
    # When each copy last changed, in seconds, or 0 if that is not known.
    their_time: int = 0
    my_time: int = 0
    # Another of this name in the party, or among the templates.
    namesake: Combatant | Template | None = None

    @property
    def default(self) -> Choice:
        """The choice that loses nothing."""
        return "theirs" if self.state in ("new", "newer") else "mine"


def import_items(
    mine: Campaign, lineage: Lineage, theirs: Campaign, kind: ExportKind
) -> list[ImportItem]:
    """`lineage` is that of `mine`, brought up to date."""
    items = [
        *_house_items(mine, theirs, kind),
        *_party_items(mine, theirs, kind),
        *_template_items(mine, theirs),
        *_fight_items(mine, theirs),
    ]
    return [_dated(item, lineage, theirs.lineage) for item in items]


def accept(
    draft: Draft,
    theirs: Campaign,
    kind: ExportKind,
    focus: Focus,
    taken: Sequence[ImportItem],
) -> None:
    arriving = {r.id: r for item in taken for r in item.theirs if isinstance(r, Combatant)}
    here = [r for item in taken for r in item.mine if isinstance(r, Combatant)]
    replaced = tuple(one.id for one in here if _is_overwritten(one, arriving.get(one.id)))
    sheets = [item for item in taken if item.id != HOUSE]
    first = (sheets or taken)[0].name
    draft.log({"kind": "imported", "first": first, "count": len(taken), "replaced": replaced})
    in_live_fight = _log_statuses(draft, taken)
    # The old records go first. Otherwise an arriving live fight would find its own old copy still
    # live, and be set aside.
    for item in taken:
        for record in item.mine:
            # A link carries no log, and so must not cost this device its own.
            if not isinstance(record, Chronicle | Table):
                draft.drop(key_of(record))
    for item in taken:
        for record in item.theirs:
            _take(draft, record)
    _mend_seats(draft, theirs)
    if log := theirs.find(Chronicle, BETWEEN_FIGHTS):
        draft.put(log)
    draft.put(draft.table, suggestions=draft.table.suggestions or theirs.table.suggestions)
    if kind not in SHEET_KINDS and not in_live_fight:
        draft.logged_in = BETWEEN_FIGHTS
    _take_focus(draft, theirs, kind, focus)
    integrity.check(draft)


def _is_overwritten(was: Combatant, now: Combatant | None) -> bool:
    """Whether the import changes their numbers. Their earlier lines then cannot be corrected."""
    return not now or (not was.call and now.numbers != was.numbers)


def log_status(draft: Draft, was: Combatant, now: Combatant) -> bool:
    """A fall or a death elsewhere belongs in the live fight's recap. Returns whether it did."""
    if now.status == was.status or not draft.row_of(draft.live_fight, now.id):
        return False
    result = StatusSet(kind="status_set", rule="", status=now.status)
    draft.log({"kind": "ruled", "who": now.id, "name": now.name, "results": (result,)})
    return True


def chosen(items: Sequence[ImportItem], choices: Mapping[str, Choice]) -> list[ImportItem]:
    return [
        item
        for item in items
        if item.state != "same" and choices.get(item.id, item.default) == "theirs"
    ]


def _item(
    id: str, name: str, theirs: Sequence[Record], mine: Sequence[Record | None]
) -> ImportItem:
    here = tuple(filter(None, mine))
    is_same = bool(here) and _comparable(here) == _comparable(theirs)
    state: Descent = "same" if is_same else "differs" if here else "new"
    return ImportItem(id, name, tuple(theirs), here, state)


def _dated(item: ImportItem, mine: Lineage, theirs: Lineage) -> ImportItem:
    own, other = (
        mine.versions.get(item.namesake.id if item.namesake else item.id),
        theirs.versions.get(item.id),
    )
    item = item._replace(my_time=own.at if own else 0, their_time=other.at if other else 0)
    if item.state != "differs":
        return item
    here, arriving = item.mine[0], item.theirs[0]
    if isinstance(here, Combatant) and isinstance(arriving, Combatant) and own and other:
        return _by_part(item, here, arriving, compare_parts(here, arriving, mine, theirs))
    found = descent(own, other)
    return item if found == "same" or is_another_table(mine, theirs) else item._replace(state=found)


def _by_part(item: ImportItem, own: Combatant, other: Combatant, parts: Parts) -> ImportItem:
    """If only a note or a side differs, no version says which is later, so the user is asked."""
    if parts_in(parts, "differs"):
        # Taking theirs must not undo a change that was made only here.
        return item._replace(theirs=(merged(other, own, parts_in(parts, "older")),))
    if newer := parts_in(parts, "newer"):
        both = replace(merged(own, other, newer), note=own.note or other.note)
        return item._replace(state="newer", theirs=(both,))
    return item._replace(state="older") if parts_in(parts, "older") else item


def _house_items(mine: Campaign, theirs: Campaign, kind: ExportKind) -> Iterator[ImportItem]:
    """A sheet that is handed back never changes the rules of a table."""
    if theirs.find(Table, "table") and (kind != "character" or mine.is_blank):
        item = _item(HOUSE, "House rules", [replace(mine.table, house=theirs.house)], [mine.table])
        has_none = mine.is_blank and item.state == "differs"
        yield item._replace(state="new") if has_none else item


def _party_items(mine: Campaign, theirs: Campaign, kind: ExportKind) -> Iterator[ImportItem]:
    by_name = {
        folded(each.name): each for each in mine.party if not theirs.find(Combatant, each.id)
    }
    for member in theirs.party:
        own = mine.find(Combatant, member.id)
        arriving = merged(own, member, SHEET_PARTS) if own and kind in SHEET_KINDS else member
        # Who keeps a sheet is a matter for each table.
        arriving = replace(arriving, call=own.call if own else None)
        item = _item(member.id, member.name, [arriving], [own])
        yield item if own else item._replace(namesake=by_name.pop(folded(member.name), None))


def _template_items(mine: Campaign, theirs: Campaign) -> Iterator[ImportItem]:
    by_name = {folded(template.name): template for template in mine.all(Template)}
    for template in theirs.all(Template):
        item = _item(template.id, template.name, [template], [mine.find(Template, template.id)])
        yield item if item.mine else item._replace(namesake=by_name.get(folded(template.name)))


def _fight_items(mine: Campaign, theirs: Campaign) -> Iterator[ImportItem]:
    for row in theirs.departed:
        # They may be back in a fight here, under the same ids.
        if members := [member for member in theirs.members(row) if not member.party]:
            held = [mine.find(Combatant, member.id) for member in members]
            yield _item(
                row.id, theirs.name_of(row), [*members, row], [*held, mine.find(Row, row.id)]
            )
    names = {c.id: c.name for c in theirs.all(Chronicle) if c.id != BETWEEN_FIGHTS}
    names |= {fight.id: fight.name for fight in theirs.all(Fight)}
    # Whoever is in either party has an item of their own, or stays as they are.
    party = {key_of(member) for member in (*mine.party, *theirs.party)}
    for id, name in names.items():
        arriving, here = (
            [record for record in _encounter(campaign, id) if key_of(record) not in party]
            for campaign in (theirs, mine)
        )
        yield _item(id, name, arriving, here)


def _take(draft: Draft, record: Record) -> None:
    if isinstance(record, Table):
        set_house_rules(draft, record.house)
    elif isinstance(record, Fight) and record.stage == "running" and draft.live_fight:
        draft.put(record, stage="paused")
    else:
        draft.put(record)


def _log_statuses(draft: Draft, taken: Sequence[ImportItem]) -> bool:
    """Returns whether anyone's status in the live fight changes."""
    live = draft.live_fight
    if not live or any(item.id == live.id for item in taken):
        return False
    arriving = {item.id: item.theirs[0] for item in taken}
    pairs = ((was, arriving.get(was.id)) for was in draft.combatants(live))
    return sum(log_status(draft, was, now) for was, now in pairs if isinstance(now, Combatant)) > 0


def _mend_seats(draft: Draft, theirs: Campaign) -> None:
    for row in draft.all(Row):
        for who in row.members:
            one = draft.find(Combatant, who)
            # They were left out, or the import has put them back in the fight that they had left.
            if not one or (row.left and not one.party and len(draft.rows_with(who)) > 1):
                unseat(draft, draft.get(Row, row.id), who)
    for member in theirs.party:
        # Only the party can be in several fights, or in none.
        if (one := draft.find(Combatant, member.id)) and len(draft.rows_with(one.id)) != 1:
            draft.put(one, party=True)


def _take_focus(draft: Draft, theirs: Campaign, kind: ExportKind, focus: Focus) -> None:
    """A device with no open fight, or no character of its own, takes the export's."""
    fights = [draft.focus.fight, focus.fight]
    characters = [draft.focus.character, focus.character]
    if kind == "encounter":
        fights += theirs.collections[Fight.COLLECTION]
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
