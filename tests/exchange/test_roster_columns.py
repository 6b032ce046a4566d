"""Which column is taken for what, and which table of a note."""

from pathlib import Path

import pytest

from deathsdoor.exchange.roster import NeedsColumns, read_roster
from deathsdoor.rules import Refusal
from deathsdoor.views.words import scores
from tests.exchange.lists import read_list

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
TABLE = "| Name | HP |\n|---|---|\n| Mole | 5 |\n"


def sample(name):
    return (ROSTERS / name).read_text("utf-8")


def who(text, **columns):
    recruits = read_list(text, "minion", **columns).recruits
    return {each.name: scores(each.character) for each in recruits}


def test_a_wounded_character_keeps_their_base():
    read = read_list(sample("health-columns.csv"), "pc")
    ash = read.recruits[0].character
    assert (ash.base, scores(ash), ash.temp) == (40, "6/40/0", 3)
    assert read.warnings == ("The numbers in column “armor_class” are not used.",)
    assert who(sample("health-blank.csv")) == {"Ash": "40/40/0", "Birch": "22/22/0"}


@pytest.mark.parametrize(
    "headings",
    [
        "name,max_health,current_health",
        "Party Member Name,Health (Maximum),Current Health",
        "charName,hpMax,hpCurr",
        "NAME,TOTALHITPOINTS,HP-LEFT",
        "Name of creature,HP,Current HP",
        "Character's name,Health,Current",
        "Player name,Max. Life,❤ Life",
        "npc_name,starting_hp,hit_points_remaining",
    ],
)
def test_headings_are_understood_by_their_words(headings):
    assert who(f"{headings}\nAsh,40,6") == {"Ash": "6/40/0"}


@pytest.mark.parametrize("heading", ["Max Damage", "HP regained", "Hit Dice", "Total", "Temp AC"])
def test_a_heading_with_another_word_in_it_is_left_out_with_a_warning(heading):
    read = read_list(f"Name,Weapon name,HP,{heading}\nAsh,Axe,6,40", "pc")
    assert [(r.name, r.character.base, r.character.temp) for r in read.recruits] == [("Ash", 6, 0)]
    assert read.warnings == (f"The numbers in column “{heading}” are not used.",)


def test_a_column_whose_words_mislead_is_left_out_and_the_others_are_kept():
    read = read_list("Name,Health,Max Health,Away\nAsh,6,40,3 weeks", "pc")
    assert scores(read.recruits[0].character) == "6/40/0"
    assert read.warnings[0].startswith("Left out the column “Away”. Row 2: Away must be yes or no")


def test_a_bad_row_is_refused_where_the_list_rests_on_the_words():
    with pytest.raises(Refusal, match="Row 2: Max must be a whole number"):
        who("Name,Current Health,Max Health\nAsh,6,4o")


@pytest.mark.parametrize(
    ("text", "fields", "columns"),
    [
        ("title;for;pv\nTaupe;8;5", ("name", "hp"), {"name": "title", "hp": "PV"}),
        ("Mes monstres;2024 bis\nNom;for;pv\nTaupe;8;5", ("name", "hp"), {"name": "1", "hp": "3"}),
        ("Typo,Nombre,HP\nwizard,Taupe,5", ("name",), {"name": "Nombre"}),
        ("Monster,Hit Damage Points\nTaupe,5", ("hp",), {"hp": "2"}),
        ("Name,HP,Hit Points\nTaupe,9,5", ("hp",), {"hp": "Hit Points"}),
        ("Name,HP,Hit Points\nTaupe,5,9", ("hp",), {"hp": "HP"}),
        (
            "# Gué, nuit\n\n|Nom|PV|\n|-|-|\n|Taupe|5|\n\nFin.\n\n|Or|Où|\n|-|-|\n|Sac|ici|",
            ("name", "hp"),
            {"name": "Nom", "hp": "PV"},
        ),
    ],
)
def test_what_cannot_be_found_is_asked_for(text, fields, columns):
    asked = read_roster(text).refusal
    assert (type(asked), asked.fields) == (NeedsColumns, fields)
    assert who(text, **columns) == {"Taupe": "5/5/0"}


