"""Finished fights, compressed so that years of them fit in localStorage."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from ..rules import Refusal
from ..table import integrity
from ..table.campaign import Campaign
from ..table.events import Ruled, says_something
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS, Line
from ..table.recap import Past, fates
from ..table.records import Chronicle, Fight, Records, key_of
from . import documents
from .packing import pack, unpack

MOST_UNPACKED = 50_000_000


def read(chronicle: Chronicle) -> Past:
    return documents.read(Past, unpack(chronicle.packed, MOST_UNPACKED))


def _read_stored(chronicle: Chronicle) -> Past:
    try:
        return read(chronicle)
    except Refusal:
        raise Refusal(
            f"The log of {chronicle.name} is damaged. “Export everything” sets it aside."
        ) from None


def check(chronicle: Chronicle) -> None:
    integrity.check(Campaign(read(chronicle).cast.each()))


@lru_cache(maxsize=1024)
def size_of(packed: str) -> int:
    """Unpacked, in bytes. This tests zlib's checksum, at a fraction of the cost of reading."""
    return len(unpack(packed, MOST_UNPACKED))


def log_of(game: Game, fight: str) -> Iterator[Line]:
    """Newest first. A fight that was imported or brought back by undo has lines in both places."""
    recent = (entry.line for entry in game.history.newest_first() if entry.fight == fight)
    chronicle = game.campaign.find(Chronicle, fight)
    packed = reversed(_read_stored(chronicle).lines) if chronicle else iter(())
    at = attrgetter("at")
    return (
        next(same) for _, same in groupby(heapq.merge(recent, packed, key=at, reverse=True), at)
    )


def past_of(game: Game, id: str) -> Past:
    """A fight's recap and log, whether or not it has been archived."""
    campaign = game.campaign
    fight = campaign.find(Fight, id)
    if not fight and id != BETWEEN_FIGHTS:
        return _read_stored(campaign.get(Chronicle, id))
    lines = tuple(log_of(game, id))[::-1]
    if not fight:
        return Past(lines)
    cast = Records.of([fight, *campaign.rows(fight), *campaign.combatants(fight)])
    return Past(lines, fight.round, fates(campaign, fight, lines), cast)


def chronicle_of(game: Game, id: str, *, with_asks: bool = True) -> Chronicle:
    fight = game.campaign.find(Fight, id)
    name = fight.name if fight else "Between fights"
    past = past_of(game, id)
    if not with_asks:
        past = replace(past, lines=tuple(map(_without_asks, past.lines)))
    return Chronicle(id, name, pack(documents.write(past)))


def _without_asks(line: Line) -> Line:
    """An archived fight cannot be corrected, so it keeps only what the log shows."""
    events = tuple(
        Ruled(kind="ruled", who=event["who"], name=event["name"], results=event["results"])
        if event["kind"] == "ruled"
        else event
        for event in line.events
        if says_something(event)
    )
    return replace(line, events=events, house=None)


def with_lines_of(chronicle: Chronicle, other: Chronicle) -> Chronicle:
    past = read(chronicle)
    lines = {line.at: line for line in (*read(other).lines, *past.lines)}
    merged = replace(past, lines=tuple(lines[at] for at in sorted(lines)))
    return replace(chronicle, packed=pack(documents.write(merged)))


def without_log(chronicle: Chronicle) -> Chronicle:
    packed = pack(documents.write(replace(read(chronicle), lines=())))
    return replace(chronicle, packed=packed, has_log=False)


def archive_finished(game: Game) -> None:
    """Called as a fight goes live. Undoing that step brings them back, and is the last undo."""
    finished = [fight for fight in game.campaign.all(Fight) if fight.stage == "finished"]
    last = game.history.last
    if not finished or not last or not last.swap:
        return
    draft = game.draft()
    archived = [record for fight in finished for record in game.campaign.records_of(fight)]
    for fight in finished:
        draft.put(chronicle_of(game, fight.id, with_asks=False))
    for record in archived:
        draft.drop(key_of(record))
    entries = game.history.without_undo()
    if any(entry.fight == BETWEEN_FIGHTS for entry in entries):
        draft.put(chronicle_of(game, BETWEEN_FIGHTS, with_asks=False))
    kept = [entry for entry in entries[:-1] if draft.find(Fight, entry.fight)]
    undo_step = replace(last.swap, put=Records.of([*archived, *last.swap.put.each()]))
    game.history.restart([*kept, replace(last, swap=undo_step, struck=())])
    game.adopt(draft)
