"""Plays a blow in a throwaway game just after start-up, so that the first real one is quick.

Python and the browser both prepare code when it first runs, and pydantic builds each validator when
it is first used. Without this, the user's first tap would pay for all of that.
"""

import json
from collections.abc import Iterator

from ..rules import unhurt
from ..storage.journal import MemoryBackend
from ..table.records import Combatant, Fight, Row
from .engine import Engine

BLOW = {"targets": ["a"], "amount": 1, "wounding": False}


def rehearsal() -> Iterator[bool]:
    """Yields after each step, so that a real tap never has to wait for more than one."""
    engine = Engine(MemoryBackend())
    game = engine.session.game
    game.keep(Combatant("a", "Ogre", "foe", unhurt("leader", 99)))
    game.keep(Row("b", "c", 0, ("a",)))
    game.keep(Fight("c", "Fight", "running", actor="b"))
    yield True
    engine.preview(json.dumps(BLOW))
    for action, arguments in [("damage", BLOW), ("take_turn", {}), ("damage", BLOW)]:
        yield True
        engine.send(json.dumps({"action": action, "arguments": arguments}))
