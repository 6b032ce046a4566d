"""Names that stored games and outside scripts rely on. More may come, but none may go."""

import re
from pathlib import Path
from typing import get_args

from deathsdoor import rules
from deathsdoor.rules.facts import FactKind
from deathsdoor.rules.healing import HealingKind

RELEASED_NAMES = """
    DYING Bag Character Condition Fact HouseRules Outcome Refusal Save
    add_condition damage end_action extra_save heal remove_condition unhurt
"""
STORED_FACTS = """
    absorbed hit wounded wounding_blow dropped slain died_of_wounds died_of_strikes
    temp minor major scarred max_raised hp_raised wounds_owed save_due saves_lapsed
    passed failed stabilised returned strike afflicted cured clock permanent edited declared noted
"""


def test_stored_tags_are_permanent():
    assert set(STORED_FACTS.split()) <= set(get_args(FactKind))
    assert {"temp", "minor", "major"} <= set(get_args(HealingKind))


def test_every_released_name_is_still_there_and_on_the_api_page():
    page = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    for name in RELEASED_NAMES.split():
        assert hasattr(rules, name)
        assert re.search(rf"`{name}\b", page)


def test_a_refusal_is_a_value_error_that_reads_as_its_message():
    refusal = rules.Refusal(message="Not now.", rule="R17")
    assert isinstance(refusal, ValueError)
    assert str(refusal) == "Not now."
