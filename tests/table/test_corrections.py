"""Correcting an earlier line (C1–C5). The cases in tests/data cover one character's sums."""

import pytest

from deathsdoor.storage.log import chronicles
from deathsdoor.table.history import BETWEEN_FIGHTS
from deathsdoor.table.records import Chronicle
from deathsdoor.views.sentences import headline
from tests import kit
from tests.driver import Refused, Tab


def last(tab):
    return tab.session.game.history.last.line


def hit(tab, amount, *names, **more):
    """Returns the time of the blow's line."""
    tab.damage(amount, *names, **more)
    return last(tab).at


def save(tab, name, result, against="Dying"):
    tab.do("end_own_action", who=tab[name].id, against=against, result=result)


def fate(tab, name, fight=None):
    past = tab.session.log.past(fight or tab.fight.id)
    return next(each for each in past.fates if each.name == name)


def test_a_blow_moves_to_its_right_target_and_nothing_else_does(abc):
    at = hit(abc, 14, "B")
    abc.do("end_action")
    abc.damage(3, "B", "C")
    abc.do("end_action")
    before = set(abc.campaign)
    abc.do("correct", at=at, targets=abc.ids("C"))
    assert [abc.scores(name) for name in "BC"] == ["17/20/0 standing", "3/20/0 standing"]
    assert {record.name for record in set(abc.campaign) - before} == {"B", "C"}
    assert abc.log[-5:-2] == [
        "C takes 14: 20 − 14 = 6.",
        "The Action goes to B.",
        "B takes 3: 20 − 3 = 17. C takes 3: 6 − 3 = 3.",
    ]
    assert headline(last(abc)) == "Corrected: C takes 14."


def test_it_is_one_undo_step_that_takes_the_log_back_too(abc):
    at = hit(abc, 14, "B")
    abc.damage(3, "B")
    before = kit.everything(abc)
    abc.do("correct", at=at, amount=4)
    after = kit.everything(abc)
    tab = abc.reloaded()
    assert kit.everything(tab) == after != before
    tab.do("undo")
    assert kit.everything(tab) == before
    tab.do("redo")
    assert kit.everything(tab) == after


@pytest.mark.parametrize(
    ("change", "scores"),
    [
        ({"kind": "wounding"}, "0/20/10 dying"),
        ({"kind": "minor"}, "14/20/0 standing"),
        ({"kind": "temp", "amount": 2}, "6/20/0 standing"),
        ({"targets": []}, "6/20/0 standing"),
    ],
)
def test_the_kind_can_change(abc, change, scores):
    abc.damage(14, "A")
    abc.do("correct", at=hit(abc, 8, "A"), **change)
    assert abc.scores("A") == scores


def test_a_second_correction_tries_again_what_the_first_left_out(abc):
    at = hit(abc, 22, "A")
    save(abc, "A", "fail")
    save(abc, "A", "fail")
    was, log = abc["A"], abc.log
    abc.do("correct", at=at, targets=[])
    assert abc.scores("A") == "20/20/0 standing"
    abc.do("correct", at=at, targets=abc.ids("A"))
    assert (abc["A"], abc.log[: len(log)]) == (was, log)


def test_an_action_first_played_standing_never_comes_to_cost_a_strike(abc):
    at = hit(abc, 2, "A")
    abc.do("add_condition", targets=abc.ids("A"), name="Stunned")
    save(abc, "A", "pass", "Stunned")
    for amount in (21, 22):
        abc.do("correct", at=at, amount=amount)
        character = abc["A"].character
        assert (character.status, character.strikes, character.conditions) == ("dying", 0, ())


def test_an_action_that_loses_its_save_still_costs_the_dying_a_strike(abc):
    abc.do("add_condition", targets=abc.ids("A"), name="Stunned")
    at = last(abc).at
    abc.damage(21, "A")
    save(abc, "A", "pass", "Stunned")
    abc.do("correct", at=at, targets=[])
    assert abc.log[-2] == "A: Strike 1."


def test_an_extra_save_counts_against_whichever_is_now_due(abc):
    at = hit(abc, 22, "A")
    abc.heal("major", 5, "A")
    abc.do("extra_save", who=abc["A"].id, result="pass")
    abc.do("correct", at=at, amount=40)
    assert abc.scores("A") == "5/5/0 standing"
    assert "passes the Save against Death" in abc.log[-2]


@pytest.mark.parametrize(("result", "after"), [("fail", (1, 1)), ("pass", (0, 0))])
def test_an_extra_save_never_drawn_holds_up_no_actions_own_save(abc, result, after):
    abc.damage(22, "A")
    abc.heal("temp", 5, "A")
    at = last(abc).at
    save(abc, "A", result)
    abc.do("correct", at=at, kind="minor")
    assert (abc["A"].character.strikes, abc["A"].character.saves_due) == after


