"""Commands that change combatants' scores, status and conditions."""

from dataclasses import replace
from functools import partial

from ... import rules
from ...rules import Condition, Refusal, edits
from ...rules.healing import HealingKind
from ...rules.values import Name, Points, SaveKind
from ..draft import Draft, NeedsConfirmation
from ..history import Entry
from ..records import MOST_SUGGESTIONS, Combatant, Id, Ids, Note, Row, Side
from .roster import check_roster_room


def damage(draft: Draft, targets: Ids, amount: Points, wounding: bool | None = None) -> None:
    for who in dict.fromkeys(targets):
        draft.rule(who, partial(rules.damage, amount=amount, house=draft.house, wounding=wounding))


def heal(draft: Draft, targets: Ids, kind: HealingKind, amount: Points) -> None:
    for who in dict.fromkeys(targets):
        healed = draft.rule(who, partial(rules.heal, kind=kind, amount=amount, house=draft.house))
        if kind == "major":
            draft.put(healed, major_spent=healed.major_spent + amount)  # R19


def just_slain(last: Entry | None) -> dict[str, rules.Fact]:
    """The Minions and Soldiers that the last action killed, with the blow that did it."""
    events = last.line.events if last and last.swap else ()
    return {e.who: fact for e in events for fact in e.facts if e.who and fact.kind == "slain"}


def spare(draft: Draft, targets: Ids) -> None:
    """The special circumstance (R2): the blow that killed lands again, under the Dying rules."""
    slain = just_slain(draft.last)
    if not (draft.last and draft.last.swap and slain.keys() >= set(targets)):
        raise Refusal("This is offered only right after the blow that killed.", rule="R2")
    before = draft.last.swap.put
    for was in before.combatants:
        if was.id in targets:
            draft.say(f"A special circumstance: {was.name} uses the Dying rules.", "R2")
            draft.put(was, character=replace(was.character, uses_dying=True))
            blow = slain[was.id]
            damage(draft, (was.id,), blow.amount, wounding=bool(blow.what))
    # If that death passed the Action on, it comes back.
    for fight in before.fights:
        if fight.actor and draft.is_alive(draft.get(Row, fight.actor)):
            draft.put(fight)
            for row in before.rows:
                draft.put(row)


def edit(
    draft: Draft,
    who: Id,
    character: edits.Edit | None = None,
    name: Name | None = None,
    side: Side | None = None,
    note: Note | None = None,
    hidden: bool | None = None,
    party: bool | None = None,
    sure: bool = False,
) -> None:
    """Only what is given changes, so a form left open cannot put back old scores."""
    was = draft.get(Combatant, who)
    try:
        now = draft.rule(who, partial(edits.edit, house=draft.house, **(character or {})))
    except Refusal as refusal:
        raise refusal.within("character") from None
    if was.character.alive and not now.character.alive and not sure:
        raise NeedsConfirmation(f"This change kills {was.name}.", yes="Yes, kill")
    if name is not None and name != was.name:
        now = draft.put(now, name=name)
        draft.say(f"{was.name} is now called {name}.")
    if side is not None and side != was.side:
        now = draft.put(now, side=side)
        draft.say(f"{now.name} is now {'an ally' if side == 'ally' else 'a foe'}.")
    if note is not None and note != was.note:
        now = draft.put(now, note=note)
        draft.say(f"The note on {now.name} is changed.")
    if party is None and was.party and _is_monster(now) and not _is_monster(was):
        party = len(draft.rows_with(who)) != 1  # A monster entered as a PC leaves, if it can.
    if party is not None and party != was.party:
        _set_party(draft, now, party)
    if hidden is not None:
        hide(draft, (who,), hidden)


def hide(draft: Draft, targets: Ids, hidden: bool) -> None:
    for combatant in (draft.get(Combatant, who) for who in targets):
        if hidden != combatant.hidden:
            draft.put(combatant, hidden=hidden)
            where = "hidden from" if hidden else "shown on"
            draft.say(f"{combatant.name} is {where} the table display.")


def _is_monster(combatant: Combatant) -> bool:
    return combatant.side == "foe" and combatant.character.tier != "pc"


def _set_party(draft: Draft, combatant: Combatant, party: bool) -> None:
    if party:
        check_roster_room(draft, 1)
    elif len(draft.rows_with(combatant.id)) != 1:
        raise Refusal("To take them out of the party, delete them in the roster.", field="party")
    draft.put(combatant, party=party)
    draft.say(f"{combatant.name} {'joins' if party else 'leaves'} the party.")


def restore(draft: Draft, who: Id) -> None:
    draft.rule(who, edits.restore)


def restore_party(draft: Draft) -> None:
    for member in draft.party:
        if member.character.alive:
            restore(draft, member.id)


def retreat(draft: Draft) -> None:
    """Every ally who is down is left out of reach (S17, R19)."""
    allies = [c for c in draft.combatants(draft.fight()) if c.side == "ally"]
    fallen = [c for c in allies if c.character.status != "standing" and c.character.reachable]
    if not fallen:
        raise Refusal("No fallen ally is left behind.", rule="R19")
    draft.say("The allies retreat.", "S17")
    for combatant in fallen:
        draft.rule(combatant.id, partial(edits.edit, house=draft.house, reachable=False))


def add_condition(
    draft: Draft, targets: Ids, name: Name, save: SaveKind = "ordinary", clock: bool = False
) -> None:
    condition = Condition(name, save, clock)
    for who in targets:
        draft.rule(who, partial(rules.add_condition, condition=condition))
    if draft.events:
        others = [c for c in draft.table.suggestions if not c.is_named(name)]
        draft.put(draft.table, suggestions=(condition, *others)[:MOST_SUGGESTIONS])


def remove_condition(draft: Draft, who: Id, name: Name) -> None:
    draft.rule(who, partial(rules.remove_condition, name=name))
