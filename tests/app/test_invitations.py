"""One invitation seats every player, and sheets go back and forth with no needless question."""

import itertools
import time

import pytest

from deathsdoor.exchange.links import read_link
from deathsdoor.storage import campaigns, documents
from deathsdoor.table.records import Combatant
from tests import kit
from tests.driver import Refused, Tab
from tests.kit import link_to, open_link
from tests.tools.samples import FORMAT_1


@pytest.fixture
def gm():
    tab = Tab()
    tab.do("rename_campaign", name="Tuesdays")
    for name in ("Ridley", "Mira", "Bo"):
        tab.do("recruit", name=name, tier="pc", base=20)
    tab.do("set_house_rules", house={"dying_actions": 5})
    return tab


@pytest.fixture
def player(gm):
    return seated(gm, "Ridley")


def invite(gm, player):
    return open_link(player, link_to(gm, "invitation"))


def seated(gm, name, tab=None):
    invite(gm, tab := tab or Tab()).press(name)
    return tab


def hand_back(player, gm):
    return open_link(gm, link_to(player, "character", player.session.game.focus.character))


def self_made(name="ridley", base=20):
    tab = Tab()
    tab.do("recruit", name=name, tier="pc", base=base, mine=True)
    return tab


def me(tab):
    return tab.session.game.focus.character_in(tab.campaign)


def names(tab):
    return list(campaigns.names(tab.backend).values())


def test_one_scan_and_one_tap_lead_to_a_sheet_on_the_tables_rules(gm):
    player = invite(gm, Tab())
    assert player.sheet.startswith("Who are you? You are invited to Tuesdays. Ridley")
    player.press("Mira")
    player = player.reloaded()
    assert player.sheet is None
    assert player.screen.startswith("My character Rules of Tuesdays Mira 20 HP")
    assert not player.session.game.history.can_undo
    player.damage(21, "Mira")
    for _ in range(4):
        player.do("end_own_action", who=me(player).id, against="Dying", result="fail")
    assert (me(player).character.status, me(player).character.strikes) == ("dying", 4)


def test_an_invitation_holds_no_secret(gm):
    gm.do("recruit", name="Imp", tier="minion", base=3)
    gm.add("Villain", "leader", 77)
    gm.do("edit", who=gm["Ridley"].id, note="Cursed")
    gm.do("edit", who=gm["Mira"].id, hidden=True)
    gm.do("edit", who=gm["Bo"].id, side="foe")
    gm.do("edit_fight", fight=gm.fight.id, name="Betrayal", note="A trap")
    text = documents.write(read_link(link_to(gm, "invitation")).export)
    assert "Ridley" in text
    secrets = ["Imp", "Villain", "Cursed", "Mira", '"Bo', "Betrayal", "A trap"]
    assert [each for each in secrets + gm.ids("Mira", "Bo") if each in text] == []


def test_with_no_party_it_says_what_to_do_first(tab):
    tab.open("share", what="invitation")
    assert "Add their characters first" in tab.sheet


def test_a_player_who_is_also_a_gm_keeps_their_campaign_and_rules(gm):
    other = kit.veteran()
    before = kit.everything(other)
    seated(gm, "Ridley", other)
    assert (names(other), other.campaign.house) == (
        ["First campaign", "Tuesdays"],
        gm.campaign.house,
    )
    other.do("open_campaign", campaign="first")
    assert kit.everything(other) == before
    gm.damage(3, "Ridley")
    assert invite(gm, other).screen.startswith("My character Rules of Tuesdays Ridley 17 HP")


def test_a_gm_who_opens_their_own_invitation_stays_the_gm(gm):
    before = kit.everything(gm)
    seated(gm, "Mira", gm)
    assert (names(gm), gm.campaign.lineage.host, me(gm).name) == (["Tuesdays"], None, "Mira")
    assert kit.everything(gm) == before


