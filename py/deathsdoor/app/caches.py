"""Keeps the results of slow work for as long as no campaign on the device changes."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple, Unpack, cast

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
