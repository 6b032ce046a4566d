"""Adds combatants to a fight's rows, numbers them, and removes them."""

from collections.abc import Sequence

from ..rules import Refusal
from ..rules.values import LONGEST_NAME
from .campaign import Campaign
from .draft import Draft
from .records import MOST_IN_FIGHT, Combatant, Fight, Row, key_of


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
    fight = draft.get(Fight, row.fight)
    if who in fight.settled:
        draft.put(fight, settled=tuple(member for member in fight.settled if member != who))


def numbered(
    campaign: Campaign, fight: Fight, name: str, count: int, start: int | None = None
) -> list[str]:
    """Numbers go on from the highest in the fight or the party, so no two share a name."""
    name = name[:LONGEST_NAME]
    highest = 0
    for combatant in (*campaign.combatants(fight), *campaign.party):
        if combatant.name == name:
            highest = max(highest, 1)
        elif number := number_after(name, combatant.name):
            highest = max(highest, int(number))
    first = start or highest + 1
    return [f"{name} {number}" for number in range(first, first + count)]


def number_after(stem: str, name: str) -> str:
    """The 3 of “Guardsman 3”, or nothing if the name is not a numbered one."""
    before, _, number = name.rpartition(" ")
    return number if before == stem and number.isdecimal() and len(number) < 9 else ""
