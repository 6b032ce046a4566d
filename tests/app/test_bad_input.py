import pytest

from tests.driver import Refused, Tab, pending

NAMES = ["<img src=x onerror=alert(1)>", "Zoë", "竜", "a&amp;b {name} <!--part:bar-->", "\"'"]


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("name", "", "The name cannot be empty."),
        ("name", "   ", "The name cannot be empty."),
        ("name", "x" * 81, "The name can be 80 characters at most."),
        ("base", "", "Base cannot be empty."),
        ("base", "0", "Base must be 1 or more."),
        ("base", "-3", "Base must be 1 or more."),
        ("base", "2.5", "Base must be a whole number."),
        ("base", "lots", "Base must be a whole number."),
        ("base", "10000", "Base can be 9,999 at most."),
        ("count", "501", "The number can be 500 at most."),
    ],
)
def test_bad_input_is_refused_at_its_field_and_stores_nothing(tab, field, value, message):
    with pytest.raises(Refused) as refused:
        tab.do("add", **{"name": "Ridley", "tier": "pc", "base": "20", field: value})
    assert (refused.value.field, str(refused.value)) == (field, message)
    assert tab.backend.data == {}


@pytest.mark.parametrize(
    ("character", "field", "message"),
    [
        ({"hp": "-1"}, "character.hp", "HP cannot be negative."),
        ({"hp": "21"}, "character.hp", "HP must be a whole number from 0 to 20."),
        ({"wounds": "10000"}, "character.wounds", "Wounds can be 9,999 at most."),
        ({"strikes": "1"}, "character.strikes", "Only the Dying have Strikes."),
        ({"wounds": "20", "status": "dying"}, "character.wounds", "Nobody is alive with Wounds"),
    ],
)
def test_a_bad_edit_is_refused_at_its_field(abc, character, field, message):
    stored = dict(abc.backend.data)
    with pytest.raises(Refused, match=message) as refused:
        abc.do("edit", who=abc["A"].id, name="Renamed", character=character)
    assert refused.value.field == field
    assert abc.backend.data == stored


def test_a_bag_too_small_for_its_draw_is_refused_with_the_reason(tab):
    with pytest.raises(Refused, match="draws 2, but the bag holds only 1") as refused:
        tab.do("set_house_rules", house={"bag": {"white": "1", "black": "0"}})
    assert refused.value.field == "house.bag"


def test_a_huge_amount_is_refused_before_the_tap_and_after(abc):
    assert abc.preview(10_000, "A")["error"] == "The amount can be 9,999 at most."
    with pytest.raises(Refused, match="9,999 at most"):
        abc.damage(10_000, "A")


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_shown_as_typed_everywhere(tab, name):
    tab.add(name)
    tab.add(name, "minion", 3, 2, remember=True)
    who = tab[name].id
    tab.do("edit_fight", fight=tab.fight.id, name=name)
    tab.do("edit", who=who, note=name)
    tab.do("add_condition", targets=[who], name=name)
    tab.do("play_as", who=who)
    tab.damage(20, name)
    shown = [(Tab(tab.backend, display=True).html, Tab(tab.backend, display=True).screen)]
    for view in ["roster", "encounters", "solo", "fight"]:
        tab.do("show", view=view)
        shown.append((tab.html, tab.screen))
    for panel, arguments in {
        "add": {},
        "combatant": {"who": who},
        "condition": {"targets": [who]},
        "own_action": {"who": who},
        "actor": {},
        "details": {"targets": [who]},
        "order": {},
        "ending": {},
        "log": {"fight": tab.fight.id},
        "bench": {},
    }.items():
        shown.append((tab.open(panel, **arguments)["panel"]["html"], tab.panel))
    for markup, text in shown:
        assert name in text
        assert "<img" not in markup


def test_an_unknown_pending_action_is_reported_and_dropped(tab):
    tab.backend.set("queued/1", pending("juggle"))
    with pytest.raises(Refused, match="not known"):
        tab.send({"ticket": "queued/1"})
    assert tab.backend.get("queued/1") is None
