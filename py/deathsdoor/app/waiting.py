"""A request that needs a library which is still downloading waits for it, and is applied once."""

import json

from .engine import Engine

REPAINT = '{"action": "follow"}'


class NotArrived(BaseException):
    """Raised by an import. Not an Exception, so that no library takes it for a missing module."""


def send_or_wait(engine: Engine, text: str) -> str:
    """The engine's reply. Its `later`, if any, is the request to send when the libraries are here.

    With nothing new to paint, `later` is all that it holds.
    """
    session = engine.session
    panels = list(session.panels)
    engine.has_acted = False
    try:
        return engine.send(text)
    except NotArrived:
        # Whatever is recorded is also said, even by an action that then stopped short.
        if not engine.has_acted and "say" not in session.effects:
            session.panels = panels
            return json.dumps({"later": json.loads(text)})
        return json.dumps(_without_top_panel(engine))


def _without_top_panel(engine: Engine) -> dict[str, object]:
    """The action is done and must not be sent again. Only showing its result has to wait."""
    session = engine.session
    effects, panels = session.effects, session.panels
    session.panels = panels[:-1]
    try:
        reply = json.loads(engine.send(REPAINT))
    except NotArrived:
        session.panels = panels
        return {"later": json.loads(REPAINT)}
    return {**reply, **effects, "later": json.loads(panels[-1].json if panels else REPAINT)}
