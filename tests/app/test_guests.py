"""A player's phone is their character sheet, and its obvious button is the real Save."""

import re

import pytest

from deathsdoor.exchange.links import read_link
from tests import kit
from tests.app.players import invite, me, names, seated
from tests.driver import Refused, text_of
from tests.tools.samples import DATA, opened


def test_a_player_keeps_the_sheet_from_a_scan_until_they_hand_back(gm, player):
    assert "Enter what happens to you" in player.screen
    player.press("Got it")
    player.press("Hand back")
    assert read_link(player.press("Copy link")["copy"]).export.records.combatants[0].call is None
    player = player.reloaded()
    assert "The GM has your sheet" in player.screen
    with pytest.raises(Refused, match="The GM has Ridley’s sheet"):
        player.damage(1, "Ridley")
    player.press("I still have it")
    player.damage(1, "Ridley")
    player.press("Hand back")
    assert "19 HP" in invite(gm, player).screen
    assert "Enter what happens" not in player.screen


def first_about_the_bag(tab):
    buttons = re.findall(r"<button([^>]*)>(.*?)</button>", tab.html, re.DOTALL)
    named = (re.search(r'aria-label="([^"]*)"', tag) or [None, text] for tag, text in buttons)
    return next(n for each in named if re.search("stone|bag|Save", n := text_of(each[1])))


def test_the_first_control_about_the_bag_makes_a_dying_players_real_save(player):
    player.damage(21, "Ridley")
    assert first_about_the_bag(player) == "Save against Dying It ends your Action"
    player.heal("major", 3, "Ridley")
    player.do("close_panel")
    assert first_about_the_bag(player) == "Draw your extra Save It does not end your Action"
    player.fate("WW")
    player.press("Draw your extra Save")
    player.press("Draw a stone")
    player.press("Draw a stone")
    assert me(player).status == "standing"


def test_the_gms_bag_makes_the_save_of_whoever_acts(abc):
    assert first_about_the_bag(abc) == "The bag"
    abc.damage(21, "A")
    abc.fate("BB")
    abc.press("Draw the Save that ends this Action")
    abc.press("Draw a stone")
    assert (abc["A"].character.strikes, abc.turn) == (1, ("B", 1))


def test_a_guest_holds_only_their_own_sheet_and_can_choose_again(gm, player):
    assert [one.name for one in player.campaign.party] == ["Ridley"]
    player.open("menu")
    assert not re.search("Table display|Just my character|Invite", player.panel)
    player.do("close_panel")
    player.press("Switch")
    player.press("Mira")
    player = player.reloaded()
    player.press("Switch")
    assert player.screen.count("Ridley") == player.screen.count("Mira") - 1 == 1
    player.press("Remove Ridley")
    invite(gm, player).press("Bo")
    assert [one.name for one in player.campaign.party] == ["Mira", "Bo"]


def test_a_format_2_guest_keeps_the_other_sheets_and_is_never_shown_them():
    player = opened(DATA / "format-2" / "storage-guest.json")
    assert [one.name for one in player.campaign.party] == ["Ridley", "Zoë 🎲"]
    player.damage(1, "Ridley")
    player.open("correction", at=player.session.game.history.last.line.at)
    shown = player.panel
    player.open("log", fight="table", choosing=True)
    shown += player.panel
    player.open("bench")
    shown += player.panel
    player.do("choose_again", then="home")
    assert "Zoë" not in shown + player.screen


def test_a_player_who_also_runs_a_game_gets_back_to_it(gm):
    other = seated(gm, "Ridley", kit.veteran())
    other.press("Menu")
    other.press("Campaigns")
    other.press("First campaign")
    assert other.screen.startswith("Fight 2")
    other.press("Menu")
    other.press("Campaigns")
    other.press("Tuesdays")
    assert other.screen.startswith("My character")
    assert names(other) == ["First campaign", "Tuesdays"]


def test_a_draw_that_counts_for_nothing_stays_possible_for_the_dying_and_says_so(player):
    player.damage(21, "Ridley")
    player.fate("WW")
    player.press("Menu")
    player.press("Just draw stones")
    before = player.panel
    player.press("Draw a stone")
    for shown in (before, player.panel, player.screen):
        assert "counts for nothing" in shown
    assert not re.search("Save|passes", before + player.panel + player.reply["say"])
    assert me(player).status == "dying"


def test_choosing_again_shows_this_phones_own_numbers(player):
    player.damage(4, "Ridley")
    player.press("Switch")
    assert "Ridley 16 of 20 HP Mira 20 of 20 HP" in player.panel


def test_ending_an_action_says_whether_it_is_the_save(player):
    assert player.press("End my Action")["say"] == "Your Action ends. You have no Save to make."
    player.damage(21, "Ridley")
    assert "End my Action by drawing your Save" in player.screen
