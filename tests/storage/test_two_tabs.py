import pytest

from tests import kit
from tests.driver import Refused, Tab
from tests.kit import Faulty


@pytest.fixture
def tabs():
    one = Tab(Faulty())
    for name in "ABC":
        one.add(name)
    return one, one.reloaded()


def test_the_other_tab_follows_and_writes_nothing_back(tabs):
    one, two = tabs
    two.do("show", view="roster")
    one.damage(20, "A")
    one.do("take_turn")
    one.backend.writes.clear()
    for tab in (two, one, two):
        tab.do("follow")
    assert one.backend.writes == []
    assert two.scores("A") == "0/20/0 dying"
    assert two.screen.startswith("Roster")
    assert (two.panel, bool(one.panel)) == (None, True)


def test_damage_from_a_stale_screen_lands_on_the_current_scores(tabs):
    one, two = tabs
    one.damage(3, "A")
    two.damage(4, "A")
    one.damage(5, "A")
    assert one.reloaded().log[-3:] == [
        "A takes 3: 20 − 3 = 17.",
        "A takes 4: 17 − 4 = 13.",
        "A takes 5: 13 − 5 = 8.",
    ]


@pytest.mark.parametrize("action", ["take_turn", "undo", "finish", "forget_undo"])
def test_other_actions_from_a_stale_screen_are_refused_and_the_screen_catches_up(tabs, action):
    one, two = tabs
    one.do("take_turn")
    data = dict(one.backend.data)
    with pytest.raises(Refused, match="Another tab changed this first"):
        two.do(action)
    assert one.backend.data == data
    assert "End Action C is next" in two.screen


def test_a_stale_blow_at_someone_who_has_gone_is_refused(tabs):
    one, two = tabs
    one.do("dismiss", who=one["A"].id)
    with pytest.raises(Refused, match="no longer here"):
        two.damage(1, "A")


def test_a_tab_finishes_the_write_that_another_died_in(tabs):
    one, two = tabs
    one.backend.writes, one.backend.failing = [], range(2, 99)
    one.damage(3, "A", "B", "C")
    one.backend.failing = ()
    two.damage(1, "C")
    assert [two.reloaded()[name].character.hp for name in "ABC"] == [17, 17, 16]


def test_unsaved_play_neither_overwrites_another_tab_nor_is_dropped(tabs):
    one, two = tabs
    one.backend.failing = range(10**6)
    one.damage(3, "A")
    one.backend.failing = ()
    two.damage(4, "B")
    data = dict(one.backend.data)
    one.do("follow")
    one.damage(1, "A")
    one.do("show", view="fight")
    assert one.backend.data == data
    assert "Not saved: another tab has saved since" in one.screen
    assert kit.accept(kit.open_file(Tab(), kit.export(one))).scores("A") == "16/20/0 standing"
