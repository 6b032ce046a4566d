"""The game. Each rule is a pure function from a character to an Outcome.

The names below are public, and docs/api.md describes them.
"""

from .bag import Bag, Save
from .blows import damage
from .character import DYING, Character, Condition, unhurt
from .conditions import add_condition, remove_condition
from .facts import Fact, Outcome
from .healing import heal
from .house import HouseRules
from .saves import end_action, extra_save
from .values import Refusal

__all__ = [
    "DYING",
    "Bag",
    "Character",
    "Condition",
    "Fact",
    "HouseRules",
    "Outcome",
    "Refusal",
    "Save",
    "add_condition",
    "damage",
    "end_action",
    "extra_save",
    "heal",
    "remove_condition",
    "unhurt",
]
