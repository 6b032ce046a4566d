"""Our stand-ins for pydantic's markers, and the names that messages give to fields."""

from typing import Annotated

import pytest
from pydantic import TypeAdapter, ValidationError

from deathsdoor.rules.checks import check_range
from deathsdoor.rules.markers import pattern
from tests.rules.given import refused


def test_pydantic_enforces_our_pattern_marker():
    stones = TypeAdapter(Annotated[str, pattern("^[WB]+$")])
    assert stones.validate_python("WB") == "WB"
    with pytest.raises(ValidationError, match="should match pattern"):
        stones.validate_python("WX")


def test_a_field_with_no_name_of_its_own_is_spelt_out():
    with refused("Spare stones must be", field="spare_stones"):
        check_range("spare_stones", 3, 0, 2)
