"""Years of play, for the tests at a small scale and for the benchmarks in full."""

from contextlib import contextmanager, suppress
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from deathsdoor.table.history import BETWEEN_FIGHTS
from deathsdoor.table.records import Chronicle, Fight
from tests import kit
from tests.driver import Refused, Tab


@contextmanager
def at_a_tables_pace(dice):
    """Times a moment apart would pack too well. Nothing is drawn meanwhile, which is quicker."""
    now = 1_700_000_000_000

    def time_ns():
        nonlocal now
        now += dice.randint(2_000, 40_000)
        return now * 1_000_000

    with (
        patch("deathsdoor.table.game.time", SimpleNamespace(time_ns=time_ns)),
        patch("deathsdoor.app.engine.parts_of", lambda _: []),
    ):
        yield


class Watched(kit.Quota):
    """Counts the writes that found no room."""

    refused = 0

    def set(self, key, value):
        took = super().set(key, value)
        self.refused += not took
        return took


def fights(count, ends, room=kit.FIVE_MIB):
    tab, dice = Tab(Watched(room=room)), Random(4)
    tab.session.game.randrange = dice.randrange
    with at_a_tables_pace(dice):
        for _ in range(count):
            kit.play_a_fight(tab, dice, ends=ends)
    return tab.reloaded()


def a_players_sheet(actions, room=kit.FIVE_MIB):
    """Blows, healing of each kind, conditions and Saves. Each writes one line of the log."""
    tab, dice = Tab(Watched(room=room)), Random(4)
    tab.session.game.randrange = dice.randrange
    with at_a_tables_pace(dice):
        tab.do("recruit", name="Ridley", tier="pc", base=40, mine=True)
        tab.do("show", view="solo")
        while tab.session.game.history.done < actions:
            with suppress(Refused):
                _act_alone(tab, tab["Ridley"], dice)
    return tab.reloaded()


def _act_alone(tab, me, dice):
    c, roll = me.character, dice.random()
    if not c.alive or c.max_hp < 15:
        tab.edit(me.name, max_hp=c.base, hp=c.base, wounds=0, status="standing")
    elif c.saves_due:
        tab.do("all_extra_saves", targets=[me.id])
    elif (c.status == "dying" or c.conditions) and roll < 0.6:
        against = "Dying" if c.status == "dying" else "Poisoned"
        tab.do("end_own_action", who=me.id, against=against)
    elif roll < 0.55:
        tab.damage(dice.randint(1, 14), me.name)
    elif roll < 0.97:
        kinds = ["minor", "major", "minor" if c.temp else "temp"]
        tab.heal(dice.choice(kinds), dice.randint(1, 12), me.name)
    else:
        tab.do("add_condition", targets=[me.id], name="Poisoned", clock=True)


def lines_in(tab):
    """In every log together."""
    ids = {each.id for each in tab.campaign if isinstance(each, Fight | Chronicle)}
    return sum(1 for id in ids | {BETWEEN_FIGHTS} for _ in tab.session.log.lines(id))
