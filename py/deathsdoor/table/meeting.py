"""A sheet that has come in an invitation or a hand-back, beside the copy of it that is here."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from . import integrity
from .campaign import Campaign
from .commands.fights import set_house_rules
from .commands.keepers import keep_reach
from .commands.turns import keep_turn
from .corrections import people_in
from .draft import Draft
from .events import Event
from .game import Game
from .history import NO_CHANGE, Line
from .imports import log_status
from .lineage import (
    HOUSE,
    Descent,
    SheetPart,
    after_meeting,
    agreed,
    descent,
    is_another_table,
    subject_of,
)
from .merging import Answers, Choice, Parts, compare_parts, merged, parts_in
from .names import folded
from .records import Combatant, Host, Lineage


@dataclass(frozen=True)
class Meeting:
    """`theirs` holds the one sheet, under its id here. `lineage` is this campaign's, up to date.

    With a `host` it is an invitation, and this device is the player's.
    """

    lineage: Lineage
    theirs: Campaign
    host: Host | None
    # The copy here, as it was before the meeting.
    own: Combatant | None

    @property
    def other(self) -> Combatant:
        return self.theirs.party[0]

    @property
    def parts(self) -> Parts:
        if not self.own:
            return {}
        parts = dict(compare_parts(self.own, self.other, self.lineage, self.theirs.lineage))
        if parts["name"] == "differs" and folded(self.own.name) == folded(self.other.name):
            # Nobody is asked about capitals. The GM's spelling stands.
            parts["name"] = "newer" if self.host else "older"
        return parts

    @property
    def is_from_another_table(self) -> bool:
        return bool(self.own) and is_another_table(self.lineage, self.theirs.lineage)

    @property
    def is_handed_over(self) -> bool:
        """Whether this is the GM's device, and the sheet is with its player."""
        return bool(self.own and self.own.call) and not self.host

    @property
    def is_out_of_date(self) -> bool:
        """Whether it is a hand-back that is older than the copy of a GM who is waiting for one."""
        return (
            self.is_handed_over and self._descent(subject_of(self.other.id, "numbers")) == "older"
        )

    @property
    def conflicts(self) -> list[SheetPart]:
        return [] if self.is_out_of_date else parts_in(self.parts, "differs")

    def default(self, part: SheetPart) -> Choice:
        """The GM's name, and the player's numbers."""
        return "theirs" if (part == "name") == bool(self.host) else "mine"

    def take(self, game: Game, answers: Answers) -> Line | None:
        """Merges the two, and makes this device the keeper. Returns the line that says so."""
        if self.is_out_of_date:
            return None  # K5
        conflicts, newer = self.conflicts, parts_in(self.parts, "newer")
        chosen = [part for part in conflicts if answers.get(part, self.default(part)) == "theirs"]
        decided = [part for part in conflicts if part in answers]
        trial = game.draft()
        self._merge(trial, [*newer, *chosen], decided)
        if not trial.events and not conflicts:
            # At most the versions change, which needs no line in the log and no undo step.
            if trial.lineage != self.lineage:
                game.keep(trial.lineage)
            return None
        game.keep(self.lineage)  # The undo step then holds the versions as they were just before.
        if chosen == conflicts:
            return game.run(lambda draft: self._merge(draft, [*newer, *chosen], decided))
        # Their copy is taken first and then turned down, so that Undo has it to come back to.
        game.run(lambda draft: self._try_theirs(draft, [*newer, *conflicts]))
        back = (game.history.last.swap if game.history.last else None) or NO_CHANGE

        def keep_mine(draft: Draft) -> None:
            draft.apply(back)
            draft.log({"kind": "copy_refused", "who": self.other.id, "name": self.other.name})
            self._merge(draft, [*newer, *chosen], decided)

        return game.run(keep_mine)

    def lines_since_last(self, newest_first: Iterable[Line]) -> Iterator[Line]:
        """This device's own lines about this character, since it last sent or took the sheet."""
        who, writer = self.other.id, self.lineage.writer or ""
        told = (self.theirs.lineage.versions.get(subject_of(who, p)) for p in self.conflicts)
        # A writer's number is its own time, so this is when the copy that they have left here.
        sent = min(
            (version.changes.get(writer, 0) if version else 0 for version in told), default=0
        )
        name = self.own.name if self.own else ""
        for line in newest_first:
            if line.at < sent or any(_replaces(event, who) for event in line.events):
                return
            own = tuple(
                event
                for event in line.events
                if (event["kind"] == "combatant_renamed" and event["after"] == name)
                or (event["kind"] in ("ruled", "corrected", "taken_back") and _is_about(event, who))
            )
            if own and not line.undone:
                yield replace(line, events=own)

    def _try_theirs(self, draft: Draft, taken: Collection[SheetPart]) -> None:
        self._merge(draft, taken, decided=())
        keep_turn(draft)
        # What it would have done must not count in a recap, or stand in the way of a correction.
        draft.events[:] = [{"kind": "copy_arrived", "who": self.other.id, "name": self.other.name}]

    def _merge(
        self, draft: Draft, taken: Collection[SheetPart], decided: Collection[SheetPart]
    ) -> None:
        was, who = self.own, self.other.id
        if not was:
            draft.put(self.other)
            draft.log({"kind": "imported", "first": self.other.name, "count": 1, "replaced": ()})
            integrity.check(draft)
        else:
            if was.call:
                draft.return_sheet(who)
                draft.log({"kind": "sheet_returned", "who": who, "name": was.name})
            now = draft.put(merged(draft.get(Combatant, who), self.other, taken))
            if taken:
                replaced = (who,) if "numbers" in taken else ()
                draft.log({"kind": "synced", "first": now.name, "count": 1, "replaced": replaced})
            log_status(draft, was, now)
        settled = agreed(draft, self.theirs, [who]) | {subject_of(who, part) for part in decided}
        lineage = after_meeting(self.lineage, self.theirs, settled)
        lineage = replace(lineage, aliases=lineage.aliases | self.theirs.lineage.aliases)
        draft.put(self._seated(draft, lineage, self.host) if self.host else lineage)
        if was and was.call and not self.host:
            keep_reach(draft, who, was.call)

    def _seated(self, draft: Draft, lineage: Lineage, host: Host) -> Lineage:
        """The table's rules replace the player's, unless this invitation is older than the last."""
        if not (lineage.host and self._descent(HOUSE) == "older"):
            set_house_rules(draft, self.theirs.house)
            lineage = replace(after_meeting(lineage, self.theirs, [HOUSE]), host=host)
        seats = dict.fromkeys([*lineage.seats, draft.focus.character, self.other.id])
        held = tuple(who for who in seats if who and draft.find(Combatant, who))
        return replace(lineage, origin=self.theirs.lineage.origin, seats=held)

    def _descent(self, subject: str) -> Descent:
        return descent(
            self.lineage.versions.get(subject), self.theirs.lineage.versions.get(subject)
        )


def _replaces(event: Event, who: str) -> bool:
    if event["kind"] == "synced" or event["kind"] == "imported":
        return who in event["replaced"]
    return event["kind"] == "backup_restored"


def _is_about(event: Event, who: str) -> bool:
    return who in people_in(Line(0, (event,)))