def test_later_lines_keep_the_house_rules_of_their_time(abc):
    abc.heal("temp", 1, "A")
    at = last(abc).at
    abc.do("set_house_rules", house={"dropping_blow": "wounding"})
    abc.do("edit", who=abc["A"].id, character={"hp": 5})
    abc.damage(7, "A")
    abc.do("set_house_rules")
    abc.do("correct", at=at, targets=[])
    assert abc.scores("A") == "0/20/9 dying"


def test_correcting_two_lines_in_either_order_comes_to_the_same(abc):
    first, second = hit(abc, 5, "A"), hit(abc, 6, "B")
    abc.damage(1, "A", "B")
    changes = [{"at": first, "amount": 9}, {"at": second, "targets": abc.ids("A")}]
    for order in (changes, changes[::-1]):
        for change in order:
            abc.do("correct", **change)
        assert [abc.scores(name) for name in "AB"] == ["4/20/0 standing", "19/20/0 standing"]
        abc.do("undo")
        abc.do("undo")


def test_if_the_actor_is_now_dead_the_action_passes_on_and_does_not_come_back(abc):
    at = hit(abc, 4, "A")
    abc.do("correct", at=at, amount=40)
    assert abc.turn == ("B", 1)
    abc.do("correct", at=at, amount=4)
    assert (abc.scores("A"), abc.turn) == ("16/20/0 standing", ("B", 1))


def test_the_recap_and_the_tally_of_major_healing_follow(abc):
    at = hit(abc, 22, "A")
    abc.heal("major", 7, "A")
    potion = last(abc).at
    abc.do("extra_save", who=abc["A"].id, result="pass")
    abc.do("correct", at=potion, amount=9)
    assert (abc["A"].major_spent, fate(abc, "A").major) == (9, 9)
    abc.do("correct", at=at, amount=2)
    assert (fate(abc, "A").falls, fate(abc, "A").saves, fate(abc, "A").scars) == (0, 0, 0)
    abc.do("correct", at=potion, targets=abc.ids("B"))
    assert [(abc[name].major_spent, fate(abc, name).major) for name in "AB"] == [(0, 0), (9, 9)]


def test_a_finished_fights_dead_follow_and_its_archive_keeps_the_correction(abc):
    at, fight = hit(abc, 40, "B"), abc.fight.id
    abc.do("end_fight")
    abc.do("correct", at=at, targets=abc.ids("C"))
    assert [fate(abc, name).status for name in "ABC"] == ["standing", "standing", "dead"]
    text = abc.do("export_log", fight=fight)["download"]["text"]
    abc.do("begin")
    assert abc.do("export_log", fight=fight)["download"]["text"] == text
    assert "- ~~B takes 40: 20 − 40 = −20." in text
    lines = chronicles.read(abc.campaign.get(Chronicle, fight)).lines
    assert "'was'" not in repr(lines)


def test_a_line_between_fights_reaches_into_the_next_fight(tab):
    tab.do("recruit", name="A", tier="pc", base=20)
    at = hit(tab, 9, "A")
    tab.do("begin")
    tab.damage(2, "A")
    tab.do("correct", at=at, amount=1)
    assert (tab.scores("A"), tab.log[-2]) == ("17/20/0 standing", "A takes 2: 19 − 2 = 17.")


def test_it_survives_an_export_and_can_be_corrected_again_on_another_device(abc):
    at = hit(abc, 22, "A")
    save(abc, "A", "fail")
    abc.do("correct", at=at, amount=2)
    other = kit.accept(kit.open_file(Tab(), kit.export(abc)))
    assert other.log[: len(abc.log)] == abc.log
    other.do("correct", at=at, amount=23)
    assert (other.scores("A"), other["A"].character.strikes) == ("0/20/3 dying", 1)

    other.do("end_action")
    kit.accept(kit.open_file(abc, kit.export(other)))
    assert "A takes 23: 20 − 23 = −3. Wounds 0 + 3 = 3. Dying." in abc.log


def test_it_needs_no_undo_steps(abc):
    at = hit(abc, 14, "A")
    abc.do("correct", at=at, amount=4)
    abc.do("forget_undo", confirmed=True)
    assert abc.log[-2] == "A takes 4: 20 − 4 = 16."
    abc.do("correct", at=at, amount=5)
    assert abc.scores("A") == "15/20/0 standing"


def test_a_target_who_has_been_removed_does_not_hold_up_the_rest(abc):
    abc.add("Rat", "minion", 3)
    at = hit(abc, 5, "Rat", "A")
    abc.do("remove", targets=abc.ids("Rat"))
    abc.do("correct", at=at, amount=2)
    assert abc.scores("A") == "18/20/0 standing"
    assert "Rat takes 2: 3 − 2 = 1. A takes 2: 20 − 2 = 18." in abc.log


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"kind": "major", "targets": "Rat"}, "Rat: Dead for good"),
        ({"amount": 10_000}, "9,999"),
        ({"kind": "poison"}, "must be one of those offered"),
        ({"at": 1}, "no longer in the log"),
        ({"targets": ["nobody"]}, "no longer here"),
    ],
)
def test_a_bad_correction_says_why_and_changes_nothing(abc, change, why):
    abc.add("Rat", "minion", 3)
    abc.damage(3, "Rat")
    at = hit(abc, 5, "A")
    if change.get("targets") == "Rat":
        change = change | {"targets": abc.ids("Rat")}
    stored = dict(abc.backend.data)
    with pytest.raises(Refused, match=why):
        abc.do("correct", **{"at": at, **change})
    assert abc.backend.data == stored


