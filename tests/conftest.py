import pytest
from hypothesis import HealthCheck, settings

from tests.driver import Tab

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def tab():
    return Tab()


@pytest.fixture
def abc(tab):
    """A fight of three PCs, with A to act."""
    for name in "ABC":
        tab.add(name)
    return tab
