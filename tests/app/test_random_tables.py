"""A GM and three players, in any order: no change is ever lost without a question."""

from collections import defaultdict
from contextlib import suppress
from itertools import count
from random import Random
from unittest.mock import patch

import pytest

from deathsdoor.exchange.links import read_link
from deathsdoor.storage import campaigns
from deathsdoor.storage.store import Store
from tests import kit
from tests.app.players import hand_back, invite, me, seated
from tests.driver import Refused, Tab
from tests.kit import link_to, open_link

PARTY = ("Ann", "Ben", "Cy")


@pytest.fixture(autouse=True)
def without_painting():
    """Only the panels matter here, and rendering the screens would take most of the time."""
    with patch("deathsdoor.app.engine.parts_of", lambda _: []):
        yield


def a_table():
    gm = Tab()
    for name in PARTY:
        gm.do("recruit", name=name, tier="pc", base=9_000)
    gm.add("Ogre", "leader", 9_000)
    return gm, [seated(gm, name) for name in PARTY]


@pytest.mark.parametrize("seed", range(4))
def test_a_table_that_follows_the_screens_is_never_asked_and_enters_each_blow_once(seed):
    dice, (gm, players) = Random(seed), a_table()
    ids, hp, unsent = gm.ids(*PARTY), [9_000] * 3, [False] * 3
    for player, who in zip(players, ids, strict=True):
        player.do("hand_back", who=who, then="home")
    for turn in range(90):
        n = dice.randrange(3)
        player, who, move = players[n], ids[n], dice.random()
        is_out = bool(gm.campaign.party[n].call)
        if move < 0.4:
            amount = dice.randint(1, 9)
            say = gm.do("damage", targets=[who, *gm.ids("Ogre")], amount=amount)["say"]
            keeper = player if "Tell" in say else gm
            if keeper is player:
                player.do("damage", targets=[who], amount=amount)
            if dice.random() < 0.2:
                keeper.do("undo")
            else:
                hp[n], unsent[n] = hp[n] - amount, keeper is player
        elif move < 0.55:
            # Anyone may scan at any time, and the GM hands over to whoever has.
            assert invite(gm, player).panel is None
            gm.do("hand_over", targets=[who])
        elif move < 0.7 and is_out:
            player.do("hand_back", who=who, then="home")
            assert hand_back(player, gm).panel is None
            unsent[n] = False
            if dice.random() < 0.3:
                gm.do("hand_over", targets=[who])
                player.do("take_back", who=who)
        elif move < 0.75 and is_out and not unsent[n]:
            gm.do("take_back", who=who, character={"status": "standing"})
        elif move < 0.8 and is_out:
            gm.do("call", who=who, status=dice.choice(["standing", "dying"]))
        elif move < 0.85:
            gm.do("edit", who=who, name=f"{PARTY[n]} the {turn}th")
        else:
            gm, players[n] = gm.reloaded(), player.reloaded()
    for player in players:
        assert hand_back(player, gm).panel is invite(gm, player).panel is None
    assert [one.character.hp for one in gm.campaign.party] == hp
    assert [me(player).character.hp for player in players] == hp