def test_only_damage_healing_and_conditions_can_be_corrected(abc):
    abc.do("add_condition", targets=abc.ids("A"), name="Stunned")
    for change in ({"amount": 3}, {"targets": abc.ids("B")}):
        with pytest.raises(Refused, match="only be struck out"):
            abc.do("correct", at=last(abc).at, **change)
    save(abc, "A", "fail", "Stunned")
    with pytest.raises(Refused, match="Only damage"):
        abc.do("correct", at=last(abc).at, targets=[])


def test_a_damaged_later_line_stops_a_correction_that_would_wipe_it_out(abc):
    at = hit(abc, 5, "A")
    abc.damage(3, "A")
    abc.backend.data[f"log/{abc.session.game.history.done - 1}"] = "damaged"
    abc.damage(1, "B")
    tab = abc.reloaded()
    with pytest.raises(Refused, match="The log lacks some of what has happened to A"):
        tab.do("correct", at=at, amount=1)
    assert tab.scores("A") == "12/20/0 standing"


def test_a_fight_set_aside_cannot_be_corrected_past_play_that_is_archived(abc):
    at = hit(abc, 5, "A")
    abc.do("begin")
    abc.damage(3, "B")
    abc.do("end_fight")
    abc.do("begin")
    with pytest.raises(Refused, match="Play that came after it is archived"):
        abc.do("correct", at=at, targets=abc.ids("B"))


def test_sparing_is_a_correction_that_says_when_the_action_comes_back(tab):
    tab.add("A")
    tab.add("Rat", "minion", 3)
    tab.do("end_action")
    at = hit(tab, 4, "Rat")
    assert tab.turn == ("A", 2)
    tab.do("spare", targets=tab.ids("Rat"))
    assert (tab.scores("Rat"), tab.turn) == ("0/3/1 dying", ("Rat", 1))
    assert headline(last(tab)) == (
        "Spared by the Dying rules: Rat is Dying. The Action comes back to Rat."
    )
    assert "Round 2" not in " ".join(tab.log)
    tab.do("correct", at=at, amount=5)
    assert tab.scores("Rat") == "0/3/2 dying"


def test_a_minion_slain_by_a_correction_can_be_spared(abc):
    abc.add("Rat", "minion", 3)
    at = hit(abc, 4, "B")
    abc.do("give_action", row=abc.row("Rat").id)
    abc.do("correct", at=at, targets=abc.ids("Rat"))
    abc.do("spare", targets=abc.ids("Rat"))
    assert (abc.scores("Rat"), abc.turn) == ("0/3/1 dying", ("Rat", 1))


@pytest.mark.parametrize(
    ("amount", "wounding", "is_offered"), [(5, False, True), (6, False, False), (3, True, False)]
)
def test_sparing_is_offered_only_where_the_dying_rules_would_help(
    abc, amount, wounding, is_offered
):
    abc.add("Rat", "minion", 3)
    abc.damage(amount, "Rat", wounding=wounding)
    assert ("Dying, not Dead" in abc.screen) == is_offered
    if not is_offered:
        with pytest.raises(Refused, match="if the Dying rules would help"):
            abc.do("spare", targets=abc.ids("Rat"))


def test_of_several_slain_only_those_who_would_live_are_offered(abc):
    abc.add("Rat", "minion", 3)
    abc.add("Wolf", "minion", 5)
    abc.damage(7, "Rat", "Wolf")
    abc.press("Dying, not Dead")
    assert (abc.scores("Rat"), abc.scores("Wolf")) == ("0/3/0 dead", "0/5/2 dying")


def test_sparing_is_not_offered_after_a_correction_if_a_later_blow_would_kill_anyway(abc):
    abc.add("Rat", "minion", 6)
    at = hit(abc, 1, "Rat")
    hit(abc, 4, "Rat")
    abc.do("correct", at=at, amount=7)
    assert "Dying, not Dead" in abc.screen
    abc.do("undo")
    abc.do("correct", at=at, amount=8)
    assert (abc.scores("Rat"), "Dying, not Dead" in abc.screen) == ("0/6/0 dead", False)


def test_a_players_own_line_is_corrected_in_the_log_between_fights(tab):
    tab.do("recruit", name="Me", tier="pc", base=20, mine=True)
    tab.do("correct", at=hit(tab, 9, "Me"), amount=6)
    assert tab.scores("Me") == "14/20/0 standing"
    assert tab.session.game.history.last.fight == BETWEEN_FIGHTS
