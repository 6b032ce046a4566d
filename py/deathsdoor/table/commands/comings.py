"""Commands for coming and going: leaving a fight, coming back, absences and second waves."""

from ...rules import Refusal
from ..draft import Draft
from ..names import isolated, names_in
from ..records import LONGEST_NOTE, NO_FIGHT, Combatant, Fight, Id, Ids, Row, key_of
from ..rows import check_fight_room, forget_departure, move_in, number_namesakes, seat_party, unseat


def remove(draft: Draft, targets: Ids) -> None:
    """They keep their scores, and can come back. Only those Dead for good are cleared away."""
    fight = draft.fight()
    for who in targets:
        if not draft.row_of(fight, who):
            raise Refusal(f"{isolated(draft.get(Combatant, who).name)} is not in this fight.")
    _leave(draft, fight, targets)


def come_back(draft: Draft, row: Id, hidden: bool = False) -> None:
    """To the fight that they left, with what they had for this round, or to a later one."""
    fight, returning = draft.fight(), draft.get(Row, row)
    if returning.fight != NO_FIGHT:
        raise Refusal(f"{isolated(draft.name_of(returning))} is already in a fight.")
    if any(draft.row_of(fight, who) for who in returning.members):
        raise Refusal(f"{isolated(draft.name_of(returning))} is already in this fight.")
    is_same_fight = returning.left == fight.id
    squads = (each for each in draft.rows(fight) if each.squad and each.squad == returning.squad)
    if is_same_fight and (squad := next(squads, None)) and _may_join(draft, returning, squad):
        check_fight_room(draft, fight, len(returning.members))
        taken = names_in(draft, fight, but=returning.members)
        draft.drop(key_of(returning))
        draft.put(squad, members=tuple(sorted((*squad.members, *returning.members))))
        number_namesakes(draft, fight, returning.members, taken)
    else:
        move_in(draft, fight, returning, returning.acted if is_same_fight else 0)
    for member in draft.members(returning):
        draft.put(member, away=False, hidden=hidden or member.hidden)
        draft.log({"kind": "came_back", "who": member.id, "name": member.name})


def _may_join(draft: Draft, *rows: Row) -> bool:
    """Someone whose sheet is with their player stays alone in their row (K1)."""
    return not any(member.call for row in rows for member in draft.members(row))


def forget_departed(draft: Draft, row: Id) -> None:
    gone = draft.get(Row, row)
    if gone.fight != NO_FIGHT:
        raise Refusal(f"{isolated(draft.name_of(gone))} is in a fight.")
    for member in draft.members(gone):
        if not member.party:
            draft.drop(key_of(member))
            draft.log({"kind": "gone_for_good", "who": member.id, "name": member.name})
    draft.drop(key_of(gone))


def bring_in(draft: Draft, who: Id, hidden: bool = False) -> None:
    """A party member joins late, comes back, or is carried in to be raised."""
    fight, member = draft.fight(), draft.get(Combatant, who)
    if not member.party or draft.row_of(fight, who):
        raise Refusal(f"{isolated(member.name)} is already in a fight.")
    acted = max((row.acted for row in draft.rows_with(who) if row.left == fight.id), default=0)
    seat_party(draft, fight, [draft.put(member, away=False, hidden=hidden or member.hidden)])
    draft.put(draft.rows(fight)[-1], acted=acted)
    draft.log({"kind": "joined", "who": who, "name": member.name})


def set_away(draft: Draft, targets: Ids, away: bool) -> None:
    for member in (draft.get(Combatant, who) for who in dict.fromkeys(targets)):
        if not member.party:
            raise Refusal(f"{isolated(member.name)} is not in the party.")
        if member.away == away:
            continue
        draft.put(member, away=away)
        draft.log({"kind": "away" if away else "present", "who": member.id, "name": member.name})
        if away and (live := draft.live_fight) and draft.row_of(live, member.id):
            _leave(draft, live, (member.id,))


def send_wave(draft: Draft, fight: Id, hidden: bool = False) -> None:
    """A prepared encounter becomes part of the live one."""
    live, wave = draft.running_fight(), draft.get(Fight, fight)
    if wave.stage != "prepared":
        raise Refusal(f"{isolated(wave.name)} has already begun.")
    for row in draft.rows(wave):
        joining = [m for m in draft.members(row) if not m.away and not draft.row_of(live, m.id)]
        for member in joining if hidden else ():
            draft.put(member, hidden=True)
        if joining:
            move_in(draft, live, draft.put(row, members=tuple(member.id for member in joining)))
        else:
            draft.drop(key_of(row))
    note = "\n\n".join(filter(None, (live.note, wave.note)))
    if len(note) > LONGEST_NOTE:
        raise Refusal(f"The two notes come to over {LONGEST_NOTE:,} characters. Shorten one first.")
    draft.put(live, note=note)
    draft.drop(key_of(wave))
    draft.log({"kind": "wave_joined", "name": wave.name})


def _leave(draft: Draft, fight: Fight, targets: Ids) -> None:
    for row in draft.rows(fight):
        leaving = [member for member in draft.members(row) if member.id in targets]
        kept = [m for m in leaving if m.party or m.character.alive or m.character.uses_dying]
        has_closed = bool(kept) and all(member.id in fight.settled for member in kept)
        for member in leaving:
            unseat(draft, draft.get(Row, row.id), member.id)
            forget_departure(draft, member.id)
            draft.log({"kind": "left", "who": member.id, "name": member.name})
            if member not in kept:
                draft.drop(key_of(member))
        if kept:
            # An actor who leaves has spent this round's Action.
            is_spent = has_closed or (row.id == fight.actor and len(leaving) == len(row.members))
            members, acted = tuple(m.id for m in kept), fight.round if is_spent else row.acted
            draft.put(Row(draft.new_id(), NO_FIGHT, 0, members, row.squad, acted, left=fight.id))
