"""What cannot be read is moved to a key of its own, and kept there until the user discards it."""

import zlib

from .journal import HEAD, Journal

DAMAGED = "damaged/"


class Damage:
    def __init__(self, journal: Journal, kept: dict[str, str]) -> None:
        self._journal, self.kept = journal, kept

    def set_aside(self, key: str, text: str) -> None:
        """The move joins the next transaction.

        Nothing is moved if a newer version wrote the data, since it then only looks damaged.
        """
        if self._journal.newer:
            return
        # Half an emoji cannot be written as UTF-8, so it is kept as its escape.
        data = text.encode(errors="backslashreplace")
        # It is named by its content, so that two tabs which find it keep one copy.
        kept_as = f"{DAMAGED}{zlib.crc32(data):08x}/{key}"
        self.kept[kept_as] = self._journal.writes[kept_as] = data.decode()
        if key != HEAD:
            self._journal.writes[key] = None

    def discard(self) -> None:
        for key in self.kept:
            self._journal.shrink(key, lambda _: None)
        self.kept.clear()
