"""The log's events as plain sentences. mypy fails if a kind of event has none."""

from typing import assert_never

from ..table.events import Event, says_something
from ..table.history import Line
from .arithmetic import tell_results
from .words import count

# The rule behind an event of the table. A character's results each name their own.
RULES = {"round_began": "R13", "action_given": "R13", "spared": "R2", "retreated": "S17"}


def tell(line: Line, most: int = 8) -> str:
    events = shown_events(line)
    told = [tell_event(event) for event in events[:most]]
    if len(events) > most:
        told.append(f"And {count(len(events) - most, 'more', 'more')}.")
    return " ".join(told)


def shown_events(line: Line) -> list[Event]:
    return [event for event in line.events if says_something(event)]


def rules_behind(line: Line) -> tuple[str, ...]:
    ids: list[str] = []
    for event in line.events:
        if event["kind"] == "ruled":
            ids += (result["rule"] for result in event["results"])
        else:
            ids.append(event["rule"] if event["kind"] == "prose" else RULES.get(event["kind"], ""))
    return tuple(dict.fromkeys(filter(None, ids)))


def tell_event(event: Event) -> str:
    match event["kind"]:
        case "ruled":
            return tell_results(event)
        case "action_given":
            return f"The Action goes to {event['name']}."
        case "round_began":
            return f"Round {event['round']} begins."
        case "fielded":
            who = event["name"] if event["count"] == 1 else f"{event['name']} ×{event['count']}"
            return f"{who} joins the fight, with {event['base']} Base HP."
        case "joined":
            return f"{event['name']} joins the fight."
        case "left":
            return f"{event['name']} leaves the fight."
        case "hidden":
            return f"{event['name']} is hidden from the table display."
        case "shown":
            return f"{event['name']} is shown on the table display."
        case "joined_party":
            return f"{event['name']} joins the party."
        case "left_party":
            return f"{event['name']} leaves the party."
        case "spared":
            return f"A special circumstance: {event['name']} uses the Dying rules."
        case "ended_dead":
            return f"{event['name']}: Still Dead."
        case "dismissed":
            return f"{event['name']} is deleted from the roster."
        case "side_changed":
            return f"{event['name']} is now {'an ally' if event['side'] == 'ally' else 'a foe'}."
        case "detail_changed":
            return f"The {event['detail']} on {event['name']} is changed."
        case "split_off":
            return f"{event['name']} splits off from {event['squad']}."
        case "combatant_renamed" | "fight_renamed":
            return f"{event['before']} is now called {event['after']}."
        case "squad_renamed":
            return f"The squad {event['before']} is now called {event['after']}."
        case "reinforced":
            return f"{event['squad']} is reinforced by {event['count']}."
        case "row_moved":
            return f"{event['name']} moves to place {event['place']} in the list."
        case "retreated":
            return "The allies retreat."
        case "fight_prepared":
            return f"{event['name']} is being prepared."
        case "fight_began":
            return f"{event['name']} begins."
        case "fight_resumed":
            return f"{event['name']} goes on."
        case "fight_duplicated":
            return f"{event['name']} is duplicated."
        case "fight_deleted":
            return f"{event['name']} is deleted."
        case "fight_ended":
            return f"{event['name']} ends in round {event['round']}."
        case "house_rules_changed":
            from .house_rules import rule_changes  # Rare, so kept out of start-up.

            changes = rule_changes(event["before"], event["after"])
            return " ".join(f"A house rule changes {change}." for change in changes)
        case "template_changed":
            return f"The template {event['name']} is changed."
        case "enlisted":
            what = event["first"] if event["count"] == 1 else f"{event['count']} entries"
            replacing = ", in place of what had that name" if event["replaced"] else ""
            return f"The roster takes {what}{replacing}."
        case "imported":
            what = event["first"] if event["count"] == 1 else f"{event['count']} things"
            return f"Imported: {what}."
        case "prose":
            return event["text"]
    assert_never(event["kind"])
