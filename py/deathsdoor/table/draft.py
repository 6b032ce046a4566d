"""A campaign part-way through one command. If the command is refused, the draft is dropped."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ..rules import Character, Fact, Outcome, Refusal
from .campaign import Campaign
from .history import Change, Entry, Event
from .records import Combatant, Fight, Key, Record, Records, key_of

R = TypeVar("R", bound=Record)


class NeedsConfirmation(Refusal):
    """A legal move that asks first. The same command with `sure` goes through."""

    def __init__(self, question: str, *, yes: str) -> None:
        super().__init__(question)
        self.yes = yes


class Draft(Campaign):
    def __init__(
        self, campaign: Campaign, now: int, randrange: Callable[[int], int], last: Entry | None
    ) -> None:
        self.collections = {
            collection: dict(records) for collection, records in campaign.collections.items()
        }
        self.now, self.randrange, self.last = now, randrange, last
        self.events: list[Event] = []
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

    def way_back(self) -> Change | None:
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
        """Sorts by age, and is as good as unique among the devices of one table."""
        self._made += 1
        return f"{self.now:011x}{self._made:03x}{self.randrange(16**4):04x}"

    def say(self, sentence: str, rule: str = "") -> None:
        self.events.append(Event((Fact("noted", rule, what=sentence),)))

    def rule(self, who: str, apply: Callable[[Character], Outcome]) -> Combatant:
        """Put one combatant through a rule, and log its facts."""
        combatant = self.get(Combatant, who)
        try:
            character, facts = apply(combatant.character)
        except Refusal as refusal:
            if refusal.field:
                raise
            raise Refusal(f"{combatant.name}: {refusal}", rule=refusal.rule) from None
        if facts:
            self.events.append(Event(facts, combatant.id, combatant.name))
        return self.put(combatant, character=character)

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
