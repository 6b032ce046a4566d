"""Commands for whole encounters, and for the rules they are played under."""

from dataclasses import replace

from ...rules import Bag, Fact, HouseRules, Outcome, Refusal, Save, unhurt
from ...rules.house import DEFAULT_RULES
from ...rules.values import LONGEST_NAME, Name
from ..campaign import Campaign
from ..draft import Draft
from ..records import Chronicle, Combatant, Fight, Id, Row, key_of
from ..rows import number_after, seat

RULE_NAMES = {
    "dropping_blow": "the dropping blow",
    "minor_healing": "Minor Healing",
    "temp_while_down": "Temporary HP while down",
    "excess_wounds": "Wounds past Max",
    "dying_actions": "Actions while Dying",
    "bag": "the bag",
    "hard": "a Hard Save",
    "ordinary": "an ordinary Save",
}
READINGS = {
    "overflow": "only damage below 0 wounds",
    "wounding": "every blow is wounding",
    "scars": "turns Wounds into scars",
    "keeps_wounds": "leaves Wounds alone",
    "absorbs": "absorbing",
}


def new_fight(draft: Draft) -> None:
    start_fight(draft, draft.put(Fight(draft.new_id(), _next_name(draft))).id)


def prepare_fight(draft: Draft, name: Name) -> None:
    fight = draft.put(Fight(draft.new_id(), name))
    draft.put(draft.table, open=fight.id)
    draft.say(f"{name} is being prepared.")


def start_fight(draft: Draft, fight: Id) -> None:
    """Start, resume or reopen a fight. One is live at a time, so any other is set aside."""
    starting = draft.get(Fight, fight)
    if (live := draft.live_fight) and live is not starting:
        draft.put(live, stage="paused")
    if starting.stage == "prepared":
        _seat_party(draft, starting)
    draft.put(starting, stage="running")
    draft.put(draft.table, open=fight)
    draft.say(f"{starting.name} {'begins' if starting.stage == 'prepared' else 'goes on'}.")


def open_fight(draft: Draft, fight: Id) -> None:
    if fight != draft.table.open:
        draft.put(draft.table, open=fight)
        draft.say(f"{draft.get(Fight, fight).name} is on the screen.")


def rename_fight(draft: Draft, fight: Id, name: Name) -> None:
    was = draft.get(Fight, fight)
    if name != was.name:
        draft.put(was, name=name)
        draft.say(f"{was.name} is now called {name}.")


def copy_fight(draft: Draft, source: Campaign, original: Fight) -> None:
    """A prepared copy without the party. Those who have fought are made fresh again."""
    copy = draft.put(Fight(draft.new_id(), f"{original.name[:LONGEST_NAME]} (copy)"))
    for row in source.rows(original):
        members = tuple(
            _copy(draft, member, fresh=original.stage != "prepared")
            for member in source.members(row)
            if not member.party
        )
        if members:
            draft.put(Row(draft.new_id(), copy.id, row.place, members, row.squad))
    draft.say(f"{original.name} is duplicated.")


def delete_fight(draft: Draft, fight: Id) -> None:
    doomed = draft.find(Fight, fight) or draft.get(Chronicle, fight)
    for record in draft.records_of(doomed) if isinstance(doomed, Fight) else ():
        draft.drop(key_of(record))
    draft.drop((Chronicle.COLLECTION, fight))
    if draft.table.open == fight:
        live = draft.live_fight
        draft.put(draft.table, open=live.id if live else None)
    draft.say(f"{doomed.name} is deleted.")


def end_fight(draft: Draft) -> None:
    """Ending a fight cures nobody, so the Dying are settled first."""
    fight = draft.running_fight()
    for combatant in draft.unsettled(fight):
        raise Refusal(f"{combatant.name} is still Dying.", rule="R13")
    draft.put(fight, stage="finished")
    draft.say(f"{fight.name} ends in round {fight.round}.")
    # The party lives on and changes, so the recap needs this said now.
    for member in draft.combatants(fight):
        if member.party and not member.character.alive:
            draft.rule(member.id, lambda body: Outcome(body, (Fact("declared", what="ends_dead"),)))


def set_house_rules(draft: Draft, house: HouseRules = DEFAULT_RULES) -> None:
    for change in rule_changes(draft.house, house):
        draft.say(f"A house rule changes {change}.")
    if house != draft.house:
        draft.put(draft.table, house=house)


def rule_changes(was: HouseRules, now: HouseRules) -> list[str]:
    return [
        f"{name} from “{describe_setting(old)}” to “{describe_setting(new)}”"
        for rule, name in RULE_NAMES.items()
        if (old := getattr(was, rule)) != (new := getattr(now, rule))
    ]


def describe_setting(value: Bag | Save | str | int) -> str:
    if isinstance(value, Bag):
        return f"{value.white} white and {value.black} black"
    if isinstance(value, Save):
        return f"draw {value.draw}, need {value.need}"
    return READINGS.get(str(value), str(value))


def _seat_party(draft: Draft, fight: Fight) -> None:
    """The living party, as they are now, at the top of the list."""
    prepared, present = draft.rows(fight), {c.id for c in draft.combatants(fight)}
    joining = [c for c in draft.party if c.character.alive and c.id not in present]
    seat(draft, fight, joining)
    if joining and prepared:
        last = draft.rows(fight)[-1].place
        for place, row in enumerate(prepared, last + 1):
            draft.put(row, place=place)


def _copy(draft: Draft, member: Combatant, *, fresh: bool) -> str:
    was = member.character
    character = replace(unhurt(was.tier, was.base), uses_dying=was.uses_dying) if fresh else was
    return draft.put(member, id=draft.new_id(), character=character, major_spent=0).id


def _next_name(draft: Draft) -> str:
    names = [fight.name for fight in draft.all(Fight)] + [c.name for c in draft.all(Chronicle)]
    highest = max((int(number_after("Fight", name) or 0) for name in names), default=0)
    return f"Fight {highest + 1}"