@pytest.mark.parametrize(
    "text",
    [
        "Health,Player,HP\n9,Ash,6",
        "Name,HP,Current Health,Max Health\nAsh,9,6,12",
        "Name,Current Health,Current HP,Health\nAsh,7,6,12",
    ],
)
def test_a_spare_column_of_health_is_warned_of_and_not_refused(text):
    read = read_list(text, "pc")
    assert [(each.name, each.character.hp) for each in read.recruits] == [("Ash", 6)]
    assert read.warnings


def test_a_title_above_typed_lines_is_not_taken_for_headings():
    with pytest.raises(Refusal, match="Row 1: “the ford” is not a tier"):
        who("Tonight, the ford\nAsh, pc, 9")


def test_columns_with_no_headings_are_chosen_by_number():
    text = "Taupe;NORMAL;5;6\nFeu follet;BOSS;22;4"
    assert read_roster(text).tables[0].samples[2] == ["5", "22"]
    assert who(text, name="1", hp="3") == {"Taupe": "5/5/0", "Feu follet": "22/22/0"}


def test_any_column_can_be_changed_or_left_out():
    text = "Name,HP,Vigour,Status\nAsh,40,6,Active"
    assert who(text, max_hp="HP", hp="Vigour", status="none") == {"Ash": "6/40/0"}
    with pytest.raises(NeedsColumns, match="“Vigour” is chosen for both HP and Max"):
        who(text, hp="3", max_hp="3")


def test_the_table_in_a_note_is_read_and_the_rest_is_skipped():
    read = read_list(sample("note-with-table.md"))
    found = [(each.name, each.character.tier, each.character.base) for each in read.recruits]
    assert found == [("Mole", "minion", 5), ("Wisp", "leader", 22)]
    assert read.notes == (
        "Skipped the text in rows 1, 2, 3, 4, 6 and 2 more.",
        "Skipped the table that starts in row 17.",
    )


@pytest.mark.parametrize(
    "note",
    [
        "They wait, as monsters do; then, they run.\n" * 80 + TABLE,
        f'He said "stop, now\\\n\n{TABLE}They flee at 3, or so.',
        f"| Who | Many |\n|-|-|\n| Players | 4 |\n\n{TABLE}",
        f"{TABLE}\n| Round | 1 | 2 |\n|-|-|-|\n| Tide | 4 | 9 |",
        f"{TABLE}\n**AC** 15 | **Speed** 30 | see [[Ford|the ford]]",
        "> [!info] Foes\n" + "".join(f"> {line}\n" for line in TABLE.splitlines()),
        f"# Ford\n{TABLE}".replace("\n", "\r"),
        f"| Foes | |\n|---|---|\n{TABLE}",
    ],
    ids=["long", "quote", "table before", "table after", "bars in text", "callout", "cr", "title"],
)
def test_whatever_stands_around_a_table(note):
    assert who(note) == {"Mole": "5/5/0"}


@pytest.mark.parametrize(
    "cell",
    ["***Mole***", "_Mole_", "__Mole__", "**[Mole](a_(b).md)**", "![](a.png) Mole", "Mole<br>"],
)
def test_a_name_loses_its_markup(cell):
    assert list(who(TABLE.replace("Mole", cell))) == ["Mole"]


def test_a_note_may_hold_several_lists_and_a_list_may_go_on_after_a_gap():
    note = f"{TABLE}\n## More\n\n| cave_rat_2 | 2 |\n\n|hpMax|Monster|\n|-|-|\n|30|Ogre|"
    assert who(note) == {"Mole": "5/5/0", "cave_rat_2": "2/2/0", "Ogre": "30/30/0"}


def test_a_table_of_names_that_is_left_out_gets_a_warning():
    read = read_list(f"{TABLE}\n|Name|PV|\n|-|-|\n|Ogre|30|", "minion")
    assert read.warnings == ("The table in row 5 has no HP, and is left out.",)


def test_a_bad_row_in_a_note_is_refused_by_its_line():
    with pytest.raises(Refusal, match="Row 6: HP must be a whole number"):
        who(f"# Ford\n\n{TABLE}| Wisp | lots |\n\nThe end.")
