"""A draw on the stage: stones that are drawn and not all shown, or an ending being read."""

from collections.abc import Callable, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ..rules import DYING, Character, HouseRules, Save
from ..rules.bag import WHITE, Stones, StonesInSave
from ..rules.character import Strikes
from ..rules.markers import Many
from ..rules.saves import save_against
from ..rules.values import Name
from .campaign import Campaign
from .commands import turns
from .draft import Draft
from .events import LooseDraw
from .history import Line
from .records import Combatant, Id, Label
from .results import Result, Saved

LIFE_OR_DEATH = ("stabilised", "returned", "died_of_strikes")


class Occasion(TypedDict):
    """One Save: closing a `turn` in a fight, closing a player's `own` Action, or an `extra` one."""

    kind: Literal["turn", "own", "extra"]
    who: Id
    against: Name
    next: NotRequired[Id]


class Drawing(TypedDict):
    """All the stones are drawn. The campaign changes only once enough are `shown` to decide."""

    occasion: Occasion
    stones: Stones
    shown: StonesInSave


class Saver(TypedDict):
    """What one Save did, and the character after it. `strikes` is what the Dying had before it."""

    who: Id
    name: Label
    results: Many[Result]
    character: Character
    strikes: Strikes | None
    # A foe, as players see one: the character's scores are not the real ones.
    is_veiled: NotRequired[bool]


class Ending(TypedDict):
    savers: Many[Saver]
    house: HouseRules
    loose: NotRequired[LooseDraw]
    # The user went Back, so the stones do not fall one by one.
    at_once: NotRequired[bool]


class OnStage(TypedDict, total=False):
    drawing: Drawing
    ending: Ending


def save_for(campaign: Campaign, occasion: Occasion) -> Save:
    if occasion["kind"] == "extra":
        return campaign.house.hard
    character = campaign.get(Combatant, occasion["who"]).character
    return save_against(character, occasion["against"], campaign.house)


def is_grave(occasion: Occasion) -> bool:
    """Whether it is against Dying or Death."""
    return occasion["kind"] == "extra" or occasion["against"] == DYING


def make_save(draft: Draft, occasion: Occasion, stones: str) -> None:
    draft.randrange = replaying(stones)
    who, against = occasion["who"], occasion["against"]
    match occasion["kind"]:
        case "turn":
            turns.close_action(draft, who, against, next=occasion.get("next"))
        case "own":
            turns.end_own_action(draft, who, against)
        case "extra":
            turns.extra_save(draft, who)


def draw_loose(draft: Draft, what: StonesInSave) -> None:
    """For whatever else the game asks. It is logged, and changes nobody."""
    draft.log({"kind": "loose_draw", "stones": draft.house.bag.draw(what, draft.randrange)})


def replaying(stones: str) -> Callable[[int], int]:
    """A random source that draws these stones. White ones lie first in the bag."""
    wanted = iter(stones)
    return lambda left: 0 if next(wanted) == WHITE else left - 1


def saved_in(results: tuple[Result, ...]) -> Saved | None:
    return next((r for r in results if r["kind"] == "passed" or r["kind"] == "failed"), None)


def ending_of(line: Line, before: Sequence[Combatant], after: Campaign) -> Ending | None:
    """For stones from our bag, and for a life or a death however the Save was made.

    `before` holds those whom the line changed, as they were.
    """
    for loose in line.events:
        if loose["kind"] == "loose_draw":
            return Ending(savers=(), house=after.house, loose=loose)
    savers = []
    for event in (event for event in line.rulings if _is_worth_showing(event["results"])):
        if now := after.find(Combatant, event["who"]):
            was = next((each for each in before if each.id == now.id), now).character
            strikes = was.strikes if was.status == "dying" else None
            savers.append(
                Saver(
                    who=now.id,
                    name=now.name,
                    results=event["results"],
                    character=now.character,
                    strikes=strikes,
                )
            )
    return Ending(savers=tuple(savers), house=after.house) if savers else None


def _is_worth_showing(results: tuple[Result, ...]) -> bool:
    saved = saved_in(results)
    return bool(saved and saved["stones"]) or any(r["kind"] in LIFE_OR_DEATH for r in results)