class CarelessTable:
    """Every change gives a part a value that it never had, and notes the value that it replaced."""

    def __init__(self, seed):
        self.dice, self.numbers = Random(seed), count(1)
        gm, players = a_table()
        self.tabs = [gm, kit.accept(kit.open_file(Tab(), kit.export(gm))), *players]
        self.links = [link_to(gm, "invitation")]
        for tab in self.tabs:
            tab.do("forget_undo", confirmed=True)  # So that Undo never takes the party away.
        self.replaced = defaultdict(set)
        self.questions = self.silent_updates = 0

    def values(self, tab):
        """Each part of each sheet, in every campaign on the device."""
        return {
            (id, one.id, part): (one.id, value)
            for id in campaigns.names(tab.backend)
            for one in Store(tab.backend, id).game.campaign.party
            for part, value in (("name", one.name), ("numbers", one.character.temp))
        }

    def descends(self, later, earlier):
        waiting, seen = [later], set()
        while waiting:
            if (value := waiting.pop()) not in seen:
                seen.add(value)
                waiting += self.replaced[value]
        return earlier in seen

    def on_purpose(self, tab, change):
        before = self.values(tab)
        with suppress(Refused):
            change()
        for key, now in self.values(tab).items():
            self.replaced[now].add(before.get(key))

    def receive(self, tab, opening):
        """Takes every default. Nothing may be replaced, or passed over, without a question."""
        before, arrived, questions = self.values(tab), opening(), set()
        while tab.session.importing and tab.panel:
            top = tab.session.panels[-1]
            if top.name == "which_sheet" or "the copies differ" in tab.panel:
                questions.add(top.name)
            if top.name == "who_are_you":
                tab.do("take_sheet", who=me(tab).id)
            elif top.name == "which_sheet":
                tab.do("take_sheet", **top.arguments | self.next_answer(tab, top.arguments))
            else:
                tab.do("restore_backup" if top.name == "backup_preview" else "accept")
        after, was_asked = self.values(tab), bool(questions)
        self.questions += was_asked
        for key, was in before.items():
            if "which_sheet" in questions:
                self.replaced[after[key]].add(was)
            assert self.descends(after[key], was)
            self.silent_updates += after[key] != was and not was_asked
        for value in () if was_asked else arrived:
            assert any(self.descends(kept, value) for kept in after.values())

    def next_answer(self, tab, answers):
        if tab.panel.startswith("Which campaign"):
            return {"campaign": "first"}
        return {"is_same": True} if "is_same" not in answers else {"as_offered": True}

    def step(self):
        dice, place = self.dice, self.dice.randrange(5)
        tab, is_gm, move = self.tabs[place], place < 2, self.dice.random()
        who = (dice.choice(tab.campaign.party) if is_gm else me(tab)).id
        if move < 0.2:
            edit = {"character": {"temp": next(self.numbers)}}
            edit = edit if dice.random() < 0.7 else {"name": f"N{next(self.numbers)}x"}
            self.on_purpose(tab, lambda: tab.do("edit", who=who, **edit))
        elif move < 0.26:
            self.on_purpose(tab, lambda: tab.do(dice.choice(["undo", "undo", "redo"])))
        elif move < 0.36:
            give = ("hand_over", {"targets": [who]}) if is_gm else ("hand_back", {"who": who})
            action, arguments = dice.choice([give, ("take_back", {"who": who})])
            self.on_purpose(tab, lambda: tab.do(action, **arguments, then="home"))
        elif move < 0.42:
            self.tabs[place] = tab.reloaded()
        elif not is_gm:
            self.exchange_links(tab, self.tabs[dice.random() < 0.2])
        elif move < 0.48 and len(campaigns.names(tab.backend)) < 3:
            kit.open_file(tab, kit.export(tab)).press("Keep it as a new campaign")
        elif move < 0.55:
            tab.do("open_campaign", campaign=dice.choice([*campaigns.names(tab.backend)]))
        else:
            self.exchange_files(tab, self.tabs[1 - place])

    def exchange_links(self, player, gm):
        if self.dice.random() < 0.5:
            sheet = me(player)
            self.receive(gm, lambda: hand_back(player, gm) and parts_of(sheet))
            return
        self.links.append(link_to(gm, "invitation"))
        link = self.dice.choice(self.links[-2:])
        sent = next(c for c in read_link(link).export.campaign.party if c.id == me(player).id)
        self.receive(player, lambda: open_link(player, link) and parts_of(sent))

    def exchange_files(self, source, target):
        fight = source.do("export_encounter", fight=source.fight.id)["download"]["text"]
        is_backup = self.dice.random() < 0.4 and len(campaigns.names(target.backend)) < 4
        text = kit.export(source) if is_backup else fight
        # A file does not change the numbers of a sheet that is out, and the log says so.
        out = {one.id for one in target.campaign.handed_over}
        sent = [v for one in source.campaign.party if one.id not in out for v in parts_of(one)]
        self.receive(target, lambda: kit.open_file(target, text) and sent)


def parts_of(one):
    return [(one.id, one.name), (one.id, one.character.temp)]


@pytest.mark.parametrize("seed", [0, 1, 2, 12, 25, 69])
def test_whatever_a_table_does_no_change_is_lost_without_a_question(seed):
    table = CarelessTable(seed)
    for _ in range(110):
        table.step()
    assert table.questions
    assert table.silent_updates
