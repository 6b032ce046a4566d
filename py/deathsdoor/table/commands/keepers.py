"""Commands for who keeps a sheet: handing it over, calls, and taking it back (K1–K6)."""

from dataclasses import replace

from ...rules import Refusal, edits
from ...rules.values import Status
from ..campaign import Campaign
from ..draft import Draft
from ..names import TypedName, isolated
from ..records import Call, Combatant, Id, Ids
from .combatants import edit


def obstacle(campaign: Campaign, one: Combatant) -> str:
    """Why this sheet cannot be handed over (K1), or nothing."""
    if not one.party:
        return "is not in the party"
    is_in_squad = any(len(row.members) > 1 for row in campaign.rows_with(one.id))
    return "is in a squad" if is_in_squad else ""


def hand_over(draft: Draft, targets: Ids) -> None:
    for one in (draft.get(Combatant, who) for who in dict.fromkeys(targets)):
        if why := obstacle(draft, one):
            raise Refusal(f"{isolated(one.name)} {why}, so cannot be handed over.", rule="K1")
        if not one.call:
            draft.put(one, call=Call(one.status, one.reachable))
            draft.log({"kind": "handed_over", "who": one.id, "name": one.name})


def hand_back(draft: Draft, who: Id) -> None:
    """On the player's phone, which cannot know whether the GM has scanned its code."""
    one = draft.get(Combatant, who)
    if not one.call:
        draft.put(one, call=Call(one.status, one.reachable))
        draft.log({"kind": "handed_back", "who": who, "name": one.name})


def call(draft: Draft, who: Id, status: Status) -> None:
    one, was = _in_other_hands(draft, who)
    if status == "dying" and not one.character.uses_dying:
        raise Refusal(f"{isolated(one.name)} does not use the Dying rules.", rule="K3")
    if status != was.status:
        draft.put(one, call=replace(was, status=status))
        draft.log({"kind": "called", "who": who, "name": one.name, "status": status})


def take_back(
    draft: Draft, who: Id, character: edits.Edit | None = None, name: TypedName | None = None
) -> None:
    """With no hand-back, the numbers are those that were handed over, edited by hand (K6)."""
    _, was = _in_other_hands(draft, who)
    sheet = draft.return_sheet(who)
    draft.log({"kind": "taken_back", "who": who, "name": sheet.name})
    called: edits.Edit = {"status": was.status} if was.status != sheet.status else {}
    draft.confirmed |= was.status == "dead"  # Their death is no news, so it is not asked about.
    edit(draft, who, called | (character or {}), name)
    keep_reach(draft, who, was)


def keep_reach(draft: Draft, who: Id, ended: Call) -> None:
    """Puts on a sheet that has just returned what the GM marked on the call meanwhile (K4)."""
    one = draft.get(Combatant, who)
    if not ended.reachable and one.reachable and one.status != "standing":
        draft.play(who, {"kind": "edit", "fields": {"reachable": False}})


def _in_other_hands(draft: Draft, who: Id) -> tuple[Combatant, Call]:
    one = draft.get(Combatant, who)
    if not one.call:
        raise Refusal(f"{isolated(one.name)}’s sheet is here already.", rule="K1")
    return one, one.call
