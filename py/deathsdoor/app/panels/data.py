"""The panels about keeping data: they read all of storage, and know what browser this is."""

from itertools import chain

from htpy import Element

from ...storage import freeing, room
from ...views.panels import data as view
from ..screen.parts import last_backup
from ..session import Session


def data(session: Session) -> Element:
    store = session.store
    return view.data(
        last_backup(session),
        room.percent_full(session.backend),
        len(store.damaged),
        session.memo(_has_old_logs, session),
        session.browser,
    )


def keep_safe(session: Session, after_download: bool = False) -> Element | None:
    if not session.browser:
        return None
    return view.keep_safe(session.browser, session.address, not session.has_no_play, after_download)


def _has_old_logs(session: Session) -> bool:
    """The open campaign is asked first, since the others have to be loaded."""
    stores = chain([session.store], freeing.every_store(session.backend, session.store))
    return any(freeing.has_old_logs(each, even_live=True) for each in stores)
