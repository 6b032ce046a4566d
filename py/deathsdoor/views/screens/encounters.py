"""Every encounter: live, prepared, set aside and past."""

from collections.abc import Mapping
from typing import NamedTuple

import htpy as h
from htpy import Element

from ...table.campaign import Campaign
from ...table.history import BETWEEN_FIGHTS
from ...table.records import Chronicle, Fight
from ..intents import Does, do, opens
from ..parts import Part, Scene
from ..widgets import actions, button, hint, icon_button
from ..words import count, date, isolated
from .fight import stage_of
from .frame import plain_bar, top


class Listed(NamedTuple):
    id: str
    name: str
    about: str
    does: Does


def parts(scene: Scene, played: Mapping[str, int]) -> list[Part]:
    """`played` tells when each fight that is over ended, in seconds."""
    campaign, sizes = scene.campaign, scene.campaign.sizes()
    fights = [*filter(None, [campaign.live_fight]), *campaign.waiting_fights]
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
    order = sorted(played, key=lambda id: (played[id], id), reverse=True)
    past = tuple(_past(campaign, id, played[id]) for id in order)
    starts = opens.next_fight() if campaign.waiting_fights else do.begin()
    return [
        Part("top", top, ("Encounters", scene.campaign_name, True)),
        Part("page", _page, (current, past)),
        Part("bar", plain_bar, ("Start a fight", starts)),
    ]


def _past(campaign: Campaign, id: str, played: int) -> Listed:
    about = date(played) or "Date not known"
    if just_finished := campaign.find(Fight, id):
        return Listed(id, just_finished.name, about, do.open_fight(fight=id))
    past = campaign.get(Chronicle, id)
    return Listed(
        id, past.name, about + " · Recap only" * (not past.has_log), opens.recap(fight=id)
    )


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
