"""Parcels: what travels in an exported file, or in a link."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic_core import from_json

from ..rules import Refusal
from ..table import integrity
from ..table.campaign import Campaign
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS
from ..table.offers import ParcelKind
from ..table.records import Chronicle, Combatant, Fight, Record, Records, Table, key_of
from . import chronicles, gate
from .journal import VERSION, MemoryBackend
from .store import Store


@dataclass(frozen=True)
class Parcel:
    """A Death’s Door export: a whole campaign, an encounter, a character or the house rules."""

    format: Literal["deathsdoor"]
    version: Literal[1]
    kind: ParcelKind
    records: Records

    @property
    def campaign(self) -> Campaign:
        return Campaign(self.records.each())


@dataclass(frozen=True)
class RawCopy:
    """localStorage key by key, which the page can export without Python."""

    format: Literal["deathsdoor-storage"]
    items: dict[str, str]


def campaign_parcel(game: Game) -> Parcel:
    logged = [BETWEEN_FIGHTS, *(fight.id for fight in game.campaign.all(Fight))]
    logs = [chronicles.chronicle_of(game, id) for id in logged]
    return _parcel("campaign", list(Campaign([game.campaign.table, *game.campaign, *logs])))


def encounter_parcel(game: Game, id: str, *, with_log: bool) -> Parcel:
    campaign = game.campaign
    fight = campaign.find(Fight, id)
    if not fight:
        return _parcel("encounter", [campaign.get(Chronicle, id)])
    log = [chronicles.chronicle_of(game, id)] if with_log else []
    return _parcel("encounter", [fight, *campaign.rows(fight), *campaign.combatants(fight), *log])


def character_parcel(combatant: Combatant) -> Parcel:
    """The GM's note and secrecy stay behind."""
    return _parcel("character", [replace(combatant, note="", hidden=False, party=True)])


def house_parcel(campaign: Campaign) -> Parcel:
    return _parcel("house_rules", [Table(house=campaign.house)])


def read_parcel(text: str | bytes) -> Parcel:
    """Refuses anything that is not whole and sound, naming the field."""
    envelope = _envelope(text)
    if envelope.get("format") == "deathsdoor-storage":
        store = Store(MemoryBackend(gate.load(RawCopy, text).items))
        if store.journal.newer:
            raise _too_new()
        parcel = campaign_parcel(store.game)
    elif isinstance(version := envelope.get("version"), int) and version > VERSION:
        raise _too_new()
    else:
        parcel = gate.load(Parcel, text)
    _check(parcel)
    return parcel


def json_schema() -> dict[str, Any]:
    from pydantic import TypeAdapter

    schema = TypeAdapter(Parcel).json_schema()
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _parcel(kind: ParcelKind, records: list[Record]) -> Parcel:
    return Parcel("deathsdoor", 1, kind, Records.of(records))


def _envelope(text: str | bytes) -> dict[str, Any]:
    """A look at format and version alone. Faults in the JSON are left for the gate to name."""
    try:
        envelope = from_json(text)
    except ValueError:
        return {}
    if not isinstance(envelope, dict) or not str(envelope.get("format")).startswith("deathsdoor"):
        raise Refusal("It is JSON, but not an export from Death’s Door.")
    return envelope


def _too_new() -> Refusal:
    return Refusal("It comes from a newer version of Death’s Door. Update this copy first.")


def _check(parcel: Parcel) -> None:
    records = parcel.records
    ids = [record.id for record in records.each() if not isinstance(record, Chronicle)]
    keys = [key_of(record) for record in records.each()]
    if len(set(ids)) < len(ids) or len(set(keys)) < len(keys):
        raise Refusal("records: two of them have the same id.")
    if parcel.kind == "character" and (len(records.combatants), len(keys)) != (1, 1):
        raise Refusal("records: a character’s parcel holds one combatant and nothing else.")
    integrity.check(parcel.campaign)
    for number, chronicle in enumerate(records.chronicles):
        try:
            integrity.check(Campaign(chronicles.read(chronicle).cast.each()))
        except Refusal as refusal:
            raise Refusal(f"records.chronicles.{number}.packed: {refusal}") from None
