"""Who goes next, the order of the list, and how a fight ends."""

from typing import Any

import htpy as h
from htpy import Element

from ...rules.values import Status
from ...table.campaign import Campaign
from ...table.records import Combatant, Fight, Row
from ..icons import icon
from ..intents import Intent, Then, do, opens
from ..parts import Scene
from ..rows import turn_mark
from ..screens.fight import last_strike, offered
from ..widgets import actions, button, hint, icon_button, section, sheet
from ..words import closeness


def starter(scene: Scene) -> Element | None:
    campaign, fight = scene.campaign, scene.fight
    if not fight:
        return None
    return sheet(
        "Who starts?",
        h.ul(".cards")[
            (
                h.li[
                    h.button(
                        ".card",
                        type="button",
                        data_do=do.give_action(row=row.id).then("close").json,
                    )[h.b[campaign.name_of(row)]]
                ]
                for row in campaign.rows(fight)
                if campaign.is_alive(row)
            )
        ],
    )


def next_actor(scene: Scene) -> Element | None:
    campaign, fight = scene.campaign, scene.fight
    actor = campaign.find(Row, fight.actor) if fight else None
    if not fight or not actor:
        return None
    following = offered(campaign, fight)
    living = [row for row in campaign.rows(fight) if campaign.is_alive(row)]
    return sheet(
        "Who is next?",
        hint("A name ends this Action and takes the next. “Now” corrects whose Action it is."),
        h.ul(".cards")[(_candidate(campaign, fight, row, row == following) for row in living)],
        actions(button("Reorder the list", opens.order(), "", "list-ordered")),
    )


def _candidate(campaign: Campaign, fight: Fight, row: Row, is_offered: bool) -> Element:
    name, mark = campaign.name_of(row), turn_mark(row, fight)
    state = {"acting": "Acting now", "acted": "Has acted", "": "Yet to act"}[mark]
    caution = last_strike(campaign, fight, row)
    return h.li[
        h.button(
            class_=f"card {mark}",
            type="button",
            data_do=do.take_turn(next=row.id).json,
            data_once=True,
            autofocus=is_offered,
        )[h.b[name], " ", h.small[state], caution and h.small(".grave")[caution]],
        mark != "acting"
        and button(
            "Now",
            do.give_action(row=row.id).then("close"),
            "small",
            aria_label=f"{name} acts now",
        ),
    ]


def order(scene: Scene) -> Element | None:
    campaign, fight = scene.campaign, scene.fight
    if not fight:
        return None
    rows = campaign.rows(fight)
    return sheet(
        "Reorder the list",
        h.ol(".order")[
            (
                h.li(id=f"order-{row.id}", data_row=row.id)[
                    h.span(".grip", aria_hidden="true")[icon("grip-vertical")],
                    h.b[(name := campaign.name_of(row))],
                    icon_button(
                        f"Move {name} up",
                        do.move(row=row.id, to=max(0, place - 1)),
                        "arrow-up",
                    ),
                    icon_button(
                        f"Move {name} down", do.move(row=row.id, to=place + 1), "arrow-down"
                    ),
                ]
                for place, row in enumerate(rows)
            )
        ],
    )


def ending(scene: Scene) -> Element | None:
    campaign, fight = scene.campaign, scene.fight
    if not fight or fight.stage != "running":
        return None
    dying = campaign.unsettled(fight)
    return sheet(
        "End the fight",
        hint(
            "Ending a fight cures nobody. Settle each of the Dying first."
            if dying
            else "Nobody is left Dying."
        ),
        [_settling(scene, one) for one in dying],
        not dying
        and actions(
            button("End the fight", do.end_fight().then("home"), "primary", "flag", data_once=True)
        ),
    )


def _settling(scene: Scene, one: Combatant) -> Element:
    def declares(status: Status) -> Intent:
        return do.edit(who=one.id, character={"status": status}).confirmed()

    return section(
        one.name,
        hint(closeness(one.character, scene.campaign.house, scene.odds)),
        h.div(".actions.pairs", role="group", aria_label=one.name)[
            button("Play an Action", opens.own_action(who=one.id), "primary", data_once=True),
            button("Heal", do.pick(who=one.id)),
            button("Declare Standing", declares("standing"), data_once=True),
            button("Declare Dead", declares("dead"), "danger", data_once=True),
        ],
    )


def confirm(
    scene: Scene,
    question: str,
    yes: str,
    action: str,
    arguments: dict[str, Any],
    then: Then | None = None,
) -> Element:
    return sheet(
        "Are you sure?",
        h.p[question],
        actions(
            h.button(".button", type="button", data_close=True)["Cancel"],
            button(yes, Intent(action, arguments, then).confirmed(), "primary"),
        ),
    )
