"""The chain that brings anything an earlier release stored up to the current format.

Each step is a module that leads from one format to the next. Only storage/documents.py runs them.
"""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from . import format_1

Json = dict[str, Any]


class Migration(Protocol):
    @property
    def DOCUMENTS(self) -> Mapping[str, Callable[[Json], Json]]:
        """A converter for each model that changed, by the model's name."""

    def moved_keys(self, read: Callable[[str], str | None]) -> dict[str, str | None]:
        """The writes that move data between storage keys. None once they have been made."""


# The first leads from format 1 to format 2, and so on.
CHAIN: tuple[Migration, ...] = (format_1,)
VERSION = len(CHAIN) + 1
