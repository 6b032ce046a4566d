"""A campaign with its history: runs commands, one undo step each."""

import time
from collections.abc import Callable
from dataclasses import replace
from random import SystemRandom
from typing import Any

from ..rules import Refusal
from .campaign import Campaign
from .commands.turns import keep_turn
from .draft import Draft
from .history import BETWEEN_FIGHTS, NO_CHANGE, Entry, History, Line
from .integrity import left_gaps
from .records import Fight, Key

Command = Callable[..., None]


class Game:
    def __init__(
        self,
        campaign: Campaign | None = None,
        history: History | None = None,
        randrange: Callable[[int], int] | None = None,
    ) -> None:
        self.campaign = campaign or Campaign()
        self.history = history or History()
        self.randrange = randrange or SystemRandom().randrange
        self.unsaved: set[Key] = set()
        self._clock = 0

    def run(self, command: Command, /, **arguments: Any) -> Line | None:
        """Returns the new line of the log, or None if the command changed nothing."""
        draft = self.draft()
        command(draft, **arguments)
        keep_turn(draft)
        swap = draft.way_back()
        if not swap and not draft.events:
            return None
        line = Line(draft.now, tuple(draft.events))
        self.history.append(Entry(line, self._fight_concerned(draft), swap or NO_CHANGE))
        self.adopt(draft)
        return line

    def undo(self) -> Line:
        line = self._swap(self.history.done - 1, "There is nothing to undo.")
        self.history.done -= 1
        return line

    def redo(self) -> Line:
        line = self._swap(self.history.done, "There is nothing to redo.")
        self.history.done += 1
        return line

    def draft(self) -> Draft:
        last = self.history.last
        self._clock = max(
            time.time_ns() // 1_000_000, self._clock + 1, last.line.at + 1 if last else 0
        )
        return Draft(self.campaign, self._clock, self.randrange, last)

    def adopt(self, draft: Draft) -> None:
        self.campaign.collections = draft.collections
        self.unsaved.update(draft.before)

    def _swap(self, index: int, otherwise: str) -> Line:
        entry = self.history[index]
        if not entry or not entry.swap:
            raise Refusal(otherwise)
        draft = self.draft()
        draft.apply(entry.swap)
        if left_gaps(draft, entry.swap):
            raise Refusal("That step is damaged, so nothing was changed.")
        self.history.unsaved[index] = replace(entry, swap=draft.way_back() or NO_CHANGE)
        self.adopt(draft)
        return entry.line

    def _fight_concerned(self, draft: Draft) -> str:
        """Whose log takes the line. What befalls someone in the live fight always goes to it."""
        shown, live = draft.open_fight, draft.live_fight
        was = self.campaign.find(Fight, draft.table.open)
        if shown and shown.stage == "finished" and not (was and was.stage == "running"):
            shown = None  # The line that ends a fight is the last in its log.
        who = next((event.who for event in draft.events if event.who), None)
        if who and shown is not live:
            shown = next((fight for fight in (live, shown) if draft.row_of(fight, who)), None)
        return shown.id if shown else BETWEEN_FIGHTS
