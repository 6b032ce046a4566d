"""Whether records fit together, for those that come from outside."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from ..rules import Refusal
from .campaign import Campaign
from .commands.turns import keep_turn
from .draft import Draft
from .history import Change
from .records import MOST_IN_FIGHT, MOST_IN_ROSTER, NO_FIGHT, Combatant, Fight, Row, key_of
from .rows import add_rows

RECOVERED = "Recovered fight"


def check(campaign: Campaign) -> None:
    for fault in chain(_gaps(campaign), _excesses(campaign)):
        raise Refusal(fault)


def has_gaps(campaign: Campaign) -> bool:
    return any(_gaps(campaign))


def left_gaps(campaign: Campaign, change: Change) -> bool:
    """Most changes drop nothing, and then only the rows that they put need a look."""
    if change.drop:
        return has_gaps(campaign)
    return not all(campaign.find(Combatant, who) for row in change.put.rows for who in row.members)


def mend(draft: Draft) -> None:
    """Close the gaps that damaged records left, losing nothing that is sound."""
    seated = _mend_rows(draft)
    strays = [c for c in draft.all(Combatant) if not c.party and c.id not in seated]
    if strays:
        fight = draft.live_fight or draft.put(Fight(draft.new_id(), RECOVERED, "paused"))
        add_rows(draft, fight, strays)  # Even past the limit, since none may be lost.
    for fight in draft.all(Fight):
        if (actor := draft.find(Row, fight.actor)) and actor.fight != fight.id:
            draft.put(fight, actor=None)
    for fight in [fight for fight in draft.all(Fight) if fight.stage == "running"][:-1]:
        draft.put(fight, stage="paused")
    if not draft.open_fight and (fights := draft.all(Fight)):
        draft.open(fights[-1])
    keep_turn(draft)


def _mend_rows(draft: Draft) -> dict[str, set[str]]:
    """Returns the fights in which each combatant now has a row."""
    seated: dict[str, set[str]] = {}
    rows = draft.all(Row)
    for row in rows:
        members = []
        for who in row.members:
            member, fights = draft.find(Combatant, who), seated.setdefault(who, set())
            if member and row.fight not in fights and (member.party or not fights):
                members.append(who)
                fights.add(row.fight)
        if not members:
            draft.drop(key_of(row))
        elif tuple(members) != row.members or (len(members) > 1 and not row.squad):
            squad = row.squad or ("Recovered squad" if len(members) > 1 else None)
            draft.put(row, members=tuple(members), squad=squad)
        if members and row.fight != NO_FIGHT and not draft.find(Fight, row.fight):
            round = max(other.acted for other in rows if other.fight == row.fight)
            draft.put(Fight(row.fight, RECOVERED, "paused", max(round, 1)))
    return seated


def _gaps(campaign: Campaign) -> Iterator[str]:
    seats: Counter[str] = Counter()
    present: dict[str, set[str]] = {fight.id: set() for fight in campaign.all(Fight)}
    present[NO_FIGHT] = set()
    for row in campaign.all(Row):
        if row.fight not in present:
            yield f"rows.fight: there is no fight “{row.fight}”."
        if len(row.members) > 1 and not row.squad:
            yield "rows.squad: a row of several members needs a name."
        for who in row.members:
            if not campaign.find(Combatant, who):
                yield f"rows.members: there is no combatant “{who}”."
            if who in present[row.fight]:
                yield f"rows.members: “{who}” is in one fight twice."
            present[row.fight].add(who)
            seats[who] += 1
    for combatant in campaign.all(Combatant):
        if not combatant.party and seats[combatant.id] != 1:
            yield f"combatants.party: {combatant.name} must be in the party or in one fight."
    for fight in campaign.all(Fight):
        if (actor := campaign.find(Row, fight.actor)) and actor.fight != fight.id:
            yield f"fights.actor: the actor of {fight.name} is in another fight."
    if sum(fight.stage == "running" for fight in campaign.all(Fight)) > 1:
        yield "fights.stage: only one fight can be running."


def _excesses(campaign: Campaign) -> Iterator[str]:
    for id, size in campaign.sizes().items():
        if size > MOST_IN_FIGHT and id != NO_FIGHT:
            name = campaign.get(Fight, id).name
            yield f"rows.members: {name} has more than {MOST_IN_FIGHT} combatants."
    if campaign.roster_size > MOST_IN_ROSTER:
        yield f"The roster holds {MOST_IN_ROSTER:,} at most; this makes {campaign.roster_size:,}."
