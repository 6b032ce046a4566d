"""The log and the recap, as HTML and as Markdown."""

import re
from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from ..table.events import Event
from ..table.history import Line
from ..table.recap import Fate, Past
from .intents import opens
from .sentences import rules_behind, shown_events, tell_event
from .widgets import data_table
from .words import count, listed

HEALINGS = {"minor": "Minor", "major": "Major", "temp": "Temp"}
RECAP_HEAD = ["Who", "Saves", "Scars", *HEALINGS.values()]


def log_list(lines: Iterable[Line]) -> Element:
    return h.ol(".log", aria_label="Log, newest first")[(_line(line) for line in lines)]


@lru_cache(maxsize=64)
def _line(line: Line) -> Markup:
    told = [h.p(class_=_gravity(event))[tell_event(event)] for event in shown_events(line)]
    rules = rules_behind(line)
    links = h.button(".rule-link", type="button", data_do=opens.rules(only=rules).json)[
        h.span(".unseen")["Rules "], " ".join(rules)
    ]
    return Markup(
        h.li[h.div[(h.s[told], h.small["Undone"]) if line.undone else told], bool(rules) and links]
    )


def _gravity(event: Event) -> str:
    if event["kind"] != "ruled":
        return "aside"
    falls = ("dropped", "slain", "died_of_wounds", "died_of_strikes")
    return "grave" if any(result["kind"] in falls for result in event["results"]) else ""


def recap(past: Past) -> Node:
    busy = _busy_rows(past)
    return (
        h.dl(".recap")[(h.div[h.dt[term], h.dd[text]] for term, text in _headlines(past))],
        bool(busy) and data_table("Saves, scars and healing", RECAP_HEAD, [[*row] for row in busy]),
    )


def markdown(name: str, past: Past) -> str:
    text = [f"# {_escaped(name)}", ""]
    if past.fates:
        text += [f"- **{term}:** {_escaped(told)}" for term, told in _headlines(past)] + [""]
    if busy := _busy_rows(past):
        table = [RECAP_HEAD, ["---"] * len(RECAP_HEAD), *([_escaped(c) for c in r] for r in busy)]
        text += [f"| {' | '.join(cells)} |" for cells in table] + [""]
    text += ["## Log", ""]
    for line in past.lines:
        told = _escaped(" ".join(tell_event(event) for event in shown_events(line)))
        text.append(f"- ~~{told}~~ (undone)" if line.undone else f"- {told}")
    return "\n".join(text) + "\n"


def _headlines(past: Past) -> list[tuple[str, str]]:
    fates = past.fates
    fell = [fate.name for fate in fates if fate.falls and fate.status != "dead"]
    dead = [fate.name for fate in fates if fate.status == "dead"]
    saves, passed = sum(fate.saves for fate in fates), sum(fate.passed for fate in fates)
    healing = [
        f"{total} {label}"
        for kind, label in HEALINGS.items()
        if (total := sum(getattr(fate, kind) for fate in fates))
    ]
    return [
        ("Length", count(past.rounds, "round")),
        ("Dead", listed(dead, 30) or "Nobody"),
        ("Fell and lived", listed(fell, 30) or "Nobody"),
        ("Saves drawn", f"{saves}, of which {passed} passed" if saves else "None"),
        ("Scars taken", f"{scars} Max" if (scars := sum(f.scars for f in fates)) else "None"),
        ("Healing spent", ", ".join(healing) or "None"),
    ]


def _busy_rows(past: Past) -> list[list[str]]:
    return [_recap_row(f) for f in past.fates if any((f.saves, f.scars, f.minor, f.major, f.temp))]


def _recap_row(fate: Fate) -> list[str]:
    saves = f"{fate.passed} of {fate.saves}" if fate.saves else "–"
    return [
        fate.name,
        saves,
        *(str(n or "–") for n in (fate.scars, fate.minor, fate.major, fate.temp)),
    ]


def _escaped(text: str) -> str:
    """Names stay text: nothing in them opens a link, a tag, a table cell or a list."""
    text = re.sub(r"[\\`*_\[\]<>|~&#]|^[-+]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)
