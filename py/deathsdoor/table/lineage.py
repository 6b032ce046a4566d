"""Tells which of two copies descends from the other, without comparing two devices' clocks.

Each subject has a version of its own. A subject is a party member's name, their numbers, the house
rules, or the whole campaign. Versions are not kept up during play, which would slow every tap.
Instead, whenever something is shared or compared, each subject whose checksum has changed since the
last time is given a new version.
"""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Literal

from .campaign import Campaign
from .checksums import checksum
from .corrections import people_in
from .history import Change, Line
from .records import Combatant, Lineage, Table, Version

if TYPE_CHECKING:
    from .game import Game

HOUSE, WHOLE = "house", "campaign"
# How many entries of the log are searched for the date of a change.
MOST_SEARCHED = 300

# What their copy is, compared with mine. It `differs` if both have changed since they last met.
Descent = Literal["new", "same", "older", "newer", "differs"]
# The parts of a sheet that can change on different devices and both be kept.
SheetPart = Literal["name", "numbers"]
SHEET_PARTS: tuple[SheetPart, ...] = ("name", "numbers")


def subject_of(who: str, part: SheetPart) -> str:
    return f"{who}.name" if part == "name" else who


def owner_of(subject: str) -> str:
    """The party member whose name or numbers this is. Any other subject stands for itself."""
    return subject.removesuffix(".name")


def descent(mine: Version | None, theirs: Version | None) -> Descent:
    if not mine or not theirs:
        return "differs"
    if _includes(mine, theirs):
        return "same" if _includes(theirs, mine) else "older"
    return "newer" if _includes(theirs, mine) else "differs"


def is_another_table(mine: Lineage, theirs: Lineage) -> bool:
    """Whether the two are at different tables, so that the same id need not be the same person.

    Two campaigns with no host, of which neither is a copy, may well have different origins and
    still share a character: a player can make a sheet alone, and send it to a GM.
    """
    is_table = any(each.host or each.copied_from for each in (mine, theirs))
    return bool(is_table and mine.origin and theirs.origin and mine.origin != theirs.origin)


