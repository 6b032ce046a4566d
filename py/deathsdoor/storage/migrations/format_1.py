"""Format 1 to format 2: typed events, a device apart from the campaign, and request envelopes."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...rules import Fact
from ...table.results import result_of

Json = dict[str, Any]


def moved_keys(read: Callable[[str], str | None]) -> dict[str, str | None]:
    """`preferences` becomes `device`, and gains the open fight and character from the table."""
    if read("device") is not None:
        return {}
    device = read("preferences")
    focus: Json = {}
    # Whatever is damaged moves as it is, and is set aside when it is read.
    with suppress(ValueError, AttributeError, RecursionError):
        focus = _focus(json.loads(read("tables/table") or "{}"))
    with suppress(ValueError, TypeError, RecursionError):
        device = json.dumps(json.loads(device or "{}") | {"focus": focus}) if focus else device
    return {} if device is None else {"device": device, "preferences": None}


def _focus(table: Json) -> Json:
    found = {"fight": table.get("open"), "character": table.get("mine")}
    return {name: id for name, id in found.items() if id}


def _table(table: Json) -> Json:
    return {name: value for name, value in table.items() if name not in ("open", "mine")}


def _records(records: Json) -> Json:
    return records | {"tables": [_table(table) for table in records.get("tables", ())]}


def _events(event: Json) -> list[Json]:
    about = {"who": event.get("who"), "name": event.get("name")}
    events: list[Json] = []
    results = []
    for fact in (Fact(**each) for each in event["facts"]):
        if fact.kind == "noted":
            events.append({"kind": "prose", "text": fact.what, "rule": fact.rule})
        elif (fact.kind, fact.what) == ("declared", "ends_dead"):
            events.append({"kind": "ended_dead", **about})
        else:
            results.append(result_of(fact))
    return [*events, {"kind": "ruled", **about, "results": results}] if results else events


def _line(line: Json) -> Json:
    return line | {"events": [new for old in line["events"] for new in _events(old)]}


def _entry(entry: Json) -> Json:
    swap = entry.get("swap")
    return entry | {
        "line": _line(entry["line"]),
        "swap": swap and swap | {"put": _records(swap["put"])},
        "struck": [_entry(each) for each in entry.get("struck", ())],
    }


def _past(past: Json) -> Json:
    return past | {"lines": [_line(line) for line in past.get("lines", ())]}


def _export(export: Json) -> Json:
    (table, *_) = export["records"].get("tables") or [{}]
    return export | {"records": _records(export["records"]), "focus": _focus(table)}


def _pending(pending: Json) -> Json:
    arguments = dict(pending["intent"])
    return {
        "label": pending.get("label", ""),
        "action": arguments.pop("do"),
        "arguments": arguments,
    }


DOCUMENTS: dict[str, Callable[[Json], Json]] = {
    "Table": _table,
    "Entry": _entry,
    "Past": _past,
    "Export": _export,
    "PendingAction": _pending,
}
