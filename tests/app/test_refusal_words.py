"""Whatever is sent to whichever field, the refusal is in a person's words and not the code's."""

import json
import re
from functools import cache

import pytest

from deathsdoor.app.actions import ACTIONS
from deathsdoor.app.panels.registry import PANELS
from deathsdoor.storage.journal import MemoryBackend
from deathsdoor.storage.schemas import adapter
from deathsdoor.table.records import Template
from tests import kit
from tests.driver import Refused, Tab

BAD_VALUES = ["", "2.5", 2.5, "-1", "1" * 30, "gone", "?" * 3_000, "\0", None, ["?"], {"?": "?"}]
FROM_THE_CODE = re.compile(
    r"""[_\[\]{}'<>]|[a-z]\.[a-z]|^(?-i:[a-z])|\ should\ |\b(constrained|literal|int|str|bool
    |tuple|dict|input|none|null|id|arguments|lineage|chronicle)\b""",
    re.VERBOSE | re.IGNORECASE,
)
# The fields whose name in the code is also the word on the screen.
GAME_WORDS = {"base", "wounds", "strikes", "attacks", "hp", "white", "black", "actions", "healing"}
# The page fills these in from a file and from a fixed list, so no slip can reach them.
NEVER_TYPED = {"base64": "QQ==", "encoding": "cp1252"}


@cache
def table():
    """What storage holds, and a good value for each field that names something in it."""
    tab = kit.veteran()
    who, row = tab["Ridley"].id, tab.row("Guard").id
    good = {"who": who, "targets": [who], "row": row, "next": row, "fight": tab.fight.id}
    good |= {"template": tab.campaign.all(Template)[0].id, "name": "Newt", "panel": "menu"}
    good |= NEVER_TYPED
    return tab.backend.data, good | {"at": tab.session.game.history.last.line.at}


def shapes(schema, root):
    """Each shape that a value may have."""
    if "$ref" in schema:
        return shapes(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    options = schema.get("anyOf") or schema.get("oneOf")
    return [each for option in options for each in shapes(option, root)] if options else [schema]


def good_value(name, schema, root):
    shape = shapes(schema, root)[0]
    if "properties" in shape:
        fields = shape["properties"]
        return {each: good_value(each, fields[each], root) for each in shape.get("required", ())}
    if choices := shape.get("enum"):
        return choices[0]
    plain = {"integer": 1, "boolean": False, "array": [], "object": {}}
    return table()[1].get(name, shape.get("const", plain.get(shape.get("type"), "a")))


def spoiled(schema, root):
    """For each field, however deep, and each bad value: its name, and a whole with only it bad."""
    for shape in shapes(schema, root):
        whole = good_value("", shape, root)
        for name, field in shape.get("properties", {}).items():
            if name in NEVER_TYPED:
                continue
            yield from ((name, whole | {name: bad}) for bad in BAD_VALUES)
            yield name, {other: value for other, value in whole.items() if other != name}
            yield from ((inner, whole | {name: part}) for inner, part in spoiled(field, root))


def refusals(function, send):
    schema, stored = adapter(function).json_schema(), table()[0]
    tab = None
    for field, arguments in [*spoiled(schema, schema), ("no_such", {"no_such": 1})]:
        tab = tab or Tab(MemoryBackend(dict(stored)))
        try:
            send(tab, arguments)
            tab = None
        except Refused as refusal:
            yield field, arguments, str(refusal)


def check(function, send):
    found = list(refusals(function, send))
    assert found
    for field, arguments, message in found:
        sent = json.dumps(arguments)[:200]
        # What the user typed may be quoted back.
        words = re.sub("“.*?”|\u2068.*?\u2069|^.*(?= cannot be imported)", "It", message)
        assert not FROM_THE_CODE.search(words), (message, sent)
        starts_with_field = words.lower().startswith(f"{field.replace('_', ' ')} ")
        assert not starts_with_field or field in GAME_WORDS, (message, sent)
        assert message.endswith((".", "?")), (message, sent)


@pytest.mark.parametrize("name", ACTIONS)
def test_no_action_is_refused_in_the_words_of_the_code(name):
    check(ACTIONS[name].function, lambda tab, sent: tab.send({"action": name, "arguments": sent}))


@pytest.mark.parametrize("name", PANELS)
def test_no_panel_is_refused_in_the_words_of_the_code(name):
    check(PANELS[name].function, lambda tab, sent: tab.open(name, **sent))


@pytest.mark.parametrize(
    ("amount", "message"),
    [
        ("2.5", "must be a whole number"),
        ("-1", "cannot be negative"),
        ("10000", "can be 9,999 at most"),
    ],
)
def test_a_field_that_may_be_empty_is_named_and_marked_like_any_other(abc, amount, message):
    with pytest.raises(Refused) as refused:
        abc.do("heal_all", targets=abc.ids("A"), kind="minor", amount=amount)
    assert (refused.value.field, str(refused.value)) == ("amount", f"The amount {message}.")
