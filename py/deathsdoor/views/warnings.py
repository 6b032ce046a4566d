"""What to know before the next Action: a last Strike, and where healing helps most."""

from ..odds.chances import chance_to_live, potion_gain
from ..rules import HouseRules, turns
from ..rules.saves import actions_left
from ..rules.values import MOST_POINTS
from ..table.campaign import Campaign
from ..table.records import Combatant, Fight, Row
from .words import listed, percent


def offered(campaign: Campaign, fight: Fight) -> Row | None:
    turn = turns.next_turn(campaign.seats_after_action(fight), fight.round)
    return campaign.find(Row, turn.actor)


def last_strike(campaign: Campaign, fight: Fight, row: Row) -> str:
    """What to say before handing the Action to a row with someone one Strike from death."""
    doomed = [
        member
        for member in campaign.members(row)
        if not member.call
        and member.status == "dying"
        and actions_left(member.character, campaign.house) == 1
    ]
    if not doomed:
        return ""
    seats = campaign.seats_after_action(fight)
    # With nobody left to act, a new round opens and anyone may go first.
    waiting = turns.waiting(seats, fight.round) or [seat.id for seat in seats if seat.alive]
    allies = [
        campaign.name_of(other)
        for other in (campaign.get(Row, id) for id in waiting if id != row.id)
        if campaign.members(other)[0].side == doomed[0].side
    ]
    help = f"{listed(allies, 3)} could act first." if allies else "No ally is left to act first."
    return f"Last chance for {listed([member.name for member in doomed], 3)}. {help}"


def healing_advice(fallen: list[Combatant], house: HouseRules) -> str:
    allies = [c for c in fallen if c.side == "ally" and c.character.uses_dying and not c.call]
    if len(allies) < 2:
        return ""
    # Any amount that earns a Save helps as much as any other.
    gains = [potion_gain(c.character, "major", MOST_POINTS, house) for c in allies]
    best = [ally for ally, gain in zip(allies, gains, strict=True) if gain == max(gains) > 0]
    if not 0 < len(best) < len(allies):
        return ""
    now = chance_to_live(best[0].character, house)
    chances = f"chance to live {percent(now)} → {percent(now + max(gains))}"
    advice = f"Major Healing helps {listed([ally.name for ally in best], 3)} most: {chances}."
    if unknown := [one.name for one in fallen if one.call]:
        return f"{advice} Not counted, as their numbers are not here: {listed(unknown, 3)}."
    return advice
