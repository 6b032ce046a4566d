"""The stack of open sheets. Only the top one is drawn."""

import json
from collections.abc import Callable
from typing import Any

from htpy import Element

from ..rules import Refusal
from ..storage import validation
from .session import OpenSheet, Session

# A reload brings these back, since the table may be in the middle of one.
SAVE_SHEETS = ("turn_saves", "own_action", "extra_saves")


def render(session: Session, sheet: OpenSheet) -> Element | None:
    from .sheet_index import SCENE_SHEETS, SESSION_SHEETS  # Most reloads open no sheet.

    function: Callable[..., Element | None]
    if sheet.name in SCENE_SHEETS:
        function = SCENE_SHEETS[sheet.name]
        return function(session.scene, **validation.arguments(function, sheet.arguments))
    if sheet.name == "bench":
        from .playtest import bench as function
    else:
        function = SESSION_SHEETS[sheet.name]
    return function(session, **validation.arguments(function, sheet.arguments))


def show(session: Session, sheet: OpenSheet, *, replacing: bool = False) -> None:
    """Open a sheet now, so that a Refusal reaches the user and the stack stays as it was."""
    session.reply["drawn"] = render(session, sheet)
    if replacing:
        session.sheets.pop()
    session.open(sheet.name, **sheet.arguments)


def top_sheet(session: Session) -> dict[str, Any] | None:
    """A sheet whose subject is gone, or that has nothing left to offer, closes itself."""
    drawn = session.reply.pop("drawn", None)
    while session.sheets and drawn is None:
        try:
            drawn = render(session, session.sheets[-1])
        except Refusal:
            drawn = None
        if drawn is None:
            session.sheets.pop()
    top = session.sheets[-1] if session.sheets else None
    if not session.is_display:
        session.prefer(save_sheet=json.dumps(top) if top and top.name in SAVE_SHEETS else None)
    return {"key": f"{len(session.sheets)} {top.name}", "html": str(drawn)} if top else None


def reopen_save(session: Session) -> None:
    try:
        name, arguments = json.loads(session.store.preferences.save_sheet or "")
        if name in SAVE_SHEETS:
            session.open(name, **arguments)
    except (ValueError, TypeError):
        return  # None was open, or the note of it is unreadable. The Save is still due.
