"""Safari copies only during a tap, so a request that copies does not wait for other tabs."""

import inspect
import json
import re

from deathsdoor.app.actions import ACTIONS
from deathsdoor.site.checkout import ROOT


def test_the_page_knows_every_action_that_copies_and_none_changes_play(abc):
    source = (ROOT / "static/js/interface/requests.js").read_text(encoding="utf-8")
    names = json.loads(re.search(r"COPYING = (\[.*?\])", source)[1])
    sources = {name: inspect.getsource(action.function) for name, action in ACTIONS.items()}
    assert set(names) == {name for name, text in sources.items() if 'effects["copy"' in text}

    given = {
        "give_link": {"link": "https://table.example/", "copy": True},
        "export_log": {"fight": abc.fight.id, "copy": True},
    }
    before = abc.backend.items("combatants/", "fights/", "rows/", "log/")
    for name in names:
        assert abc.do(name, **given.get(name, {}))["copy"]
    assert abc.backend.items("combatants/", "fights/", "rows/", "log/") == before
