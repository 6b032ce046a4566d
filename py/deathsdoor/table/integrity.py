"""Whether records fit together, for those that come from outside."""

from collections import Counter
from collections.abc import Iterator

from ..rules import Refusal
from .campaign import Campaign
from .draft import Draft
from .records import MOST_IN_FIGHT, MOST_IN_ROSTER, Combatant, Fight, Row, key_of


def check(campaign: Campaign) -> None:
    for fault in _faults(campaign):
        raise Refusal(fault)


def mend(draft: Draft) -> None:
    """Close the gaps that damaged records left, losing nothing that is sound."""
    for row in draft.all(Row):
        members = tuple(who for who in row.members if draft.find(Combatant, who))
        if not members:
            draft.drop(key_of(row))
        elif not draft.find(Fight, draft.put(row, members=members).fight):
            draft.put(Fight(row.fight, "Recovered fight", "paused", round=row.acted + 1))
    seated = {who for row in draft.all(Row) for who in row.members}
    if strays := [c for c in draft.all(Combatant) if not c.party and c.id not in seated]:
        fight = draft.live_fight or draft.put(Fight(draft.new_id(), "Recovered fight", "paused"))
        for place, stray in enumerate(strays, len(draft.rows(fight))):
            draft.put(Row(draft.new_id(), fight.id, place, (stray.id,)))
    if not draft.open_fight and (fights := draft.all(Fight)):
        draft.put(draft.table, open=(draft.live_fight or fights[-1]).id)


def has_gaps(campaign: Campaign) -> bool:
    return any(_faults(campaign))


def _faults(campaign: Campaign) -> Iterator[str]:
    seats: Counter[str] = Counter()
    present: dict[str, set[str]] = {fight.id: set() for fight in campaign.all(Fight)}
    for row in campaign.all(Row):
        if row.fight not in present:
            yield f"rows.fight: there is no fight “{row.fight}”."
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
        if len(present[fight.id]) > MOST_IN_FIGHT:
            yield f"rows.members: {fight.name} has more than {MOST_IN_FIGHT} combatants."
        if (actor := campaign.find(Row, fight.actor)) and actor.fight != fight.id:
            yield f"fights.actor: the actor of {fight.name} is in another fight."
    if sum(fight.stage == "running" for fight in campaign.all(Fight)) > 1:
        yield "fights.stage: only one fight can be running."
    if campaign.roster_size > MOST_IN_ROSTER:
        yield f"templates: the roster holds {MOST_IN_ROSTER:,} at most."
