"""All-or-nothing writes over localStorage, which has none.

A transaction is first written whole under the one key `head`, which commits it. Only then is
it copied to its own keys and cleared from the head. Whoever finds it still there reads through it.
"""

import json
import os
from dataclasses import dataclass, field, replace
from typing import Protocol

from ..rules import Refusal
from ..table.records import Counter
from . import gate

VERSION = 1
HEAD = "head"


class Backend(Protocol):
    """This copy of the app's share of localStorage."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str | None) -> bool:
        """None removes the key. Returns whether the write took."""

    def items(self, *prefixes: str) -> dict[str, str]: ...


class MemoryBackend:
    def __init__(self, data: dict[str, str] | None = None) -> None:
        self.data = {} if data is None else data

    def get(self, key: str) -> str | None:
        return self.data.get(key)

    def set(self, key: str, value: str | None) -> bool:
        if value is None:
            self.data.pop(key, None)
        else:
            self.data[key] = value
        return True

    def items(self, *prefixes: str) -> dict[str, str]:
        return {key: value for key, value in self.data.items() if key.startswith(prefixes)}


@dataclass(frozen=True)
class Head:
    """`rev` is new with each transaction. `done` and `end` are the history's place."""

    version: int
    rev: str
    done: Counter = 0
    end: Counter = 0
    writes: dict[str, str | None] = field(default_factory=dict)


class Journal:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.seen = backend.get(HEAD)
        self.head = Head(VERSION, "")
        self.newer = self.damaged = False
        if self.seen is not None:
            self._read_head(self.seen)
        # All that has not reached its own key, whether committed or not.
        self.writes = dict(self.head.writes)
        self.saved = True

    def get(self, key: str) -> str | None:
        return self.writes[key] if key in self.writes else self.backend.get(key)

    def items(self, *prefixes: str) -> dict[str, str]:
        merged = self.backend.items(*prefixes) | self.writes
        return {k: v for k, v in merged.items() if v is not None and k.startswith(prefixes)}

    def is_stale(self) -> bool:
        """Whether another tab has committed since this one last read or wrote."""
        head = self.backend.get(HEAD)
        return head != self.seen and _field_of(head, "rev") != _field_of(self.seen, "rev")

    def commit(self, done: int, end: int) -> None:
        """Try to store `writes`. If that fails they are kept, for the next commit to try."""
        head = Head(VERSION, os.urandom(6).hex(), done, end, self.writes)
        self.saved = not self.newer and not self.is_stale() and self._write_head(head)
        if not self.saved:
            return
        # Removals go first, to make room.
        for key, value in sorted(self.writes.items(), key=lambda write: write[1] is not None):
            if not self.backend.set(key, value):
                return
        self.writes = {}
        self._write_head(replace(head, writes={}))

    def shrink(self, key: str, value: str | None) -> None:
        """A write that is sound on its own and needs no room, so it works when storage is full."""
        if key in self.writes or self.newer or self.is_stale() or not self.backend.set(key, value):
            self.writes[key] = value

    def _write_head(self, head: Head) -> bool:
        text = gate.dump(head)
        if not self.backend.set(HEAD, text):
            return False
        self.head, self.seen = head, text
        return True

    def _read_head(self, text: str) -> None:
        version = _field_of(text, "version")
        self.newer = isinstance(version, int) and version > VERSION
        try:
            self.head = gate.load(Head, text)
        except Refusal:
            self.damaged = not self.newer


def _field_of(head: str | None, name: str) -> object:
    try:
        return json.loads(head or "")[name]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
