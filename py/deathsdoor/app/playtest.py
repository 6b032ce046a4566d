"""Runs the play-test bench a slice at a time, so that the page never freezes."""

from collections.abc import Generator
from dataclasses import replace
from time import perf_counter
from typing import Any, Literal

from htpy import Element

from ..odds.bench import Forecast, forecasting
from ..odds.scenario import MOST_ACTIONS, Actions, Help, HelpAmount, Threat
from ..rules import Character, HouseRules, Refusal
from ..rules.character import Strikes
from ..rules.edits import Edit
from ..rules.healing import HealingKind
from ..table.records import Combatant, Id
from ..views.sheets import playtest as view
from .session import Session

SECONDS_A_SLICE = 0.08
MOST_OFFERED = 40

# The worked example: Ridley, just back on his feet, against the four guards.
RIDLEY = Character("pc", base=20, max_hp=12, hp=7)
GUARDS = Threat(attacks=4, hit_percent=50, least_damage=1, most_damage=8, strikes_fallen=False)


class Job:
    def __init__(self, *works: Generator[float, None, Forecast]) -> None:
        self.works = works
        self.results: list[Forecast] = []
        self.progress = 0.0

    def advance(self) -> bool:
        """Returns whether all the work is done."""
        deadline = perf_counter() + SECONDS_A_SLICE
        while len(self.results) < len(self.works) and perf_counter() < deadline:
            try:
                share = next(self.works[len(self.results)])
                self.progress = (len(self.results) + share) / len(self.works)
            except StopIteration as done:
                self.results.append(done.value)
        return len(self.results) == len(self.works)


def bench(
    session: Session,
    who: Id | None = None,
    scores: Edit | None = None,
    threat: Threat = GUARDS,
    healing: HealingKind | Literal["none"] = "major",
    amount: HelpAmount = 7,
    after_actions: Strikes = 2,
    actions: Actions = MOST_ACTIONS,
    rival: HouseRules | None = None,
    paused: bool = False,
) -> Element:
    campaign, house = session.campaign, session.campaign.house
    taken = campaign.find(Combatant, who)
    start = taken.character if taken else RIDLEY
    try:
        character = _with_scores(start, scores or {})
    except Refusal as refusal:
        raise refusal.within("scores") from None
    potion = Help("major" if healing == "none" else healing, amount, after_actions)
    help = None if healing == "none" else potion
    rival = rival or replace(
        house, dropping_blow="overflow" if house.dropping_blow == "wounding" else "wounding"
    )

    job: Job = session.keep(
        "bench",
        (character, threat, help, actions, house, rival),
        lambda: Job(
            *(forecasting(character, threat, help, each, actions) for each in (house, rival))
        ),
    )
    gist = "Cancelled." if paused else "Working…"
    if paused:
        results = view.working(None)
    elif job.advance():
        results = view.results(job.results[0], job.results[1], house, rival)
        gist = view.gist(*job.results)
    else:
        results = view.working(job.progress)
        session.reply["again"] = True

    fight = campaign.open_fight
    present = campaign.combatants(fight) if fight else campaign.party
    fighters = tuple(each for each in present if each.character.alive)[:MOST_OFFERED]
    name = (taken.name if taken else "Ridley") if character == start else "A character"
    return view.bench(
        name,
        view.summary(character, threat, help),
        results,
        view.controls(character, threat, potion, bool(help), actions, rival, fighters),
        gist,
    )


def _with_scores(start: Character, scores: Edit) -> Character:
    """More HP than Max raises Max, and Base with it, so that one field makes a bigger character."""
    hp, status = scores.get("hp", start.hp), scores.get("status", start.status)
    max_hp = max(hp, scores.get("max_hp", start.max_hp))
    base = max(max_hp, scores.get("base", start.base))
    still_down = status == start.status
    changes: dict[str, Any] = {**scores, "max_hp": max_hp, "base": base}
    return (
        replace(start, **changes)
        if still_down
        else replace(start, **changes, strikes=0, saves_due=0)
    )
