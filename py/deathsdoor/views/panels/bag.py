"""The bag at any time: a Save or a handful of stones, for whatever else the game asks."""

import htpy as h
from htpy import Element

from ...rules.bag import MOST_DRAWN
from ...table.draws import Handful
from .. import stage
from ..intents import do, opens
from ..parts import Scene
from ..stones import places
from ..widgets import button, icon_button
from ..words import count


def bag(scene: Scene, what: Handful = "hard") -> Element:
    house = scene.campaign.house
    most = min(MOST_DRAWN, house.bag.size)
    save = None if isinstance(what, int) else house.save(what)
    stones = min(what, most) if isinstance(what, int) else house.save(what).draw

    def option(label: str, choice: Handful, is_chosen: bool) -> Element:
        choosing = do.revise(arguments=opens.bag(what=choice).arguments)
        return button(label, choosing, "small", aria_pressed=str(is_chosen).lower())

    def step(label: str, by: int) -> Element:
        to = stones + by
        choosing = do.revise(arguments=opens.bag(what=to).arguments)
        return icon_button(
            label,
            choosing,
            "plus" if by > 0 else "minus",
            disabled=not 0 < to <= most,
            data_repeats=True,
        )

    return stage.stage(
        scene,
        stage.LOOSE_TITLE,
        places(stage.LOOSE, "", stones),
        stage.needs(scene, save)
        if save
        else h.div(".stepper")[
            step("Fewer stones", -1),
            h.b(data_say=True)[count(stones, "stone")],
            step("More stones", 1),
        ],
        stage.bag(do.draw_loose(what=stones if isinstance(what, int) else what).then("close")),
        h.div(".options", role="group", aria_label="What to draw")[
            option("Hard Save", "hard", what == "hard"),
            option("Ordinary Save", "ordinary", what == "ordinary"),
            option("Just stones", stones, not save),
        ],
    )
