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

Fate = Literal["standing", "dying", "dead_by_strikes", "dead_by_wounds"]


@dataclass(eq=False, slots=True)
class Place:
    """Somewhere the fight can lead: a character, and the help still to come.

    Its chance is its share of all the weight. Fractions would spend most of the time cancelling.
    """

    fate: Fate
    character: Character
    help: Help | None
    weight: int = 0
    arriving: int = 0


# Pairs of a weight and the places that each get that weight.
Forks = Sequence[tuple[int, Sequence[Place]]]


class Step(NamedTuple):
    """One thing that happens. A place's forks add up to `whole`; with none, it stays as it is."""

    whole: int
    forks: Callable[[Place], Forks]


class Paths:
    """The places found so far, and the steps that lead from one to another."""

    def __init__(self, threat: Threat, house: HouseRules) -> None:
        self._threat, self._house = threat, house
        self._hit = Fraction(threat.hit_percent, 100)
        self._pass = save_chance(house.bag, house.hard)
        self._found: dict[object, Place] = {}
        self._struck = cache(self._strike)
        self.places = self._found.values()
        self.healed = cache(self._heal)
        self.attack = Step(self._hit.denominator * len(threat.damages), cache(self._attack))
        self.help = Step(1, cache(self._help))
        self.extra_save = Step(self._pass.denominator, cache(self._extra_save))
        self.end_action = Step(self._pass.denominator, cache(self._end_action))

    def place(self, character: Character, help: Help | None) -> Place:
        fate: Fate = "dying" if character.status == "dying" else "standing"
        return self._found.setdefault((character, help), Place(fate, character, help))

    def _reach(self, outcome: Outcome, help: Help | None, death: Fate) -> Place:
        """The Dead are pooled: all that is left to know is how they died."""
        if outcome.character.alive:
            return self.place(outcome.character, help)
        return self._found.setdefault(death, Place(death, outcome.character, None))

    def _attack(self, place: Place) -> Forks:
        if place.fate == "standing" or (place.fate == "dying" and self._threat.strikes_fallen):
            ends = self._blows(place)
            hits, whole = self._hit.as_integer_ratio()
            return [(hits, ends), ((whole - hits) * len(ends), [place])]
        return ()

    def _blows(self, place: Place) -> list[Place]:
        """Where each damage lands.

        A blow lands one point past the blow before it, and many places share those points.
        Only the blow that drops someone can be more than the sum of its points (R7).
        """
        least, *greater = self._threat.damages
        ends = [self._struck(place, least)]
        for amount in greater:
            end = self._struck(ends[-1], 1)
            drops = (place.fate, end.fate) == ("standing", "dying")
            ends.append(self._struck(place, amount) if drops else end)
        return ends

    def _strike(self, place: Place, amount: int) -> Place:
        struck = damage(place.character, amount, self._house)
        return self._reach(struck, place.help, "dead_by_wounds")

    def _help(self, place: Place) -> Forks:
        healed = self.healed(place)
        if not healed:
            return ()
        # With no healing left, only the gap between Wounds and Max matters (S6). Writing scars
        # as Wounds lets everyone with the same gap share a place.
        scars = healed.base - healed.max_hp
        alike = replace(healed, max_hp=healed.base, wounds=healed.wounds + scars)
        return [(1, [self.place(alike, None)])]

    def _heal(self, place: Place) -> Character | None:
        """The character after the help, if it comes now. Strikes count the Actions down (R8)."""
        character, help = place.character, place.help
        if not help or place.fate != "dying" or character.strikes < help.after_actions:
            return None
        try:
            return heal(character, help.kind, help.amount, self._house).character
        except Refusal:
            return None

    def _extra_save(self, place: Place) -> Forks:
        if not place.character.saves_due:
            return ()
        return self._save(place, partial(extra_save, place.character, house=self._house))

    def _end_action(self, place: Place) -> Forks:
        if place.fate != "dying":
            return ()
        return self._save(place, partial(end_action, place.character, self._house, against=DYING))

    def _save(self, place: Place, rule: Callable[..., Outcome]) -> Forks:
        passes, whole = self._pass.as_integer_ratio()
        return [
            (weight, [self._reach(rule(draw=passed), place.help, "dead_by_strikes")])
            for weight, passed in ((passes, True), (whole - passes, False))
        ]
