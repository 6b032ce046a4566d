import re
from fractions import Fraction

import pytest

from deathsdoor.rules import Character, HouseRules
from deathsdoor.views.meter import meter
from deathsdoor.views.words import closeness, isolated, percent


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 10**9), "<1%"),
        (Fraction(2, 9), "22%"),
        (Fraction(386, 729), "53%"),
        (Fraction(32, 81), "40%"),
        (Fraction(199, 200), ">99%"),
        (Fraction(1), "100%"),
    ],
)
def test_only_the_certain_reads_0_or_100(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize(
    ("scores", "plain", "with_odds"),
    [
        ({"hp": 7}, "7 drops, 19 kills", ""),
        ({"hp": 7, "uses_dying": False}, "7 kills", ""),
        (
            {"hp": 0, "wounds": 9, "status": "dying", "strikes": 1},
            "3 Wounds from death, 2 Actions left",
            "3 Wounds from death, 2 Actions left · 40% to live",
        ),
        (
            {"hp": 0, "wounds": 15, "status": "dead"},
            "Major Healing earns a Save to return",
            "Major Healing: 22% a try · 3 for 50%, 10 for 90%",
        ),
    ],
)
def test_closeness_to_death(scores, plain, with_odds):
    ridley = Character("pc", base=20, max_hp=12, **scores)
    assert closeness(ridley, HouseRules(), odds=False) == plain
    assert closeness(ridley, HouseRules(), odds=True) == (with_odds or plain)


def test_the_meter_has_hp_from_the_left_wounds_from_the_right_and_scars_up_to_base():
    bar = meter(Character("pc", base=20, max_hp=12, hp=3, wounds=4, temp=2))
    assert re.findall(r'class="(\w+)" x="(\d+).0" width="(\d+).0"', bar) == [
        ("scars", "60", "40"),
        ("room", "0", "60"),
        ("hp", "0", "15"),
        ("wounds", "40", "20"),
        ("temp", "0", "10"),
    ]


def test_the_keypad_shows_each_outcome_with_max_lost_and_the_new_chance(abc):
    abc.edit("A", hp=3, wounds=10)
    assert abc.preview(8, "A")["verbs"]["damage"][0] == "→ 0/20/15, Dying"
    assert abc.preview(8, "A", wounding=True)["verbs"]["damage"][0] == "→ 0/20/23, Dead"
    abc.edit("A", hp=0, wounds=15, status="dying", strikes=2)
    verbs = abc.preview(7, "A")["verbs"]
    assert verbs["minor"][:2] == ["→ 5/5/0, Dying", "Max −15 for good · 40% to live"]
    assert verbs["major"][:2] == ["→ 7/12/0, Dying", "Max −8 for good · 40% to live"]


def test_every_target_gets_a_preview(tab):
    tab.add("Rat", "minion", 3, 60)
    tab.damage(1, "Rat 60")
    shown = tab.preview(2, *(f"Rat {n}" for n in range(1, 61)))
    assert shown["verbs"]["damage"][0] == "→ 1 Dead, 59 Standing"
    assert [row[:2] for row in shown["each"][1:]] == [
        ["Rat 1, Rat 2 and 57 more", "1/3/0"],
        ["Rat 60", "0/3/0, Dead"],
    ]


def test_the_potion_goes_where_it_adds_most(abc):
    abc.edit("A", hp=0, status="dying")
    abc.edit("C", hp=0, status="dying", strikes=2)
    assert "C +17% and A +10%" in abc.screen


def test_one_switch_hides_all_odds(abc):
    abc.edit("A", hp=0, status="dying")
    abc.damage(99, "C")
    abc.do("play_as", who=abc["A"].id)
    abc.do("prefer", theme="dark", odds=False)
    shown = [abc.screen, str(abc.preview(3, "A")), str(abc.preview(3, "C"))]
    shown.append(abc.do("take_turn") and abc.sheet)
    shown.append(abc.open("house_rules") and abc.sheet)
    shown.append(abc.do("show", view="solo") and abc.screen)
    assert not [text for text in shown if "%" in text or "2/9" in text]


def test_the_markdown_log_keeps_names_as_text_and_strikes_undone_draws(tab):
    tab.add("[x](y) <b>*a*|")
    tab.damage(20, "[x](y) <b>*a*|")
    tab.do("take_turn")
    tab.press("Fail")
    tab.do("undo")
    text = tab.do("export_log", fight=tab.fight.id)["download"]["text"]
    assert "- \\[x\\](y) \\<b\\>\\*a\\*\\| takes 20: 20 − 20 = 0. Dying.\n" in text
    assert re.search(r"^- ~~.* fails the Save .*~~ \(undone\)$", text, re.MULTILINE)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë 竜 🎲", "Zoë 竜 🎲"),
        ("דוד", "\u2068דוד\u2069"),
        ("A\u202eB", "\u2068A\u202eB\u2069"),
        ("A\u2069\u202eB", "\u2068A\u202eB\u2069"),
    ],
)
def test_only_a_name_that_could_reorder_a_line_is_isolated(name, shown):
    assert isolated(name) == shown
