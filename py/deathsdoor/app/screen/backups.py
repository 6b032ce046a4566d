"""Says when the last backup was made, and whether there is play that no backup holds."""

import time

from ...storage import campaigns, freeing
from ...storage.store import Store
from ...table.history import Line
from ...table.records import Id
from ...views.words import count, listed
from ..session import Session

DAY_MS = 24 * 60 * 60 * 1000


def last_backup(session: Session) -> str:
    """Of the open campaign."""
    then = session.store.device.last_backup
    if then is None:
        return "Last backup: never."
    if _is_held(session, session.campaign_id, _newest_line(session.store)):
        return f"Last backup: {_ago(then)}. It holds all your play."
    return f"Last backup: {_ago(then)}. No backup holds what was played since."


def all_backups(session: Session) -> str:
    """Of every campaign on the device. The open one's date would say nothing of the others."""
    names = campaigns.names(session.backend)
    if len(names) == 1:
        return last_backup(session)
    newest = session.memo(newest_lines, session)
    times = {id: session.store.device.turned_to(id).last_backup for id in newest}
    unheld = [id for id, line in newest.items() if not _is_held(session, id, line)]
    told = {
        "Never backed up": [id for id in unheld if times[id] is None],
        "Played since the last backup": [id for id in unheld if times[id] is not None],
    }
    if unheld:
        named = {
            state: [names.get(id, session.campaign_name) for id in told[state]] for state in told
        }
        return " ".join(f"{state}: {listed(each)}." for state, each in named.items() if each)
    if latest := max(filter(None, times.values()), default=None):
        return f"Last backup: {_ago(latest)}. All your play is backed up, in every campaign."
    return "Last backup: never."


def _is_held(session: Session, campaign: Id, newest: Line | None) -> bool:
    """Every change writes a line, so the newest stands for the whole campaign."""
    marks = session.store.device.turned_to(campaign)
    if newest and any(event["kind"] == "backup_restored" for event in newest.events):
        return True
    at = newest.at if newest else 0
    if marks.backed_up_to is not None:
        return at == marks.backed_up_to
    return at <= (marks.last_backup or 0)  # Format 2 kept only the time.


def _newest_line(store: Store) -> Line | None:
    """Where Undo has gone back as far as it can, the line is not at hand, and a blank stands in."""
    if last := store.game.history.last:
        return last.line
    return None if store.game.campaign.is_blank else Line(1, ())


def newest_lines(session: Session) -> dict[Id, Line | None]:
    stores = freeing.every_store(session.backend, session.store)
    return {store.device.campaign: _newest_line(store) for store in stores}


def _ago(then: int) -> str:
    days = (time.time_ns() // 1_000_000 - then) // DAY_MS
    return f"{count(days, 'day')} ago" if days > 0 else "within the last day"
