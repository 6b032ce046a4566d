"""Removes the GM's secrets. The table display and every link for players are made from this."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..rules import Character
from .campaign import Campaign
from .draws import OnStage, Saver
from .names import number_after, stem_of
from .records import Combatant, Fight, Row, Table

# A foe's HP, as players see them: this many quarters of a Max of 4.
UNHURT, HURT, BADLY_HURT = 4, 3, 1


class Public(NamedTuple):
    campaign: Campaign
    on_stage: OnStage


class Secrets(NamedTuple):
    """How many things in some records players should not see."""

    notes: int
    hidden: int
    foes: int


def public(campaign: Campaign, on_stage: OnStage | None = None) -> Public:
    """The house rules, the party, the live fight and its draw, as if the hidden were not there."""
    seen = Campaign(
        [
            Table(house=campaign.house),
            *(_veiled(member) for member in campaign.party if not member.hidden),
            *(_fight_in_sight(campaign, fight) if (fight := campaign.live_fight) else ()),
        ]
    )
    return Public(seen, _draw_in_sight(seen, on_stage or {}))


def secrets_in(campaign: Campaign) -> Secrets:
    everyone = campaign.all(Combatant)
    return Secrets(
        notes=sum(bool(getattr(record, "note", "")) for record in campaign),
        hidden=sum(one.hidden for one in everyone),
        foes=sum(one.side == "foe" for one in everyone),
    )


def _veiled(one: Combatant) -> Combatant:
    """Built afresh, so that a field added to Combatant is secret until it is named here."""
    if one.side == "foe":
        return Combatant(one.id, one.name, "foe", _without_scores(one.character))
    return Combatant(
        one.id, one.name, "ally", one.character, party=one.party, major_spent=one.major_spent
    )


def _without_scores(c: Character) -> Character:
    hp = UNHURT if c.hp == c.max_hp else HURT if 2 * c.hp > c.max_hp else BADLY_HURT
    return replace(c, base=UNHURT, max_hp=UNHURT, hp=hp, wounds=0, temp=0)


def _fight_in_sight(campaign: Campaign, fight: Fight) -> Iterator[Combatant | Row | Fight]:
    rows, everyone = campaign.rows(fight), campaign.combatants(fight)
    shown = [row for row in rows if not all(one.hidden for one in campaign.members(row))]
    hidden_names = [one.name for one in everyone if one.hidden]
    hidden_rows = [campaign.name_of(row) for row in rows if row not in shown]
    names = [one.name for one in everyone if not one.hidden]
    for place, row in enumerate(shown):
        members = [one for one in campaign.members(row) if not one.hidden]
        squad = row.squad and _relettered(row.squad, hidden_rows)
        for one in members:
            name = one.name if one.party else _renumbered(one.name, hidden_names, names)
            if row.squad and squad and name.startswith(row.squad):
                name = squad + name.removeprefix(row.squad)
            yield replace(_veiled(one), name=name)
        ids = tuple(one.id for one in members)
        yield Row(row.id, fight.id, place, ids, squad if len(ids) > 1 else None, row.acted)
    actor, round = _turn_in_sight(campaign, fight, shown)
    yield Fight(fight.id, "Fight", "running", max(round, 1), actor=actor)


def _turn_in_sight(
    campaign: Campaign, fight: Fight, shown: Sequence[Row]
) -> tuple[str | None, int]:
    """While someone hidden acts, the mark stays where it was, or else goes to the next in sight."""
    living = {row.id: row for row in shown if campaign.is_in_sight(row)}
    if fight.actor in living:
        return fight.actor, fight.round
    if fight.last_seen and fight.last_seen[0] in living:
        return fight.last_seen
    if not living:
        return None, max((row.acted for row in shown), default=1)
    waiting = [id for id, row in living.items() if row.acted < fight.round]
    return (waiting[0], fight.round) if waiting else (next(iter(living)), fight.round + 1)


def _renumbered(name: str, hidden: Sequence[str], shown: Sequence[str]) -> str:
    """“Ogre 2” would give away a first Ogre, so the numbers close up."""
    stem = stem_of(name)
    taken = [int(number_after(stem, other) or 1) for other in hidden if stem_of(other) == stem]
    if not taken or name == stem:
        return name
    if sum(stem_of(other) == stem for other in shown) == 1:
        return stem
    number = int(number_after(stem, name))
    return f"{stem} {number - sum(other < number for other in taken)}"


def _relettered(squad: str, hidden: Sequence[str]) -> str:
    """The same for a second squad, “Guard B”."""
    stem, _, letter = squad.rpartition(" ")
    if len(letter) != 1 or not "B" <= letter <= "Z":
        return squad
    earlier = {stem, *(f"{stem} {chr(code)}" for code in range(ord("B"), ord(letter)))}
    letter = chr(ord(letter) - len(earlier.intersection(hidden)))
    return stem if letter == "A" else f"{stem} {letter}"


def _draw_in_sight(seen: Campaign, on_stage: OnStage) -> OnStage:
    if "drawing" in on_stage:
        return on_stage if seen.find(Combatant, on_stage["drawing"]["occasion"]["who"]) else {}
    if not (ending := on_stage.get("ending")):
        return {}
    savers: list[Saver] = []
    for saver in ending["savers"]:
        if one := seen.find(Combatant, saver["who"]):
            is_foe = one.side == "foe"
            character = _without_scores(saver["character"]) if is_foe else saver["character"]
            savers.append(saver | {"name": one.name, "character": character, "is_veiled": is_foe})
    return {"ending": ending | {"savers": tuple(savers)}} if savers or "loose" in ending else {}
