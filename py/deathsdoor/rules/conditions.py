"""Conditions, and their three-Action clocks (S9, R12)."""

from dataclasses import replace

from .character import MOST_CONDITIONS, Character, Condition
from .facts import Fact, Outcome
from .values import Refusal

STUNNED = Condition("Stunned")


def add_condition(character: Character, condition: Condition) -> Outcome:
    if character.condition(condition.name):
        return Outcome(character)
    if len(character.conditions) == MOST_CONDITIONS:
        raise Refusal(f"A character holds at most {MOST_CONDITIONS} conditions.", field="name")
    afflicted = replace(character, conditions=(*character.conditions, condition))
    return Outcome(afflicted, (Fact("afflicted", "R12", what=condition.name),))


def remove_condition(character: Character, name: str) -> Outcome:
    ended = character.condition(name)
    if not ended:
        raise Refusal(f"There is no condition “{name}” to end.", rule="R12")
    cured = replace(character, conditions=tuple(c for c in character.conditions if c != ended))
    return Outcome(cured, (Fact("cured", "R12", what=ended.name),))


def run_clocks(character: Character) -> Outcome:
    """Every Action that ends with the condition present counts (R8)."""
    if not character.conditions:
        return Outcome(character)
    conditions, facts = [], []
    for was in character.conditions:
        running = was.clock and not was.permanent
        now = replace(was, actions=was.actions + 1) if running else was
        conditions.append(now)
        if running:
            facts.append(Fact("clock", "R8", was.actions, 1, now.actions, was.name))
        if running and now.permanent:
            facts.append(Fact("permanent", "S9", what=was.name))
    return Outcome(replace(character, conditions=tuple(conditions)), tuple(facts))
