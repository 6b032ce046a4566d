"""Exports: what travels in an exported file, or in a link."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from pydantic_core import from_json

from ..rules import Refusal
from ..rules.markers import Many
from ..storage import archive, campaigns, documents, validation
from ..storage.device import PENDING
from ..storage.journal import Backend, MemoryBackend
from ..storage.migrations import VERSION
from ..storage.packing import MOST_UNPACKED
from ..storage.store import Store
from ..table import integrity
from ..table.campaign import Campaign
from ..table.focus import NO_FOCUS, Focus
from ..table.game import Game
from ..table.history import BETWEEN_FIGHTS
from ..table.imports import ExportKind
from ..table.records import (
    NO_FIGHT,
    Chronicle,
    Combatant,
    Fight,
    Label,
    Record,
    Records,
    Table,
    key_of,
)


@dataclass(frozen=True)
class OtherCampaign:
    name: Label
    records: Records
    focus: Focus = NO_FOCUS


@dataclass(frozen=True)
class Export:
    """A Death’s Door export: a whole campaign, an encounter, a character or the house rules."""

    format: Literal["deathsdoor"]
    kind: ExportKind
    records: Records
    # In a backup: what the device had open, for a new device to open too.
    focus: Focus = NO_FOCUS
    # In a backup: the campaign's name, and the device's other campaigns if all were exported.
    name: Label | None = None
    others: Many[OtherCampaign] = ()

    @property
    def campaign(self) -> Campaign:
        return Campaign(self.records.each())

    def split(self) -> list["Export"]:
        """One for each campaign."""
        alone = replace(self, others=())
        return [alone, *(replace(alone, kind="campaign", **vars(each)) for each in self.others)]


@dataclass(frozen=True)
class RawCopy:
    """localStorage key by key, which the page can export without Python."""

    format: Literal["deathsdoor-storage"]
    items: dict[str, str]


class Incoming(NamedTuple):
    """An export as it was read. From a raw copy, some items may have been left out."""

    export: Export
    version: int
    damaged: int = 0
    pending: int = 0


def campaign_export(store: Store, name: str = "") -> Export:
    """Damage is set aside first, since one unreadable log would get the whole file refused."""
    store.check_chronicles()
    game = store.game
    logged = [BETWEEN_FIGHTS, *(fight.id for fight in game.campaign.all(Fight))]
    logs = [archive.chronicle_of(game, id) for id in logged]
    records = Records.of(Campaign([game.campaign.table, *game.campaign, *logs]))
    return Export("deathsdoor", "campaign", records, game.focus, name or None)


def with_other_campaigns(export: Export, backend: Backend, but: str) -> Export:
    others = []
    for id, name in campaigns.names(backend).items():
        if id != but:
            store = Store(backend, id)
            if store.journal.newer:
                raise Refusal(documents.TOO_NEW)
            others.append(OtherCampaign(name, campaign_export(store).records, store.game.focus))
    return replace(export, others=tuple(others))


def encounter_export(game: Game, id: str, *, with_log: bool) -> Export:
    campaign = game.campaign
    fight = campaign.find(Fight, id)
    if not fight:
        return _export("encounter", [campaign.get(Chronicle, id)])
    log = [archive.chronicle_of(game, id)] if with_log else []
    return _export("encounter", [fight, *campaign.rows(fight), *campaign.combatants(fight), *log])


def character_export(combatant: Combatant) -> Export:
    """The GM's note and secrecy stay behind."""
    return _export("character", [replace(combatant, note="", hidden=False, party=True)])


def house_export(campaign: Campaign) -> Export:
    return _export("house_rules", [Table(house=campaign.house)])


def unpacked_size(export: Export) -> int:
    """Of all its logs together, in bytes. An import refuses more than MOST_UNPACKED."""
    logs = (log for each in export.split() for log in each.records.chronicles)
    try:
        return sum(archive.size_of(log.packed) for log in logs)
    except Refusal:
        return MOST_UNPACKED + 1


def read_export(text: str | bytes, most_unpacked: int = MOST_UNPACKED) -> Incoming:
    """Refuses anything that is not whole and sound, naming the field."""
    envelope = _envelope(text)
    if envelope.get("format") == "deathsdoor-storage":
        found = _rescue(validation.load(RawCopy, text))
    else:
        found = Incoming(documents.read(Export, text), envelope.get("version", 1))
    for each in found.export.split():
        _check_records(each)
    logs = tuple(log for each in found.export.split() for log in each.records.chronicles)
    _check_chronicles(logs, most_unpacked)
    return found


def json_schema() -> dict[str, Any]:
    from ..storage.schemas import adapter

    schema = adapter(Export).json_schema()
    schema["properties"]["version"] = {"const": VERSION, "type": "integer"}
    schema["required"].append("version")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _rescue(copy: RawCopy) -> Incoming:
    backend = MemoryBackend(copy.items)
    store = Store(backend, id := campaigns.open_id(backend))
    if store.journal.newer:
        raise Refusal(documents.TOO_NEW)
    export = with_other_campaigns(
        campaign_export(store, campaigns.name_of(backend, id)), backend, id
    )
    pending = store.journal.items(*PENDING)
    return Incoming(export, store.journal.head.version, len(store.damaged), len(pending))


def _export(kind: ExportKind, records: list[Record]) -> Export:
    return Export("deathsdoor", kind, Records.of(records))


def _envelope(text: str | bytes) -> dict[str, Any]:
    """A look at format and version alone. Faults in the JSON are left for pydantic to name."""
    try:
        envelope = from_json(text)
    except (ValueError, TypeError):
        return {}
    if not isinstance(envelope, dict) or not str(envelope.get("format")).startswith("deathsdoor"):
        raise Refusal("It is JSON, but not an export from Death’s Door.")
    return envelope


def _check_records(export: Export) -> None:
    records = export.records
    ids = [record.id for record in records.each() if not isinstance(record, Chronicle)]
    keys = [key_of(record) for record in records.each()]
    if len(set(ids)) < len(ids) or len(set(keys)) < len(keys):
        raise Refusal("records: two of them have the same id.")
    if export.kind == "character" and (len(records.combatants), len(keys)) != (1, 1):
        raise Refusal("records: a character’s export holds one combatant and nothing else.")
    for id in {fight.id for fight in records.fights} & {BETWEEN_FIGHTS, NO_FIGHT}:
        raise Refusal(f"records.fights.id: “{id}” is kept for the app's own use.")
    integrity.check(export.campaign)


def _check_chronicles(found: tuple[Chronicle, ...], most_unpacked: int) -> None:
    unpacked = 0
    for number, chronicle in enumerate(found):
        try:
            unpacked += archive.size_of(chronicle.packed)
            if unpacked > most_unpacked:
                raise Refusal(f"It unpacks to more than {most_unpacked // 1_000_000} MB.")
            archive.check(chronicle)
        except Refusal as refusal:
            raise Refusal(f"records.chronicles.{number}.packed: {refusal}") from None
