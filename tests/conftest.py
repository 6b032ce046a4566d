import pytest

from tests.driver import Tab


@pytest.fixture
def tab():
    return Tab()


@pytest.fixture
def abc(tab):
    """A fight of three PCs, with A to act."""
    for name in "ABC":
        tab.add(name)
    return tab