def test_next_weeks_invitation_updates_the_sheet_and_rules_without_a_question(gm, player):
    gm.damage(6, "Ridley")
    gm.do("set_house_rules", house={"dying_actions": 2})
    gm.do("rename_campaign", name="Wednesdays")
    assert invite(gm, player).sheet is None
    assert (player.scores("Ridley"), names(player)) == ("14/20/0 standing", ["Wednesdays"])
    assert player.campaign.house.dying_actions == 2
    player.do("undo")
    assert player.scores("Ridley") == "20/20/0 standing"
    assert invite(gm, player).scores("Ridley") == "14/20/0 standing"


def test_last_weeks_invitation_takes_nothing_back(gm, player):
    old = link_to(gm, "invitation")
    gm.damage(6, "Ridley")
    gm.do("set_house_rules", house={"dying_actions": 2})
    open_link(invite(gm, player), old)
    assert (player.sheet, player.scores("Ridley")) == (None, "14/20/0 standing")
    assert player.campaign.house.dying_actions == 2


def test_a_player_who_changes_the_rules_is_told_and_the_tables_come_back(gm, player):
    player.do("set_house_rules", house={"dying_actions": 9})
    assert "Your changes to the rules of Tuesdays" in player.screen
    assert hand_back(player, gm).campaign.house.dying_actions == 5
    assert invite(gm, player).campaign.house.dying_actions == 5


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
            assert open_link(on(player), link).sheet is None
            link = link_to(player, "character", me(player).id)
            assert open_link(on(gm), link).sheet is None
        assert gm.scores("Ridley") == player.scores("Ridley") == f"{hp}/20/0 standing"
    assert (gm["Ridley"].note, me(player).note, me(gm)) == ("Cursed", "", None)


def test_the_same_blow_entered_on_both_is_no_conflict_then_or_later(gm, player):
    for tab in (gm, player):
        tab.damage(4, "Ridley")
    assert hand_back(player, gm).sheet is None
    player.damage(1, "Ridley")
    assert (hand_back(player, gm).sheet, gm.scores("Ridley")) == (None, "15/20/0 standing")


@pytest.mark.parametrize(("tap", "hp"), [("Theirs", 18), ("Yours", 13)])
def test_where_both_have_changed_both_are_shown_with_dates_and_asked_once(
    gm, player, tap, hp, monkeypatch
):
    for tab, amount, day in [(gm, 7, 3), (player, 2, 9)]:
        noon = int(time.mktime((2100, 3, day, 12, 0, 0, 0, 0, -1))) * 10**9
        monkeypatch.setattr(time, "time_ns", lambda noon=noon: noon)
        tab.damage(amount, "Ridley")
    before = dict(gm.backend.data)
    hand_back(player, gm)
    assert "Theirs, 9 Mar 2100, 12:00 18 of 20 HP Yours, 3 Mar 2100, 12:00 13 of 20 HP" in gm.sheet
    assert gm.backend.data == before
    gm.press(tap)
    assert hand_back(player, gm).sheet is invite(gm, player).sheet is None
    assert gm.scores("Ridley") == player.scores("Ridley") == f"{hp}/20/0 standing"


def test_a_link_sent_while_storage_was_full_is_never_taken_for_an_older_one(gm):
    player = seated(gm, "Ridley", Tab(kit.Quota()))
    player.backend.room = 0
    player.damage(9, "Ridley")
    hand_back(player, gm)
    player.backend.room = kit.FIVE_MIB
    player = player.reloaded()
    player.damage(1, "Ridley")
    assert hand_back(player, gm).sheet.startswith("Which Ridley is right?")


