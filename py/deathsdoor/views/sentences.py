"""Facts as plain sentences, with their arithmetic."""

from ..rules import Fact
from ..rules.bag import WHITE
from ..rules.character import CLOCK_ACTIONS
from ..table.history import Event, Line
from .words import STATUSES, TIERS, count

SENTENCES = {
    "absorbed": "{name} loses {amount} Temporary HP: {minus}.",
    "hit": "{name} takes {amount}: {minus}.",
    "wounded": "Wounds {plus}.",
    "wounding_blow": "A wounding blow: Wounds {plus}.",
    "dropped": "Dying.",
    "slain": "Dead.",
    "died_of_wounds": "Wounds reach Max {after}. Dead.",
    "died_of_strikes": "No Actions left. Dead.",
    "temp": "{name} gains {amount} Temporary HP: {plus}.",
    "minor": "{name} gets Minor Healing {amount}.",
    "major": "{name} gets Major Healing {amount}.",
    "scarred": "Wounds become scars: Max {minus}.",
    "max_raised": "Max {plus}.",
    "hp_raised": "HP {plus}.",
    "wounds_owed": "Max stays at 0, and Wounds are now {amount}. No Save.",
    "save_due": "An extra Save is due.",
    "saves_lapsed": "Extra Saves lapse.",
    "passed": "{name} passes the Save against {what}{stones}.",
    "failed": "{name} fails the Save against {what}{stones}.",
    "stabilised": "Standing.",
    "returned": "Back from the Dead. Standing.",
    "strike": "Strike {after}.",
    "afflicted": "{name} is {what}.",
    "cured": "{what} ends.",
    "clock": f"{{what}}: Action {{after}} of {CLOCK_ACTIONS}.",
    "permanent": "{what} is now permanent.",
    "edited": "{what} set from {before} to {after}.",
    "noted": "{what}",
}
DECLARATIONS = {
    **{tier: f"Tier set to {word}." for tier, word in TIERS.items()},
    **{status: f"Now {word}." for status, word in STATUSES.items()},
    "uses_dying": "Now uses the Dying rules.",
    "dies_at_0": "No longer uses the Dying rules.",
    "ends_dead": "Still Dead.",
    "reachable": "Within reach.",
    "out_of_reach": "Out of reach.",
}


def sentence(fact: Fact, name: str) -> str:
    if fact.kind == "declared":
        return DECLARATIONS.get(fact.what, fact.what)
    return SENTENCES[fact.kind].format(
        name=name,
        what=fact.what,
        before=fact.before,
        amount=fact.amount,
        after=fact.after,
        plus=_sum(fact, "+", fact.before + fact.amount),
        minus=_sum(fact, "−", fact.before - fact.amount),
        stones=f": {stones_in_words(fact.stones)}" if fact.stones else " (real stones)",
    )


def tell_event(event: Event) -> str:
    told = " ".join(sentence(fact, event.name or "") for fact in event.facts)
    named = any("{name}" in SENTENCES.get(fact.kind, "") for fact in event.facts[:1])
    return told if named or not event.name else f"{event.name}: {told}"


def tell(line: Line, most: int = 8) -> str:
    told = [tell_event(event) for event in line.events[:most]]
    if len(line.events) > most:
        told.append(f"And {count(len(line.events) - most, 'more', 'more')}.")
    return " ".join(told)


def stones_in_words(stones: str) -> str:
    return ", ".join("white" if stone == WHITE else "black" for stone in stones)


def _sum(fact: Fact, sign: str, result: int) -> str:
    text = f"{fact.before} {sign} {fact.amount} = {result}"
    return (text if result == fact.after else f"{text}, held at {fact.after}").replace("-", "−")
