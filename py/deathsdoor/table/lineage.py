"""Tells which of two copies descends from the other, without comparing two devices' clocks.

A subject is a party member's sheet, the house rules or the whole campaign. Play never touches the
record. A subject gets its new version only when it is shared or compared, if its checksum is not
the one that it last had.
"""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Literal

from ..rules import Character
from .campaign import Campaign
from .checksums import checksum
from .corrections import people_in
from .history import Change, Line
from .records import Combatant, Lineage, Table, Version

if TYPE_CHECKING:
    from .game import Game

HOUSE, WHOLE = "house", "campaign"
# How far back the log is searched for the date of a change.
MOST_SEARCHED = 300

# What their copy is, beside mine. It `differs` if both have changed since they last met.
Descent = Literal["new", "same", "older", "newer", "differs"]


def descent(mine: Version | None, theirs: Version | None) -> Descent:
    if not mine or not theirs:
        return "differs"
    if _includes(mine, theirs):
        return "same" if _includes(theirs, mine) else "older"
    return "newer" if _includes(theirs, mine) else "differs"


def current(game: "Game", was: Lineage, beside: Lineage | None = None) -> Lineage:
    """`was`, with a new version for each subject that has changed since."""
    writer = was.writer
    # Another copy knows of changes here that this record does not, so part of it was lost.
    for version in beside.versions.values() if beside else ():
        if version.changes.get(was.writer or "", 0) > was.clock:
            writer = None
    writer = writer or new_id()
    newest = next(game.history.newest_first(), None)
    sums = checksums(game.campaign, newest.line if newest else None)
    if was.host:
        sums[HOUSE] = was.checksums.get(HOUSE, 0)  # A guest's own changes to them are no version.
    changed = [subject for subject in sums if sums[subject] != was.checksums.get(subject, 0)]
    # A time, so that a number is not used twice even if this record is lost in a crash.
    clock = max(game.draft().now, was.clock + 1) if changed else was.clock
    versions = {subject: version for subject, version in was.versions.items() if subject in sums}
    for subject in changed:
        changes = versions.get(subject, Version()).changes | {writer: clock}
        versions[subject] = Version(changes, (_last_change(game, subject) or clock) // 1000)
    return Lineage(
        "lineage", was.origin or new_id(), versions, was.aliases, was.host, writer, clock, sums
    )


def checksums(campaign: Campaign, newest: Line | None) -> dict[str, int]:
    """The log's newest line stands for the whole campaign, since every change writes one."""
    subjects: dict[str, object] = {member.id: sheet_of(member) for member in campaign.party}
    subjects |= {HOUSE: campaign.house, WHOLE: newest and (newest.at, newest.undone)}
    return {subject: checksum(value) for subject, value in subjects.items()}


def sheet_of(member: Combatant) -> tuple[str, Character, int]:
    """What passes between a player and the GM. Notes, side and secrecy stay the GM's."""
    return member.name, member.character, member.major_spent


def to_share(lineage: Lineage, subjects: Collection[str] | None = None) -> Lineage:
    """What another device is told, of these subjects or of all."""
    subjects = lineage.versions if subjects is None else subjects
    return Lineage(
        origin=lineage.origin,
        versions={id: version for id, version in lineage.versions.items() if id in subjects},
        aliases={other: id for other, id in lineage.aliases.items() if id in subjects},
        host=lineage.host,
    )


def after_meeting(mine: Lineage, theirs: Campaign, subjects: Collection[str]) -> Lineage:
    """Takes their version of each subject. A copy that is kept then counts as a change to it."""
    sums = checksums(theirs, None)
    met = {
        subject: version
        for subject, version in theirs.lineage.versions.items()
        if subject in subjects
        and subject in sums
        and descent(mine.versions.get(subject), version) not in ("same", "older")
    }
    seen = {subject: sums[subject] for subject in met}
    return replace(mine, versions=mine.versions | met, checksums=mine.checksums | seen)


def after_undo(now: Lineage, step: Change) -> Lineage:
    """Undo and redo of an import turn back only its own subjects. Others may have been shared."""
    (then,) = step.put.lineages
    own = {WHOLE, *(each.id for each in step.put.combatants), *(id for _, id in step.drop)}
    own |= {HOUSE} if step.put.tables else set()
    kept = {subject for subject in now.versions if subject not in own}
    return replace(
        then,
        versions=then.versions | {subject: now.versions[subject] for subject in kept},
        checksums=then.checksums | {s: sum for s, sum in now.checksums.items() if s in kept},
        aliases=then.aliases | {other: id for other, id in now.aliases.items() if id not in own},
        writer=now.writer,
        clock=now.clock,
    )


def under_my_ids(theirs: Campaign, mine: Campaign, also: Mapping[str, str]) -> Campaign:
    """Their party, with my id for each who has been found to be the same person as one of mine."""
    told, known = theirs.lineage, {**mine.lineage.aliases, **also}
    ids = {}
    for member in theirs.party:
        others = [member.id, *(other for other, id in told.aliases.items() if id == member.id)]
        candidates = [*others, *(known[other] for other in others if other in known)]
        ids[member.id] = next((id for id in candidates if mine.find(Combatant, id)), member.id)
    if len(set(ids.values())) < len(ids):
        return theirs
    lineage = replace(
        told,
        versions={ids.get(subject, subject): version for subject, version in told.versions.items()},
        aliases={other: id for other, id in ids.items() if other != id},
    )
    party = [replace(member, id=ids[member.id]) for member in theirs.party]
    return Campaign([*theirs.all(Table), *party, lineage])


def new_id() -> str:
    return os.urandom(4).hex()


def _includes(version: Version, other: Version) -> bool:
    return all(version.changes.get(writer, 0) >= last for writer, last in other.changes.items())


def _last_change(game: "Game", subject: str) -> int | None:
    line = None
    for entry in islice(game.history.newest_first(), MOST_SEARCHED):
        line = entry.line
        if subject == WHOLE or subject in people_in(line):
            break
        if subject == HOUSE and any(each["kind"] == "house_rules_changed" for each in line.events):
            break
    return line.at if line else None
