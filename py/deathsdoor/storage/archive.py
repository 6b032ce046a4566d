"""Finished fights, compressed so that years of them fit in localStorage."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from ..rules import Refusal
from ..table import integrity
from ..table.campaign import Campaign
from ..table.events import Event, Struck, as_shown, says_something
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS, Entry, Line, as_corrected
from ..table.recap import Past, past_from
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
    """Newest first."""
    return (entry.line for entry in entries_with(game, [fight]) if entry.fight == fight)


def entries_with(game: Game, fights: Iterable[str]) -> Iterator[Entry]:
    """The history and the packed logs of these fights, as one log, newest first."""
    chronicles = filter(None, (game.campaign.find(Chronicle, id) for id in fights))
    packed = [_entries(_read_stored(each), each.id) for each in chronicles]
    at = attrgetter("line.at")
    merged = heapq.merge(game.history.newest_first(), *packed, key=at, reverse=True)
    return as_corrected(_one_of(*copies) for _, copies in groupby(merged, at))


def _entries(past: Past, fight: str) -> Iterator[Entry]:
    return (Entry(line, fight) for line in reversed(past.lines))


def _one_of(entry: Entry, *copies: Entry) -> Entry:
    """A fight that came back by import has lines in both places, perhaps corrected since."""
    for copy in copies:
        if copy.line.revised > entry.line.revised:
            entry = replace(entry, line=copy.line)
    return entry


def past_of(game: Game, id: str) -> Past:
    """A fight's recap and log, whether or not it has been archived."""
    campaign = game.campaign
    fight = campaign.find(Fight, id)
    if not fight and id != BETWEEN_FIGHTS:
        return _read_stored(campaign.get(Chronicle, id))
    lines = tuple(log_of(game, id))[::-1]
    if not fight:
        return Past(lines)
    return past_from(campaign, fight, lines)


def chronicle_of(game: Game, id: str, *, with_asks: bool = True) -> Chronicle:
    fight = game.campaign.find(Fight, id)
    name = fight.name if fight else "Between fights"
    past = past_of(game, id)
    if not with_asks:
        past = replace(past, lines=tuple(map(_without_asks, past.lines)))
    return Chronicle(id, name, pack(documents.write(past)))


def _without_asks(line: Line) -> Line:
    """An archived fight cannot be corrected, so it keeps only what the log shows."""
    events = tuple(_without_ask(event) for event in line.events if says_something(event))
    return replace(line, events=events, house=None)


def _without_ask(event: Event) -> Event:
    if event["kind"] == "struck":
        return Struck(kind="struck", rulings=tuple(map(as_shown, event["rulings"])))
    return as_shown(event) if event["kind"] == "ruled" else event


def with_lines_of(chronicle: Chronicle, other: Chronicle) -> Chronicle:
    past = read(chronicle)
    both = sorted((*read(other).lines, *past.lines), key=attrgetter("revised"))
    lines = {line.at: line for line in both}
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
    kept = _kept(draft, entries[:-1])
    undo_step = replace(last.swap, put=Records.of([*archived, *last.swap.put.each()]))
    game.history.restart([*kept, replace(last, swap=undo_step, struck=())])
    game.adopt(draft)


def _kept(campaign: Campaign, entries: list[Entry]) -> list[Entry]:
    """The entries of the fights that remain.

    Those from before the party's last archived line can no longer be corrected, since what
    followed them cannot be played again.
    """
    party = {member.id for member in campaign.party}
    kept, is_cut_off = [], False
    for entry in reversed(entries):
        if campaign.find(Fight, entry.fight):
            kept.append(replace(entry, line=_cut_off(entry.line)) if is_cut_off else entry)
        elif any(ruling["who"] in party for ruling in entry.line.rulings):
            is_cut_off = True
    return kept[::-1]


def _cut_off(line: Line) -> Line:
    """It keeps its house rules, which tells it from a line of format 1."""
    return replace(_without_asks(line), house=line.house)
