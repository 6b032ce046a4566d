"""Moving between screens and sheets. Nothing here changes a campaign."""

from typing import Any

from ...storage.store import Theme, View
from ...table.records import Counter, Fight, Id
from ...views.screens.display import public
from ...views.stones import draws
from .. import sheets
from ..session import OpenSheet, Session


def start(
    session: Session,
    address: str,
    display: bool = False,
    wide: bool = False,
    blocked: bool = False,
    adding: bool = False,
) -> None:
    """`adding` means that the user is already typing in the page's own copy of the Add sheet."""
    session.address, session.is_wide = address, wide
    session.is_display, session.is_blocked = display, blocked
    if display:
        return
    session.store.save()  # Finishes a write that was cut short, and sets damaged data aside.
    campaign = session.campaign
    if (
        campaign.table.mine
        and not campaign.all(Fight)
        and session.store.preferences.view == "fight"
    ):
        session.prefer(view="solo")  # A player's device, with no fight to come back to.
    sheets.reopen_save(session)
    if adding:
        session.open("add")


def follow(session: Session) -> None:
    """Another tab wrote. The table display also shows any stones that it drew."""
    was = session.game.history.last
    seen = was.line.at if was else 0
    session.reload()
    last = session.game.history.last
    if (
        session.is_display
        and last
        and last.line.at > seen
        and (stones := draws(public(session.campaign, last.line.events)))
    ):
        session.reply["draw"] = str(stones)


def resize(session: Session, wide: bool) -> None:
    session.is_wide = wide


def refresh(session: Session) -> None:
    """Drawing the top sheet again is what moves its work along."""


def show(session: Session, view: View) -> None:
    session.sheets.clear()
    session.prefer(view=view)


def open_sheet(session: Session, sheet: str, arguments: dict[str, Any]) -> None:
    sheets.show(session, OpenSheet(sheet, arguments))


def close_sheet(session: Session) -> None:
    del session.sheets[-1:]


def revise(session: Session, arguments: dict[str, Any] | None = None) -> None:
    """Draw the top sheet with what has been typed into it so far."""
    if session.sheets:
        top = session.sheets[-1]
        revised = OpenSheet(top.name, top.arguments | (arguments or {}))
        sheets.show(session, revised, replacing=True)


def pick(session: Session, who: Id) -> None:
    show(session, "fight")
    session.reply["pick"] = who


def prefer(session: Session, theme: Theme, odds: bool) -> None:
    session.prefer(theme=theme, odds=odds)


def story_step(session: Session, step: Counter) -> None:
    from ..story import play

    forwards = bool(session.sheets) and step > session.sheets[-1].arguments.get("step", 0)
    revise(session, {"step": step})
    if forwards:
        session.announce(play(step)[-1].line)
