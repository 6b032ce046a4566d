"""The menu, the keys, the rules and the house rules."""

from collections.abc import Mapping

import htpy as h
from htpy import Element, Node

from ...odds.chances import chance_to_live
from ...rules import Character, HouseRules
from ...rules.house import DEFAULT_RULES
from .. import rulebook
from ..icons import icon
from ..parts import Scene
from ..widgets import (
    actions,
    button,
    choice,
    data_table,
    form,
    hint,
    intent,
    number_field,
    opens,
    section,
    sheet,
    submit,
    switch,
)
from ..words import odds_of, percent

THEMES = {"system": "System", "dark": "Dark", "light": "Light"}
KEYS = {
    "↑ ↓": "Move through the list",
    "Space": "Pick or unpick a target",
    "F, P": "Pick all foes, or all allies",
    "0–9": "Type the amount",
    "D or Enter": "Damage; in a Save, draw",
    "M, J, T": "Minor, Major or Temporary healing",
    "W": "Mark the blow as wounding",
    "C, I": "Add a condition, or open details",
    "E, N": "End Action, or pick who is next",
    "S": "Draw an extra Save that is due",
    "P, F, X": "In a Save: pass, fail or skip",
    "Alt + ↑ ↓": "Move a row",
    "U, Y": "Undo, redo (also Ctrl+Z, Ctrl+Shift+Z)",
    "A, L, R, O, G": "Add, log, roster, encounters, menu",
    "Esc": "Close",
}
_JUST_DROPPED = Character("pc", base=1, max_hp=1, hp=0, status="dying")


def menu(scene: Scene, theme: str) -> Element:
    fight = scene.campaign.open_fight
    return sheet(
        "Menu",
        fight is not None
        and fight.stage != "finished"
        and h.div(".actions.pairs")[
            fight.stage == "running"
            and (
                button("End the fight", intent("finish"), "", "flag"),
                button("We retreat", intent("retreat", then="home"), "", "undo-2"),
            ),
            button("Reorder the list", opens("order"), "", "list-ordered"),
            button("This encounter", opens("encounter", fight=fight.id), "", "pencil"),
        ],
        h.div(".actions.pairs")[
            button("Rules", opens("rules"), "", "book-open"),
            button("House rules", opens("house_rules"), "", "sliders-horizontal"),
            button("Play-test bench", opens("bench"), "", "chart-column"),
            button("Ridley’s story", opens("story"), "", "play"),
            button("Just my character", intent("show", view="solo"), "", "user"),
            h.a(".button", href="?display", target="_blank")[
                icon("monitor"), h.span["Table display"]
            ],
            button("Backup and import", opens("data"), "", "hard-drive"),
            button("Keys", opens("keys"), "", "keyboard"),
        ],
        form(intent("prefer"), data_live="own")[
            switch("Show odds", "odds", scene.odds), choice("Theme", "theme", THEMES, theme)
        ],
        h.p(".hint")[
            h.span(".when-offline-ready")["Works with no signal. "],
            h.a(href="licences.txt", target="_blank")["Licences"],
        ],
    )


def keys(scene: Scene) -> Element:
    rows: list[list[Node]] = [[h.kbd[key], does] for key, does in KEYS.items()]
    return sheet("Keys", data_table("Keys", ["Key", "Does"], rows))


def rules(scene: Scene, only: tuple[str, ...] = ()) -> Element:
    if only:
        every = {id: text for chapter in rulebook.CHAPTERS.values() for id, text in chapter.items()}
        return sheet(
            "The rules behind this",
            _rule_list({id: every[id] for id in only if id in every}),
            actions(button("All the rules", opens("rules"), "", "book-open")),
        )
    return sheet(
        "Rules",
        h.p[rulebook.INTRODUCTION],
        [section(title, _rule_list(chapter)) for title, chapter in rulebook.CHAPTERS.items()],
        section("Where the source contradicts itself", h.p[rulebook.CONTRADICTION]),
        look="tall",
    )


def _rule_list(chapter: Mapping[str, str]) -> Element:
    return h.dl(".rules")[
        (
            h.div(class_="stated" if id.startswith("S") else "ruling")[
                h.dt[h.b[id], " ", rulebook.kind_of(id)], h.dd[text]
            ]
            for id, text in chapter.items()
        )
    ]


def house_rules(scene: Scene, house: HouseRules | None = None) -> Element:
    """`house` is what has been typed so far, whose chances show before it is saved."""
    return sheet(
        "House rules",
        hint("A change is logged, and counts from the next action on."),
        form(intent("set_house_rules", then="close"), data_live=True)[
            house_fields("house", house or scene.campaign.house, scene.odds),
            h.div(".actions.sticky")[submit("Save house rules")],
        ],
        actions(
            button("Reset to the defaults", intent("set_house_rules", then="close")),
            button("Share", opens("share", what="house_rules"), "", "qr-code"),
        ),
        look="tall",
    )


def house_fields(prefix: str, house: HouseRules, odds: bool) -> Node:
    def reading(key: str, value: str, words: str, example: str) -> Node:
        default = getattr(DEFAULT_RULES, key) == value
        return h.b[words, default and h.em[" (default)"]], " ", h.small[example]

    return (
        [
            choice(
                title,
                f"{prefix}.{key}",
                {value: reading(key, value, *told) for value, told in readings.items()},
                getattr(house, key),
                "readings",
            )
            for key, (title, readings) in rulebook.HOUSE_RULES.items()
        ],
        number_field(
            "Actions while Dying (S10, default 3)", f"{prefix}.dying_actions", house.dying_actions
        ),
        hint(rulebook.NUMBERED_HOUSE_RULES),
        h.div(".fields.pairs")[
            number_field("White stones (default 5)", f"{prefix}.bag.white", house.bag.white),
            number_field("Black stones (default 5)", f"{prefix}.bag.black", house.bag.black),
            number_field("Hard Save draws (2)", f"{prefix}.hard.draw", house.hard.draw),
            number_field("Hard Save needs (2)", f"{prefix}.hard.need", house.hard.need),
            number_field("Ordinary draws (1)", f"{prefix}.ordinary.draw", house.ordinary.draw),
            number_field("Ordinary needs (1)", f"{prefix}.ordinary.need", house.ordinary.need),
        ],
        odds
        and h.p(".chances", role="status")[
            f"Hard Save {odds_of(house.hard, house)}. Ordinary {odds_of(house.ordinary, house)}. "
            f"Freshly Dying, {percent(chance_to_live(_JUST_DROPPED, house))} to live."
        ],
    )
