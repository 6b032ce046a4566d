import doctest
import re
from pathlib import Path

import pytest

from deathsdoor import rules
from deathsdoor.odds import bench, chances

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_examples_run_as_shown():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("module", [rules, chances, bench])
def test_every_public_name_exists_and_is_described(module):
    section = PAGE.read_text("utf-8").split(f"## `{module.__name__}`")[1].split("\n## ")[0]
    described = set(re.findall(r"`(\w+)[`(]", section))
    assert set(module.__all__) <= described & set(vars(module))
