"""Commands that change who is in a fight, and in what order."""

from dataclasses import replace

from ...rules import Refusal, unhurt
from ...rules.character import SQUAD_TIERS
from ...rules.values import BasePoints, Name, Tier
from ..draft import Draft
from ..records import Combatant, Count, Counter, Fight, Id, Ids, Row, Side, Template, key_of
from ..rows import check_fight_room, number_after, numbered, seat, unseat
from .fights import new_fight
from .roster import Recruit, check_roster_room, default_side, enlist


def add(
    draft: Draft,
    name: Name,
    tier: Tier,
    base: BasePoints,
    count: Count = 1,
    side: Side | None = None,
    remember: bool = False,
    hidden: bool = False,
) -> None:
    """Allied PCs join the party. With `remember`, anyone else becomes a template too."""
    recruit = Recruit(name, side or default_side(tier), unhurt(tier, base), count)
    party = tier == "pc" and recruit.side == "ally"
    _field(draft, replace(recruit, party=party), hidden=hidden)
    if remember and not party:
        enlist(draft, (recruit,))


def stamp(draft: Draft, template: Id, count: Count) -> None:
    kind = draft.get(Template, template)
    _field(draft, Recruit(kind.name, kind.side, kind.character, count, kind.note))


def bring_in(draft: Draft, who: Id) -> None:
    """A party member joins late, or is carried in to be raised."""
    fight, member = draft.fight(), draft.get(Combatant, who)
    if not member.party or draft.row_of(fight, who):
        raise Refusal(f"{member.name} is already in a fight.")
    seat(draft, fight, [member])
    draft.log({"kind": "joined", "who": who, "name": member.name})


def remove(draft: Draft, targets: Ids) -> None:
    """Party members leave the fight and stay in the roster."""
    fight = draft.fight()
    for who in dict.fromkeys(targets):
        combatant, row = draft.get(Combatant, who), _row_of(draft, fight, who)
        unseat(draft, row, who)
        if not combatant.party:
            draft.drop(key_of(combatant))
        draft.log({"kind": "left", "who": who, "name": combatant.name})


def reinforce(draft: Draft, row: Id, count: Count = 1) -> None:
    """Fresh members, who take the squad's place in the round."""
    fight, squad = draft.fight(), _own_row(draft, row)
    first = draft.members(squad)[0]
    if first.character.tier not in SQUAD_TIERS:
        raise Refusal("Only Minions and Soldiers are fielded in squads.", rule="S2")
    check_fight_room(draft, fight, count)
    name = squad.squad or first.name.rstrip("0123456789").rstrip() or first.name
    if first.name == name:
        draft.put(first, name=numbered(draft, fight, name, 1, start=1)[0])
    fresh = unhurt(first.character.tier, first.character.base)
    joining = [
        draft.put(Combatant(draft.new_id(), each, first.side, fresh, hidden=first.hidden)).id
        for each in numbered(draft, fight, name, count)
    ]
    draft.put(squad, squad=name, members=(*squad.members, *joining))
    draft.log({"kind": "reinforced", "squad": name, "count": count})


def split_off(draft: Draft, who: Id) -> None:
    fight = draft.fight()
    squad, member = _row_of(draft, fight, who), draft.get(Combatant, who)
    if len(squad.members) == 1:
        raise Refusal(f"{member.name} is already alone.")
    acted = fight.round if who in fight.settled else squad.acted
    unseat(draft, squad, who)
    # Sharing the squad's place, with a younger id, sorts the new row just below it.
    draft.put(Row(draft.new_id(), fight.id, squad.place, (who,), acted=acted))
    draft.log({"kind": "split_off", "who": who, "name": member.name, "squad": draft.name_of(squad)})


def rename_squad(draft: Draft, row: Id, name: Name) -> None:
    """Members keep their numbers, and any name of their own."""
    squad = _own_row(draft, row)
    was = draft.name_of(squad)
    if name == was:
        return
    for member in draft.members(squad):
        if number := number_after(was, member.name):
            draft.put(member, name=f"{name} {number}")
    draft.put(squad, squad=name)
    draft.log({"kind": "squad_renamed", "before": was, "after": name})


def move(draft: Draft, row: Id, to: Counter) -> None:
    moved = _own_row(draft, row)
    rows = draft.rows(draft.fight())
    to = min(to, len(rows) - 1)
    if rows[to] is moved:
        return
    rows.remove(moved)
    rows.insert(to, moved)
    for place, each in enumerate(rows):
        if each.place != place:
            draft.put(each, place=place)
    draft.log({"kind": "row_moved", "name": draft.name_of(moved), "place": to + 1})


def _field(draft: Draft, recruit: Recruit, *, hidden: bool = False) -> None:
    """Several Minions or Soldiers make one squad; anyone else gets a row each."""
    if not draft.open_fight or draft.open_fight.stage == "finished":
        new_fight(draft)
    fight = draft.fight()
    check_fight_room(draft, fight, recruit.count)
    if recruit.party:
        check_roster_room(draft, recruit.count)
    names = numbered(draft, fight, recruit.name, recruit.count)
    if names == [f"{recruit.name} 1"]:
        names = [recruit.name]
    joining = [draft.put(recruit.combatant(draft.new_id(), name), hidden=hidden) for name in names]
    squad = recruit.count > 1 and recruit.character.tier in SQUAD_TIERS
    seat(draft, fight, joining, squad=recruit.name if squad else None)
    name, base = names[0] if recruit.count == 1 else recruit.name, recruit.character.base
    draft.log({"kind": "fielded", "name": name, "count": recruit.count, "base": base})


def _own_row(draft: Draft, row: str) -> Row:
    found = draft.get(Row, row)
    if found.fight != draft.fight().id:
        raise Refusal("That row is in another fight.")
    return found


def _row_of(draft: Draft, fight: Fight, who: str) -> Row:
    row = draft.row_of(fight, who)
    if not row:
        raise Refusal(f"{draft.get(Combatant, who).name} is not in this fight.")
    return row
