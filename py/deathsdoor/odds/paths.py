"""Every way that a fight can go for one character. The rules are asked about each step once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from typing import Literal, NamedTuple

from ..rules.blows import damage
from ..rules.character import DYING, Character
from ..rules.facts import Outcome
from ..rules.healing import heal
from ..rules.house import HouseRules
from ..rules.saves import end_action, extra_save
from ..rules.values import Refusal
from .chances import save_chance
from .scenario import Help, Threat

Ending = Literal["standing", "dying", "dead_by_strikes", "dead_by_wounds"]


@dataclass(eq=False, slots=True)
class State:
    """Somewhere the fight can lead: a character, and the help still to come.

    Its chance is its share of all the weight. Fractions would spend most of the time cancelling.
    """

    ending: Ending
    character: Character
    help: Help | None
    weight: int = 0
    arriving: int = 0


# Pairs of a weight and the states that each get that weight.
Forks = Sequence[tuple[int, Sequence[State]]]


class Transition(NamedTuple):
    """One thing that happens. A state's forks add up to `whole`; with none, it stays as it is."""

    whole: int
    forks: Callable[[State], Forks]


class Paths:
    """The states found so far, and the steps that lead from one to another."""

    def __init__(self, threat: Threat, house: HouseRules) -> None:
        self._threat, self._house = threat, house
        self._hit = Fraction(threat.hit_percent, 100)
        self._pass = save_chance(house.bag, house.hard)
        self._found: dict[object, State] = {}
        self._struck = cache(self._strike)
        self.states = self._found.values()
        self.healed = cache(self._heal)
        self.attack = Transition(self._hit.denominator * len(threat.damages), cache(self._attack))
        self.help = Transition(1, cache(self._help))
        self.extra_save = Transition(self._pass.denominator, cache(self._extra_save))
        self.end_action = Transition(self._pass.denominator, cache(self._end_action))

    def state(self, character: Character, help: Help | None) -> State:
        ending: Ending = "dying" if character.status == "dying" else "standing"
        return self._found.setdefault((character, help), State(ending, character, help))

    def _reach(self, outcome: Outcome, help: Help | None, death: Ending) -> State:
        """The Dead are pooled: all that is left to know is how they died."""
        if outcome.character.alive:
            return self.state(outcome.character, help)
        return self._found.setdefault(death, State(death, outcome.character, None))

    def _attack(self, state: State) -> Forks:
        if state.ending == "standing" or (state.ending == "dying" and self._threat.strikes_fallen):
            ends = self._blows(state)
            hits, whole = self._hit.as_integer_ratio()
            return [(hits, ends), ((whole - hits) * len(ends), [state])]
        return ()

    def _blows(self, state: State) -> list[State]:
        """Where each damage lands.

        A blow lands one point past the blow before it, and many states share those points.
        Only the blow that drops someone can be more than the sum of its points (R7).
        """
        least, *greater = self._threat.damages
        ends = [self._struck(state, least)]
        for amount in greater:
            end = self._struck(ends[-1], 1)
            drops = (state.ending, end.ending) == ("standing", "dying")
            ends.append(self._struck(state, amount) if drops else end)
        return ends

    def _strike(self, state: State, amount: int) -> State:
        struck = damage(state.character, amount, self._house)
        return self._reach(struck, state.help, "dead_by_wounds")

    def _help(self, state: State) -> Forks:
        healed = self.healed(state)
        if not healed:
            return ()
        # With no healing left, only the gap between Wounds and Max matters (S6). Writing scars
        # as Wounds lets everyone with the same gap share a state.
        scars = healed.base - healed.max_hp
        alike = replace(healed, max_hp=healed.base, wounds=healed.wounds + scars)
        return [(1, [self.state(alike, None)])]

    def _heal(self, state: State) -> Character | None:
        """The character after the help, if it comes now. Strikes count the Actions down (R8)."""
        character, help = state.character, state.help
        if not help or state.ending != "dying" or character.strikes < help.after_actions:
            return None
        try:
            return heal(character, help.kind, help.amount, self._house).character
        except Refusal:
            return None

    def _extra_save(self, state: State) -> Forks:
        if not state.character.saves_due:
            return ()
        return self._save(state, partial(extra_save, state.character, house=self._house))

    def _end_action(self, state: State) -> Forks:
        if state.ending != "dying":
            return ()
        return self._save(state, partial(end_action, state.character, self._house, against=DYING))

    def _save(self, state: State, rule: Callable[..., Outcome]) -> Forks:
        passes, whole = self._pass.as_integer_ratio()
        return [
            (weight, [self._reach(rule(draw=passed), state.help, "dead_by_strikes")])
            for weight, passed in ((passes, True), (whole - passes, False))
        ]
