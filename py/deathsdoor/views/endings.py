"""How a draw ended, in the game's words."""

from typing import Literal, NamedTuple

from ..rules import HouseRules
from ..rules.bag import WHITE
from ..rules.saves import actions_left
from ..table.draws import Saver
from ..table.events import LooseDraw
from .danger import way_to_return
from .words import isolated

Mood = Literal["life", "death", "strike", "relief", "plain"]
COUNTS_FOR_NOTHING = "This draw counts for nothing, and changes nobody."


class Told(NamedTuple):
    """It is shown beside the name, and on anyone's screen, so it has no name and no pronoun."""

    mood: Mood
    headline: str
    detail: str = ""


def tell_ending(saver: Saver, house: HouseRules) -> Told:
    told = _told_in_full(saver, house)
    has_scores = told.mood in ("life", "death")
    return told._replace(detail="") if has_scores and saver.get("is_veiled") else told


def _told_in_full(saver: Saver, house: HouseRules) -> Told:
    kinds = {result["kind"] for result in saver["results"]}
    character = saver["character"]
    conditions = _conditions(saver)
    if "stabilised" in kinds:
        return Told("life", "Alive", f"Standing again, with {character.hp} HP.")
    if "returned" in kinds:
        return Told("life", "Raised", f"Back from the Dead, with {character.hp} HP.")
    if "died_of_strikes" in kinds:
        return Told("death", "Dead", way_to_return(character, house, odds=False))
    if "strike" in kinds:
        left = actions_left(character, house)
        chances = "One chance left." if left == 1 else f"{left} chances left."
        return Told("strike", "A Strike", " ".join([*(f"{each}." for each in conditions), chances]))
    if conditions:
        return Told(
            "relief" if "cured" in kinds else "plain", conditions[0], ". ".join(conditions[1:])
        )
    again = "Another Save is due." if character.saves_due else ""
    if not character.alive:
        return Told("death", "Still Dead", again or "More Major Healing earns another Save.")
    return Told("plain", "Still Dying", f"An extra Save costs no Strike. {again}".strip())


def tell_loose(loose: LooseDraw) -> Told:
    white = loose["stones"].count(WHITE)
    tally = f"{white} white, {len(loose['stones']) - white} black"
    is_one = len(loose["stones"]) == 1
    headline = tally if not is_one else "White" if white else "Black"
    return Told("plain", headline, COUNTS_FOR_NOTHING)


def _conditions(saver: Saver) -> list[str]:
    """What became of the condition Saved against, then of any other."""
    told = {}
    for result in saver["results"]:
        if result["kind"] == "failed" and saver["character"].condition(result["against"]):
            told[result["against"]] = f"Still {isolated(result['against'])}"
        elif result["kind"] == "cured":
            told[result["condition"]] = f"{isolated(result['condition'])} ends"
        elif result["kind"] == "permanent":
            told[result["condition"]] = f"{isolated(result['condition'])} is permanent"
    return list(told.values())
