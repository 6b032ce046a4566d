"""Sheets go back and forth between the players and the GM, with no needless question."""

import itertools
import time

import pytest

from deathsdoor.table.records import Combatant
from tests import kit
from tests.app.players import hand_back, invite, me, seated, self_made
from tests.driver import Tab
from tests.kit import link_to, open_link


@pytest.mark.parametrize("skew", [-86_400, 0, 86_400])
@pytest.mark.parametrize("turns", [*itertools.product(["gm", "player"], repeat=3)], ids="-".join)
def test_where_one_side_has_changed_it_wins_whatever_the_clocks_say(gm, turns, skew, monkeypatch):
    now, player = time.time_ns, seated(gm, "Ridley")
    gm.do("edit", who=gm["Ridley"].id, note="Cursed")

    def on(tab):
        monkeypatch.setattr(time, "time_ns", lambda: now() + (tab is player) * skew * 10**9)
        return tab

    for hp, turn in zip((19, 18, 17), turns, strict=True):
        on(gm if turn == "gm" else player).damage(1, "Ridley")
        for _ in range(2):
            link = link_to(on(gm), "invitation")
            assert open_link(on(player), link).panel is None
            link = link_to(player, "character", me(player).id)
            assert open_link(on(gm), link).panel is None
        assert gm.scores("Ridley") == player.scores("Ridley") == f"{hp}/20/0 standing"
    assert (gm["Ridley"].note, me(player).note, me(gm)) == ("Cursed", "", None)


def test_the_same_blow_entered_on_both_is_no_conflict_then_or_later(gm, player):
    for tab in (gm, player):
        tab.damage(4, "Ridley")
    assert hand_back(player, gm).panel is None
    player.damage(1, "Ridley")
    assert (hand_back(player, gm).panel, gm.scores("Ridley")) == (None, "15/20/0 standing")


@pytest.mark.parametrize(("tap", "hp"), [("The player’s", 18), ("Yours", 13)])
def test_where_both_have_changed_both_are_shown_with_dates_and_asked_once(
    gm, player, tap, hp, monkeypatch
):
    for tab, amount, day in [(gm, 7, 3), (player, 2, 9)]:
        noon = int(time.mktime((2100, 3, day, 12, 0, 0, 0, 0, -1))) * 10**9
        monkeypatch.setattr(time, "time_ns", lambda noon=noon: noon)
        tab.damage(amount, "Ridley")
    before = dict(gm.backend.data)
    hand_back(player, gm)
    assert (
        "The player’s 9 Mar 2100, 12:00 Yours 3 Mar 2100, 12:00 HP 18 13 "
        "On this device, since the two last met Ridley takes 7. The player’s Yours"
    ) in (gm.panel)
    assert gm.backend.data == before
    gm.press(tap)
    assert hand_back(player, gm).panel is invite(gm, player).panel is None
    assert gm.scores("Ridley") == player.scores("Ridley") == f"{hp}/20/0 standing"


def test_a_link_sent_while_storage_was_full_is_never_taken_for_an_older_one(gm):
    player = seated(gm, "Ridley", Tab(kit.Quota()))
    player.backend.room = 0
    player.damage(9, "Ridley")
    hand_back(player, gm)
    player.backend.room = kit.FIVE_MIB
    player = player.reloaded()
    player.damage(1, "Ridley")
    assert hand_back(player, gm).panel.startswith("Which Ridley is right?")


def test_a_player_carries_their_seat_to_another_device(gm, player):
    player.damage(2, "Ridley")
    moved = kit.accept(hand_back(player, Tab()))
    assert moved.screen.startswith("My character Rules of Tuesdays Ridley 18 HP")
    assert hand_back(moved, gm).scores("Ridley") == "18/20/0 standing"
    gm.damage(1, "Ridley")
    assert (invite(gm, moved).panel, moved.scores("Ridley")) == (None, "17/20/0 standing")


def test_the_scanner_takes_one_player_after_another_into_their_own_campaign(gm):
    players = [seated(gm, "Ridley"), seated(gm, "Mira"), self_made("Newt", 8)]
    for amount, player in enumerate(players, 1):
        player.damage(amount, me(player).name)
    gm.do("new_campaign", name="Kids")
    gm.open("scanner")
    for player in players:
        kit.accept(hand_back(player, gm))
    assert gm.panel.startswith(
        "Scan a code Imported: Newt. Mira is up to date: 18 of 20 HP. Ridley is up to date: 19 of"
    )
    gm.press("Done")
    assert (gm.panel, gm.session.campaign_name, me(gm)) == (None, "Tuesdays", None)
    assert [one.character.hp for one in gm.campaign.all(Combatant)] == [19, 18, 20, 5]


def test_a_gm_who_collects_a_first_sheet_does_not_become_its_player(tab):
    tab.open("scanner")
    kit.accept(hand_back(self_made(), tab))
    player = seated(tab, "ridley")
    player.damage(1, "ridley")
    assert (hand_back(player, tab).scores("ridley"), me(tab)) == ("19/20/0 standing", None)


@pytest.mark.parametrize("is_first_import", [True, False])
def test_undoing_past_a_hand_back_still_knows_what_was_sent_since(gm, player, is_first_import):
    mira = self_made("Newt") if is_first_import else seated(gm, "Mira")
    mira.damage(1, me(mira).name)
    gm.damage(9, "Ridley")
    kit.accept(hand_back(mira, gm))
    assert invite(gm, player).scores("Ridley") == "11/20/0 standing"
    gm.do("undo")
    gm.do("undo")
    assert (invite(gm, player).panel, player.scores("Ridley")) == (None, "20/20/0 standing")
    assert kit.accept(hand_back(mira, gm)).scores(me(mira).name) == "19/20/0 standing"


def test_a_death_on_the_players_phone_is_in_the_gms_recap(gm, player):
    gm.do("begin")
    player.damage(99, "Ridley")
    hand_back(player, gm).do("end_fight")
    assert "Died Ridley" in gm.screen


def test_a_players_new_character_goes_to_their_own_table(gm, player):
    player.do("recruit", name="Newt", tier="pc", base=5, mine=True)
    gm.do("new_campaign", name="Kids")
    kit.accept(hand_back(player, gm))
    assert (gm.session.campaign_name, len(gm.campaign.party)) == ("Tuesdays", 4)


def test_a_gm_on_a_new_device_can_say_that_a_sheet_is_not_theirs(player, tab):
    tab.open("scanner")
    assert "This is my character" in hand_back(player, tab).panel
    tab.do("accept", is_own=False)
    assert (tab.panel[:11], me(tab), tab.campaign.lineage.host) == ("Scan a code", None, None)
