"""The play-test bench: a character's exact chances against a threat, Action by Action."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from fractions import Fraction
from time import perf_counter
from typing import NamedTuple, get_args

from ..rules.character import Character
from ..rules.house import DEFAULT_RULES, HouseRules
from .paths import Ending, Paths, Transition
from .scenario import MOST_ACTIONS, Help, Threat, check_scenario

__all__ = ["Help", "Outlook", "Threat", "forecast", "forecasting"]

SECONDS_BETWEEN_REPORTS = 0.004


class Outlook(NamedTuple):
    """How things stand when this Action has ended. The four chances add up to 1."""

    action: int
    standing: Fraction
    dying: Fraction
    dead_by_strikes: Fraction
    dead_by_wounds: Fraction
    max_lost: Fraction


Forecast = tuple[Outlook, ...]


def forecast(
    character: Character,
    threat: Threat,
    help: Help | None = None,
    house: HouseRules = DEFAULT_RULES,
    actions: int = MOST_ACTIONS,
) -> Forecast:
    """One Outlook for each Action: the attacks land, help may come, the character Saves."""
    work = forecasting(character, threat, help, house, actions)
    while True:
        try:
            next(work)
        except StopIteration as done:
            outlooks: Forecast = done.value
            return outlooks


def forecasting(
    character: Character,
    threat: Threat,
    help: Help | None = None,
    house: HouseRules = DEFAULT_RULES,
    actions: int = MOST_ACTIONS,
) -> Generator[float, None, Forecast]:
    """`forecast`, pausing every few milliseconds to yield its progress from 0 to 1.

    A Refusal comes from this call itself, before any work.
    """
    check_scenario(character, threat, help, actions)
    return _Fight(character, threat, help, house, actions).play()


class _Fight:
    """The weight of every state that the character could be in by now."""

    def __init__(
        self,
        character: Character,
        threat: Threat,
        help: Help | None,
        house: HouseRules,
        actions: int,
    ) -> None:
        paths = self.paths = Paths(threat, house)
        self.actions = actions
        self.opening = [paths.extra_save] * character.saves_due
        self.each_action = [paths.attack] * threat.attacks
        self.each_action += [paths.help, paths.extra_save, paths.end_action]
        # Every Save goes to Dying, so other conditions change nothing.
        start = paths.state(replace(character, conditions=()), help)
        start.weight = self.whole = 1
        self.reached = [start]
        self.max_lost = Fraction(0)
        self.reported = perf_counter()

    def play(self) -> Generator[float, None, Forecast]:
        for step in self.opening:
            yield from self._take(step, progress=0)
        outlooks = []
        for done in range(self.actions):
            for taken, step in enumerate(self.each_action):
                if step is self.paths.help:
                    self.max_lost += self._max_lost_to_help()
                yield from self._take(step, (done + taken / len(self.each_action)) / self.actions)
            outlooks.append(self._outlook(done + 1))
        return tuple(outlooks)

    def _take(self, step: Transition, progress: float) -> Generator[float, None, None]:
        for state in self.reached:
            for fork, ends in step.forks(state) or [(step.whole, [state])]:
                share = state.weight * fork
                for end in ends:
                    end.arriving += share
            if perf_counter() - self.reported >= SECONDS_BETWEEN_REPORTS:
                yield progress
                self.reported = perf_counter()
        self.whole *= step.whole
        self.reached = [state for state in self.paths.states if state.arriving]
        for state in self.reached:
            state.weight, state.arriving = state.arriving, 0

    def _max_lost_to_help(self) -> Fraction:
        lost = sum(
            state.weight * max(0, state.character.max_hp - healed.max_hp)
            for state in self.reached
            if (healed := self.paths.healed(state))
        )
        return Fraction(lost, self.whole)

    def _outlook(self, action: int) -> Outlook:
        weights = Counter[Ending]()
        for state in self.reached:
            weights[state.ending] += state.weight
        chances = {ending: Fraction(weights[ending], self.whole) for ending in get_args(Ending)}
        return Outlook(action, max_lost=self.max_lost, **chances)
