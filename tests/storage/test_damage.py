"""Damaged data, and data from a newer version, is kept; whatever is sound opens."""

import json
from dataclasses import replace

import pytest

from deathsdoor.storage import documents
from deathsdoor.storage.journal import MemoryBackend
from deathsdoor.storage.migrations import VERSION
from deathsdoor.storage.packing import pack
from deathsdoor.table import integrity
from deathsdoor.table.history import BETWEEN_FIGHTS
from deathsdoor.table.records import Chronicle, Combatant, Fight, Row, Template
from tests import kit
from tests.driver import Refused, Tab
from tests.kit import Faulty, Quota

WARNING = "Some saved data was damaged"
NEWER = json.dumps({"version": VERSION + 1, "rev": "abc", "shape": "unknown"})
HARMS = {
    "cut off": lambda text: text[: len(text) // 2],
    "half an emoji": lambda text: text[:9] + "\ud83c",
    "empty": lambda text: "",
    "another shape": lambda text: '{"id":[]}',
    "deeply nested": lambda text: "[" * 50_000,
}


@pytest.fixture(scope="module")
def sound():
    tab = kit.veteran()
    tab.do("prefer", theme="dark", odds=False)
    return tab


def opened(sound, changes):
    """With the log read to its end, since an entry is only checked when it is needed."""
    data = {key: text for key, text in (sound.backend.data | changes).items() if text is not None}
    tab = Tab(MemoryBackend(data))
    tab.open("log", fight="table")
    tab.do("close_panel")
    return tab


def key_of(record):
    return f"{record.COLLECTION}/{record.id}"


def kept_aside(tab):
    return {k.split("/", 2)[2]: text for k, text in tab.backend.items("damaged/").items()}


def bodies(tab):
    return {*tab.campaign.all(Combatant), *tab.campaign.all(Template)}


def carries_on(tab):
    """Play, the next fight's folding, a backup and its import all work."""
    tab.do("restore_party")
    tab.do("begin")
    tab.add("Newcomer")
    tab.do("end_fight")
    tab.do("begin")
    assert not integrity.has_gaps(tab.campaign)
    assert kit.stored(tab.backend.data) == kit.state_of(tab.session.store)
    assert bodies(kit.accept(kit.open_file(Tab(), kit.export(tab)))) == bodies(tab)


@pytest.mark.parametrize("harm", HARMS)
def test_each_key_damaged_in_turn_is_kept_and_all_the_rest_opens(sound, harm):
    keys = sound.backend.data
    kinds = {key.partition("/")[0]: key for key in keys}
    assert len(kinds) == 9
    for key in keys if harm == "cut off" else kinds.values():
        text = HARMS[harm](keys[key])
        tab = opened(sound, {key: text})
        assert WARNING in tab.screen, key
        assert bodies(tab) == {one for one in bodies(sound) if key_of(one) != key}
        if harm == "cut off" and key in kinds.values():
            kit.visit_everything(tab)
        carries_on(tab)
        assert kept_aside(tab) == {key: text.encode(errors="backslashreplace").decode()}


@pytest.mark.parametrize(
    "payload", [lambda packed: packed[:40] + packed[41:], lambda _: pack('{"lines":7}')]
)
@pytest.mark.parametrize("name", ["Between fights", "Fight 1"])
def test_a_damaged_log_inside_a_chronicle_spoils_neither_play_nor_backups(sound, name, payload):
    logs = [*sound.campaign.all(Chronicle), sound.session.log.chronicle(BETWEEN_FIGHTS)]
    past = next(each for each in logs if each.name == name)
    text = documents.write(replace(past, packed=payload(past.packed)))
    tab = opened(sound, {key_of(past): text})
    carries_on(tab)
    assert WARNING in tab.screen
    tab.damage(1, "Newcomer")
    assert kept_aside(tab) == {key_of(past): text}


def test_the_recap_of_a_finished_fight_opens_though_its_imported_log_is_damaged(sound):
    fight = replace(sound.fight, stage="finished")
    broken = Chronicle(fight.id, fight.name, pack("[]"))
    tab = opened(sound, {key_of(each): documents.write(each) for each in (fight, broken)})
    assert "The fight is over" in tab.screen
    assert WARNING in tab.screen


@pytest.mark.parametrize(
    "head",
    [
        None,
        '{"version":1,"rev":"a","done":2,"end":2}',
        '{"version":1,"rev":"a","done":99,"end":3}',
        '{"version":1,"rev":"a","done":1,"end":1000000000000}',
        '{"version":0,"rev":"a"}',
    ],
)
def test_a_head_that_is_gone_or_wrong_costs_no_line_of_the_log(sound, head):
    stray = {"log/99999999999": sound.backend.data["log/1"]} if head is None else {}
    tab = opened(sound, {"head": head} | stray)
    tab.damage(1, "Guard 2")
    assert set(tab.reloaded().log) >= {*sound.log, "Guard 2 takes 1: 8 − 1 = 7."}
    assert kept_aside(tab) == ({"head": head} if head else {})


def test_a_time_beyond_belief_does_not_get_into_new_ids(sound):
    key = f"log/{sound.session.game.history.done - 1}"
    entry = json.loads(sound.backend.data[key])
    entry["line"]["at"] = 10**30
    carries_on(opened(sound, {key: json.dumps(entry)}))


def test_a_past_log_that_unpacks_but_does_not_read_says_so(sound):
    past = Chronicle("a", "Old fight", pack("[]"))
    with pytest.raises(Refused, match="The log of Old fight is damaged"):
        opened(sound, {key_of(past): documents.write(past)}).open("recap", fight="a")


def test_undo_stops_at_a_damaged_entry(sound):
    done = sound.session.game.history.done
    tab = opened(sound, {f"log/{done - 2}": "?"})
    tab.do("undo")
    with pytest.raises(Refused, match="nothing to undo"):
        tab.do("undo")


def test_an_undo_step_that_reads_well_but_does_not_fit_is_refused(sound):
    key = f"log/{sound.session.game.history.done - 1}"
    swap = {"put": {}, "drop": [["combatants", sound["Witch"].id]]}
    tab = opened(sound, {key: json.dumps(json.loads(sound.backend.data[key]) | {"swap": swap})})
    with pytest.raises(Refused, match="damaged"):
        tab.do("undo")
    assert bodies(tab.reloaded()) == bodies(sound)


def test_records_that_contradict_each_other_are_mended_once(sound):
    ambush = sound.campaign.get(Fight, kit.fight_named(sound, "Ambush"))
    witch = sound.row("Witch")
    clashing = [
        replace(sound.campaign.rows(ambush)[0], squad=None),
        replace(ambush, stage="running", actor=witch.id),
        Row("zz1", ambush.id, 5, witch.members),
        Row("zz2", witch.fight, 9, tuple(sound.ids("Ridley", "Ridley"))),
    ]
    tab = opened(sound, {key_of(record): documents.write(record) for record in clashing})
    assert (bodies(tab), tab.order) == (bodies(sound), sound.order)
    tab.damage(1, "Witch")
    tab.reloaded().do("undo")


def test_the_turn_moves_on_from_a_row_that_was_lost(sound):
    assert sound.turn == ("Ridley", 1)
    assert opened(sound, {key_of(sound["Ridley"]): "?"}).turn == ("Zoë 🎲", 1)


def test_the_warning_lasts_until_seen_and_the_data_until_discarded(sound):
    tab = opened(sound, {key_of(sound["Witch"]): "?"}).reloaded()
    assert tab.press("Download")["rescue"]
    tab.press("OK")
    tab = tab.reloaded()
    assert WARNING not in tab.screen
    tab.open("data")
    tab.press("Discard it")
    assert kept_aside(tab)
    tab.press("Discard it")
    assert not kept_aside(tab.reloaded())


def test_damage_stays_where_it_is_when_there_is_no_room_to_move_it(sound):
    data = sound.backend.data | {key_of(sound["Witch"]): "?"}
    tab = Tab(Quota(dict(data), room=0))
    tab.damage(1, "Ridley")
    assert tab.backend.data == data


def test_a_raw_copy_is_imported_and_says_what_it_leaves_out(sound):
    data = sound.backend.data | {key_of(sound["Witch"]): "?", "pending/1": "{}"}
    tab = Tab()
    with pytest.raises(Refused, match="Left out of this import: 1 damaged item and 1 pending"):
        kit.open_file(tab, kit.raw_copy(data))
    assert bodies(kit.accept(tab)) == bodies(sound) - {sound["Witch"]}


def use_in_every_way(tab):
    tab.do("prefer", theme="light", odds=True)
    tab.damage(1, "Ridley")
    tab.do("backed_up")
    for freeing in ("forget_undo", "forget_old_logs", "discard_damaged"):
        with pytest.raises(Refused, match="not being saved"):
            tab.do(freeing, confirmed=True)


def test_a_newer_version_is_shown_as_far_as_it_reads_and_never_written_to(sound):
    newer = {"head": NEWER, key_of(sound["Witch"]): '{"new":1}', "device": "[2]"}
    tab = Tab(Faulty(sound.backend.data | newer))
    assert "Guard" in tab.screen
    use_in_every_way(tab)
    assert "from a newer version, and is left untouched. Download" in tab.screen
    assert tab.backend.writes == []
    with pytest.raises(Refused, match="newer version"):
        kit.open_file(Tab(), kit.raw_copy(tab.backend.data))


@pytest.mark.parametrize("has_unsaved_play", [False, True])
def test_a_tab_left_open_across_an_update_writes_nothing(sound, has_unsaved_play):
    tab = Tab(Faulty(sound.backend.data, failing=range(99)))
    if has_unsaved_play:
        tab.damage(1, "Ridley")
    head = json.loads(tab.backend.data["head"]) | {"version": VERSION + 1}
    tab.backend.data["head"] = json.dumps(head)
    tab.backend.writes, tab.backend.failing = [], ()
    use_in_every_way(tab)
    assert tab.backend.writes == []
    assert "Not saved" in tab.screen
