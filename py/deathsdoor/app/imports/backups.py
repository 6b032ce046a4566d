"""Takes the campaigns of a backup whole, in the one way that loses no play."""

from collections.abc import Collection
from functools import partial

from htpy import Element

from ...exchange.comparing import backup_descent, compare
from ...exchange.files import Export
from ...rules import Refusal
from ...storage import campaigns
from ...storage.log import Log, newest_time
from ...storage.log.settling import with_logs_settled
from ...storage.store import Store
from ...table import backups
from ...table.campaign import Campaign
from ...table.history import BETWEEN_FIGHTS
from ...table.lineage import Descent, current
from ...table.records import Chronicle, Combatant, Fight, Id, Template
from ...views.panels import importing
from ...views.panels.importing import BackupPlan
from ...views.words import count
from ..actions.campaigns import create, free_name, is_unused, open_campaign, writable_stores
from ..session import Session
from .parts import log_after

IMPORTED = "Imported"
# Where several campaigns here are copies of the one in a backup, the first of these decides.
PRECEDENCE: tuple[Descent, ...] = ("same", "older", "newer", "differs", "new")


def preview(session: Session) -> Element | None:
    if not (export := session.importing):
        return None
    return importing.backup_preview(session.memo(_plans, session, export), not is_unused(session))


def restore(session: Session, left_out: Collection[int], apart: int | None) -> None:
    if not (export := session.importing):
        return
    every = list(zip(export.split(), session.memo(_plans, session, export), strict=True))
    wanted = [pair for place, pair in enumerate(every) if place not in left_out]
    new = [each for each, plan in wanted if plan.state in ("new", "differs")]
    later = [(each, plan.campaign) for each, plan in wanted if plan.state == "newer"]
    if apart is not None:
        new, later = export.split()[apart : apart + 1], []
    changed = [*_add(session, new), *(_update(session, id, each) for each, id in later if id)]
    session.importing = None
    if not changed:
        session.panels.clear()
        session.record(None)
        return
    if session.campaign_id not in changed:
        open_campaign(session, changed[0])
    is_player = session.game.focus.character_in(session.campaign)
    session.show("fight" if session.scene.fight else "solo" if is_player else "roster")
    session.flash = session.effects["say"] = f"Imported {count(len(changed), 'campaign')}."


def _plans(session: Session, export: Export) -> list[BackupPlan]:
    stores, plans = writable_stores(session), []
    for each in export.split():
        plans.append(plan := _plan(session, each, stores))
        if plan.state == "newer" and plan.campaign:
            # If the backup holds two later copies of one campaign, only the first may replace it.
            del stores[plan.campaign]
    return plans


def _plan(session: Session, export: Export, stores: dict[Id, Store]) -> BackupPlan:
    theirs = export.campaign
    states = {id: backup_descent(store.log, export) for id, store in stores.items()}
    id = min(states, key=lambda id: PRECEDENCE.index(states[id]), default=None)
    plan = BackupPlan(export.name or "", _names(theirs), newest_time(theirs) // 1000)
    if id is None or states[id] == "new":
        return plan
    mine, last = stores[id].game.campaign, stores[id].game.history.last
    names = _names(mine)
    has_more = states[id] == "older" and [
        item.name for item in compare(stores[id].log, export).items if item.default == "theirs"
    ]
    return plan._replace(
        state=states[id],
        campaign=id,
        my_name=campaigns.name_of(session.backend, id),
        my_time=last.line.at // 1000 if last else 0,
        only_mine=[names[id] for id in names if id not in plan.holds],
        only_theirs=has_more or [],
    )


def _names(campaign: Campaign) -> dict[Id, str]:
    named: list[Combatant | Template | Fight | Chronicle] = [*campaign.party]
    named += [each for each in campaign if isinstance(each, Template | Fight | Chronicle)]
    return {each.id: each.name for each in named if each.id != BETWEEN_FIGHTS}


def _add(session: Session, exports: list[Export]) -> list[Id]:
    """All of them or none. The first takes the place of a campaign that has never been used."""
    first = exports[0] if exports and is_unused(session) else None
    made: list[Id] = []
    try:
        for each in exports[1:] if first else exports:
            name = free_name(
                session, each.name or IMPORTED, but=session.campaign_id if first else None
            )
            made.append(create(session, name, partial(_restore, export=each)))
    except Refusal:
        for id in made:
            campaigns.delete(session.backend, id)
        raise
    if not first:
        return made
    _update(session, session.campaign_id, first)
    if first.name and session.store.journal.saved:
        session.campaign_name = free_name(session, first.name, but=session.campaign_id)
        campaigns.rename(session.backend, session.campaign_id, session.campaign_name)
    return [session.campaign_id, *made]


def _update(session: Session, id: Id, export: Export) -> Id:
    store = session.store if id == session.campaign_id else Store(session.backend, id)
    _restore(store.log, export)
    store.save()
    if store is not session.store and not store.journal.saved:
        raise Refusal(f"Storage is full, so {campaigns.name_of(session.backend, id)} is unchanged.")
    return id


def _restore(log: Log, export: Export) -> None:
    game = log.game
    log_after(game, export)
    theirs = with_logs_settled(log, export.campaign, game.draft().now)
    lineage = current(game, game.campaign.lineage, theirs.lineage)
    game.keep(lineage)  # For Undo to come back to.
    game.run(partial(backups.restore, theirs=theirs, focus=export.focus, lineage=lineage))
