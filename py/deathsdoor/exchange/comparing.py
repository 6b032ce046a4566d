"""Sets an export beside a campaign here, to see what is new and which copy is the later."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..storage.log import Log, joined
from ..table.campaign import Campaign
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS, Line
from ..table.imports import SHEET_KINDS, ImportItem, import_items
from ..table.lineage import WHOLE, Descent, current, descent, is_another_table, under_my_ids
from ..table.records import Chronicle, Combatant, Fight, Lineage, Template
from .files import Export


class Comparison(NamedTuple):
    theirs: Campaign
    # That of the campaign here, brought up to date.
    lineage: Lineage
    items: list[ImportItem]


def compare(log: Log, export: Export) -> Comparison:
    game = log.game
    mine, theirs = game.campaign, export.campaign
    if export.kind in SHEET_KINDS:
        theirs = under_my_ids(theirs, mine, {})
    lineage = current(game, mine.lineage, theirs.lineage)
    items = import_items(mine, lineage, theirs, export.kind)
    return Comparison(theirs, lineage, [_by_its_log(log, theirs, item) for item in items])


def backup_descent(log: Log, export: Export) -> Descent:
    """What a whole backup is to this campaign. It is "new" if they have nothing to do together."""
    game = log.game
    mine, theirs = game.campaign, export.campaign
    own, told = mine.lineage, theirs.lineage
    is_kin = own.origin and own.origin == told.origin
    if mine.is_blank or not (is_kin or _has_anything_of(mine, theirs)):
        return "new"
    if is_kin and bool(own.host) != bool(told.host):
        return "new"  # One is the GM's campaign, and the other a player's seat at it.
    if is_another_table(own, told) and own.copied_from != told.origin:
        return "new"
    lineage = current(game, mine.lineage, theirs.lineage)
    found = descent(lineage.versions.get(WHOLE), theirs.lineage.versions.get(WHOLE))
    if found == "differs":
        # Format 1, a raw copy and unsaved play have no version to go by.
        found = _by_lines(_lines(log, _logs(mine)), _lines(Log.of(theirs), _logs(theirs)))
        # A fight's file brings all that fight's lines, even if its sheets were not taken. So a log
        # that has every line of theirs does not prove that this campaign has their changes.
        if found == "older" and theirs.lineage.origin and _has_sheets_to_take(log, export):
            return "differs"
    if found != "same":
        return found
    # The logs are the same. But records that were damaged here, or old logs that were forgotten,
    # leave no line, so the records are compared too.
    states = {item.state for item in compare(log, export).items} - {"same", "older"}
    return "differs" if "differs" in states else "newer" if states else "same"


def _has_sheets_to_take(log: Log, export: Export) -> bool:
    party = {member.id for member in export.campaign.party}
    items = (item for item in compare(log, export).items if item.id in party)
    return any(item.state in ("newer", "differs") for item in items)


def last_play(log: Log) -> int:
    """When something was last done that was not an import, in seconds. 0 if nothing was."""
    lines = (entry.line for entry in log.entries_with(log.recent_fights()))
    return next((line.at // 1000 for line in lines if not line.is_import), 0)


def with_my_lines(game: Game, theirs: Campaign) -> Campaign:
    """Their campaign, with my lines joined to its log between fights, so that neither is lost."""
    own, other = (each.find(Chronicle, BETWEEN_FIGHTS) for each in (game.campaign, theirs))
    return Campaign([*theirs, joined(own, other)]) if own and other else theirs


def _by_its_log(mine: Log, theirs: Campaign, item: ImportItem) -> ImportItem:
    """Of two copies of a fight, the later is the one whose log has all the other's lines."""
    log = theirs.find(Chronicle, item.id)
    is_archived = item.theirs == (log,)
    if not log or not item.mine or (is_archived and item.state == "same"):
        return item
    own, other = _lines(mine, [item.id]), _lines(Log.of(theirs), [item.id])
    item = item._replace(
        my_time=max(own, default=0) // 1000, their_time=max(other, default=0) // 1000
    )
    here, arriving = item.mine[0], item.theirs[0]
    found = _by_lines(own, other)
    if isinstance(here, Chronicle) and not here.has_log:
        is_over = not isinstance(arriving, Fight) or arriving.stage == "finished"
        return item._replace(state="newer" if is_over and other else "older")
    if isinstance(here, Fight) and isinstance(arriving, Fight):
        if item.state == "same":
            # The fight itself is the same, so the lines of both logs hold.
            both = (
                joined(kept, log) if (kept := mine.game.campaign.find(Chronicle, item.id)) else log
            )
            merged = item._replace(state="newer", theirs=(*item.theirs[:-1], both))
            return merged if other.keys() - own.keys() else item
        # These can be changed from outside the fight, with no line in its log.
        is_relabelled = replace(here, name=arriving.name, note=arriving.note) != here
        if found == "same" or (found == "newer" and is_relabelled):
            return item
    return item._replace(state=found if log.has_log else "older")


def _by_lines(own: Mapping[int, Line], other: Mapping[int, Line]) -> Descent:
    if not own or not other:
        return "differs"
    if other.keys() <= own.keys():
        return "same" if len(other) == len(own) else "older"
    # If they imported only parts of my copy, their log has all my lines though they may lack some
    # of my records. Their copy then cannot be trusted to be the later one.
    theirs_alone = (line for at, line in other.items() if at not in own)
    took_parts = any(event["kind"] == "imported" for line in theirs_alone for event in line.events)
    return "newer" if own.keys() <= other.keys() and not took_parts else "differs"


def _lines(log: Log, logs: Iterable[str]) -> dict[int, Line]:
    """All that stands in these logs, by time. Restoring a backup is no play."""
    return {
        line.at: line
        for id in logs
        for line in log.lines(id)
        if not line.undone and not any(event["kind"] == "backup_restored" for event in line.events)
    }


def _logs(campaign: Campaign) -> set[str]:
    return {BETWEEN_FIGHTS, *(each.id for each in campaign if isinstance(each, Fight | Chronicle))}


def _has_anything_of(mine: Campaign, theirs: Campaign) -> bool:
    """Whether the two share a record, and so began as one campaign.

    A new campaign can copy another's templates, so those count only for a backup from format 1,
    which has no origin to go by.
    """
    kinds: tuple[type, ...] = (Combatant, Fight, Chronicle)
    kinds += () if theirs.lineage.origin else (Template,)
    own, other = ({each.id for each in c if isinstance(each, kinds)} for c in (mine, theirs))
    return bool(own & other - {BETWEEN_FIGHTS})
