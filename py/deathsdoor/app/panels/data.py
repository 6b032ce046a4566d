"""The panels about keeping data: they read all of storage, and know what browser this is."""

from htpy import Element

from ...storage import freeing, room
from ...views.panels import data as view
from ..screen.parts import last_backup
from ..session import Session


def data(session: Session) -> Element:
    store = session.store

    def has_old_logs() -> bool:
        stores = freeing.every_store(session.backend, store)
        return any(freeing.has_old_logs(each, even_live=True) for each in stores)

    return view.data(
        last_backup(session),
        room.percent_full(session.backend),
        len(store.damaged),
        freeing.has_old_logs(store, even_live=True)
        or session.memo("old logs", store.journal.head.rev, has_old_logs),
        session.browser,
    )


def keep_safe(session: Session, after_download: bool = False) -> Element | None:
    if not session.browser:
        return None
    return view.keep_safe(session.browser, session.address, not session.has_no_play, after_download)
