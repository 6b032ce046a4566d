"""The “Import a list” panel and its actions. Readers are imported late, to keep start-up short."""

from typing import TYPE_CHECKING

from htpy import Element

from ...rules import Refusal
from ...rules.values import Tier
from ...table.commands.roster import enlist
from ...views.intents import opens
from ..session import Session

if TYPE_CHECKING:
    from ...exchange.files import Incoming
    from ...exchange.roster import RosterText


def open_unless_export(session: Session, name: str, data: bytes) -> "Incoming | None":
    """Opens a file as a list, if it reads well or may do so in another tier or encoding."""
    from ...exchange.file_types import export_in
    from ...exchange.text import ASSUMED, WrongEncoding, decode

    try:
        text, encoding = decode(data)
    except WrongEncoding:
        text, encoding = "", ASSUMED
    if export := export_in(name, text):
        if encoding:
            session.report_error(f"{name} is not Unicode, so Windows-1252 was assumed.")
        return export
    read = _read(session, text, None)
    if isinstance(read, Refusal) and not encoding and not _needs_tier(read):
        raise read
    session.list_file = data if encoding else b""
    session.panels.clear()
    session.open(opens.roster_list(text=text, encoding=encoding))
    return None


def reread_list(session: Session, encoding: str, tier: Tier | None = None) -> None:
    from ...exchange.text import decode

    text = decode(session.list_file, encoding).text
    session.panels[-1:] = [opens.roster_list(text=text, tier=tier, encoding=encoding)]


def import_roster(session: Session, text: str, tier: Tier | None = None) -> None:
    read = _read(session, text, tier)
    try:
        if isinstance(read, Refusal):
            raise read
        session.run(enlist, recruits=read.recruits)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="tier" if _needs_tier(refusal) else "text") from None
    session.store.set_device(view="roster")


def check_list(
    session: Session, text: str = "", tier: Tier | None = None, encoding: str | None = None
) -> None:
    if not encoding and (problem := _problem(text, _read(session, text, tier))):
        session.report_error(problem, "text")


def roster_list(
    session: Session, text: str = "", tier: Tier | None = None, encoding: str | None = None
) -> Element:
    from ...views.panels.roster_list import roster_list

    read = _read(session, text, tier)
    # The old preview goes, so that it is never mistaken for this text's.
    recruits, notes = ((), ()) if isinstance(read, Refusal) else read
    # After an error the page keeps what was typed, not the file's text. So the panel tells this.
    problem = _problem(text, read) if encoding else ""
    asks_tier = bool(tier) or _needs_tier(read)
    return roster_list(session.scene, text, recruits, notes, problem, asks_tier, tier, encoding)


def _read(session: Session, text: str, tier: Tier | None) -> "RosterText | Refusal":
    """Each text is read once, however often it is checked, shown and imported."""
    return session.memo(_read_or_refusal, text, tier)


def _read_or_refusal(text: str, tier: Tier | None) -> "RosterText | Refusal":
    from ...exchange.roster import read_roster  # It needs all of pydantic.

    try:
        return read_roster(text, tier)
    except Refusal as refusal:
        return refusal


def _problem(text: str, read: object) -> str:
    """An empty box, or a tier yet to be picked, is no error until the user tries to import."""
    return str(read) if isinstance(read, Refusal) and text.strip() and not _needs_tier(read) else ""


def _needs_tier(read: object) -> bool:
    from ...exchange.roster import NeedsTier

    return isinstance(read, NeedsTier)
