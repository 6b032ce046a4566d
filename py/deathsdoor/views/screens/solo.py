"""One big character sheet: a guest's at someone's table, or one with no table at all."""

from functools import partial

import htpy as h
from htpy import Element, Node

from ...rules import HouseRules
from ...rules.saves import possible_saves
from ...table.records import Combatant
from .. import rows
from ..danger import outlook
from ..icons import icon
from ..intents import Does, do, opens
from ..meter import meter
from ..parts import Part, Scene
from ..stones import BAG
from ..widgets import actions, button, form, hint, icon_button, number_field, submit, text_field
from ..words import STATUSES, isolated
from .frame import Notice, Offer, bar, guest_top, top

LONG_NAME = 20
DUTIES = (
    "You keep this sheet now. Enter what happens to you, and end your Action on each turn. Call "
    "out when you drop, stand or die. Hand back at the end."
)


def parts(scene: Scene) -> list[Part]:
    campaign = scene.campaign
    mine, is_guest = scene.focus.character_in(campaign), campaign.is_guest
    titles = "My character", _whose_rules(scene)
    heading = Part("top", guest_top, titles) if is_guest else Part("top", top, (*titles, True))
    if not mine:
        own = tuple(scene.focus.party_in(campaign))
        return [heading, Part("page", _seats if is_guest else _choose, own), Part("bar", bar)]
    has_gm = bool(campaign.lineage.host)
    if mine.call:
        return [heading, Part("page", _elsewhere, (mine, has_gm)), Part("bar", bar)]
    page = Part("page", _sheet, (mine, campaign.house, scene.odds, has_gm))
    return [heading, page, Part("bar", _bar, (mine,))]


def duties() -> Notice:
    return Notice(DUTIES, buttons=(Offer("Got it", do.note_duties()),))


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


def _seats(*own: Combatant) -> Element:
    return h.div("#page.padded")[
        h.h2["Who are you playing?"],
        h.ul(".cards")[
            (
                h.li[
                    h.button(".card", type="button", data_do=do.play_as(who=one.id).json)[
                        h.b[isolated(one.name)]
                    ],
                    icon_button(
                        f"Remove {one.name} from this phone", do.dismiss(who=one.id), "trash-2"
                    ),
                ]
                for one in own
            )
        ],
        hint("To play someone else, or a second character, scan the invitation again."),
        actions(button("Scan the invitation", opens.scanner(), "primary", "scan-line")),
    ]


def _elsewhere(me: Combatant, has_gm: bool) -> Element:
    """The numbers are left out, since whoever has the sheet may have changed them."""
    ways: Node
    if has_gm:
        headline, advice = "The GM has your sheet", "Scan the invitation when you next play."
        ways = (
            button("Scan the invitation", opens.scanner(), "primary", "scan-line"),
            button("Show my code again", opens.share(what="character", id=me.id), "", "qr-code"),
            button("I still have it: carry on", do.take_back(who=me.id), "", "undo-2"),
        )
    else:
        headline, advice = "Their player has this sheet", "It comes back with their hand-back."
        ways = (
            button("Scan a code", opens.scanner(), "primary", "scan-line"),
            button("Take the sheet back", opens.take_back(who=me.id), "", "smartphone"),
        )
    return h.div("#page.welcome")[
        h.p(".name.whose")[isolated(me.name)],
        h.h2[headline],
        h.p[advice],
        ways,
        button("Switch character", do.choose_again(), "quiet"),
    ]


def _sheet(me: Combatant, house: HouseRules, odds: bool, has_gm: bool) -> Element:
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
        _bag(me),
        h.div(".actions.solo-tools")[
            button("Condition", opens.condition(targets=(me.id,)), "small"),
            button("Details", opens.details(targets=(me.id,)), "small"),
            button("Hand back", do.hand_back(who=me.id), "small")
            if has_gm
            else button("Share", opens.share(what="character", id=me.id), "small"),
            button("Switch", do.choose_again(), "small"),
        ],
    ]


def _bag(me: Combatant) -> Element:
    """For anyone with a Save to make, the bag makes that Save."""
    character = me.character
    does: Does
    if character.saves_due:
        label, about = "Draw your extra Save", "It does not end your Action"
        does = opens.extra_saves(targets=(me.id,))
    elif against := possible_saves(character):
        label = f"Save against {isolated(against[0])}" if len(against) == 1 else "Draw your Save"
        about, does = "It ends your Action", opens.own_action(who=me.id)
    else:
        label, about = "Draw from the bag", "You have no Save to make, so it counts for nothing"
        does = opens.bag()
    return h.button(".beside-bag", type="button", data_do=does.json, data_key="b")[
        BAG, h.span[h.b[label], " ", h.small[about]]
    ]


def _bar(me: Combatant) -> Element:
    character = me.character
    has_save = character.saves_due or possible_saves(character)
    if has_save and character.alive:
        # It is the same Save as the bag's, and a player who took it for another would draw twice.
        label = h.b["End my Action"], " ", h.small["by drawing your Save"]
        return bar(button(label, opens.own_action(who=me.id), "primary end-action", data_key="e"))
    does = do.end_my_action(who=me.id)
    return bar(button("End my Action", does, "primary", data_key="e", disabled=not character.alive))
