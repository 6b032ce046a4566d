"""Just my character: one big sheet, with no encounter to set up."""

from functools import partial

import htpy as h
from htpy import Element

from ...rules import HouseRules
from ...rules.saves import possible_saves
from ...table.records import Combatant, Fight
from .. import rows
from ..danger import outlook
from ..icons import icon
from ..intents import do, opens
from ..meter import meter
from ..parts import Part, Scene
from ..stones import BAG
from ..widgets import actions, button, form, hint, number_field, submit, text_field
from ..words import STATUSES, isolated
from .frame import bar, guest_top, top

LONG_NAME = 20
NOT_SHARED = "The GM sees no change until you hand back."


def parts(scene: Scene) -> list[Part]:
    campaign = scene.campaign
    mine = scene.focus.character_in(campaign)
    titles = "My character", _whose_rules(scene)
    is_guest = campaign.lineage.host and not campaign.all(Fight)
    heading = Part("top", guest_top, titles) if is_guest else Part("top", top, (*titles, True))
    if not mine:
        return [heading, Part("page", _choose, tuple(campaign.party)), Part("bar", bar)]
    page = Part("page", _sheet, (mine, campaign.house, scene.odds))
    return [heading, page, Part("bar", _bar, (mine,))]


def _whose_rules(scene: Scene) -> str:
    house, host = scene.campaign.house, scene.campaign.lineage.host
    if host:
        return (
            f"{'Rules of' if house == host.house else 'Your changes to the rules of'} {host.name}"
        )
    if scene.campaign_name:
        return f"Rules of {scene.campaign_name}"
    return "Standard rules" if house == HouseRules() else "Your house rules"


def _choose(*party: Combatant) -> Element:
    return h.div("#page.padded")[
        h.h2["Who are you playing?"],
        actions(*(button(isolated(member.name), do.play_as(who=member.id)) for member in party)),
        form(partial(do.recruit, tier="pc", mine=True))[
            text_field("Name", "name"), number_field("Base HP", "base"), submit("Open my sheet")
        ],
        actions(button("Scan an invitation", opens.scanner(), "", "scan-line")),
    ]


def _sheet(me: Combatant, house: HouseRules, odds: bool) -> Element:
    character = me.character
    numbers = {
        "Max": character.max_hp,
        "Wounds": character.wounds,
        "Temp": character.temp,
        "Base": character.base,
    }
    return h.div(class_=f"padded solo ally {character.status}", id="page")[
        h.div(".solo-head")[
            h.h2(class_=["name", {"long": len(me.name) > LONG_NAME}])[isolated(me.name)],
            character.status != "standing"
            and h.p(".status")[
                STATUSES[character.status],
                " ",
                character.status == "dying" and rows.strikes(character, house),
            ],
            h.p(".solo-hp")[h.b[character.hp], " HP"],
        ],
        meter(character),
        hint(outlook(character, house, odds, "you")),
        h.p(".about")[rows.tags(character)],
        me.note and hint(me.note),
        h.dl(".solo-scores")[(h.div[h.dt[label], h.dd[value]] for label, value in numbers.items())],
        actions(
            rows.picker(me, "button big", data_only="damage")[icon("sword"), "Damage"],
            rows.picker(me, "button big", data_only="healing")[icon("heart-plus"), "Heal"],
        ),
        h.button(".beside-bag", type="button", data_do=opens.bag().json, data_key="b")[
            BAG,
            h.span[
                h.b["Draw from the bag"],
                " ",
                h.small[f"{house.bag.white} white, {house.bag.black} black"],
            ],
        ],
        actions(
            button("Condition", opens.condition(targets=(me.id,)), "small"),
            button("Details", opens.details(targets=(me.id,)), "small"),
            button("Hand back", opens.share(what="character", id=me.id), "small"),
            button("Switch", do.play_as(), "small"),
        ),
        hint(NOT_SHARED),
    ]


def _bar(me: Combatant) -> Element:
    character = me.character
    has_save = character.saves_due or possible_saves(character)
    does = opens.own_action(who=me.id) if has_save else do.end_own_action(who=me.id)
    return bar(
        button(
            "End my Action",
            does,
            "primary",
            data_key="e",
            disabled=not character.alive,
        )
    )
