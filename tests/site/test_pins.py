import re

from deathsdoor.site.checkout import ROOT
from deathsdoor.site.library import WHEEL_PINS


def pins(path) -> set[tuple[str, str]]:
    return set(re.findall(r"([\w-]+)==([\w.]+)", path.read_text().lower().replace("_", "-")))


def test_the_tests_run_on_the_versions_that_ship():
    shipped = pins(WHEEL_PINS)
    assert "pydantic" in dict(shipped)
    assert shipped <= pins(ROOT / "requirements.txt")


def test_a_wheel_is_built_with_the_versions_that_ship():
    for_building = pins(ROOT / "pyproject.toml")
    assert "pydantic" in dict(for_building)
    assert for_building <= pins(WHEEL_PINS)