def current(game: "Game", was: Lineage, beside: Lineage | None = None) -> Lineage:
    """`was`, with a new version for each subject that has changed since it was recorded.

    `beside` is the lineage of a copy that is about to be compared with this one.
    """
    writer = was.writer
    # If the other copy knows of a change by this writer that this record does not, then the record
    # is out of date, as after a crash. Going on under the same name could reuse a version.
    for version in beside.versions.values() if beside else ():
        if version.changes.get(was.writer or "", 0) > was.clock:
            writer = None
    writer = writer or new_id()
    newest = next(game.history.newest_first(), None)
    sums = checksums(game.campaign, newest.line if newest else None)
    if was.host:
        # The table's rules are the GM's. A guest can change them, but that makes no new version.
        sums[HOUSE] = was.checksums.get(HOUSE, 0)
    changed = [subject for subject in sums if _has_changed(game.campaign, was, subject, sums)]
    # The clock is the time, so that no number is used twice even if this record is later lost.
    clock = max(game.draft().now, was.clock + 1) if changed else was.clock
    versions = {subject: version for subject, version in was.versions.items() if subject in sums}
    dates = {who: _last_change(game, who) or clock for who in set(map(owner_of, changed))}
    for subject in changed:
        changes = versions.get(subject, Version()).changes | {writer: clock}
        versions[subject] = Version(changes, dates[owner_of(subject)] // 1000)
    origin = was.origin or new_id()
    return replace(
        was, origin=origin, versions=versions, writer=writer, clock=clock, checksums=sums
    )


def checksums(campaign: Campaign, newest: Line | None) -> dict[str, int]:
    """The log's newest line stands for the whole campaign, since every change writes a line."""
    values: dict[str, object] = {HOUSE: campaign.house}
    values[WHOLE] = newest and (newest.at, newest.undone)
    for member in campaign.party:
        values[subject_of(member.id, "name")] = member.name
        values[subject_of(member.id, "numbers")] = member.numbers
    return {subject: checksum(value) for subject, value in values.items()}


def to_share(lineage: Lineage, about: Collection[str] | None = None) -> Lineage:
    """What another device is told: about these party members and other subjects, or about all."""
    about = set(map(owner_of, lineage.versions)) if about is None else about
    return Lineage(
        origin=lineage.origin,
        versions={each: v for each, v in lineage.versions.items() if owner_of(each) in about},
        aliases={other: id for other, id in lineage.aliases.items() if id in about},
        host=lineage.host,
        copied_from=lineage.copied_from,
    )


def agreed(mine: Campaign, theirs: Campaign, about: Collection[str]) -> set[str]:
    """The subjects, among those about these ids, that are alike in both campaigns."""
    own, other = checksums(mine, None), checksums(theirs, None)
    return {each for each in other if owner_of(each) in about and own.get(each) == other[each]}


def after_meeting(mine: Lineage, theirs: Campaign, settled: Collection[str]) -> Lineage:
    """Takes their version and checksum of each subject that is `settled`.

    A subject is settled if the two copies now agree on it, or if a person chose to keep this one.
    In the second case the checksum does not match, so this copy counts as a change made on top of
    theirs, and replaces theirs with no question the next time that the two meet. A subject that was
    kept only by default must therefore never be passed here.
    """
    sums = checksums(theirs, None)
    met = {
        subject: version
        for subject, version in theirs.lineage.versions.items()
        if subject in settled
        and subject in sums
        and descent(mine.versions.get(subject), version) not in ("same", "older")
    }
    seen = {subject: sums[subject] for subject in met}
    return replace(mine, versions=mine.versions | met, checksums=mine.checksums | seen)


def after_undo(now: Lineage, step: Change) -> Lineage:
    """The lineage to use when an import is undone or redone.

    The undo step holds the whole lineage as it was then, but only the subjects that the import
    changed go back. Any other may have been shared since, and must keep its later version.
    """
    (then,) = step.put.lineages
    own = {WHOLE, *(each.id for each in step.put.combatants), *(id for _, id in step.drop)}
    own |= {HOUSE} if step.put.tables else set()
    kept = {subject for subject in now.versions if owner_of(subject) not in own}
    return replace(
        then,
        versions=then.versions | {subject: now.versions[subject] for subject in kept},
        checksums=then.checksums | {s: sum for s, sum in now.checksums.items() if s in kept},
        aliases=then.aliases | {other: id for other, id in now.aliases.items() if id not in own},
        writer=now.writer,
        clock=now.clock,
    )


def under_my_ids(theirs: Campaign, mine: Campaign, also: Mapping[str, str]) -> Campaign:
    """Their party, with my id for each who is known to be the same person as one of mine.

    `also` adds matches that the user has just confirmed, from their id to mine.
    """
    told, known = theirs.lineage, {**mine.lineage.aliases, **also}
    ids = {}
    for member in theirs.party:
        others = [member.id, *(other for other, id in told.aliases.items() if id == member.id)]
        candidates = [*others, *(known[other] for other in others if other in known)]
        ids[member.id] = next((id for id in candidates if mine.find(Combatant, id)), member.id)
    if len(set(ids.values())) < len(ids):
        return theirs
    subjects = {subject_of(a, p): subject_of(b, p) for a, b in ids.items() for p in SHEET_PARTS}
    lineage = replace(
        told,
        versions={subjects.get(each, each): version for each, version in told.versions.items()},
        aliases={other: id for other, id in ids.items() if other != id},
    )
    party = [replace(member, id=ids[member.id]) for member in theirs.party]
    return Campaign([*theirs.all(Table), *party, lineage])


def new_id() -> str:
    return os.urandom(4).hex()


def _includes(version: Version, other: Version) -> bool:
    return all(version.changes.get(writer, 0) >= last for writer, last in other.changes.items())


def _has_changed(campaign: Campaign, was: Lineage, subject: str, sums: Mapping[str, int]) -> bool:
    """Format 2 stored one checksum for a whole sheet. If that matches, neither part has changed."""
    stored = was.checksums.get(subject, 0)
    if stored == sums[subject]:
        return False
    one = campaign.find(Combatant, owner_of(subject))
    return not one or stored != checksum((one.name, *one.numbers))


def _last_change(game: "Game", about: str) -> int | None:
    line = None
    for entry in islice(game.history.newest_first(), MOST_SEARCHED):
        line = entry.line
        if about == WHOLE or about in people_in(line):
            break
        if about == HOUSE and any(each["kind"] == "house_rules_changed" for each in line.events):
            break
    return line.at if line else None
