"""The keypad's fixed shell, and the outcomes that it shows before the tap."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import htpy as h
from htpy import Element

from .. import rules
from ..odds.chances import chance_to_live
from ..rules import Character, HouseRules, Refusal
from ..rules.healing import HealingKind
from ..table.records import Combatant
from .icons import icon
from .intents import Does, do, opens
from .widgets import icon_button
from .words import STATUSES, closeness, listed, percent, scores

VERBS = {"damage": "Damage", "minor": "Minor", "major": "Major", "temp": "Temp"}
KEYS = {"damage": "d", "minor": "m", "major": "j", "temp": "t"}
UNTYPED = {"minor": ["healing"], "major": ["healing"], "temp": ["HP"]}
REFUSALS = {
    "R19": "Out of reach",
    "R2": "Dead for good",
    "R14": "Wounds have reached Max",
    "": "Too many points",
}
HEALINGS: tuple[HealingKind, ...] = ("minor", "major", "temp")


def _sends(does: Callable[..., Does]) -> str:
    """The page adds what has been picked and typed."""
    return does().json


def shell() -> Element:
    def key(label: str, action: str, **attributes: str) -> Element:
        return h.button(".button", type="button", data_pad=action, **attributes)[label]

    return h.section("#keypad", aria_label="Keypad", hidden=True)[
        h.div(".pad-head")[
            h.div[h.h2("#pad-targets"), h.p("#pad-about")],
            h.output("#pad-amount", aria_label="Amount"),
            icon_button("Undo", do.undo(), "undo-2"),
            h.button(".icon-button", type="button", aria_label="Close keypad", data_pad="close")[
                icon("x")
            ],
        ],
        h.div("#pad-each", role="region", aria_label="Outcome for each", tabindex="0", hidden=True),
        h.div(".pad-tools")[
            key("All foes", "foe", data_key="f"),
            key("All allies", "ally", data_key="p"),
            key(
                "Condition",
                "condition",
                data_key="c",
                data_sends=_sends(opens.condition),
                data_waits="",
            ),
            key(
                "Details",
                "details",
                data_key="i",
                data_sends=_sends(opens.details),
                data_waits="",
            ),
        ],
        h.div(".pad-digits")[
            (key(digit, digit) for digit in "123456789"),
            h.button(
                ".button.wounding",
                type="button",
                aria_pressed="false",
                data_pad="wounding",
                data_key="w",
            )[icon("sword"), "Wounding"],
            key("0", "0"),
            h.button(".button", type="button", aria_label="Delete digit", data_pad="delete")[
                icon("delete")
            ],
        ],
        h.div(".pad-verbs")[
            (
                h.button(
                    class_=f"button {verb}",
                    type="button",
                    data_verb=verb,
                    data_key=KEYS[verb],
                    data_sends=_sends(
                        partial(do.heal, kind=verb) if verb in HEALINGS else do.damage
                    ),
                )[h.b[label], " ", h.span(".result"), " ", h.small(".cost")]
                for verb, label in VERBS.items()
            )
        ],
    ]


class Preview(NamedTuple):
    result: str
    cost: str = ""
    status: str = ""
    max_lost: int = 0


def previews(
    targets: Sequence[Combatant], amount: int | None, wounding: bool, house: HouseRules, odds: bool
) -> dict[str, object]:
    """Text for the page to drop in place. It is not HTML, since this runs on every digit."""
    one = targets[0].character if len(targets) == 1 else None
    about = f"{scores(one)} · {closeness(one, house, odds)}" if one else ""
    if amount is None:
        return {"about": about, "verbs": UNTYPED, "each": []}
    # A squad's members are mostly alike, so each distinct one is worked out once.
    alike: dict[Character, list[str]] = {}
    for target in targets:
        alike.setdefault(target.character, []).append(target.name)
    table, tallies = [["Who", *VERBS.values()]], [Counter[Preview]() for _ in VERBS]
    for character, names in alike.items():
        outcomes = [_preview(character, verb, amount, wounding, house, odds) for verb in VERBS]
        table.append([listed(names, 4 if len(names) < 5 else 3), *map(_cell, outcomes)])
        for tally, outcome in zip(tallies, outcomes, strict=True):
            tally[outcome] += len(names)
    overall = outcomes if one else map(_overall, tallies)
    verbs = {verb: shown[:3] for verb, shown in zip(VERBS, overall, strict=True)}
    return {"about": about, "verbs": verbs, "each": [] if one else table}


def _preview(
    was: Character, verb: str, amount: int, wounding: bool, house: HouseRules, odds: bool
) -> Preview:
    try:
        kind = next((kind for kind in HEALINGS if kind == verb), None)
        now = (
            rules.heal(was, kind, amount, house)
            if kind
            else rules.damage(was, amount, house, wounding=wounding)
        ).character
    except Refusal as refusal:
        return Preview("Refused", REFUSALS[refusal.rule], "refused")
    if verb == "temp":
        return Preview(f"→ {now.temp} Temporary HP", "", now.status)
    lost = max(0, was.max_hp - now.max_hp)
    costs = [f"Max −{lost} for good"] if lost else []
    if now.temp != was.temp:
        costs.append(f"{now.temp} Temporary HP left")
    if now.saves_due > was.saves_due:
        costs.append(f"{percent(chance_to_live(now, house))} to live" if odds else "extra Save")
    state = "" if now.status == was.status == "standing" else f", {STATUSES[now.status]}"
    return Preview(f"→ {scores(now)}{state}", " · ".join(costs), now.status, lost)


def _cell(preview: Preview) -> str:
    text = preview.result.removeprefix("→ ").replace(" Temporary HP", "")
    return f"{text}, Max −{preview.max_lost}" if preview.max_lost else text


def _overall(outcomes: Counter[Preview]) -> Preview:
    tally = Counter(preview.status for preview in outcomes.elements())
    if tally["refused"]:
        cause = next(preview.cost for preview in outcomes if preview.status == "refused")
        return Preview(f"Refused for {tally['refused']}", cause, "refused")
    present = [status for status in reversed(STATUSES) if tally[status]]
    scarred = sum(many for preview, many in outcomes.items() if preview.max_lost)
    return Preview(
        "→ " + ", ".join(f"{tally[status]} {STATUSES[status]}" for status in present),
        f"Max lost for good by {scarred}" if scarred else "",
        present[0],
    )
