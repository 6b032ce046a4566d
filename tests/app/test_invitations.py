"""One invitation seats every player, on the table's rules and with no secret."""

import pytest

from deathsdoor.exchange.links import read_link
from deathsdoor.storage import documents
from tests import kit
from tests.app.players import hand_back, invite, me, names, seated, self_made
from tests.driver import Refused, Tab
from tests.kit import link_to, open_link
from tests.tools.samples import FORMAT_1


def test_one_scan_and_one_tap_lead_to_a_sheet_on_the_tables_rules(gm):
    player = invite(gm, Tab())
    assert player.panel.startswith("Who are you? You are invited to Tuesdays. Ridley")
    player.press("Mira")
    player = player.reloaded()
    assert player.panel is None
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


def test_with_no_party_it_says_what_to_do_first_and_then_invites_as_usual(tab):
    tab.open("share", what="invitation")
    assert "Add their characters first" in tab.panel
    tab.press("Add to the roster")
    tab.do("recruit", name="Ridley", tier="pc", base=20, then="close")
    player = kit.accept(open_link(Tab(), tab.press("Copy link")["copy"]))
    tab.damage(1, "Ridley")
    assert (invite(tab, player).panel, player.scores("Ridley")) == (None, "19/20/0 standing")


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
    assert invite(gm, player).panel is None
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
    assert (player.panel, player.scores("Ridley")) == (None, "14/20/0 standing")
    assert player.campaign.house.dying_actions == 2


def test_a_player_who_changes_the_rules_is_told_and_the_tables_come_back(gm, player):
    player.do("set_house_rules", house={"dying_actions": 9})
    assert "Your changes to the rules of Tuesdays" in player.screen
    assert hand_back(player, gm).campaign.house.dying_actions == 5
    assert invite(gm, player).campaign.house.dying_actions == 5


@pytest.mark.parametrize("device", ["gm", "player"])
def test_this_is_me_on_either_device_leaves_one_sheet_for_good(gm, device):
    player = self_made()
    player.damage(5, "ridley")
    asked = hand_back(player, gm) if device == "gm" else seated(gm, "Ridley", player)
    asked.press("This is me")
    asked.press("The player’s" if device == "gm" else "Yours")
    if device == "gm":
        seated(gm, "Ridley", player)
    for _ in range(2):
        player.damage(1, "Ridley")
        assert hand_back(player, gm).panel is None
        gm.damage(1, "Ridley")
        assert invite(gm, player).panel is None
    assert gm.scores("Ridley") == player.scores("Ridley") == "11/20/0 standing"
    assert (len(gm.campaign.party), len(player.campaign.party)) == (3, 1)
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
    assert (player.panel, len(names(player)), me(player).name) == (None, 1, "Zoë 🎲")
    assert player.campaign.house == gm.campaign.house


def test_a_seat_that_does_not_fit_in_storage_changes_nothing(gm):
    other = kit.veteran(kit.Quota())
    other.backend.room = other.backend.used + 300
    before = kit.everything(other)
    with pytest.raises(Refused, match="full"):
        seated(gm, "Ridley", other)
    assert (names(other), kit.everything(other.reloaded())) == (["First campaign"], before)


def test_nobody_is_asked_about_another_players_sheet(gm, player):
    mira = seated(gm, "Mira")
    gm.damage(7, "Ridley")
    invite(gm, mira)
    player.damage(2, "Ridley")
    hand_back(player, gm).press("The player’s")
    assert invite(gm, mira).panel is None
    gm.do("dismiss", who=gm["Ridley"].id)
    gm.do("recruit", name="Ridley", tier="pc", base=9)
    assert (invite(gm, mira).panel, mira.campaign.party) == (None, [me(mira)])


def test_a_player_who_has_played_two_is_asked_about_both(gm, player):
    player.press("Switch")
    player.press("Bo")
    player.damage(1, "Ridley", "Bo")
    gm.damage(2, "Ridley", "Bo")
    invite(gm, player).press("Yours")
    assert player.panel.startswith("Which Bo is right?")


def test_a_name_that_differs_only_in_capitals_is_no_question(gm):
    player = seated(gm, "Ridley", self_made())
    player.press("This is me")
    assert (player.panel, me(player).name) == (None, "Ridley")


def test_one_sheet_at_two_tables_is_two_campaigns(gm):
    player, other = self_made("Newt"), Tab()
    other.do("rename_campaign", name="Fridays")
    other.do("recruit", name="Ash", tier="pc", base=5)
    for table in (gm, other):
        kit.accept(hand_back(player, table))
    for table in (gm, other):
        seated(table, "Newt", player)
    assert (names(player), len(player.campaign.party)) == (["Fridays", "Tuesdays"], 1)


def test_sharing_a_hidden_character_says_so(gm):
    gm.do("edit", who=gm["Bo"].id, hidden=True)
    gm.open("share", what="character", id=gm["Bo"].id)
    assert gm.panel.startswith("Share Bo Bo is hidden")


def test_an_old_invitation_does_not_bring_back_the_tables_old_name(gm, player):
    old = link_to(gm, "invitation")
    gm.do("rename_campaign", name="Wednesdays")
    assert "Rules of Wednesdays" in open_link(invite(gm, player), old).screen
