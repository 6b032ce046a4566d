"""Whichever backup is imported, and whenever, the default loses no play."""

import random
import re
import time
from contextlib import suppress

import pytest

from deathsdoor.storage import campaigns
from deathsdoor.storage.store import Store
from deathsdoor.table.history import BETWEEN_FIGHTS
from deathsdoor.table.records import Chronicle, Fight, Template
from deathsdoor.views.sentences import tell
from tests import kit
from tests.app.players import names
from tests.driver import Refused, Tab
from tests.kit import export, open_file
from tests.tools.samples import FORMAT_1

HOUR = 3600 * 10**9


def everything(tab):
    """But for the log between fights, which says when a backup was restored."""
    records, pasts = kit.everything(tab)
    pasts.pop(BETWEEN_FIGHTS, None)
    return records | {tab.campaign.table}, pasts


def by_default(tab, file):
    """Sends the panel's form as it stands."""
    open_file(tab, file)
    if tab.session.panels[-1].name == "backup_preview":
        return kit.accept(tab)
    checked = re.findall(r'"choices\.(\w+)" value="(\w+)" checked', tab.reply["panel"]["html"])
    tab.do("accept", choices=dict(checked))
    return tab


def encounter(tab, id):
    return tab.do("export_encounter", fight=id)["download"]["text"]


def finish(tab):
    for one in tab.campaign.unsettled(tab.fight):
        tab.do("edit", who=one.id, character={"status": "dead"}, confirmed=True)
    tab.do("end_fight")


@pytest.mark.parametrize("whole", [True, False])
def test_an_older_file_leaves_newer_play_alone(abc, whole):
    file = export(abc) if whole else encounter(abc, abc.fight.id)
    abc.damage(99, "A")
    finish(abc)
    abc.do("begin")
    before = everything(abc)
    assert open_file(abc, file).panel.startswith("Nothing new")
    assert everything(by_default(abc, file)) == before


@pytest.mark.parametrize("whole", [True, False])
def test_a_newer_file_is_taken_over_a_live_fight_with_its_dead_in_the_recap(abc, whole):
    id, other = abc.fight.id, by_default(Tab(), export(abc))
    abc.damage(99, "A")
    abc.damage(2, "B")
    finish(abc)
    before = everything(other)
    by_default(other, export(abc) if whole else encounter(abc, id))
    assert (everything(other), len(names(other))) == (everything(abc), 1)
    other.do("open_fight", fight=id)
    assert "Died A" in other.screen
    other.do("undo")
    assert everything(other) == before


def test_where_both_have_moved_on_it_comes_in_apart_and_says_when(abc):
    other = by_default(Tab(), export(abc))
    abc.damage(1, "A")
    other.damage(2, "B")
    mine, file = everything(other), export(abc)
    told = open_file(other, file).panel
    assert re.search(
        r"have changed.*Its last play \d+ \w+ \d{4}, \d\d:\d\d Your last play \d",
        told,
    )
    assert everything(by_default(other, file)) == everything(abc)
    abc.damage(1, "C")
    assert everything(by_default(other, export(abc))) == everything(abc)
    other.do("open_campaign", campaign="first")
    assert (everything(other), len(names(other))) == (mine, 2)


def test_a_newer_backup_names_what_it_no_longer_has(abc):
    other = by_default(Tab(), export(abc))
    abc.do("dismiss", who=abc["B"].id)
    assert "Since deleted B" in open_file(other, export(abc)).panel


def test_an_older_backup_names_what_only_it_has_and_gives_that_back(abc):
    abc.do("recruit", name="Imp", tier="minion", base=3)
    file = export(abc)
    abc.do("dismiss", who=abc.campaign.all(Template)[0].id)
    abc.damage(1, "A")
    assert "Only in the backup Imp" in open_file(abc, file).panel
    abc.press("Choose parts")
    abc.do("accept")
    assert (len(abc.campaign.all(Template)), abc["A"].character.hp) == (
        1,
        abc["B"].character.hp - 1,
    )
    open_file(abc, file).press("Keep it as a new campaign")
    assert (len(names(abc)), abc["A"].character) == (2, abc["B"].character)


def test_new_things_can_be_left_out():
    gm = kit.veteran()
    tab = kit.parts_of(Tab(), export(gm))
    left_out = [gm["Ridley"].id, kit.fight_named(gm, "Ambush")]
    assert all(f'name="add.{id}"' in tab.reply["panel"]["html"] for id in left_out)
    tab.do("accept", add=dict.fromkeys(left_out, False))
    assert (tab.order, len(tab.campaign.all(Fight))) == (["Zoë 🎲", "Guard", "Witch"], 1)
    gm.do("new_campaign", name="Kids")
    tab = open_file(Tab(), gm.do("export_campaign", and_others=True)["download"]["text"])
    tab.do("restore_backup", add={0: False})
    assert names(tab) == ["First campaign"]


