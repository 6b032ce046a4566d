"""What a fight came to, added up from its log."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..rules import Fact
from ..rules.values import Status
from .campaign import Campaign
from .history import Line
from .records import Fight, Label, Records, Side


@dataclass(frozen=True)
class Fate:
    """One combatant's fight. `scars` is the Max they lost for good."""

    name: Label
    side: Side
    status: Status
    falls: int = 0
    saves: int = 0
    passed: int = 0
    scars: int = 0
    minor: int = 0
    major: int = 0
    temp: int = 0


@dataclass(frozen=True)
class Past:
    """What a Chronicle holds, unpacked. `cast` is kept so the fight can be run again."""

    rounds: int
    fates: tuple[Fate, ...]
    cast: Records
    lines: tuple[Line, ...]


def fates(campaign: Campaign, fight: Fight, lines: Iterable[Line]) -> tuple[Fate, ...]:
    """Everyone in the fight, and any who fought and were then cleared from the list."""
    sums: dict[str, Counter[str]] = {}
    left: dict[str, tuple[str, Status]] = {}
    for line in lines:
        for event in () if line.undone else line.events:
            if event.who and event.name:
                status = left.get(event.who, ("", "standing"))[1]
                for fact in event.facts:
                    sums.setdefault(event.who, Counter()).update(_sums(fact))
                    status = _status_after(fact, status)
                left[event.who] = event.name, status

    def fate(who: str, name: str, side: Side, status: Status) -> Fate:
        totals = +sums.get(who, Counter())  # Max won back is no negative scar.
        return Fate(name, side, status, **totals)

    present = {
        c.id: fate(c.id, c.name, c.side, c.character.status) for c in campaign.combatants(fight)
    }
    party = {member.id for member in campaign.party}
    return (
        *present.values(),
        *(
            fate(who, name, "ally" if who in party else "foe", status)
            for who, (name, status) in left.items()
            if who not in present
        ),
    )


def _sums(fact: Fact) -> dict[str, int]:
    match fact.kind:
        case "dropped":
            return {"falls": 1}
        case "passed" | "failed":
            return {"saves": 1, "passed": int(fact.kind == "passed")}
        case "scarred" | "max_raised":
            return {"scars": max(0, fact.before) - max(0, fact.after)}
        case "minor" | "major" | "temp":
            return {fact.kind: fact.amount}
    return {}


def _status_after(fact: Fact, status: Status) -> Status:
    kind = fact.what if fact.kind == "declared" else fact.kind
    if kind in ("dead", "slain", "died_of_wounds", "died_of_strikes"):
        return "dead"
    if kind in ("dying", "dropped"):
        return "dying"
    return "standing" if kind in ("standing", "stabilised", "returned") else status
