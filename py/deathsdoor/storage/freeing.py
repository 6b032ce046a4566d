"""What the user can give up to make room. It works in every campaign, and with no room left."""

from collections.abc import Iterator
from dataclasses import replace

from ..rules import Refusal
from ..table.history import Entry
from ..table.pieces import Piece
from ..table.records import Chronicle, Fight, key_of
from . import archive, campaigns, documents, room
from .journal import Backend
from .store import LOG, PIECES, Store, log_indexes


def every_store(backend: Backend, open_store: Store) -> Iterator[Store]:
    """The open campaign comes last, so that its unsaved play finds all the room that was made."""
    for id in campaigns.names(backend):
        if id != open_store.device.campaign:
            yield Store(backend, id)
    yield open_store


def forget_undo(store: Store) -> None:
    """Newest first, so that being cut short never leaves a step to undo out of turn."""
    journal = store.journal
    store.save()
    for index in reversed(log_indexes(journal.items(LOG) | journal.backend.items(LOG))):
        journal.shrink(f"{LOG}{index}", _without_swap)
    # The newest lines stay as they are, for the screen to show, unless their room is needed.
    store.tidy_all(room.share(1) if journal.saved else 0)


def forget_old_logs(store: Store, *, even_live: bool) -> None:
    """Past fights keep their recaps. Any other log keeps its lines that are not yet packed."""
    store.check_chronicles()
    in_play = {log.id for log in archive.logs_in_play(store.game)}
    for log in _old_logs(store, even_live=even_live):
        if isinstance(log, Piece):
            store.game.history.pieces.drop(log)
            store.journal.shrink(PIECES + log.id, lambda _: None)
        else:
            _forget_log(store, log, is_past=log.id not in in_play)


def has_old_logs(store: Store, *, even_live: bool) -> bool:
    return bool(_old_logs(store, even_live=even_live))


def _old_logs(store: Store, *, even_live: bool) -> list[Piece | Chronicle]:
    """The live fight's recap is yet to be added up from its log, so that log goes last."""
    campaign = store.game.campaign
    fights = () if even_live else campaign.all(Fight)
    spared = {fight.id for fight in fights if fight.stage in ("running", "finished")}
    logs = [log for log in campaign.all(Chronicle) if log.has_log and log.id not in spared]
    pieces = [piece for piece in store.game.history.pieces.all() if piece.fight not in spared]
    return [*logs, *pieces]


def _forget_log(store: Store, chronicle: Chronicle, *, is_past: bool) -> None:
    held = store.game.campaign.collections[chronicle.COLLECTION]
    smaller = None
    if is_past:
        held[chronicle.id] = archive.without_log(chronicle)
        smaller = documents.write(held[chronicle.id])
    else:
        del held[chronicle.id]
    # Storage may hold another copy of it, which a write that is still waiting will replace.
    store.journal.shrink(
        "/".join(key_of(chronicle)), lambda text: smaller if chronicle.packed in text else text
    )


def _without_swap(text: str) -> str:
    try:
        entry = documents.read(Entry, text) if '"swap"' in text else None
        return documents.write(replace(entry, swap=None)) if entry and entry.swap else text
    except Refusal:
        return text  # It is set aside when the log is next read.
