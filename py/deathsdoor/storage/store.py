"""A game in localStorage: one key for each record, and one for each entry of the log."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ..rules import Refusal
from ..table import integrity
from ..table.campaign import Campaign
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS, Entry, History
from ..table.records import RECORD_TYPES, Chronicle, Fight, Id, Record, key_of
from . import archive, documents
from .campaigns import CampaignKeys
from .device import DEVICE, FIRST, Device
from .journal import HEAD, Backend, Journal

LOG, DAMAGED = "log/", "damaged/"
# New ids start with the latest time in the log, in eleven hex digits. They last until 2527.
END_OF_TIME = 16**11


class Store:
    """Loads all that can be read. What is damaged moves to a key of its own, and is kept."""

    def __init__(self, backend: Backend, campaign_id: Id = FIRST) -> None:
        self.journal = Journal(CampaignKeys(backend, campaign_id))
        self._load_entry = lru_cache(maxsize=64)(self._parse_entry)
        # The entry last written, with its text. Every tap asks for it, and it can be large.
        self._written: tuple[str, Entry] | None = None
        if not self.journal.newer:
            self.journal.writes |= documents.moved_keys(self.journal.get)
        head = self.journal.head
        found = self.journal.items(DAMAGED, *(f"{collection}/" for collection in RECORD_TYPES))
        self.damaged = {key: found.pop(key) for key in list(found) if key.startswith(DAMAGED)}
        records = [record for item in found.items() if (record := self._parse_record(*item))]
        self._device_saved = self._read_device()
        self.device = self._device_saved.turned_to(campaign_id)
        history = History(head.done, head.end, self._fetch)
        self.game = Game(Campaign(records), history, self.device.focus)
        lost_place = not self._head_fits_log() or (found and self.journal.seen is None)
        if lost_place:
            self._find_place()
        if lost_place or len(records) < len(found) or integrity.has_gaps(self.game.campaign):
            self._mend()
        # Only the chronicles that play rewrites are read in full now. An export reads the rest.
        campaign = self.game.campaign
        self.check_chronicles([BETWEEN_FIGHTS, *campaign.collections[Fight.COLLECTION]])

    def save(self, *remove: str) -> None:
        """One transaction for all that has changed, and for removing the keys given."""
        game, writes = self.game, self.journal.writes
        if not (game.unsaved or game.history.unsaved or writes or remove):
            return
        for collection, id in game.unsaved:
            record = game.campaign.collections[collection].get(id)
            writes[f"{collection}/{id}"] = documents.write(record) if record else None
        for index, entry in game.history.unsaved.items():
            writes[f"{LOG}{index}"] = text = documents.write(entry) if entry else None
            if entry and text:
                self._written = text, entry
        writes.update(dict.fromkeys(remove))
        game.unsaved.clear()
        game.history.unsaved.clear()
        self.journal.commit(game.history.done, game.history.end)

    def set_device(self, **changes: Any) -> None:
        self.device = replace(self.device, **changes)

    def save_device(self) -> None:
        """Called after every action, so a write that found no room is tried again."""
        if self.device.focus != self.game.focus:
            self.set_device(focus=self.game.focus)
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
                self._set_aside(f"{Chronicle.COLLECTION}/{id}", documents.write(collection.pop(id)))

    def forget_undo(self) -> None:
        """Newest first, so that being cut short never leaves a step to undo out of turn."""
        self.save()
        keys = self.journal.items(LOG) | self.journal.backend.items(LOG)
        for index in reversed(_indexes(keys)):
            self.journal.shrink(f"{LOG}{index}", _without_swap)

    def forget_log(self, chronicle: Chronicle) -> None:
        now = archive.without_log(chronicle)
        self.game.campaign.collections[now.COLLECTION][now.id] = now
        smaller = documents.write(now)
        # Storage may hold another copy of it, which a write that is still waiting will replace.
        self.journal.shrink(
            "/".join(key_of(now)), lambda text: smaller if chronicle.packed in text else text
        )

    def discard_damaged(self) -> None:
        for key in self.damaged:
            self.journal.shrink(key, lambda _: None)
        self.damaged = {}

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

    def _parse_record(self, key: str, text: str) -> Record | None:
        try:
            record: Record = documents.read(RECORD_TYPES[key.partition("/")[0]], text)
            if isinstance(record, Chronicle):
                archive.size_of(record.packed)
            if "/".join(key_of(record)) == key:
                return record
        except Refusal:
            pass
        self._set_aside(key, text)
        return None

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
        beyond = journal.get(f"{LOG}{head.end}")
        return not journal.damaged and head.done <= head.end and beyond is None

    def _find_place(self) -> None:
        """Takes the log to be every entry that is stored, closing any gaps in its numbers."""
        if self.journal.seen is not None:
            self._set_aside(HEAD, self.journal.seen)
        indexes = _indexes(self.journal.items(LOG))
        entries = [entry for index in indexes if (entry := self._fetch(index))]
        history = self.game.history
        history.end = 0
        history.unsaved.update(dict.fromkeys(indexes))
        history.restart(entries)

    def _mend(self) -> None:
        draft = self.game.draft()
        integrity.mend(draft)
        self.game.adopt(draft)
        # An undo step might bring back a reference to what was lost.
        self.game.history.restart(self.game.history.without_undo())


def _indexes(keys: Iterable[str]) -> list[int]:
    found = (re.fullmatch(rf"{LOG}(0|[1-9][0-9]{{0,17}})", key) for key in keys)
    return sorted(int(match[1]) for match in found if match)


def _without_swap(text: str) -> str:
    try:
        entry = documents.read(Entry, text)
        return documents.write(replace(entry, swap=None)) if entry.swap else text
    except Refusal:
        return text  # It is set aside when the log is next read.
