import json
import random
import textwrap
from dataclasses import replace

import pytest

from deathsdoor.exchange.files import character_export
from deathsdoor.exchange.links import MARK, read_link, write_link
from deathsdoor.rules import Refusal
from deathsdoor.storage.packing import pack
from deathsdoor.table.records import Combatant, Template
from tests import kit
from tests.driver import ADDRESS, Refused, Tab
from tests.kit import accept, link_to, open_link


@pytest.fixture
def gm():
    return kit.veteran()


@pytest.fixture(scope="module")
def link():
    gm = kit.veteran()
    return link_to(gm, "character", gm["Ridley"].id)


def link_of(text):
    packed = pack(text)
    return f"{ADDRESS}{MARK}1.{len(packed)}.{packed}"


def write_notes(tab, letters):
    """Of letters at random, which do not pack."""
    note = "".join(map(chr, random.Random(1).choices(range(0x4E00, 0x9000), k=letters)))
    for one in tab.campaign.combatants(tab.fight):
        tab.do("edit", who=one.id, note=note)


@pytest.mark.parametrize("choice", ["theirs", "mine"])
def test_a_character_is_handed_over_and_comes_back_with_scars(gm, choice):
    id = gm["Ridley"].id
    gm.do("edit", who=id, note="Secretly cursed")
    player = open_link(Tab(), link_to(gm, "character", id))
    assert "New Ridley: 7/20/0" in player.sheet
    assert accept(player).screen.startswith("My character Ridley")
    assert "cursed" not in str(player.backend.data)
    player.edit("Ridley", wounds=9)
    player.heal("minor", 2, "Ridley")
    scarred = player.scores("Ridley")
    assert scarred == "9/11/0 standing"

    open_link(gm, link_to(player, "character", id))
    assert "Take theirs Ridley: 9/11/0" in gm.sheet
    assert "Keep mine Ridley: 7/20/0" in gm.sheet
    accept(gm, choice)
    assert gm.scores("Ridley") == (scarred if choice == "theirs" else "7/20/0 standing")
    assert (gm["Ridley"].note, gm.order.count("Ridley")) == ("Secretly cursed", 1)
    assert gm.session.game.focus.character is None


def test_a_namesake_is_pointed_out_and_not_replaced(tab, link):
    tab.add("ridley")
    assert "The party has another Ridley, who stays." in open_link(tab, link).sheet
    assert len(accept(tab).campaign.party) == 2


def test_a_copy_that_differs_is_never_taken_without_a_choice(gm):
    link = link_to(gm, "character", gm["Ridley"].id)
    gm.damage(1, "Ridley")
    open_link(gm, link).do("accept")
    assert gm.scores("Ridley") == "6/20/0 standing"


def test_a_player_who_took_the_house_rules_first_still_lands_on_their_character(gm, link):
    player = open_link(Tab(), link_to(gm, "house_rules"))
    assert "Take theirs House rules: Actions while Dying, 4; the bag, 6 white" in player.sheet
    assert accept(player).campaign.house == gm.campaign.house
    assert accept(open_link(player, link)).screen.startswith("My character Ridley")


@pytest.mark.parametrize("what", ["character", "encounter", "house_rules"])
def test_opening_a_link_asks_first_and_twice_does_not_duplicate(gm, what):
    link = link_to(
        gm, what, gm["Ridley"].id if what == "character" else kit.fight_named(gm, "Ambush")
    )
    tab = open_link(Tab(), link)
    assert tab.sheet.startswith("Import this?")
    assert tab.backend.data == {}
    data = dict(accept(tab).backend.data)
    assert data
    assert open_link(tab, link).sheet.startswith("Nothing new")
    assert accept(tab).backend.data == data


def test_an_encounter_that_arrives_leaves_the_live_fight_and_its_undo_alone(gm, abc):
    accept(open_link(abc, link_to(gm, "encounter", gm.fight.id)))
    assert (abc.order, abc.fight.stage) == (["A", "B", "C"], "running")
    assert "Fight 2 Set aside" in abc.screen
    abc.do("undo")
    abc.do("undo")
    assert [one.name for one in abc.campaign.all(Combatant)] == ["A", "B"]


def test_taking_a_fight_from_a_link_keeps_the_log_that_came_in_a_file(gm):
    tab = accept(kit.open_file(Tab(), kit.export(gm)))
    log = tab.log
    gm.damage(9, "Witch")
    accept(open_link(tab, link_to(gm, "encounter", gm.fight.id)))
    assert tab.log == [*log, "Imported: Fight 2."]