@pytest.mark.parametrize("device", ["gm", "player"])
def test_this_is_me_on_either_device_leaves_one_sheet_for_good(gm, device):
    player = self_made()
    player.damage(5, "ridley")
    asked = hand_back(player, gm) if device == "gm" else seated(gm, "Ridley", player)
    asked.press("This is me")
    asked.press("Theirs" if device == "gm" else "Yours")
    if device == "gm":
        seated(gm, "ridley", player)
    for _ in range(2):
        player.damage(1, "ridley")
        assert hand_back(player, gm).sheet is None
        gm.damage(1, "ridley")
        assert invite(gm, player).sheet is None
    assert gm.scores("ridley") == player.scores("ridley") == "11/20/0 standing"
    assert (len(gm.campaign.party), len(player.campaign.party)) == (3, 3)
    assert (names(player), player.campaign.house) == (["Tuesdays"], gm.campaign.house)


def test_a_namesake_who_is_someone_else_stays(gm):
    player = seated(gm, "Ridley", self_made(base=9))
    player.press("Someone else")
    assert (me(player).character.base, names(player)) == (20, ["First campaign", "Tuesdays"])
    hand_back(self_made(base=9), gm).press("Someone else")
    assert len(gm.campaign.party) == 4


def test_a_sheet_made_inside_ones_own_campaign_is_copied_out_of_it(gm):
    other = kit.veteran()
    other.do("play_as", who=other["Ridley"].id)
    before = kit.everything(other)
    seated(gm, "Ridley", other).press("This is me")
    other.press("Yours")
    assert other.screen.startswith("My character Rules of Tuesdays Ridley 7 HP")
    assert hand_back(other, gm).scores("Ridley") == "7/20/0 standing"
    other.do("open_campaign", campaign="first")
    assert kit.everything(other) == before


def test_a_sheet_from_a_format_1_link_is_the_one_that_an_invitation_updates():
    link = (FORMAT_1 / "link-character.txt").read_text()
    gm = kit.accept(kit.open_file(Tab(), (FORMAT_1 / "export-campaign.json").read_bytes()))
    player = seated(gm, "Zoë", kit.accept(open_link(Tab(), link)))
    assert (player.sheet, len(names(player)), me(player).name) == (None, 1, "Zoë 🎲")
    assert player.campaign.house == gm.campaign.house


def test_a_player_carries_their_seat_to_another_device(gm, player):
    player.damage(2, "Ridley")
    moved = kit.accept(hand_back(player, Tab()))
    assert moved.screen.startswith("My character Rules of Tuesdays Ridley 18 HP")
    assert hand_back(moved, gm).scores("Ridley") == "18/20/0 standing"
    gm.damage(1, "Ridley")
    assert (invite(gm, moved).sheet, moved.scores("Ridley")) == (None, "17/20/0 standing")


def test_the_scanner_takes_one_player_after_another_into_their_own_campaign(gm):
    players = [seated(gm, "Ridley"), seated(gm, "Mira"), self_made("Newt", 8)]
    for amount, player in enumerate(players, 1):
        player.damage(amount, me(player).name)
    gm.do("new_campaign", name="Kids")
    gm.open("scanner")
    for player in players:
        kit.accept(hand_back(player, gm))
    assert gm.sheet.startswith(
        "Scan a code Imported: Newt. Mira is up to date: 18 of 20 HP. Ridley is up to date: 19 of"
    )
    gm.press("Done")
    assert (gm.sheet, gm.session.campaign_name, me(gm)) == (None, "Tuesdays", None)
    assert [one.character.hp for one in gm.campaign.all(Combatant)] == [19, 18, 20, 5]


def test_a_seat_that_does_not_fit_in_storage_changes_nothing(gm):
    other = kit.veteran(kit.Quota())
    other.backend.room = other.backend.used + 300
    before = kit.everything(other)
    with pytest.raises(Refused, match="full"):
        seated(gm, "Ridley", other)
    assert (names(other), kit.everything(other.reloaded())) == (["First campaign"], before)


def test_a_gm_who_collects_a_first_sheet_does_not_become_its_player(tab):
    tab.open("scanner")
    kit.accept(hand_back(self_made(), tab))
    player = seated(tab, "ridley")
    player.damage(1, "ridley")
    assert (hand_back(player, tab).scores("ridley"), me(tab)) == ("19/20/0 standing", None)
