"""Packs lines of the log into pieces, and reads them again."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from ..rules import Refusal
from ..table.events import Event, Struck, as_shown, says_something
from ..table.history import History, Line
from ..table.pieces import Piece
from ..table.recap import Past
from . import documents
from .packing import MOST_UNPACKED, pack, unpack

# Enough to compress well, and few enough to read without a pause.
EVENTS_A_PIECE = 600
# In characters. A smaller piece takes in the lines that follow it.
SMALL = 6_000


def read(history: History, piece: Piece) -> tuple[Line, ...]:
    """Oldest first. A damaged piece is set aside, and the log lacks its lines."""
    try:
        return documents.read(Past, unpack(piece.packed, MOST_UNPACKED)).lines
    except Refusal:
        history.pieces.set_aside(piece)
        return ()


def add(history: History, fight: str, lines: Sequence[Line], until: int) -> None:
    """Packs lines for good. They join the pieces of imports up to `until`, which undo has left."""
    times = sorted(line.at for line in lines)
    settled = [piece for piece in history.pieces_of(fight) if piece.step <= until]
    joined = [p for p in settled if bisect_left(times, p.first) < bisect_left(times, p.last + 1)]
    earlier = (piece for piece in settled if times and piece.last < times[0])
    if (tail := max(earlier, key=attrgetter("last"), default=None)) and len(tail.packed) < SMALL:
        joined.append(tail)
    held = [line for piece in joined for line in read(history, piece)]
    for piece in joined:
        history.pieces.drop(piece)
    put(history, fight, [*held, *lines])


def put(history: History, fight: str, lines: Iterable[Line], step: int = 0) -> None:
    """Of two copies of a line, the one corrected last is kept, or else the one given last."""
    latest = {line.at: line for line in sorted(lines, key=attrgetter("revised"))}
    for run in _runs(latest[at] for at in sorted(latest)):
        has_asks = any("was" in ruling for line in run for ruling in line.rulings)
        packed, id = pack(documents.write(Past(tuple(run)))), os.urandom(5).hex()
        history.pieces.put(
            Piece(id, fight, run[0].at, run[-1].at, len(run), packed, has_asks, step)
        )


def rewrite(history: History, piece: Piece, change: Callable[[Line], Line]) -> None:
    lines = read(history, piece)
    if (changed := tuple(map(change, lines))) != lines:
        history.pieces.drop(piece)
        put(history, piece.fight, changed, piece.step)


def cut_off_all(history: History) -> None:
    for piece in history.pieces.all():
        if piece.has_asks:
            rewrite(history, piece, cut_off)


def cut_off(line: Line) -> Line:
    """Beyond correcting. It keeps its house rules, which tells it from a line of format 1."""
    return replace(without_asks(line), house=line.house)


def without_asks(line: Line) -> Line:
    """Only what the log shows."""
    events = tuple(_without_ask(event) for event in line.events if says_something(event))
    return replace(line, events=events, house=None)


def _without_ask(event: Event) -> Event:
    if event["kind"] == "struck":
        return Struck(kind="struck", rulings=tuple(map(as_shown, event["rulings"])))
    return as_shown(event) if event["kind"] == "ruled" else event


def _runs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    run: list[Line] = []
    events = 0
    for line in lines:
        run.append(line)
        events += len(line.events) or 1
        if events >= EVENTS_A_PIECE:
            yield run
            run, events = [], 0
    if run:
        yield run