@pytest.mark.parametrize("whole", [True, False])
def test_a_file_that_differs_only_in_its_log_is_news(abc, whole):
    other = by_default(Tab(), export(abc))
    abc.damage(2, "A")
    abc.do("restore", who=abc["A"].id)
    assert everything(abc)[0] == everything(other)[0]
    file = export(abc) if whole else encounter(abc, abc.fight.id)
    assert open_file(other, file).panel.startswith("Import this")
    assert by_default(other, file).log == abc.log


def test_logs_that_were_forgotten_come_back_from_a_backup_and_never_go_by_one():
    gm = kit.veteran()
    file, whole = export(gm), everything(gm)
    other = by_default(Tab(), file)
    gm.do("forget_old_logs", confirmed=True)
    assert everything(gm) != whole
    gm.do("end_action", against={})
    old = kit.fight_named(gm, "Fight 1")
    assert everything(by_default(other, export(gm)))[1][old] == whole[1][old]
    gm = by_default(Tab(), file)
    gm.do("forget_old_logs", confirmed=True)
    assert everything(by_default(gm, file)) == whole


@pytest.mark.parametrize("whole", [True, False])
def test_play_goes_on_in_order_after_a_file_from_a_clock_that_is_ahead(abc, whole, monkeypatch):
    with monkeypatch.context() as patch:
        now = time.time_ns
        patch.setattr(time, "time_ns", lambda: now() + HOUR)
        abc.damage(1, "A")
        file = export(abc) if whole else encounter(abc, abc.fight.id)
    other = by_default(Tab(), file).reloaded()
    other.damage(2, "B")
    assert other.log[:-1] == abc.log
    assert other.log[-1].startswith("B takes 2")


def test_a_log_dated_past_the_end_of_time_is_refused(abc, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: (16**11 - 10**6) * 10**6)
        abc.damage(1, "A")
        file = export(abc)
    with pytest.raises(Refused, match="centuries from now"):
        by_default(tab := Tab(), file)
    assert tab.backend.data == {}


@pytest.mark.parametrize("whole", [True, False])
def test_the_same_file_is_nothing_new_once_the_next_fight_has_begun(abc, whole):
    abc.damage(3, "A")
    finish(abc)
    file = export(abc) if whole else encounter(abc, abc.fight.id)
    for tab in (abc, by_default(Tab(), file)):
        tab.do("begin")
        assert open_file(tab, file).panel.startswith("Nothing new")


def test_a_backup_of_play_that_could_not_be_saved_brings_it_back():
    tab = kit.veteran(kit.Quota())
    export(tab)
    tab.damage(1, "Witch")
    tab.backend.room = 0
    tab.damage(5, "Ridley")
    file, whole = export(tab), everything(tab)
    tab.backend.room = kit.FIVE_MIB
    assert everything(by_default(tab.reloaded(), file)) == whole


def test_a_backup_brings_back_what_the_browser_had_not_yet_written():
    tab = kit.veteran()
    export(tab)
    tab.damage(1, "Witch")
    on_disk = dict(tab.backend.data)
    tab.damage(5, "Ridley")
    crashed = by_default(Tab(kit.Quota(on_disk)), export(tab))
    assert (everything(crashed), len(names(crashed))) == (everything(tab), 1)


def test_format_1_and_raw_copies_are_placed_by_their_logs():
    old = (FORMAT_1 / "export-campaign.json").read_bytes()
    tab, other = by_default(Tab(), old), by_default(Tab(), old)
    assert "It is here already." in open_file(tab, old).panel
    tab.damage(1, "Ridley")
    assert "It is older than" in open_file(tab, old).panel
    by_default(other, kit.raw_copy(tab.backend.data))
    assert (everything(other), len(names(other))) == (everything(tab), 1)


def test_an_encounters_file_brings_a_newer_sheet_even_if_its_note_changed(abc):
    other = by_default(Tab(), export(abc))
    abc.do("edit", who=abc["A"].id, note="Cursed")
    abc.damage(7, "A")
    assert by_default(other, encounter(abc, abc.fight.id))["A"] == abc["A"]


@pytest.mark.parametrize(("dies", "lines"), [("A", 1), ("C", 2)])
def test_a_death_in_another_copy_of_the_live_fight_reaches_the_recap(abc, dies, lines):
    """The actor's death moves the turn, so that copy of the fight differs, and is left."""
    other = by_default(Tab(), export(abc))
    abc.damage(99, dies)
    other.damage(2, "B")
    finish(by_default(other, encounter(abc, abc.fight.id)))
    other.do("show", view="fight")
    assert f"Died {dies}" in other.screen
    assert sum(" takes " in line for line in other.log) == lines


