import re
from fractions import Fraction

import pytest

from deathsdoor.rules import Character, HouseRules
from deathsdoor.views.danger import outlook, trouble
from deathsdoor.views.meter import meter
from deathsdoor.views.words import isolated, percent
from tests.app.controls import Controls
from tests.driver import Tab, text_of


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
        ({"hp": 9}, "", ""),
        ({"hp": 1, "uses_dying": False}, "", ""),
        ({"hp": 3}, "A blow of 15 would kill", ""),
        ({"hp": 7, "wounds": 10}, "A blow of 9 would kill", ""),
        ({"hp": 0}, "The next hit leaves them Dying", ""),
        (
            {"hp": 0, "wounds": 9, "status": "dying", "strikes": 1},
            "3 more Wounds kill",
            "3 more Wounds kill · 40% to live",
        ),
        ({"hp": 0, "wounds": 15, "status": "dead"}, "Major Healing can raise them", ""),
    ],
)
def test_a_row_has_words_only_for_trouble(scores, plain, with_odds):
    ridley = Character("pc", base=20, max_hp=12, **scores)
    assert trouble(ridley, HouseRules(), odds=False) == plain
    assert trouble(ridley, HouseRules(), odds=True) == (with_odds or plain)


@pytest.mark.parametrize(
    ("hp", "base", "kills"),
    [(5, 8, 13), (4, 16, 20), (5, 16, None), (8, 8, None), (1, 1, None), (10, 100, None)],
)
def test_the_hurt_are_warned_of_a_killing_blow_by_its_size_alone(hp, base, kills):
    told = trouble(Character("pc", base=base, max_hp=base, hp=hp), HouseRules(), odds=False)
    assert told == (f"A blow of {kills} would kill" if kills else "")


def test_a_fallen_row_shows_max(abc):
    abc.damage(23, "B")
    abc.damage(45, "C")
    dying, dead = (text_of(abc.parts[f"row-{abc.row(name).id}"]) for name in "BC")
    assert ("3 Max 20 Dying" in dying, "25 Max 20 Dead" in dead) == (True, True)


def test_a_squad_members_mark_shows_temporary_hp_and_strikes(abc):
    abc.add("Rat", "minion", 6, 2)
    abc.heal("temp", 4, "Rat 1")
    abc.edit("Rat 2", uses_dying=True, hp=0, status="dying", strikes=2)
    row = abc.parts[f"row-{abc.row('Rat').id}"]
    assert "Rat 1, Standing, 6 HP, 4 Temporary HP 1 6 +4 Rat 2, Dying, 0 HP, 2 Strikes" in text_of(
        row
    )
    assert '<span class="strikes"><i class="struck"></i><i class="struck"></i><i></i></span>' in row


def test_the_fights_note_stays_in_sight_once_it_starts_but_not_of_the_players(abc):
    abc.do("prepare_fight", name="Ambush", note="The bridge falls in round 3")
    assert abc.screen.count("The bridge falls in round 3") == 1
    abc.do("start_fight", fight=abc.fight.id)
    assert abc.screen.count("Ambush: The bridge falls in round 3") == 1
    assert "bridge" not in Tab(abc.backend, display=True).screen


def test_a_player_with_no_gm_is_told_of_none_and_is_not_called_them(tab):
    tab.do("show", view="solo")
    tab.do("recruit", name="Mira", tier="pc", base=20, mine=True)
    seen = [tab.screen]
    tab.damage(22, "Mira")
    for _ in range(3):
        tab.do("end_own_action", who=tab["Mira"].id, against="Dying", result="fail")
        seen += [tab.screen, tab.panel or ""]
    assert "The only way back" in seen[-1]
    tab.do("go_on")
    tab.press("Share")
    assert not re.search(r"\b(GM|them|their)\b", " ".join([*seen, tab.panel]))


def test_details_says_it_in_full():
    ridley, house = Character("pc", base=20, max_hp=12, hp=7), HouseRules()
    assert (
        outlook(ridley, house, True)
        == "A blow of 7 would leave them Dying, and one of 19 would kill."
    )
    body = Character("pc", base=20, max_hp=12, hp=0, wounds=15, status="dead")
    assert (
        outlook(body, house, False) == "The only way back is Major Healing, and then a Hard Save."
    )
    assert outlook(body, house, True).endswith(
        "Each try has a 22% chance: it takes 3 tries to reach an even chance, and 10 to reach 90%."
    )


