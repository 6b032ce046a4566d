import re

from deathsdoor.site.checkout import ROOT
from deathsdoor.site.library import WHEEL_PINS


def pins(path) -> set[tuple[str, str]]:
    return set(re.findall(r"([\w-]+)==([\w.]+)", path.read_text().lower().replace("_", "-")))


def test_the_tests_run_on_the_versions_that_ship():
    shipped = pins(WHEEL_PINS)
    assert "pydantic" in dict(shipped)
    assert shipped <= pins(ROOT / "requirements.txt")


def test_every_requirement_has_hashes_and_none_names_a_host():
    text = (ROOT / "requirements.txt").read_text()
    lines = [line for line in text.replace("\\\n", "").splitlines() if not line.startswith("#")]
    assert all("==" in line and "--hash=sha256:" in line for line in lines)
    assert "://" not in text


def test_a_wheel_is_built_with_the_versions_that_ship():
    for_building = pins(ROOT / "pyproject.toml")
    assert "pydantic" in dict(for_building)
    assert for_building <= pins(WHEEL_PINS)
