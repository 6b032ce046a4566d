"""Runs a long export or import a slice at a time, under a panel that shows its progress."""

from collections.abc import Callable
from itertools import count
from time import perf_counter
from typing import TYPE_CHECKING

from ..rules import Refusal
from ..storage.slices import Steps
from ..views.intents import opens
from .messages import Download

if TYPE_CHECKING:
    from .session import Session

# The tap that starts a task does one slice of it, or this many steps if that is more. So a small
# task shows no panel, however slow the phone.
FIRST_STEPS = 30
SECONDS_A_SLICE = 0.08
OVERTAKEN = "Another tab changed this meanwhile, so nothing was done. Try again."


class Task:
    """`work` changes nothing that is stored. It returns the function that does, to be called last.

    So a task that is cancelled, or whose tab dies, has had no effect. `steps` is roughly how often
    `work` will yield, for the progress bar.
    """

    def __init__(self, title: str, work: Steps[Callable[[], None]], steps: int) -> None:
        self.title, self._work, self.steps = title, work, steps
        self._taken = 0
        # The file that it made, which is waiting for the user's tap.
        self.file: Download | None = None

    @property
    def progress(self) -> float:
        return min(1, self._taken / max(1, self.steps))

    def start(self, session: "Session", *, is_long: bool = False) -> None:
        """One that is known to be long shows its panel before any work is done."""
        self._store = session.store
        if not is_long and (ending := self._advance(FIRST_STEPS)):
            ending()
        else:
            session.task = self
            session.open(opens.task())

    def go_on(self, session: "Session") -> None:
        session.task = None  # Unless there is more to do, its panel now closes.
        try:
            if session.store is not self._store:
                raise Refusal(OVERTAKEN)
            if not (ending := self._advance(1)):
                session.task = self
                return
            session.panels.pop()
            ending()
        except Refusal as refusal:
            session.report_error(str(refusal), refusal.field)
        # Safari lets a page save a file only during a tap, and the tap that started this is over.
        if "download" in session.effects:
            self.file, session.task = session.effects.pop("download"), self
            session.open(opens.task())

    def _advance(self, fewest: int) -> Callable[[], None] | None:
        deadline = perf_counter() + SECONDS_A_SLICE
        try:
            for taken in count(1):
                next(self._work)
                self._taken += 1
                if taken >= fewest and perf_counter() > deadline:
                    break
        except StopIteration as done:
            ending: Callable[[], None] = done.value
            return ending
        return None
