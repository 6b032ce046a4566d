"""A game in localStorage: one key for each record, and one for each entry of the log."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any

from ..rules import Refusal
from ..table import integrity
from ..table.campaign import Campaign
from ..table.game import Game
from ..table.history import Entry, History
from ..table.pieces import Piece, Pieces
from ..table.records import RECORD_TYPES, Chronicle, Id, Record, key_of
from . import archive, campaigns, documents, room
from .campaigns import CampaignKeys
from .casts import CASTS, Casts
from .device import DEVICE, FIRST, Device
from .journal import HEAD, Backend, Journal

LOG, PIECES, DAMAGED = "log/", "pieces/", "damaged/"
# Far more than storage has room for.
MOST_ENTRIES = 500_000
# Twice what undo reaches. An earlier version left histories of any length.
OVERLONG = 2_000
# New ids start with the latest time in the log, in eleven hex digits. They last until 2527.
END_OF_TIME = 16**11


class Store:
    """Loads all that can be read. What is damaged moves to a key of its own, and is kept."""

    def __init__(self, backend: Backend, campaign_id: Id = FIRST) -> None:
        self.journal = Journal(CampaignKeys(backend, campaign_id))
        self._backend, self._casts = backend, Casts(self.journal)
        self._untidy = self.journal.head.untidy
        self._percent_full: int | None = None
        self._load_entry = lru_cache(maxsize=64)(self._parse_entry)
        # The entry last written, with its text. Every tap asks for it, and it can be large.
        self._written: tuple[str, Entry] | None = None
        if not self.journal.newer:
            self.journal.writes |= documents.moved_keys(self.journal.get)
        head = self.journal.head
        found = self.journal.items(DAMAGED, CASTS, *(f"{kind}/" for kind in RECORD_TYPES))
        self.damaged = {key: found.pop(key) for key in list(found) if key.startswith(DAMAGED)}
        # Casts come first, so that a record under its own key has the last word.
        keys = sorted(found, key=lambda key: not key.startswith(CASTS))
        parsed = [self._parse_records(key, found[key]) for key in keys]
        self._device_saved = self._read_device()
        self.device = self._device_saved.turned_to(campaign_id)
        pieces = Pieces(self._load_pieces, self._set_piece_aside)
        history = History(head.start, head.done, head.end, self._fetch, pieces)
        self.game = Game(Campaign(chain.from_iterable(parsed)), history, self.device.focus)
        lost_place = not self._head_fits_log() or (found and self.journal.seen is None)
        if lost_place:
            self._find_place()
        if lost_place or not all(parsed) or integrity.has_gaps(self.game.campaign):
            self._mend()
        # Only the chronicles that play rewrites are read in full now. An export reads the rest.
        self.check_chronicles(log.id for log in archive.logs_in_play(self.game))

    def save(self, *remove: str) -> None:
        """One transaction for all that has changed, and for removing the keys given."""
        history, writes = self.game.history, self.journal.writes
        is_new = history.done == history.end and history.done - 1 in history.unsaved
        self._write_changes()
        writes.update(dict.fromkeys(remove))
        if is_new and self._needs_tidying():
            self._tidy()
        if writes:
            self.commit()

    def commit(self, *, urgent: bool = False) -> None:
        history, untidy = self.game.history, min(self._untidy, room.QUOTA)
        self._write_changes()
        self.game.on_change()
        self.journal.commit(history.start, history.done, history.end, untidy, urgent=urgent)
        # Measuring reads every key, so it follows each action only just short of the warning.
        if not untidy or urgent or room.NEARLY_FULL - (self._percent_full or 0) in (1, 2, 3):
            self._percent_full = None

    @property
    def is_untidy(self) -> bool:
        """Not while there is something to redo, since undo is then in use."""
        history, is_due = self.game.history, self._untidy > room.share(room.TIDY_EVERY)
        return is_due and self.journal.saved and history.done == history.end

    def tidy_if_due(self) -> None:
        if self.is_untidy:
            self._tidy()
            self.commit()

    def tidy_all(self, size: int) -> None:
        """Packs all of the history but so many characters, however long that takes."""
        self._tidy_to(self._texts(), size, 0, self.game.history.end)

    @property
    def percent_full(self) -> int:
        if self._percent_full is None:
            self._percent_full = room.percent_full(self._backend)
        return self._percent_full

    def set_device(self, **changes: Any) -> None:
        self.device = replace(self.device, **changes)

    def save_device(self) -> None:
        """Called after every action, so a write that found no room is tried again."""
        if self.device.focus != self.game.focus:
            self.set_device(focus=self.game.focus)
        if self.device.fullness_seen and self.percent_full < room.NEARLY_FULL:
            self.set_device(fullness_seen=0)
        if self.device != self._device_saved and self.journal.set_alone(
            DEVICE, documents.write(self.device)
        ):
            self._device_saved = self.device

    def adopt_screen(self, own: Device) -> None:
        """After following another tab: this one stays on its own screen, and writes nothing."""
        self.device = replace(self.device, view=own.view, save_sheet=own.save_sheet)
        self._device_saved = self.device

    def check_chronicles(self, ids: Iterable[str] | None = None) -> None:
        """Reads these in full, or all of them, and sets aside any that is not sound."""
        collection = self.game.campaign.collections[Chronicle.COLLECTION]
        for id in collection.keys() & (collection if ids is None else ids):
            try:
                archive.check(collection[id])
            except Refusal:
                self._set_aside(f"{Chronicle.COLLECTION}/{id}", documents.write(collection[id]))
                self.game.forget(collection[id], stored=False)

    def discard_damaged(self) -> None:
        for key in self.damaged:
            self.journal.shrink(key, lambda _: None)
        self.damaged = {}

    def _write_changes(self) -> None:
        game, history = self.game, self.game.history
        self._casts.unpack_changed(game)
        for collection, id in game.unsaved:
            self._write(f"{collection}/{id}", game.campaign.collections[collection].get(id))
        for id, piece in history.pieces.unsaved.items():
            self._write(PIECES + id, piece)
        for index, entry in history.unsaved.items():
            text = self._write(f"{LOG}{index}", entry)
            if entry and text:
                self._written = text, entry
        game.unsaved.clear()
        history.pieces.unsaved.clear()
        history.unsaved.clear()

    def _write(self, key: str, value: object) -> str | None:
        self.journal.writes[key] = text = documents.write(value) if value else None
        self._untidy += len(text or "")
        return text

    def _needs_tidying(self) -> bool:
        history, last = self.game.history, self.game.history.last
        return (
            self._untidy > room.share(2 * room.TIDY_EVERY)
            or history.done - history.start > OVERLONG
            or bool(last and any(event["kind"] == "fight_deleted" for event in last.line.events))
        )

    def _tidy(self) -> None:
        """It joins the next transaction, so an import is never stored at its full size."""
        from . import tidying  # Kept out of start-up.

        tidying.split_imported_logs(self.game)
        self._write_changes()
        self._casts.pack_old(self.game)
        texts, waiting = self._texts(), sum(len(x or "") for x in self.journal.writes.values())
        all_else = self._backend.size() + waiting - sum(map(len, texts.values()))
        if room.for_undo(all_else) < room.for_undo(0):
            all_else -= self._tidy_other_campaigns()
        size = room.for_undo(all_else)
        self._tidy_to(texts, size, size // 12, tidying.MOST_PACKED)

    def _tidy_to(self, texts: dict[int, str], size: int, deleted: int, most_packed: int) -> None:
        from . import tidying

        tidying.tidy(self.game, texts, tidying.Limits(size, deleted), most_packed)
        self._write_changes()
        self._casts.pack_old(self.game)
        self._untidy = 0

    def _tidy_other_campaigns(self) -> int:
        """Their undo steps give way before this one's. Returns the room that was made."""
        before, least = self._backend.size(), room.share(1)
        # An import may be filling this one, while the tab holds the open one.
        in_use = {self.device.campaign, campaigns.open_id(self._backend)}
        for id in campaigns.names(self._backend).keys() - in_use:
            entries = CampaignKeys(self._backend, id).items(LOG).values()
            if len(entries) > 1 and sum(map(len, entries)) > least:
                other = Store(self._backend, id)
                other.tidy_all(least)
                other.commit()
        return before - self._backend.size()

    def _texts(self) -> dict[int, str]:
        self._write_changes()
        found, history = self.journal.items(LOG), self.game.history
        return {n: found.get(f"{LOG}{n}", "") for n in range(history.start, history.end)}

    def _load_pieces(self) -> Iterator[Piece]:
        for key, text in self.journal.items(PIECES).items():
            with suppress(Refusal):
                if PIECES + (piece := documents.read(Piece, text)).id == key:
                    yield piece
                    continue
            self._set_aside(key, text)

    def _set_piece_aside(self, piece: Piece) -> None:
        self._set_aside(PIECES + piece.id, documents.write(piece))

    def _read_device(self) -> Device:
        text = self.journal.get(DEVICE)
        try:
            return Device() if text is None else documents.read(Device, text)
        except Refusal:
            self._set_aside(DEVICE, text or "")
            return Device()

    def _fetch(self, index: int) -> Entry | None:
        text = self.journal.get(f"{LOG}{index}")
        if self._written and self._written[0] == text:
            return self._written[1]
        return self._load_entry(index, text) if text is not None else None

    def _parse_entry(self, index: int, text: str) -> Entry | None:
        try:
            entry = documents.read(Entry, text)
            dropped = entry.swap.drop if entry.swap else ()
            if entry.line.at < END_OF_TIME and all(key[0] in RECORD_TYPES for key in dropped):
                return entry
        except Refusal:
            pass
        self._set_aside(f"{LOG}{index}", text)
        return None

    def _parse_records(self, key: str, text: str) -> list[Record]:
        try:
            if key.startswith(CASTS):
                return self._casts.read(key, text)
            record: Record = documents.read(RECORD_TYPES[key.partition("/")[0]], text)
            if isinstance(record, Chronicle):
                archive.size_of(record.packed)
            if "/".join(key_of(record)) == key:
                return [record]
        except Refusal:
            pass
        self._set_aside(key, text)
        return []

    def _set_aside(self, key: str, text: str) -> None:
        if self.journal.newer:
            return
        # Half an emoji cannot be written as UTF-8, so it is kept as its escape.
        data = text.encode(errors="backslashreplace")
        # Named by its content, so that two tabs which find it keep one copy.
        kept_as = f"{DAMAGED}{zlib.crc32(data):08x}/{key}"
        self.damaged[kept_as] = self.journal.writes[kept_as] = data.decode()
        if key != HEAD:
            self.journal.writes[key] = None

    def _head_fits_log(self) -> bool:
        """If it does not, the next action would be written over an entry."""
        journal, head = self.journal, self.journal.head
        outside = (journal.get(f"{LOG}{index}") for index in (head.start - 1, head.end))
        is_in_order = head.start <= head.done <= head.end <= head.start + MOST_ENTRIES
        return not journal.damaged and is_in_order and all(text is None for text in outside)

    def _find_place(self) -> None:
        """Takes the log to be every entry that is stored, closing any gaps in its numbers."""
        if self.journal.seen is not None:
            self._set_aside(HEAD, self.journal.seen)
        indexes = log_indexes(self.journal.items(LOG))
        entries = [entry for index in indexes if (entry := self._fetch(index))]
        history = self.game.history
        history.start = history.done = history.end = 0
        history.unsaved.update(dict.fromkeys(indexes))
        history.restart(entries)

    def _mend(self) -> None:
        draft = self.game.draft()
        integrity.mend(draft)
        self.game.adopt(draft)
        # An undo step might bring back a reference to what was lost.
        self.game.history.restart(self.game.history.without_undo())


def log_indexes(keys: Iterable[str]) -> list[int]:
    found = (re.fullmatch(rf"{LOG}(0|[1-9][0-9]{{0,17}})", key) for key in keys)
    return sorted(int(match[1]) for match in found if match)
