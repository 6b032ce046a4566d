"""A game in localStorage: one key for each record, and one for each entry of the log."""

import os
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from ..rules import Refusal
from ..rules.values import Limits
from ..table import integrity
from ..table.campaign import Campaign
from ..table.game import Game
from ..table.history import Entry, History
from ..table.records import RECORD_TYPES, Counter, Record, key_of
from . import gate
from .journal import HEAD, Backend, Journal

T = TypeVar("T")
View = Literal["fight", "roster", "encounters", "solo"]
Theme = Literal["system", "dark", "light"]

LOG, DAMAGED, PREFERENCES = "log/", "damaged/", "preferences"


@dataclass(frozen=True)
class Preferences:
    """This device's own. They are outside undo, and outside exports."""

    view: View = "fight"
    theme: Theme = "system"
    odds: bool = True
    last_backup: Annotated[int, Limits(ge=0, le=10**13)] | None = None
    damage_seen: Counter = 0
    # The Save that was on screen, to open again after a reload.
    save_sheet: str | None = None


class Store:
    """Opens whatever is sound. What is damaged moves to a key of its own, and is never lost."""

    def __init__(self, backend: Backend) -> None:
        self.journal = Journal(backend)
        self._load_entry = lru_cache(maxsize=64)(self._parse_entry)
        head = self.journal.head
        found = self.journal.items(DAMAGED, *(f"{shelf}/" for shelf in RECORD_TYPES))
        self.damaged = {key: found.pop(key) for key in list(found) if key.startswith(DAMAGED)}
        records = [record for item in found.items() if (record := self._parse_record(*item))]
        self.game = Game(Campaign(records), History(head.done, head.end, self._fetch))
        try:
            self.preferences = gate.load(Preferences, backend.get(PREFERENCES) or "{}")
        except Refusal:
            self.preferences = Preferences()
        headless = self.journal.damaged or (found and self.journal.seen is None)
        if headless:
            self._rebuild_head()
        if headless or len(records) < len(found) or integrity.has_gaps(self.game.campaign):
            self._mend()

    def save(self, *remove: str) -> None:
        """One transaction for all that has changed, and for removing the keys given."""
        game, writes = self.game, self.journal.writes
        if not (game.unsaved or game.history.unsaved or writes or remove):
            return
        for shelf, id in game.unsaved:
            record = game.campaign.shelves[shelf].get(id)
            writes[f"{shelf}/{id}"] = gate.dump(record) if record else None
        for index, entry in game.history.unsaved.items():
            writes[f"{LOG}{index}"] = gate.dump(entry) if entry else None
        writes.update(dict.fromkeys(remove))
        game.unsaved.clear()
        game.history.unsaved.clear()
        self.journal.commit(game.history.done, game.history.end)

    def prefer(self, preferences: Preferences) -> None:
        if preferences != self.preferences and not self.journal.newer:
            self.journal.backend.set(PREFERENCES, gate.dump(preferences))
        self.preferences = preferences

    def forget_undo(self) -> None:
        """Newest first, so that being cut short still leaves one clean end to undo."""
        history = self.game.history
        for index in reversed(range(history.end)):
            if (entry := history[index]) and entry.swap:
                self.journal.shrink(f"{LOG}{index}", gate.dump(replace(entry, swap=None)))

    def shrink(self, record: Record) -> None:
        self.game.campaign.shelves[record.SHELF][record.id] = record
        self.journal.shrink("/".join(key_of(record)), gate.dump(record))

    def discard_damaged(self) -> None:
        for key in self.damaged:
            self.journal.shrink(key, None)
        self.damaged = {}

    def _fetch(self, index: int) -> Entry | None:
        text = self.journal.get(f"{LOG}{index}")
        return self._load_entry(index, text) if text is not None else None

    def _parse_entry(self, index: int, text: str) -> Entry | None:
        try:
            return gate.load(Entry, text)
        except Refusal:
            self._set_aside(f"{LOG}{index}", text)
            return None

    def _parse_record(self, key: str, text: str) -> Record | None:
        try:
            record: Record = gate.load(RECORD_TYPES[key.partition("/")[0]], text)
            if "/".join(key_of(record)) == key:
                return record
        except Refusal:
            pass
        self._set_aside(key, text)
        return None

    def _set_aside(self, key: str, text: str) -> None:
        if not self.journal.newer:
            kept_as = f"{DAMAGED}{os.urandom(3).hex()}/{key}"
            self.damaged[kept_as] = self.journal.writes[kept_as] = text
            if key != HEAD:
                self.journal.writes[key] = None

    def _rebuild_head(self) -> None:
        if self.journal.seen is not None:
            self._set_aside(HEAD, self.journal.seen)
        numbers = (key.removeprefix(LOG) for key in self.journal.items(LOG))
        history = self.game.history
        history.done = history.end = max((int(n) + 1 for n in numbers if n.isdecimal()), default=0)

    def _mend(self) -> None:
        draft = self.game.draft()
        integrity.mend(draft)
        self.game.adopt(draft)
        # An undo step might bring back a reference to what was lost.
        self.game.history.restart(self.game.history.without_undo())
