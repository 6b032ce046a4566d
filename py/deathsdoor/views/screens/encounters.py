"""Every encounter: live, prepared, set aside and past."""

from typing import NamedTuple

import htpy as h
from htpy import Element

from ...table.history import BETWEEN_FIGHTS
from ...table.records import Chronicle, Fight
from ..intents import Does, do, opens
from ..parts import Part, Scene
from ..widgets import actions, button, hint, icon_button
from ..words import count, isolated
from .fight import stage_of
from .frame import plain_bar, top


class Listed(NamedTuple):
    id: str
    name: str
    about: str
    does: Does


def parts(scene: Scene) -> list[Part]:
    campaign, sizes = scene.campaign, scene.campaign.sizes()
    fights = sorted(campaign.all(Fight), key=lambda fight: fight.stage != "running")
    current = tuple(
        Listed(
            fight.id,
            fight.name,
            f"{'Live, ' * (fight.stage == 'running')}{stage_of(fight)} · "
            + count(sizes[fight.id], "combatant"),
            do.open_fight(fight=fight.id),
        )
        for fight in fights
    )
    past = tuple(
        Listed(
            past.id,
            past.name,
            "Recap and log" if past.has_log else "Recap",
            opens.recap(fight=past.id),
        )
        for past in reversed(campaign.all(Chronicle))
        if past.id != BETWEEN_FIGHTS and not campaign.find(Fight, past.id)
    )
    return [
        Part("top", top, ("Encounters", scene.campaign_name, True)),
        Part("page", _page, (current, past)),
        Part("bar", plain_bar, ("Start a fight", do.begin())),
    ]


def _page(current: tuple[Listed, ...], past: tuple[Listed, ...]) -> Element:
    return h.div("#page")[
        _cards("Encounters", current),
        hint("One fight is live at a time. Starting another sets it aside, to resume later."),
        actions(button("Prepare an encounter", opens.prepare(), "", "plus")),
        bool(past) and (h.h2["Past fights"], _cards("Past fights", past)),
        actions(
            button("Log between fights", opens.log(fight=BETWEEN_FIGHTS), "quiet", "scroll-text")
        ),
    ]


def _cards(label: str, encounters: tuple[Listed, ...]) -> Element:
    return h.ul(".cards", aria_label=label)[
        (
            h.li[
                h.button(".card", type="button", data_do=each.does.json)[
                    h.b[isolated(each.name)], " ", h.small[each.about]
                ],
                icon_button(f"More for {each.name}", opens.encounter(fight=each.id), "ellipsis"),
            ]
            for each in encounters
        )
    ]
