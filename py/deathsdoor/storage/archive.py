"""Finished fights, compressed so that years of them fit in localStorage."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from ..rules import Refusal
from ..table import integrity
from ..table.campaign import Campaign
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS, Entry, History, Line, as_corrected
from ..table.pieces import Piece
from ..table.recap import Past, past_from
from ..table.records import Chronicle, Fight, Records, key_of
from . import documents, pieces
from .packing import MOST_UNPACKED, pack, unpack

# More past fights than storage has room for with their logs.
MOST_REMEMBERED = 2_048
_UNREAD = ""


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
    newest_in(chronicle)


@lru_cache(maxsize=MOST_REMEMBERED)
def newest_in(chronicle: Chronicle) -> int:
    """The time of its last line. It is read and checked in full, but only once."""
    past = read(chronicle)
    integrity.check(Campaign(past.cast.each()))
    return max((line.at for line in past.lines), default=0)


@lru_cache(maxsize=MOST_REMEMBERED)
def size_of(packed: str) -> int:
    """Unpacked, in bytes. This tests zlib's checksum, at a fraction of the cost of reading."""
    return len(unpack(packed, MOST_UNPACKED))


def logs_in_play(game: Game) -> list[Chronicle]:
    """The chronicles that are no past fight's: play can still add to their logs."""
    ids = (BETWEEN_FIGHTS, *game.campaign.collections[Fight.COLLECTION])
    return [log for id in ids if (log := game.campaign.find(Chronicle, id))]


def log_of(game: Game, fight: str) -> Iterator[Line]:
    """Newest first."""
    entries = _merged(game, game.history.about(fight), [fight])
    return (entry.line for entry in entries if entry.fight == fight)


def packed_log_of(game: Game, fight: str) -> Iterator[Line]:
    return (entry.line for entry in _merged(game, (), [fight]))


def entries_with(game: Game, fights: Iterable[str]) -> Iterator[Entry]:
    """The history and the packed logs of these fights, as one log, newest first."""
    return _merged(game, game.history.newest_first(), list(fights))


def _merged(game: Game, recent: Iterable[Entry], fights: list[str]) -> Iterator[Entry]:
    history = game.history
    chronicles = filter(None, (game.campaign.find(Chronicle, id) for id in fights))
    whole = [_entries(_read_stored(each).lines, each.id) for each in chronicles]
    in_pieces = [_when_reached(history, each) for id in fights for each in history.pieces_of(id)]
    at = attrgetter("line.at")
    merged = heapq.merge(recent, *in_pieces, *whole, key=at, reverse=True)
    entries = (entry for entry in merged if entry.fight != _UNREAD)
    return as_corrected(_one_of(*copies) for _, copies in groupby(entries, at))


def _when_reached(history: History, piece: Piece) -> Iterator[Entry]:
    """A stand-in comes first, so that a merge unpacks the piece only when it gets that far."""
    yield Entry(Line(piece.last + 1, ()), _UNREAD)
    yield from _entries(pieces.read(history, piece), piece.fight)


def _entries(lines: Sequence[Line], fight: str) -> Iterator[Entry]:
    return (Entry(line, fight) for line in reversed(lines))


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
        past = replace(past, lines=tuple(map(pieces.without_asks, past.lines)))
    return Chronicle(id, name, pack(documents.write(past)), with_asks or bool(past.lines))


def with_lines_of(chronicle: Chronicle, other: Chronicle) -> Chronicle:
    past = read(chronicle)
    both = sorted((*read(other).lines, *past.lines), key=attrgetter("revised"))
    lines = {line.at: line for line in both}
    merged = replace(past, lines=tuple(lines[at] for at in sorted(lines)))
    return replace(chronicle, packed=pack(documents.write(merged)))


def without_log(chronicle: Chronicle) -> Chronicle:
    packed = pack(documents.write(replace(read(chronicle), lines=())))
    return replace(chronicle, packed=packed, has_log=False)


def keep_corrections(game: Game, leaving: Sequence[Entry]) -> None:
    """Writes what these entries corrected into the packed lines, before the entries go."""
    history = game.history
    rewritten = (line for entry in leaving for line in entry.rewritten)
    latest = {line.at: line for line in sorted(rewritten, key=attrgetter("revised"))}
    if not latest:
        return

    def corrected(line: Line) -> Line:
        return max(line, latest.get(line.at, line), key=attrgetter("revised"))

    for piece in history.pieces.all():
        if any(piece.first <= at <= piece.last for at in latest):
            pieces.rewrite(history, piece, corrected)
    for log in logs_in_play(game):
        with suppress(Refusal):  # It is set aside at the next start or export.
            lines = [latest[line.at] for line in read(log).lines if corrected(line) is not line]
            pieces.add(history, log.id, lines, until=0)


def archive_finished(game: Game) -> None:
    """Called as a fight goes live. Undoing that step brings them back, and is the last undo."""
    finished = [fight for fight in game.campaign.all(Fight) if fight.stage == "finished"]
    last = game.history.last
    if not finished or not last or not last.swap:
        return
    draft, history = game.draft(), game.history
    archived = [record for fight in finished for record in game.campaign.records_of(fight)]
    for fight in finished:
        draft.put(chronicle_of(game, fight.id, with_asks=False))
    for record in archived:
        draft.drop(key_of(record))
    entries = history.without_undo()
    keep_corrections(game, entries)
    between = [pieces.cut_off(entry.line) for entry in entries if entry.fight == BETWEEN_FIGHTS]
    if history.pieces_of(BETWEEN_FIGHTS):
        pieces.add(history, BETWEEN_FIGHTS, between, until=last.line.at)
    elif between:
        draft.put(chronicle_of(game, BETWEEN_FIGHTS, with_asks=False))
    for piece in history.pieces.all():
        if piece.fight != BETWEEN_FIGHTS and not draft.find(Fight, piece.fight):
            history.pieces.drop(piece)
    pieces.cut_off_all(history)
    kept = _kept(draft, entries[:-1])
    undo_step = replace(last.swap, put=Records.of([*archived, *last.swap.put.each()]))
    history.restart([*kept, replace(last, swap=undo_step, struck=())])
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
            kept.append(replace(entry, line=pieces.cut_off(entry.line)) if is_cut_off else entry)
        elif any(ruling["who"] in party for ruling in entry.line.rulings):
            is_cut_off = True
    return kept[::-1]