def test_a_fight_that_ended_elsewhere_gets_no_recap_by_link_and_its_log_by_file(abc):
    id, live_copy = abc.fight.id, by_default(Tab(), export(abc))
    abc.damage(99, "A")
    finish(abc)
    link = kit.link_to(abc, "encounter", id)
    kit.accept(kit.open_link(live_copy, link)).do("open_fight", fight=id)
    assert "came without its log" in live_copy.screen
    tab = kit.accept(kit.open_link(Tab(), link))
    tab.do("begin")
    assert everything(by_default(tab, encounter(abc, id)))[1][id] == everything(abc)[1][id]


def test_lines_that_the_other_device_forgot_stay_here(abc):
    id = abc.fight.id
    for _ in range(300):
        abc.damage(1, "A")
        abc.do("restore", who=abc["A"].id)
    abc.do("begin")
    abc.do("forget_undo", confirmed=True)
    other, whole = by_default(Tab(), export(abc)), everything(abc)[1][id].lines
    abc.do("forget_old_logs", confirmed=True)
    abc.damage(1, "B")
    assert len(everything(abc)[1][id].lines) < len(whole)
    assert everything(by_default(other, export(abc)))[1][id].lines == whole


def test_what_was_undone_there_is_undone_in_a_packed_log_here(abc, monkeypatch):
    monkeypatch.setattr("deathsdoor.storage.log.tidying.LONG_LOGS", 0)
    monkeypatch.setattr("deathsdoor.storage.room.TIDY_EVERY", 0)
    other = by_default(Tab(), export(abc))
    abc.damage(3, "B")
    abc.do("correct", at=abc.session.game.history.last.line.at, amount=4)
    abc.damage(99, "A")
    for steps in [(), ("undo", "undo"), ("redo", "redo")]:
        for step in steps:
            abc.do(step)
        by_default(other, export(abc))
        assert other.session.log.pieces.all()
        assert [line for line in other.log if line[0] != "~"] == abc.log


def lines_in(log):
    game = log.game
    ids = {BETWEEN_FIGHTS, *(r.id for r in game.campaign if isinstance(r, Fight | Chronicle))}
    lines = (entry.line for entry in log.entries_with(list(ids)) if not entry.line.undone)
    return {(line.at, tell(line)) for line in lines if tell(line) != "A backup is restored."}


def logs_on(tab):
    return [Store(tab.backend, id).log for id in campaigns.names(tab.backend)]


def actions_on(tab):
    return set().union(*map(lines_in, logs_on(tab)))


def recaps_in(log):
    game = log.game
    ids = {each.id for each in game.campaign if isinstance(each, Fight | Chronicle)}
    return {id: log.past(id).fates for id in ids - {BETWEEN_FIGHTS}}


def play(tab, chance):
    roll, party = chance.random(), [one for one in tab.campaign.party if one.character.alive]
    with suppress(Refused):
        if len(party) < 2 or roll < 0.05:
            tab.do("recruit", name=f"PC{chance.random()}", tier="pc", base=9)
        elif not tab.campaign.live_fight:
            tab.do("begin")
        elif roll < 0.2:
            finish(tab)
        elif roll < 0.25:
            tab.do("set_house_rules", house={"dying_actions": chance.randint(1, 9)})
        elif roll < 0.4:
            tab.draw_for_all()
        else:
            tab.do("damage", targets=[chance.choice(party).id], amount=chance.randint(1, 12))


@pytest.mark.parametrize("seed", range(12))
def test_two_devices_that_play_export_and_import_in_any_order_lose_nothing(seed, monkeypatch):
    chance, now = random.Random(seed), time.time_ns
    tabs, skews = [Tab(), Tab()], [0, chance.choice([-HOUR, 0, HOUR])]
    files, device, imports = [], 0, 0
    monkeypatch.setattr(time, "time_ns", lambda: now() + skews[device])
    for _ in range(24):
        tab = tabs[device] = tabs[device].reloaded()
        for _ in range(chance.choice([0, 2, 5]) if files else 5):
            play(tab, chance)
        text = export(tab, and_others=chance.random() < 0.3)
        files.append((text, lines_in(tab.session.log), recaps_in(tab.session.log)))
        device = chance.randrange(2)
        tab, (text, actions, recaps) = tabs[device], chance.choice([*files, *files[-1:] * 30])
        before = actions_on(tab)
        by_default(tab, text)
        assert actions_on(tab) >= before | actions
        twins = [log for log in logs_on(tab) if lines_in(log) == actions]
        assert all(recaps_in(log) == recaps for log in twins)
        imports += actions_on(tab) != before and bool(twins)
        data = dict(tab.backend.data)
        assert by_default(tab, text).backend.data == data
    assert imports > 2
