from fractions import Fraction
from itertools import permutations

import pytest

from deathsdoor.odds.mid_draw import mid_draw
from deathsdoor.rules import Bag, Save


def test_one_white_out_leaves_four_chances_in_nine():
    assert mid_draw(Bag(), Save(2, 2), "W") == (Bag(4, 5), 1, 1, Fraction(4, 9))


def test_a_save_that_is_decided_still_counts_its_stones():
    assert mid_draw(Bag(), Save(2, 2), "B") == (Bag(5, 4), 1, 2, 0)
    assert mid_draw(Bag(), Save(3, 1), "W") == (Bag(4, 5), 2, 0, 1)


@pytest.mark.parametrize("save", [Save(1, 1), Save(2, 2), Save(3, 1), Save(4, 2), Save(5, 4)])
def test_every_chance_matches_a_count_of_the_ways_to_go_on(save):
    ways = ["".join(each) for each in permutations("WWWBB", save.draw)]
    for drawn in {way[:shown] for way in ways for shown in range(save.draw + 1)}:
        verdicts = [save.passes(way) for way in ways if way.startswith(drawn)]
        now = mid_draw(Bag(3, 2), save, drawn)
        assert now.chance == Fraction(sum(verdicts), len(verdicts))
        assert now.is_certain == (len(set(verdicts)) == 1)
