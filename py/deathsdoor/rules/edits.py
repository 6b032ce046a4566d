"""Changes made by hand, which keep to the same limits as play (R1, R5, R20)."""

from dataclasses import replace
from typing import Literal, Unpack, get_args

from typing_extensions import TypedDict  # The one that pydantic can read on Python 3.11.

from .character import SQUAD_TIERS, Character, Strikes
from .checks import bounds, check_range, field_name
from .facts import Fact, Outcome
from .house import HouseRules
from .values import BasePoints, Points, Refusal, Status, Tier

Score = Literal["base", "max_hp", "hp", "wounds", "temp", "strikes"]
SCORES: tuple[Score, ...] = get_args(Score)


class Edit(TypedDict, total=False):
    tier: Tier
    base: BasePoints
    max_hp: Points
    hp: Points
    wounds: Points
    temp: Points
    strikes: Strikes
    status: Status
    uses_dying: bool
    reachable: bool


def edit(was: Character, house: HouseRules, **wanted: Unpack[Edit]) -> Outcome:
    """Set what is given. What is not given follows only as far as it must."""
    base, max_hp, hp = _scores(was, wanted)
    tier, wounds = wanted.get("tier", was.tier), wanted.get("wounds", was.wounds)
    retiered = tier != was.tier
    uses_dying = wanted.get("uses_dying", tier not in SQUAD_TIERS if retiered else was.uses_dying)

    overwhelmed = wounds >= max_hp
    felled = not uses_dying and (was.status == "dying" or hp == 0 < was.hp)
    status = wanted.get("status", "dead" if overwhelmed or felled else was.status)
    # Strikes left as they are may stand, even past a limit that has since been lowered.
    if wanted.get("strikes", was.strikes) != was.strikes:
        check_range("strikes", wanted["strikes"], 0, house.dying_actions - 1)
    keeps_saves = status == was.status and uses_dying and not overwhelmed
    got_up = status == "standing" != was.status
    now = replace(
        was,
        tier=tier,
        base=base,
        max_hp=max_hp,
        hp=hp,
        wounds=wounds,
        temp=wanted.get("temp", was.temp),
        status=status,
        strikes=wanted.get("strikes", was.strikes if status == "dying" else 0),
        saves_due=was.saves_due if keeps_saves else 0,
        uses_dying=uses_dying,
        reachable=wanted.get("reachable", was.reachable or got_up),
    )
    return Outcome(now, _differences(was, now, "R1"))


def restore(was: Character) -> Outcome:
    """Back to Base, with no Wounds (R20). It raises nobody, and ends no condition."""
    if not was.alive:
        raise Refusal("The Dead must be raised before they can be restored.", rule="R20")
    now = replace(
        was,
        max_hp=was.base,
        hp=was.base,
        wounds=0,
        status="standing",
        strikes=0,
        saves_due=0,
        reachable=True,
    )
    return Outcome(now, _differences(was, now, "R20"))


def _scores(was: Character, wanted: Edit) -> tuple[int, int, int]:
    """Base, Max and HP. Max above Base raises Base (R1), and the unhurt stay unhurt."""
    base = wanted.get("base", was.base)
    check_range("base", base, *bounds(BasePoints))
    max_hp = wanted.get("max_hp", base if was.max_hp == was.base else min(base, was.max_hp))
    check_range("max_hp", max_hp, *bounds(Points))
    hp = wanted.get("hp", max_hp if was.hp == was.base else min(max_hp, was.hp))
    return max(base, max_hp), max_hp, hp


def _differences(was: Character, now: Character, rule: str) -> tuple[Fact, ...]:
    facts = []
    for field in SCORES:
        before, after = getattr(was, field), getattr(now, field)
        if before != after:
            facts.append(Fact("edited", rule, before, after - before, after, field_name(field)))
    for changed, why, what in (
        (was.tier != now.tier, "S2", now.tier),
        (was.uses_dying != now.uses_dying, "R2", "uses_dying" if now.uses_dying else "dies_at_0"),
        (was.reachable != now.reachable, "R19", "reachable" if now.reachable else "out_of_reach"),
        (was.status != now.status, "R5", now.status),
    ):
        if changed:
            facts.append(Fact("declared", why, what=what))
    return tuple(facts)
