"""Ridley's story from the source, played on the real engine in a game of its own."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

from annotated_types import Interval
from htpy import Element

from ...rules import DYING
from ...table.commands import combatants, lineup, turns
from ...table.draws import replaying
from ...table.game import Game
from ...views.panels import story as view
from ...views.rulebook import CONTRADICTION
from ..session import Session


class StoryStep(NamedTuple):
    title: str
    telling: str
    command: Callable[..., None]
    arguments: dict[str, Any]
    stones: str = ""
    note: str = ""


STEPS = (
    StoryStep(
        "Start",
        "Ridley has had a bad night. He has 3 HP of a Max of 20, and 10 Wounds. If Wounds ever "
        "reach Max, he dies. This is only a story: your own fights are not touched.",
        combatants.edit,
        {"character": {"hp": 3, "wounds": 10}},
    ),
    StoryStep(
        "A baton, 8",
        "A guard’s baton drops him. What is left of the blow below 0 HP becomes Wounds.",
        combatants.damage,
        {"amount": 8},
    ),
    StoryStep(
        "His first Save",
        "Each of his Actions now ends in a Hard Save: two stones, and both must be white.",
        turns.end_own_action,
        {"against": DYING},
        stones="WB",
    ),
    StoryStep(
        "His second Save",
        "He fails again. One more Strike will kill him.",
        turns.end_own_action,
        {"against": DYING},
        stones="BB",
    ),
    StoryStep(
        "A potion, Major 7",
        "A friend gets a potion into him. His Wounds become scars, and he earns an extra Save.",
        combatants.heal,
        {"kind": "major", "amount": 7},
    ),
    StoryStep(
        "The extra Save", "Both stones are white. He is up.", turns.extra_save, {}, stones="WW"
    ),
    StoryStep(
        "A wounding blow, 8",
        "Four guards surprise him. Two miss. The third hits, and the blow is marked as wounding.",
        combatants.damage,
        {"amount": 8, "wounding": True},
        note=CONTRADICTION,
    ),
    StoryStep(
        "The fourth guard, 6",
        "The last guard hits him where he lies.",
        combatants.damage,
        {"amount": 6},
    ),
)
StepNumber = Annotated[int, Interval(ge=0, le=len(STEPS) - 1)]


def play(through: int) -> list[view.Beat]:
    game = Game()
    game.run(partial(lineup.add, name="Ridley", tier="pc", base=20))
    who = game.campaign.party[0].id
    beats: list[view.Beat] = []
    for step in STEPS[: through + 1]:
        game.randrange = replaying(step.stones)
        subject = {"targets": (who,)} if "amount" in step.arguments else {"who": who}
        line = game.run(partial(step.command, **subject, **step.arguments))
        beats.append(
            view.Beat(
                step.title, step.telling, step.note, game.campaign.party[0], line if beats else None
            )
        )
    return beats


def story(session: Session, step: StepNumber = 0) -> Element:
    following = STEPS[step + 1].title if step + 1 < len(STEPS) else None
    return view.story(play(step), following, session.scene.odds)
