"""A campaign part-way through one command. If the command is refused, the draft is dropped."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ..rules import Refusal
from . import asks
from .campaign import Campaign
from .events import Event, Ruled
from .focus import Focus
from .history import Change, Entry, Line
from .names import isolated
from .records import Combatant, Fight, Key, Record, Records, key_of
from .results import result_of

R = TypeVar("R", bound=Record)


class NeedsConfirmation(Refusal):
    """A legal move that asks first. Sent again as confirmed, it goes through."""

    def __init__(self, question: str, *, yes: str) -> None:
        super().__init__(question)
        self.yes = yes


class Draft(Campaign):
    def __init__(
        self,
        campaign: Campaign,
        focus: Focus,
        now: int,
        randrange: Callable[[int], int],
        last: Entry | None,
        confirmed: bool,
    ) -> None:
        self.collections = {name: dict(records) for name, records in campaign.collections.items()}
        self.focus, self.now, self.randrange = focus, now, randrange
        self.last, self.confirmed = last, confirmed
        self.events: list[Event] = []
        # Set by a correction: earlier lines as they now read, and the log that takes its own.
        self.rewritten: tuple[Line, ...] = ()
        self.logged_in: str | None = None
        self.before: dict[Key, Record | None] = {}
        self._made = 0

    def put(self, record: R, **changes: Any) -> R:
        record = replace(record, **changes) if changes else record
        collection = self.collections[record.COLLECTION]
        self.before.setdefault(key_of(record), collection.get(record.id))
        collection[record.id] = record
        return record

    def drop(self, key: Key) -> None:
        self.before.setdefault(key, self.collections[key[0]].pop(key[1], None))

    def apply(self, change: Change) -> None:
        for key in change.drop:
            self.drop(key)
        for record in change.put.each():
            self.put(record)

    def undo_step(self) -> Change | None:
        """The change that undoes this draft, or None if it changed nothing."""
        changed = {
            key: was
            for key, was in self.before.items()
            if was != self.collections[key[0]].get(key[1])
        }
        if not changed:
            return None
        put = Records.of(was for was in changed.values() if was)
        return Change(put, tuple(key for key, was in changed.items() if not was))

    def new_id(self) -> str:
        """Ids sort by age. The random part keeps two devices from making the same one."""
        self._made += 1
        return f"{self.now:011x}{self._made:03x}{self.randrange(16**4):04x}"

    def log(self, event: Event) -> None:
        self.events.append(event)

    def play(self, who: str, ask: asks.Ask) -> Combatant:
        """Applies the rules to one combatant, and logs what was asked and what came of it."""
        combatant = self.get(Combatant, who)
        try:
            character, facts = asks.play(combatant.character, ask, self.house)
        except Refusal as refusal:
            if refusal.field:
                raise
            raise Refusal(f"{isolated(combatant.name)}: {refusal}", rule=refusal.rule) from None
        name, was, results = combatant.name, combatant.character, tuple(map(result_of, facts))
        self.log(Ruled(kind="ruled", who=who, name=name, asked=ask, was=was, results=results))
        return self.put(combatant, character=character)

    def confirm(self, question: str, *, yes: str) -> None:
        if not self.confirmed:
            raise NeedsConfirmation(question, yes=yes)

    def open(self, fight: Fight) -> None:
        self.focus = replace(self.focus, fight=fight.id)

    @property
    def open_fight(self) -> Fight | None:
        return self.focus.fight_in(self)

    def fight(self) -> Fight:
        """The open fight, for a command that changes it."""
        fight = self.open_fight
        if not fight:
            raise Refusal("No fight is open.")
        if fight.stage == "finished":
            raise Refusal("This fight is over. Reopen it to change it.")
        return fight

    def running_fight(self) -> Fight:
        fight = self.fight()
        if fight.stage != "running":
            raise Refusal("Start this fight first.")
        return fight
