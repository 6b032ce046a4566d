"""Keeps storage small as play goes on. It gives up old undo steps, and never a line of a log."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..rules import Refusal
from ..table.corrections import MOST_LATER
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS, NO_CHANGE, Entry, History, Line, as_corrected
from ..table.records import Chronicle, Fight, Lineage, Table, key_of
from . import archive, pieces

# As far back as a correction reaches.
MOST_STEPS = MOST_LATER + 1
# Packing fewer is not worth a pause, and packing more would be a long one.
FEWEST_PACKED, MOST_PACKED = 50, 2_000
# In characters. Imported logs above this are split into pieces at once, as start-up reads them.
LONG_LOGS = 30_000

# The stored text of each entry, by index. Searching it is far quicker than reading every entry.
Texts = Mapping[int, str]


class Limits(NamedTuple):
    """What undo may hold, in characters: in all, and of fights that were deleted."""

    size: int
    deleted: int


def tidy(game: Game, texts: Texts, limits: Limits, most_packed: int = MOST_PACKED) -> None:
    history, was = game.history, game.history.start
    if len(texts.get(history.done - 1, "")) > limits.size and _filled_a_blank(last := history.last):
        history.unsaved[history.done - 1] = last and replace(last, swap=None)
    start = min(_oldest_kept(game, texts, limits), was + most_packed)
    steps = "".join(text for index, text in texts.items() if index >= start and '"swap"' in text)
    if start > was:
        _pack_history(game, start, steps)
    for piece in history.pieces.all():
        if _is_gone(game, piece.fight, steps):
            history.pieces.drop(piece)
    if history.done == history.end:
        _split_logs(game, steps, always=start > was)
    _drop_old_asks(history)


def split_imported_logs(game: Game) -> None:
    """Long logs that the last step brought become pieces, which go and come with that step."""
    history, last = game.history, game.history.last
    swap = last.swap if last and last.swap else NO_CHANGE
    changed = {*swap.drop, *map(key_of, swap.put.chronicles)}
    logs = [log for log in archive.logs_in_play(game) if key_of(log) in changed]
    if last and sum(len(log.packed) for log in logs) > LONG_LOGS:
        _split(game, logs, last.line.at)
        history.unsaved[history.done - 1] = replace(last, has_pieces=True)


def _oldest_kept(game: Game, texts: Texts, limits: Limits) -> int:
    """The newest entry is kept whatever its size."""
    history = game.history
    logs: defaultdict[str, int] = defaultdict(int)
    for piece in history.pieces.all():
        if not _is_in_play(game, piece.fight):
            logs[piece.fight] += len(piece.packed)
    size = deleted = 0
    for index in reversed(range(history.start, history.done)):
        text = texts.get(index, "")
        size += len(text)
        if '"fight_deleted"' in text:
            deleted += len(text) + sum(logs.pop(id) for id in list(logs) if id in text)
        if size > limits.size or deleted > limits.deleted:
            return min(index + 1, history.done - 1)
        if history.done - index == MOST_STEPS and index - history.start >= FEWEST_PACKED:
            return index
    return history.start


def _filled_a_blank(entry: Entry | None) -> bool:
    """A backup that was restored over nothing. Its step lists every record, and would mend none."""
    if (
        not entry
        or not entry.swap
        or not any(each["kind"] == "backup_restored" for each in entry.line.events)
    ):
        return False
    return all(isinstance(record, Table | Lineage) for record in entry.swap.put.each())


def _pack_history(game: Game, start: int, steps: str) -> None:
    history, party = game.history, {member.id for member in game.campaign.party}
    lines: defaultdict[str, list[Line]] = defaultdict(list)
    leaving = list(as_corrected(history.stored_before(start)))
    archive.keep_corrections(game, leaving)
    later, is_cut_off = history.done - start, False
    for entry in leaving:
        line = entry.line
        if not _is_gone(game, entry.fight, steps):
            kept = pieces.cut_off(line) if is_cut_off else line
            lines[entry.fight].append(pieces.without_asks(line) if later > MOST_LATER else kept)
        later += not line.undone
        # A correction would not read this line, so it must not reach past it.
        if not _is_in_play(game, entry.fight):
            is_cut_off |= any(ruling["who"] in party for ruling in line.rulings)
    if is_cut_off:
        pieces.cut_off_all(history)
    for fight, own in lines.items():
        pieces.add(history, fight, own, until=leaving[0].line.at)
    history.drop_before(start)


def _split_logs(game: Game, steps: str, *, always: bool) -> None:
    """Once undo can neither take a whole log away nor make it a past fight's again."""
    logs = archive.logs_in_play(game)
    if logs and '"chronicles"' not in steps:
        logs = [log for log in logs if f'["{Fight.COLLECTION}","{log.id}"]' not in steps]
        if always or sum(len(log.packed) for log in logs) > LONG_LOGS:
            _split(game, logs, 0)


def _split(game: Game, logs: list[Chronicle], step: int) -> None:
    """Only the lines that are not here already are kept."""
    history = game.history
    for log in logs:
        try:
            lines = archive.read(log).lines
        except Refusal:
            continue  # It is set aside at the next start or export.
        del game.campaign.collections[log.COLLECTION][log.id]
        game.unsaved.add(key_of(log))
        # A line that undo can still take back must not be the only copy of one that it cannot.
        here = archive.log_of(game, log.id) if step else archive.packed_log_of(game, log.id)
        revised = {line.at: line.revised for line in here}
        pieces.put(history, log.id, (x for x in lines if x.revised > revised.get(x.at, -1)), step)


def _drop_old_asks(history: History) -> None:
    """What only a correction needs is a third of a log, and none reaches so far back."""
    every, oldest = history.pieces.all(), history[history.start]
    for piece in (each for each in every if each.has_asks):
        later = sum(other.count for other in every if other.first > piece.last)
        if oldest and oldest.line.at > piece.last:
            later += history.done - history.start
        if later > MOST_LATER:
            pieces.rewrite(history, piece, pieces.without_asks)


def _is_in_play(game: Game, fight: str) -> bool:
    return fight == BETWEEN_FIGHTS or game.campaign.find(Fight, fight) is not None


def _is_gone(game: Game, fight: str, steps: str) -> bool:
    """Whether it was deleted, and no step that remains could bring it back."""
    return not _is_in_play(game, fight) and fight not in steps