def test_a_healthy_row_is_a_name_and_its_hp(abc):
    assert text_of(abc.parts[f"row-{abc.row('B').id}"]) == "B , ally, 20 /20"


def test_the_meter_has_hp_from_the_left_wounds_from_the_right_and_scars_up_to_base():
    bar = meter(Character("pc", base=20, max_hp=12, hp=4, wounds=4, temp=2))
    assert re.findall(r'class="(\w+)" x1="(\d+).0%" x2="(\d+).0%"', bar) == [
        ("scars", "60", "100"),
        ("room", "0", "60"),
        ("hp", "0", "20"),
        ("wounds", "40", "60"),
        ("temp", "0", "10"),
    ]


def test_the_keypad_shows_each_outcome_with_max_lost_and_the_new_chance(abc):
    abc.edit("A", hp=3, wounds=10)
    assert abc.preview(8, "A")["verbs"]["damage"] == ["→ Dying", "15 Wounds, death at 20", "dying"]
    assert abc.preview(8, "A", wounding=True)["verbs"]["damage"][:2] == [
        "→ Dead",
        "23 Wounds, death at 20",
    ]
    abc.edit("A", hp=0, wounds=15, status="dying", strikes=2)
    verbs = abc.preview(7, "A")["verbs"]
    assert verbs["minor"][:2] == ["→ 5 HP", "Max falls to 5 · 40% to live"]
    assert verbs["major"][:2] == ["→ 7 HP", "Max falls to 12 · 40% to live"]
    assert abc.preview(7, "A", "B")["verbs"]["minor"][1] == "Max falls for 1 · 1 Save"


def test_every_target_gets_its_outcome(tab):
    tab.add("Rat", "minion", 3, 60)
    tab.damage(1, "Rat 60")
    shown = tab.preview(2, *(f"Rat {n}" for n in range(1, 61)))
    assert shown["verbs"]["damage"][1] == "1 Dead, 59 hurt"
    outcomes = [(len(row["ids"]), text_of(row["outcomes"]["damage"])) for row in shown["rows"]]
    assert outcomes == [(59, "3 → 1"), (1, "2 → Dead")]


def test_the_wounding_mark_is_offered_only_where_it_would_change_something(abc):
    abc.add("Rat", "minion", 3)
    abc.heal("temp", 2, "A")
    abc.damage(20, "B")
    assert [abc.preview(21, name).get("wounding") for name in ("A", "B", "Rat")] == [None] * 3
    for marked in (False, True):
        assert abc.preview(23, "A", wounding=marked)["wounding"] == "+21 Wounds"


def test_a_condition_comes_off_all_who_are_picked_in_one_step(abc):
    abc.do("add_condition", targets=abc.ids("A", "C"), name="Stunned")
    (chip,) = Controls(abc.preview(None, "A", "B", "C")["conditions"]).buttons
    abc.send(chip)
    assert not any(abc[name].character.conditions for name in "ABC")
    abc.do("undo")
    assert [len(abc[name].character.conditions) for name in "ABC"] == [1, 0, 1]


def test_healing_goes_where_it_adds_most(abc):
    abc.edit("A", hp=0, status="dying")
    abc.edit("C", hp=0, status="dying")
    assert "helps" not in abc.screen
    abc.edit("C", strikes=2)
    assert "Major Healing helps C most: chance to live 22% → 40%." in abc.screen


def test_one_switch_hides_all_odds(abc):
    abc.edit("A", hp=0, status="dying")
    abc.damage(99, "C")
    abc.do("play_as", who=abc["A"].id)
    abc.do("prefer", theme="dark", odds=False)
    shown = [abc.screen, str(abc.preview(3, "A")), str(abc.preview(3, "C"))]
    shown.append(abc.do("take_turn") and abc.panel)
    shown.append(abc.open("house_rules") and abc.panel)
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
        ("שם", "\u2068שם\u2069"),
        ("A\u202eB", "\u2068A\u202eB\u2069"),
        ("A\u2069\u202eB", "\u2068A\u202eB\u2069"),
    ],
)
def test_only_a_name_that_could_reorder_a_line_is_isolated(name, shown):
    assert isolated(name) == shown
