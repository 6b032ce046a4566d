"""The part of an invitation that says who keeps each PC's numbers, and hands sheets over."""

from collections.abc import Sequence

import htpy as h
from htpy import Element, Node

from ...table.campaign import Campaign
from ...table.commands.keepers import obstacle
from ...table.records import Combatant
from ...table.secrets import why_not_invited
from ..intents import do, opens
from ..widgets import button
from ..words import isolated, listed


def keepers(campaign: Campaign, party: Sequence[Combatant]) -> Element:
    invited = [one for one in party if not why_not_invited(one)]
    free = [one for one in invited if not one.call and not obstacle(campaign, one)]
    tonight = tuple(one.id for one in free if not one.away)
    return h.section(".keepers", aria_label="Who keeps the numbers")[
        h.div(".lead")[
            h.p(role="status")[_who_keeps(invited)],
            # It stays in place once it is spent, so that the names do not move under a finger.
            button(
                "Hand over all" if len(invited) > 1 else "Hand over",
                do.hand_over(targets=tonight),
                "primary",
                "smartphone",
                disabled=not tonight,
            ),
        ],
        left_out(party),
        h.div(".names")[(_name(campaign, one) for one in invited)],
    ]


def left_out(party: Sequence[Combatant]) -> Node:
    """Their players would be offered only other people's names."""
    return [
        h.div(".left-out")[
            h.p[f"{isolated(one.name)} {why}, so is not in this code."],
            button(
                "Include",
                do.hide(targets=(one.id,), hidden=False)
                if one.hidden
                else do.edit(who=one.id, side="ally"),
                "small",
                aria_label=f"Include {one.name}",
            ),
        ]
        for one in party
        if (why := why_not_invited(one))
    ]


def _who_keeps(invited: Sequence[Combatant]) -> str:
    kept = [one.name for one in invited if not one.call]
    if not kept:
        return "The players keep their own numbers until they hand back."
    if len(kept) < len(invited):
        whose = listed(kept, 2) if len(kept) < 3 else f"{len(kept)} of them"
        return f"You keep the numbers for {whose}, and players keep the rest."
    return "You keep the numbers until you hand them over to the players."


def _name(campaign: Campaign, one: Combatant) -> Element:
    name = isolated(one.name)
    if one.call:
        label, does = f"{one.name}: with their player. Take back", opens.take_back(who=one.id)
        return button(name, does, "small handed-over", "smartphone", aria_label=label)
    why = obstacle(campaign, one)
    return button(
        f"{name} {why}" if why else name,
        do.hand_over(targets=(one.id,)),
        "small",
        aria_label=not why and f"Hand over {one.name}",
        disabled=bool(why),
    )