def test_copies_that_read_alike_say_where_to_look(gm):
    link = link_to(gm, "encounter", gm.fight.id)
    gm.do("move", row=gm.row("Witch").id, to=0)
    assert "differ only in details, such as turn order" in open_link(gm, link).sheet


@pytest.mark.parametrize(
    "pasted",
    [
        lambda link: f"Here he is: <{link}>. See you on Friday",
        lambda link: "\r\n> ".join(textwrap.wrap(link, 29)),
        lambda link: link.replace("#", "%23").replace("=", "%3D"),
        lambda link: link[link.index("#") :],
    ],
)
def test_a_link_is_found_in_what_was_pasted(link, pasted):
    assert read_link(pasted(link)) == read_link(link)


def test_a_link_cut_at_any_length_says_so(link):
    version, length, _ = link.partition(MARK)[2].split(".")
    for end in range(len(f"{ADDRESS}{MARK}{version}.{length}.") + int(length)):
        for after in ("", "… Sent from my phone", " and more words" * 30):
            try:
                found = read_link(link[:end] + after)
            except Refusal as refusal:
                found = "cut off" in str(refusal) and "cut off"
            # The words that follow can happen to supply the last missing letter.
            assert found == "cut off" or (end >= len(link) - 3 and found == read_link(link))


def test_one_wrong_letter_anywhere_never_gives_other_scores(link):
    whole, refused = read_link(link), 0
    for at in range(link.index(MARK), len(link)):
        try:
            assert read_link(link[:at] + "AB"[link[at] == "A"] + link[at + 1 :]) == whole
        except Refusal:
            refused += 1
    assert refused > 200


def test_no_link_ends_in_what_a_chat_app_takes_for_punctuation(link):
    (ridley,) = read_link(link).export.records.combatants
    names = (f"{chr(letter)}{'x' * more}" for letter in range(65, 123) for more in range(12))
    parcels = [character_export(replace(ridley, name=name)) for name in names]
    links = {write_link(ADDRESS, parcel): parcel for parcel in parcels}
    assert any(each.endswith(("-0", "_0")) for each in links)
    assert all(each[-1].isalnum() and read_link(each).export == links[each] for each in links)


def test_links_past_their_limits_are_refused():
    bomb = {"id": "a", "name": "Bomb", "packed": pack("{}".ljust(2_000_000))}
    inner = {"format": "deathsdoor", "version": 1, "kind": "encounter"}
    for link, message in [
        (link_of(" " * 1_000_001), "unpacks to more than 1 MB"),
        (link_of(json.dumps(inner | {"records": {"chronicles": [bomb]}})), "more than 1 MB"),
        (link_of("[" * 900_000), "nested too deeply"),
        (f"{MARK}3.3.abc", "newer version"),
    ]:
        with pytest.raises(Refused, match=message):
            open_link(Tab(), link)


def test_what_is_too_big_for_a_qr_code_or_a_link_says_so(abc):
    write_notes(abc, 400)
    abc.open("share", what="encounter", id=abc.fight.id)
    assert "This code is dense" in abc.sheet
    write_notes(abc, 2_000)
    markup = abc.open("share", what="encounter", id=abc.fight.id)["sheet"]["html"]
    assert "too big for a QR code" in abc.sheet
    assert "QR code of the link" not in markup
    assert read_link(abc.press("Copy link")["copy"]).export.records.combatants[0] == abc["A"]
    abc.do("edit_template", **_huge_template(abc))
    abc.do("stamp", template=abc.campaign.all(Template)[0].id, count=200)
    with pytest.raises(Refused, match="too big for a link"):
        abc.open("share", what="encounter", id=abc.fight.id)


def _huge_template(tab):
    body = {"name": "Sage", "tier": "minion", "base": 1, "count": 1}
    tab.do("recruit", **body)
    return body | {"template": tab.campaign.all(Template)[0].id, "side": "foe", "note": "竜" * 2000}


@pytest.mark.parametrize(
    ("host", "is_local"),
    [
        ("localhost:8000", True),
        ("door.localhost", True),
        ("127.0.0.1:8000", True),
        ("[::1]:8000", True),
        ("192.168.1.20:8000", False),
        ("localhost.example", False),
    ],
)
def test_a_link_to_localhost_warns(host, is_local):
    tab = Tab(address=f"http://{host}/")
    tab.open("share", what="house_rules")
    assert ("points at localhost" in tab.sheet) == is_local
    assert "Data stays with the web address" in tab.sheet
