"""The keypad's fixed shell. views/previews.py fills in what each key would do."""

from collections.abc import Callable
from functools import partial

import htpy as h
from htpy import Element, Node

from .icons import icon
from .intents import Does, do, opens


def shell() -> Element:
    return h.section("#keypad", aria_label="Keypad", hidden=True)[
        h.p("#pad-error.error", role="alert", hidden=True),
        h.div("#pad-conditions", role="group", aria_label="Conditions", hidden=True),
        h.div(".pad-head")[
            h.h2("#pad-targets.clipped"),
            _key("All foes", "foe", "tool"),
            _key("All allies", "ally", "tool"),
            _key("Condition", "condition", "tool", data_key="c", **_opening(opens.condition)),
            _key(
                (h.b["Wounding"], " ", h.small),
                "wounding",
                "tool",
                data_key="w",
                aria_pressed="false",
                title="If this blow drops them, all of it is added to their Wounds as well",
            ),
            h.output("#pad-amount", aria_label="Amount"),
            _key(icon("x"), "close", "tool", aria_label="Close keypad"),
        ],
        h.div(".pad-digits")[
            (_key(digit, digit, data_repeats="") for digit in "123456789"),
            _key(
                icon("ellipsis"),
                "details",
                aria_label="Details",
                data_key="i",
                **_opening(opens.details),
            ),
            _key("0", "0", data_repeats=""),
            _key(icon("delete"), "delete", aria_label="Delete digit", data_repeats=""),
        ],
        h.div(".pad-verbs")[
            _verb("Damage", "damage", "d", do.damage),
            _verb("Minor", "minor", "m", partial(do.heal, kind="minor")),
            _verb("Major", "major", "j", partial(do.heal, kind="major")),
            _verb("Temp", "temp", "t", partial(do.heal, kind="temp")),
        ],
    ]


def _key(label: Node, name: str, look: str = "", **attributes: str) -> Element:
    return h.button(class_=f"button {look}", type="button", data_pad=name, **attributes)[label]


def _opening(panel: Callable[..., Does]) -> dict[str, str]:
    return {"data_sends": panel().json}


def _verb(label: str, verb: str, key: str, action: Callable[..., Does]) -> Element:
    return h.button(
        class_=f"button {verb}",
        type="button",
        data_verb=verb,
        data_key=key,
        data_sends=action().json,
    )[h.b[label], " ", h.span(".result"), " ", h.small(".cost")]
