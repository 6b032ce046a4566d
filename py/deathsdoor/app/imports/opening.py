"""Sends each kind of export to the panel that asks about it."""

from collections.abc import Callable

from ...exchange.file_types import naming_file
from ...exchange.files import Incoming, checking_logs, logs_in
from ...storage.slices import Steps
from ...table.imports import SHEET_KINDS
from ...table.secrets import secrets_in
from ...views.intents import opens
from ...views.words import count
from ..session import Session
from ..tasks import Task
from . import sheets


def check_and_offer(session: Session, name: str, found: Incoming) -> None:
    """For a file, whose logs have yet to be read."""

    def checking() -> Steps[Callable[[], None]]:
        with naming_file(name):
            yield from checking_logs(found.export)
        return lambda: offer(session, found, is_link=False)

    Task("Reading the file", checking(), len(logs_in(found.export))).start(session)


def offer(session: Session, found: Incoming, *, is_link: bool) -> None:
    session.importing = export = found.export
    if session.panels[-1:] == [opens.paste_link()]:
        session.panels.pop()
    if export.kind == "campaign":
        session.open(opens.backup_preview())
    elif is_link and export.kind != "invitation" and any(secrets_in(export.campaign)):
        session.open(opens.spoilers())
    elif export.kind in SHEET_KINDS:
        sheets.offer(session, export)
    else:
        session.open(opens.import_preview())
    lost = [(found.damaged, "damaged item"), (found.pending, "pending action")]
    if left_out := " and ".join(count(number, noun) for number, noun in lost if number):
        session.report_error(f"Left out of this import: {left_out}.")
