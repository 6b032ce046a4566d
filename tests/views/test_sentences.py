"""Whatever can be stored has words, and the log stores none of them."""

import json
import re
from dataclasses import fields, is_dataclass, replace
from typing import Literal, get_args, get_origin

import pytest

from deathsdoor.rules import HouseRules
from deathsdoor.storage.schemas import adapter
from deathsdoor.table.events import Event
from deathsdoor.table.history import BETWEEN_FIGHTS, Line
from deathsdoor.table.records import Template
from deathsdoor.table.results import Result
from deathsdoor.views.house_rules import WORDINGS
from deathsdoor.views.sentences import headline, tell, tell_event
from tests import kit

EXAMPLES = {"integer": 1, "string": "a", "boolean": True, "array": [], "object": {}}
PATTERNED = {"rule": "S1", "stones": "WB"}


def one_of_each(union):
    """An example of every kind in the union, made from its schema."""
    schema = adapter(union).json_schema()
    for kind, model in schema["discriminator"]["mapping"].items():
        model = schema["$defs"][model.rpartition("/")[2]]
        example = {name: example_of(name, model["properties"][name]) for name in model["required"]}
        yield pytest.param(adapter(union).validate_python(example | {"kind": kind}), id=kind)


def example_of(name, field):
    choices = field.get("enum") or [field.get("const")]
    return PATTERNED.get(name) or choices[0] or EXAMPLES[field.get("type", "object")]


@pytest.mark.parametrize("result", list(one_of_each(Result)))
def test_every_kind_of_result_has_a_sentence_that_names_its_character(result):
    event = {"kind": "ruled", "who": "a", "name": "Ridley", "results": (result,)}
    for told in (tell_event(event), headline(Line(1, (event,)))):
        assert told.startswith("Ridley")
        assert told.endswith(".")


@pytest.mark.parametrize("event", list(one_of_each(Event)))
def test_every_kind_of_event_has_a_sentence(event):
    if event["kind"] == "ruled":
        event["results"] = ({"kind": "dropped", "rule": "S4"},)
    if event["kind"] == "house_rules_changed":
        event["after"] = HouseRules(dying_actions=4)
    assert tell_event(event).strip()


@pytest.mark.parametrize("event", list(one_of_each(Event)))
def test_no_stored_name_can_reorder_a_line(event):
    odd, cured = "A\u202eB", {"kind": "cured", "rule": "R12", "condition": "C\u202eD"}
    named = {key: odd for key, value in event.items() if value == "a" and key != "who"}
    ruled = {"kind": "ruled", "who": "a", "name": odd, "results": (cured,)}
    line = Line(1, (event | named, ruled))
    for told in (tell(line), headline(line)):
        assert odd in told
        assert "\u202e" not in re.sub("\u2068\\w\u202e\\w\u2069", "", told)


def test_a_headline_leads_with_the_gravest_outcome_and_groups_those_who_fared_alike(abc):
    def said():
        return headline(abc.session.game.history.last.line)

    abc.add("Rat", "minion", 3, 4)
    abc.heal("temp", 2, "A", "B")
    assert said() == "A and B gain 2 Temporary HP."
    abc.damage(21, "A", "C", *(f"Rat {number}" for number in range(1, 5)))
    assert said() == (
        "Rat 1, Rat 2 and 2 more take 21 and are Dead. C takes 21 and is Dying. A takes 21."
    )
    abc.heal("major", 7, "C")
    assert said() == "C gets Major Healing 7 and earns a Save."
    abc.do("extra_save", who=abc["C"].id, result="pass")
    assert said() == "C passes a Save and is Standing."
    abc.edit("B", hp=3, wounds=10)
    assert said() == "B is set to HP 3, Wounds 10."


def test_the_same_thing_done_to_many_is_one_sentence(tab):
    names = [f"Beast {letter}" for letter in "ABCDEFGHIJKL"]
    for name in names:
        tab.do("recruit", name=name, tier="minion", base=3)
    tab.do("delete_templates", targets=[each.id for each in tab.campaign.all(Template)])
    line = tab.session.game.history.last.line
    assert headline(line) == "Beast A, Beast B and 10 more are deleted from the roster."
    assert tell(line).endswith("Beast G and 5 more are deleted from the roster.")
    whole = f"{', '.join(names[:-1])} and Beast L are deleted from the roster."
    tab.open("line", at=line.at)
    assert whole in tab.panel
    assert whole in tab.do("export_log", fight=BETWEEN_FIGHTS)["download"]["text"]


@pytest.mark.parametrize(
    ("count", "replaced", "told"),
    [
        (1, 0, "Mira is added to the roster."),
        (1, 1, "Mira is updated in the roster."),
        (3, 0, "Mira and 2 more are added to the roster."),
        (3, 1, "Mira and 2 more are put in the roster: 2 new, 1 updated."),
    ],
)
def test_the_log_says_who_came_into_the_roster(count, replaced, told):
    event = {"kind": "enlisted", "first": "Mira", "count": count, "replaced": ("a",) * replaced}
    assert tell_event(event) == told


def changes_to(model, path=""):
    """Each way to change one house rule: the field's name in the form, and the changed rules."""
    for field in fields(model):
        value = getattr(model, field.name)
        if is_dataclass(value):
            for name, changed in changes_to(value, f"{field.name}."):
                yield name, replace(model, **{field.name: changed})
        else:
            options = get_args(field.type) if get_origin(field.type) is Literal else [value + 1]
            for option in set(options) - {value}:
                yield path + field.name, replace(model, **{field.name: option})


ROOMY = adapter(HouseRules).validate_python(
    {"hard": {"draw": 3, "need": 2}, "ordinary": {"draw": 2, "need": 1}}
)


@pytest.mark.parametrize(("name", "house"), list(changes_to(ROOMY)))
def test_every_house_rule_is_on_the_form_and_in_the_log(abc, name, house):
    assert f'name="house.{name}"' in abc.open("house_rules")["panel"]["html"]
    for each in (ROOMY, house):
        abc.do("set_house_rules", house=json.loads(json.dumps(each, default=vars)))
    rule = WORDINGS[name.partition(".")[0]]
    before, after = (
        abc.log[-1].removeprefix(f"A house rule changes {rule.name} from ").split(" to “")
    )
    assert before.strip("“”") != after.strip("“”.")


def test_the_log_stores_no_sentence():
    tab = kit.veteran()
    stored = " ".join(tab.backend.items("log/").values())
    assert "The Action goes to Ridley." in " ".join(tab.log)
    assert '."' not in stored
