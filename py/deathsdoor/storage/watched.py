"""All of a tab's writes pass through here, so that it can notice them and take them back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .device import DEVICE
from .journal import Backend


class WatchedBackend:
    """`on_change` is called for each write to a campaign, whether or not that one is open."""

    def __init__(self, backend: Backend, on_change: Callable[[], None]) -> None:
        self._backend, self._on_change = backend, on_change
        self._overwritten: dict[str, str | None] | None = None

    def get(self, key: str) -> str | None:
        return self._backend.get(key)

    def set(self, key: str, value: str | None) -> bool:
        # Preferences belong to no campaign, and a write of them that fails is repeated on each tap.
        if key != DEVICE:
            self._on_change()
        if self._overwritten is not None and key not in self._overwritten:
            self._overwritten[key] = self._backend.get(key)
        return self._backend.set(key, value)

    def items(self, *prefixes: str) -> dict[str, str]:
        return self._backend.items(*prefixes)

    def size(self) -> int:
        return self._backend.size()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """For a change to several campaigns. If it raises, every key gets its old value back."""
        overwritten: dict[str, str | None] = {}
        self._overwritten = overwritten
        try:
            yield
        except BaseException:
            self._overwritten = None
            # The keys that shrink go first, so that there is always room for those that grow.
            growth = {k: len(v or "") - len(self.get(k) or "") for k, v in overwritten.items()}
            for key in sorted(overwritten, key=growth.__getitem__):
                self.set(key, overwritten[key])
            raise
        finally:
            self._overwritten = None
