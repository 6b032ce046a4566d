"""Exports: what travels in an exported file, or in a link."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from pydantic_core import from_json

from ..rules import Refusal
from ..rules.markers import Many
from ..storage import campaigns, documents, log, validation
from ..storage.device import PENDING
from ..storage.journal import Backend, MemoryBackend
from ..storage.log import Log
from ..storage.migrations import VERSION
from ..storage.packing import MOST_UNPACKED
from ..storage.store import Store
from ..table import integrity
from ..table.campaign import Campaign
from ..table.focus import NO_FOCUS, Focus
from ..table.history import BETWEEN_FIGHTS
from ..table.imports import SHEET_KINDS, ExportKind
from ..table.lineage import HOUSE, current, to_share
from ..table.records import (
    NO_FIGHT,
    Chronicle,
    Combatant,
    Fight,
    Label,
    Record,
    Records,
    key_of,
)
from ..table.secrets import public_part, why_not_invited


@dataclass(frozen=True)
class OtherCampaign:
    name: Label
    records: Records
    focus: Focus = NO_FOCUS


@dataclass(frozen=True)
class Export:
    """A Death’s Door export: a campaign, encounter, character, invitation or house rules."""

    format: Literal["deathsdoor"]
    kind: ExportKind
    records: Records
    # In a backup: what the device had open, for a new device to open too.
    focus: Focus = NO_FOCUS
    # In a backup or an invitation: the campaign's name.
    name: Label | None = None
    # In a backup: the device's other campaigns, if all were exported.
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


def record_versions(store: Store) -> None:
    """Called before anything is shared, so that the two copies can be told apart later."""
    game, was = store.game, store.game.campaign.lineage
    if store.journal.saved and (now := current(game, was)) != was:
        game.keep(now)
        store.save()
    if not store.journal.saved:
        # Storage is full, so after a reload this device would not remember these versions, and
        # might give the same ones to other changes. It therefore sends under a new writer's name,
        # and keeps that only in memory, so as not to take room that the unsaved play needs.
        stranger = current(game, replace(was, writer=None))
        game.keep(stranger, stored=False)


def campaign_export(store: Store, name: str = "") -> Export:
    """Damage is set aside first, since one unreadable log would get the whole file refused."""
    store.log.set_damaged_aside()
    record_versions(store)
    game = store.game
    logged = [BETWEEN_FIGHTS, *(fight.id for fight in game.campaign.all(Fight))]
    logs = [store.log.chronicle(id) for id in logged]
    lineage = replace(to_share(game.campaign.lineage), seats=game.campaign.lineage.seats)
    records = Records.of(Campaign([game.campaign.table, *game.campaign, *logs, lineage]))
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


def encounter_export(source: Log, id: str, *, with_log: bool) -> Export:
    campaign = source.game.campaign
    fight = campaign.find(Fight, id)
    if not fight:
        return _export("encounter", [campaign.get(Chronicle, id)])
    logs = [source.chronicle(id)] if with_log else []
    cast = campaign.combatants(fight)
    party = [one.id for one in cast if one.party]
    lineage = [to_share(campaign.lineage, party)] if party else []
    return _export("encounter", [fight, *campaign.rows(fight), *cast, *logs, *lineage])


def character_export(campaign: Campaign, combatant: Combatant) -> Export:
    sheet = replace(public_part(combatant), party=True)
    lineage = public_part(to_share(campaign.lineage, [sheet.id, HOUSE]))
    return _export("character", [public_part(campaign.table), sheet, lineage])


def invited(campaign: Campaign) -> list[Combatant]:
    return [public_part(member) for member in campaign.party if not why_not_invited(member)]


def invitation_export(campaign: Campaign, name: str, only: str | None = None) -> Export:
    party = [member for member in invited(campaign) if only in (None, member.id)]
    lineage = public_part(to_share(campaign.lineage, [HOUSE, *(member.id for member in party)]))
    records = Records.of([public_part(campaign.table), *party, lineage])
    return Export("deathsdoor", "invitation", records, name=name or None)


def house_export(campaign: Campaign) -> Export:
    return _export("house_rules", [public_part(campaign.table)])


def unpacked_size(export: Export) -> int:
    """Of all its logs together, in bytes. An import refuses more than MOST_UNPACKED."""
    logs = (one for each in export.split() for one in each.records.chronicles)
    try:
        return sum(map(log.unpacked_size, logs))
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
    logs = tuple(one for each in found.export.split() for one in each.records.chronicles)
    _check_chronicles(logs, most_unpacked)
    return found


def json_schema() -> dict[str, Any]:
    from ..storage.schemas import adapter

    schema = adapter(Export).json_schema()
    schema["properties"]["version"] = {"const": VERSION, "type": "integer"}
    schema["required"].append("version")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


class _ReadOnly(MemoryBackend):
    """Nothing that is done to a raw copy reaches the device that it came from."""

    def set(self, key: str, value: str | None) -> bool:
        return False


def _rescue(copy: RawCopy) -> Incoming:
    backend = _ReadOnly(copy.items)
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
    if export.kind == "character" and len(records.combatants) != 1:
        raise Refusal("records: a character’s export holds one combatant.")
    is_party = records.combatants and not (records.fights or records.rows or records.templates)
    if export.kind in SHEET_KINDS and (records.chronicles or not is_party):
        raise Refusal("records: it should hold party members and house rules, and nothing else.")
    for id in {fight.id for fight in records.fights} & {BETWEEN_FIGHTS, NO_FIGHT}:
        raise Refusal(f"records.fights.id: “{id}” is kept for the app's own use.")
    integrity.check(export.campaign)


def _check_chronicles(found: tuple[Chronicle, ...], most_unpacked: int) -> None:
    unpacked = 0
    for number, chronicle in enumerate(found):
        try:
            unpacked += log.unpacked_size(chronicle)
            if unpacked > most_unpacked:
                raise Refusal(f"It unpacks to more than {most_unpacked // 1_000_000} MB.")
            log.check(chronicle)
        except Refusal as refusal:
            raise Refusal(f"records.chronicles.{number}.packed: {refusal}") from None
