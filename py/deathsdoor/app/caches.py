"""Keeps the results of slow work for as long as no campaign on the device changes."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple, Unpack, cast

from ..storage.device import DEVICE
from ..storage.journal import Backend

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Caches:
    """The `revision` moves with every change to any campaign, whether or not it could be saved."""

    def __init__(self) -> None:
        self.revision = 0
        self._latest: dict[object, tuple[object, Any]] = {}

    def note_change(self) -> None:
        self.revision += 1

    def memo(self, work: Callable[[Unpack[Arguments]], T], *arguments: *Arguments) -> T:
        """Calls `work`, unless its last call had these arguments and this revision.

        `work` is a plain function and not a closure, so that all its inputs are in the key.
        """
        if work not in self._latest or self._latest[work][0] != (self.revision, arguments):
            result = work(*arguments)
            # The revision is read afterwards, since reading a damaged value sets that value aside.
            self._latest[work] = (self.revision, arguments), result
        return cast(T, self._latest[work][1])


class WatchedBackend:
    """Reports each write to storage, which is how a campaign that is not open changes."""

    def __init__(self, backend: Backend, on_change: Callable[[], None]) -> None:
        self._backend, self._on_change = backend, on_change

    def get(self, key: str) -> str | None:
        return self._backend.get(key)

    def set(self, key: str, value: str | None) -> bool:
        # Preferences belong to no campaign, and a write of them that fails is repeated on each tap.
        if key != DEVICE:
            self._on_change()
        return self._backend.set(key, value)

    def items(self, *prefixes: str) -> dict[str, str]:
        return self._backend.items(*prefixes)

    def size(self) -> int:
        return self._backend.size()
