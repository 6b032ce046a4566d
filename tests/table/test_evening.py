"""Absences, retreats, second waves, and the minutes between fights."""

import pytest

from deathsdoor.table.history import BETWEEN_FIGHTS
from deathsdoor.table.records import Template
from deathsdoor.views.sentences import tell
from tests import kit
from tests.driver import Refused


def prepare(tab, name, **more):
    tab.do("prepare_fight", name=name, **more)
    tab.add("Wolf", "soldier", 7, 2)
    return tab.fight.id


def test_someone_away_joins_no_fight_and_keeps_everything(abc):
    abc.damage(6, "B")
    abc.do("set_away", targets=abc.ids("B"), away=True)
    assert "B" not in abc.order
    abc.do("end_fight")
    abc.do("restore_party")
    abc.do("begin")
    assert (abc.order, abc.scores("B")) == (["A", "C"], "14/20/0 standing")
    abc.open("add")
    abc.press("B joins")
    assert (abc.order, abc["B"].away) == (["A", "C", "B"], False)


@pytest.mark.parametrize("later", [False, True])
def test_a_routed_squad_comes_back_as_it_left(abc, later):
    abc.add("Guard", "soldier", 8, 2)
    abc.damage(5, "Guard 2")
    abc.do("remove", targets=abc.ids("Guard 1", "Guard 2"))
    if later:
        abc.do("end_fight")
        abc.do("begin")
    tab = abc.reloaded()
    assert "Guard" not in tab.order
    tab.open("add")
    tab.press("Guard comes back")
    assert (tab.order[-1], tab.scores("Guard 2")) == ("Guard", "3/8/0 standing")


def test_leaving_and_coming_back_gives_no_second_action(abc):
    abc.do("take_turn")
    acted = abc.row("A").acted
    abc.do("remove", targets=abc.ids("A"))
    abc.do("bring_in", who=abc["A"].id)
    assert abc.row("A").acted == acted == 1


def test_a_retreat_leaves_out_of_reach_whoever_is_not_carried(abc):
    abc.damage(21, "B", "C")
    abc.open("retreat")
    assert "Who is carried out?" in abc.panel
    abc.do("retreat", carried=abc.ids("B"), ends=True)
    assert [abc[name].character.reachable for name in "ABC"] == [True, True, False]
    assert abc.session.panels[-1].name == "ending"


def test_settling_returns_to_the_ending_even_for_someone_no_longer_listed(abc):
    abc.damage(21, "B", "C")
    abc.do("remove", targets=abc.ids("B"))
    abc.do("finish")
    abc.open("heal_party", who=abc["B"].id)
    abc.do("heal_all", targets=abc.ids("B"), kind="minor", amount=5, then="close")
    abc.press("Pass")
    abc.press("Go on")
    assert abc["B"].character.status == "standing"
    assert [panel.name for panel in abc.session.panels] == ["ending"]


def test_a_prepared_encounter_joins_as_a_second_wave(abc):
    live = abc.fight.id
    prepare(abc, "Pack", note="From the north")
    abc.do("open_fight", fight=live)
    abc.open("add")
    abc.press("Send in Pack")
    assert (abc.order, abc.fight.note) == (["A", "B", "C", "Wolf"], "From the north")
    abc.damage(9, "Wolf 1")
    abc.open("add")
    abc.press("Send in Pack")
    assert (abc.order[3:], abc.fight.note) == (["Wolf", "Wolf B"], "From the north")
    abc.do("open_fight", fight=kit.fight_named(abc, "Pack"))
    assert (abc.order, abc.scores("Wolf 1")) == (["Wolf"], "7/7/0 standing")


def test_the_end_of_a_fight_shows_the_party_and_offers_what_is_prepared(abc):
    live = abc.fight.id
    prepare(abc, "Pack")
    abc.do("open_fight", fight=live)
    abc.damage(7, "A")
    abc.do("end_fight")
    assert "13 /20" in abc.screen
    abc.press("Start Pack")
    assert (abc.fight.name, abc.fight.stage) == ("Pack", "running")


def test_healing_to_full_keeps_scars_and_restoring_says_what_it_erases(abc):
    abc.edit("A", max_hp=15, hp=4)
    abc.damage(3, "B")
    abc.open("heal_party")
    assert "erases scars and Wounds: A gets back 5 Max HP." in abc.panel
    abc.do("heal_all", targets=abc.ids("A", "B", "C"), kind="minor", amount="")
    assert [abc.scores(name)[:7] for name in "ABC"] == ["15/15/0", "20/20/0", "20/20/0"]


def test_the_recap_counts_squads_and_names_the_raised(abc):
    abc.add("Guard", "soldier", 8, 3)
    abc.damage(99, "Guard 1", "Guard 2", "Guard 3")
    abc.damage(41, "B")
    abc.heal("major", 15, "B")
    abc.do("extra_save", who=abc["B"].id, result="pass")
    abc.do("end_fight")
    assert "Died B and Guard ×3 Raised B" in abc.screen
    assert "Still Dead" not in abc.screen


def test_how_many_counts_for_pcs_and_a_side_can_be_chosen(tab):
    tab.do("recruit", name="Twin", tier="pc", base=9, count=2)
    tab.add("Hound", "soldier", 5, side="ally")
    assert ([one.name for one in tab.campaign.party], tab["Hound"].side) == (
        ["Twin 1", "Twin 2"],
        "ally",
    )


def test_a_template_is_stamped_fresh(abc):
    abc.do("import_roster", text="name,tier,base,hp\nGhoul,leader,9,2")
    abc.do("stamp", template=abc.campaign.all(Template)[0].id, count=1)
    assert abc.scores("Ghoul") == "9/9/0 standing"


def test_templates_keep_their_names_apart_and_go_several_at_a_time(tab):
    for name in ("Imp", "Orc", "Rat"):
        tab.do("recruit", name=name, tier="minion", base=3)
    imp, orc, rat = tab.campaign.all(Template)
    with pytest.raises(Refused, match="already"):
        tab.do("recruit", name="imp", tier="minion", base=4)
    tab.do("delete_templates", targets=[imp.id, rat.id])
    assert tab.campaign.all(Template) == [orc]


def test_a_house_rule_is_never_logged_in_a_prepared_encounter(tab):
    prepare(tab, "Pack")
    tab.do("set_house_rules", house={"dying_actions": 4})
    between = [tell(line) for line in tab.session.log.lines(BETWEEN_FIGHTS)]
    assert ["Dying" in "".join(lines) for lines in (between, tab.log)] == [True, False]


def test_the_rules_page_says_where_this_table_differs(tab):
    tab.open("rules", only=["S10"])
    assert "At this table" not in tab.panel
    tab.do("set_house_rules", house={"dying_actions": 4})
    assert "At this table" in tab.panel
    assert "Actions while Dying: 4" in tab.panel
