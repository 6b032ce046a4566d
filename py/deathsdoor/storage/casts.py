"""The rows and foes of a fight that was set aside long ago, compressed under one key.

Only storage knows of this. They are loaded as records like any others, and go back to keys of
their own when one of them changes.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ..table.game import Game
from ..table.records import Combatant, Fight, Id, Key, Record, Records, Row, key_of
from . import documents
from .journal import Journal
from .packing import MOST_UNPACKED, pack, unpack

CASTS = "casts/"
# The newest few fights that were set aside are not packed, since they are likely to be resumed.
LEFT_LOOSE = 3


@dataclass(frozen=True)
class Cast:
    packed: str


class Casts:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._keys: dict[Id, list[Key]] = {}
        self._fight_of: dict[Key, Id] = {}

    def read(self, key: str, text: str) -> list[Record]:
        packed = documents.read(Cast, text).packed
        records = list(documents.read(Records, unpack(packed, MOST_UNPACKED)).each())
        self._note(key.removeprefix(CASTS), records)
        return records

    def unpack_changed(self, game: Game) -> None:
        for fight in {self._fight_of[key] for key in game.unsaved if key in self._fight_of}:
            self.journal.writes[CASTS + fight] = None
            for key in self._keys.pop(fight):
                self._fight_of.pop(key, None)
                game.unsaved.add(key)

    def packing_old(self, game: Game) -> Iterator[None]:
        """Yields after each fight. The game must have no changes that are yet to be written."""
        campaign = game.campaign
        paused = [fight.id for fight in campaign.all(Fight) if fight.stage == "paused"]
        wanted = set(paused[:-LEFT_LOOSE]) - self._keys.keys() - {game.focus.fight}
        casts: defaultdict[Id, list[Row | Combatant]] = defaultdict(list)
        for row in campaign.all(Row) if wanted else ():
            if row.fight in wanted:
                casts[row.fight] += (row, *(one for one in campaign.members(row) if not one.party))
        for fight, records in casts.items():
            packed = pack(documents.write(Records.of(records)))
            self.journal.writes[CASTS + fight] = documents.write(Cast(packed))
            self._note(fight, [*records])
            for key in self._keys[fight]:
                self.journal.remove("/".join(key))
            yield

    def _note(self, fight: Id, records: list[Record]) -> None:
        self._keys[fight] = [key_of(record) for record in records]
        self._fight_of |= dict.fromkeys(self._keys[fight], fight)
