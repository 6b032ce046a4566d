"""Old lines of the log, kept compressed and without undo steps. storage/pieces.py packs them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from .records import Counter, Id


@dataclass(frozen=True)
class Piece:
    """`count` lines of one fight's log, with times from `first` to `last`.

    One that `has_asks` can still be corrected. One that an import brought has that entry's time as
    its `step`, and is out of the log while the import is undone.
    """

    id: Id
    fight: Id
    first: Counter
    last: Counter
    count: Counter
    packed: str
    has_asks: bool = False
    step: Counter = 0


class Pieces:
    """Loaded only when first asked for, so they cost nothing at start-up."""

    def __init__(
        self,
        load: Callable[[], Iterable[Piece]] = tuple,
        set_aside: Callable[[Piece], None] = lambda _: None,
    ) -> None:
        self._load, self._set_aside = load, set_aside
        self.unsaved: dict[Id, Piece | None] = {}

    def all(self) -> list[Piece]:
        return [piece for pieces in self._by_fight.values() for piece in pieces.values()]

    def of(self, fight: str) -> list[Piece]:
        return list(self._by_fight.get(fight, {}).values())

    def put(self, piece: Piece) -> None:
        self._by_fight.setdefault(piece.fight, {})[piece.id] = self.unsaved[piece.id] = piece

    def drop(self, piece: Piece) -> None:
        self._by_fight[piece.fight].pop(piece.id, None)
        self.unsaved[piece.id] = None

    def set_aside(self, damaged: Piece) -> None:
        self._set_aside(damaged)
        self.drop(damaged)

    @cached_property
    def _by_fight(self) -> dict[Id, dict[Id, Piece]]:
        found: dict[Id, dict[Id, Piece]] = {}
        for piece in self._load():
            found.setdefault(piece.fight, {})[piece.id] = piece
        return found
