"""Makes the logs here agree with those of a later backup, without losing what it has forgotten."""

from collections.abc import Iterator
from dataclasses import replace

from ..storage import archive, documents
from ..storage.packing import pack
from ..table.campaign import Campaign
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS, Line
from ..table.records import Chronicle, Fight


def with_logs_settled(game: Game, theirs: Campaign, now: int) -> Campaign:
    logs = [log for log in theirs.all(Chronicle) if _is_another_copy(game, log)]
    return Campaign([*theirs, *(_settled(game, theirs, log, now) for log in logs)])


def _is_another_copy(game: Game, log: Chronicle) -> bool:
    own = game.campaign.find(Chronicle, log.id)
    is_in_play = log.id == BETWEEN_FIGHTS or game.campaign.find(Fight, log.id)
    return not game.campaign.is_blank and bool(is_in_play or own not in (None, log))


def _settled(game: Game, theirs: Campaign, log: Chronicle, now: int) -> Chronicle:
    past = archive.read(log)
    lines = {line.at: line for line in past.lines}
    # Forgetting takes the oldest lines, so any before their first were forgotten, not undone.
    first = min(lines, default=now)
    added = [line for line in archive.log_of(game, log.id) if line.at < first]
    if log.id == BETWEEN_FIGHTS or theirs.find(Fight, log.id):
        added += _taken_back(game, log.id, lines, first, now)
    if not added:
        return log
    lines |= {line.at: line for line in added}
    whole = replace(past, lines=tuple(lines[at] for at in sorted(lines)))
    return replace(log, packed=pack(documents.write(whole)), has_log=True)


def _taken_back(
    game: Game, id: str, theirs: dict[int, Line], first: int, now: int
) -> Iterator[Line]:
    """Lines in the history outlive the chronicle that is replaced, so each needs overruling."""
    for line in archive.log_of(Game(Campaign(), game.history), id):
        is_own = any(event["kind"] == "backup_restored" for event in line.events)
        if line.at in theirs and line.revised > theirs[line.at].revised:
            yield replace(theirs[line.at], revised=now)
        elif line.at >= first and line.at not in theirs and not (line.undone or is_own):
            yield replace(line, undone=True, revised=now)
