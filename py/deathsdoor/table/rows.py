"""Adds combatants to a fight's rows, and removes them."""

from collections.abc import Sequence

from ..rules import Refusal
from .campaign import Campaign
from .draft import Draft
from .names import folded, lone_names, names_in, number_after, numbered, squad_name, stem_of
from .records import MOST_IN_FIGHT, NO_FIGHT, Combatant, Fight, Row, key_of


def check_fight_room(campaign: Campaign, fight: Fight, joining: int) -> None:
    total = len(campaign.combatants(fight)) + joining
    if total > MOST_IN_FIGHT:
        raise Refusal(
            f"An encounter holds {MOST_IN_FIGHT} combatants at most; this would make {total}.",
            field="count",
        )


def seat(
    draft: Draft, fight: Fight, joining: Sequence[Combatant], squad: str | None = None
) -> None:
    check_fight_room(draft, fight, len(joining))
    add_rows(draft, fight, joining, squad)


def add_rows(
    draft: Draft, fight: Fight, joining: Sequence[Combatant], squad: str | None = None
) -> None:
    """At the end of the list. Whoever joins has not yet acted."""
    first = max((row.place + 1 for row in draft.rows(fight)), default=0)
    ids = tuple(combatant.id for combatant in joining)
    for place, members in enumerate([ids] if squad else [(id,) for id in ids], first):
        draft.put(Row(draft.new_id(), fight.id, place, members, squad))


def unseat(draft: Draft, row: Row, who: str) -> None:
    if members := tuple(member for member in row.members if member != who):
        draft.put(row, members=members)
    else:
        draft.drop(key_of(row))
    fight = draft.find(Fight, row.fight)
    if fight and who in fight.settled:
        draft.put(fight, settled=tuple(member for member in fight.settled if member != who))


def seat_party(draft: Draft, fight: Fight, joining: Sequence[Combatant]) -> None:
    """Party members keep their names, so a monster or squad that has one is given another."""
    wanted = {folded(member.name) for member in joining}
    for row in draft.rows(fight):
        if row.squad and folded(row.squad) in wanted:
            rename_row(draft, row, squad_name(row.squad, names_in(draft, fight)))
    for other in draft.combatants(fight):
        if not other.party and folded(other.name) in wanted:
            draft.put(other, name=lone_names(other.name, 1, names_in(draft, fight))[0])
    for member in joining:
        forget_departure(draft, member.id)
    seat(draft, fight, joining)


def forget_departure(draft: Draft, who: str) -> None:
    for row in draft.rows_with(who):
        if row.fight == NO_FIGHT:
            unseat(draft, row, who)


def move_in(draft: Draft, fight: Fight, row: Row, acted: int = 0) -> None:
    """Brings a whole row to the end of the list. Any of its names that is taken there changes."""
    check_fight_room(draft, fight, len(row.members))
    taken = names_in(draft, fight, but=row.members)
    place = max((other.place + 1 for other in draft.rows(fight)), default=0)
    row = draft.put(row, fight=fight.id, place=place, acted=acted, left=None)
    if row.squad and folded(row.squad) in taken:
        rename_row(draft, row, squad_name(row.squad, taken))
    number_namesakes(draft, fight, row.members, taken)


def number_namesakes(draft: Draft, fight: Fight, arrived: Sequence[str], taken: set[str]) -> None:
    for member in (draft.get(Combatant, who) for who in arrived):
        if folded(member.name) in taken and not member.party:
            stem = stem_of(member.name)
            draft.put(member, name=lone_names(stem, 1, names_in(draft, fight))[0])


def rename_row(draft: Draft, squad: Row, name: str) -> None:
    """Members keep their numbers where those are free, and any name of their own."""
    was, fight = draft.name_of(squad), draft.get(Fight, squad.fight)
    numbers = {m.id: n for m in draft.members(squad) if (n := number_after(was, m.name))}
    taken = names_in(draft, fight, but=numbers)
    names = [f"{name} {number}" for number in numbers.values()]
    if not taken.isdisjoint(map(folded, names)):
        names = numbered(name, len(names), taken)
    for who, new in zip(numbers, names, strict=True):
        draft.put(draft.get(Combatant, who), name=new)
    draft.put(squad, squad=name)
