from collections import Counter
from itertools import permutations, product

import pytest

from deathsdoor.rules import Bag, HouseRules, Save
from tests.rules.given import refused


def test_r11_the_default_bag_and_saves():
    house = HouseRules()
    assert (house.bag, house.hard, house.ordinary) == (Bag(5, 5), Save(2, 2), Save(1, 1))


def test_r11_fair_picks_give_every_order_of_distinct_stones_once():
    def draw(picks):
        script = iter(zip(picks, (5, 4, 3), strict=True))

        def randrange(stones_left):
            pick, expected = next(script)
            assert stones_left == expected
            return pick

        return Bag(white=2, black=3).draw(3, randrange)

    drawn = Counter(map(draw, product(range(5), range(4), range(3))))
    assert drawn == Counter(map("".join, permutations("WWBBB", 3)))


def test_r11_the_bag_can_be_emptied_and_no_more():
    assert Bag(1, 1).draw(2, lambda left: left - 1) == "BW"
    with refused("A Save draws 3, but the bag holds only 2.", rule="R11", field="bag"):
        Bag(1, 1).draw(3, lambda left: 0)


@pytest.mark.parametrize(("stones", "passes"), [("WBB", False), ("WBW", True), ("WWW", True)])
def test_r11_a_save_needs_at_least_so_many_white(stones, passes):
    assert Save(draw=3, need=2).passes(stones) is passes


@pytest.mark.parametrize("stones", ["", "W", "WWW", "WX", "ww"])
def test_stones_that_the_save_could_not_have_drawn_are_refused(stones):
    with refused(f"This Save draws 2, each W or B, not '{stones}'.", rule="R11"):
        Save(2, 2).passes(stones)


def test_r11_a_save_cannot_need_more_than_it_draws():
    with refused("draws 2 cannot need 3", rule="R11", field="need"):
        Save(draw=2, need=3)


def test_r11_the_house_bag_must_hold_each_save():
    with refused("A Hard Save draws 2, but the bag holds only 1.", rule="R11", field="bag"):
        HouseRules(bag=Bag(1, 0))
    with refused("An ordinary Save draws 3, but the bag holds only 2.", rule="R11", field="bag"):
        HouseRules(bag=Bag(1, 1), ordinary=Save(3, 1))
