"""What a fight came to, added up from its log."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..rules import Fact
from ..rules.markers import Many
from ..rules.values import Status
from .campaign import Campaign
from .history import NO_CHANGE, Line
from .records import Combatant, Fight, Label, Records, Side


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

    lines: Many[Line] = ()
    rounds: int = 0
    fates: Many[Fate] = ()
    cast: Records = NO_CHANGE.put


def fates(campaign: Campaign, fight: Fight, lines: Sequence[Line]) -> tuple[Fate, ...]:
    """Everyone in the fight, and any who fought and were then cleared from the list."""
    present = campaign.combatants(fight)
    cast: dict[str, tuple[str, Side]] = {c.id: (c.name, c.side) for c in present}
    statuses: dict[str, Status] = {}
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    standing = [line for line in lines if not line.undone]
    for event in (event for line in standing for event in line.events):
        if event.who and event.name:
            side: Side = "ally" if campaign.find(Combatant, event.who) else "foe"
            cast.setdefault(event.who, (event.name, side))
            for fact in event.facts:
                sums[event.who].update(_sums(fact))
                statuses[event.who] = _status_after(fact, statuses.get(event.who, "standing"))
    statuses |= {c.id: c.character.status for c in present}
    if fight.stage == "finished" and standing:
        # The party has lived on since. The line that ended the fight names its dead.
        dead = {event.who for event in standing[-1].events}
        statuses |= {c.id: "dead" if c.id in dead else "standing" for c in present if c.party}
    # The plus drops negative sums: Max won back is no scar.
    return tuple(
        Fate(name, side, statuses.get(who, "standing"), **+sums[who])
        for who, (name, side) in cast.items()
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
