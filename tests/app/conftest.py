import pytest

from tests.app.players import seated, tuesdays


@pytest.fixture
def gm():
    return tuesdays()


@pytest.fixture
def player(gm):
    return seated(gm, "Ridley")
