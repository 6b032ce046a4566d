"""Takes each campaign of a backup whole, in the one way that loses no play."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from htpy import Element

from ...exchange.comparing import backup_descent, compare, last_play
from ...exchange.files import Export
from ...rules import Refusal
from ...storage import campaigns
from ...storage.device import Bookmark
from ...storage.log import Log, newest_play
from ...storage.log.settling import settling_logs
from ...storage.slices import Steps
from ...storage.store import RECORDS_A_STEP, Store
from ...table import backups
from ...table.campaign import Campaign
from ...table.history import BETWEEN_FIGHTS
from ...table.lineage import HOUSE, Descent, current, descent
from ...table.records import Chronicle, Combatant, Fight, Id, Template
from ...views.panels import importing
from ...views.panels.importing import BackupPlan
from ...views.words import count
from ..actions.campaigns import check_saved, free_name, is_unused, writable_stores
from ..session import Session
from ..tasks import Task
from .parts import log_after

IMPORTED = "Imported"
# A backup is compared with every campaign here. The one that comes first in this order decides
# what is done with it, so that it is not added again if any campaign has all its play already.
PRECEDENCE: tuple[Descent, ...] = ("same", "older", "newer", "differs", "new")


class Staged(NamedTuple):
    """A campaign that is imported in memory, and the name to give it, if that is to change."""

    store: Store
    name: str | None
    is_added: bool


def preview(session: Session) -> Element | None:
    if not (export := session.importing):
        return None
    return importing.backup_preview(session.memo(_plans, session, export), not is_unused(session))


def restore(session: Session, left_out: Collection[int], apart: int | None) -> None:
    """`left_out` and `apart` are places in the backup's list of campaigns."""
    if not (export := session.importing):
        return
    every = list(zip(export.split(), session.memo(_plans, session, export), strict=True))
    wanted = [pair for place, pair in enumerate(every) if place not in left_out]
    new = [each for each, plan in wanted if plan.state in ("new", "differs")]
    later = [(each, plan) for each, plan in wanted if plan.state == "newer"]
    if apart is not None:
        new, later = export.split()[apart : apart + 1], []
    if not (new or later):
        session.importing = None
        session.panels.clear()
        session.record(None)
        return
    check_saved(session)
    # Roughly: each fight's log is split and its cast packed, and each record is written.
    records = [each.records for each in (*new, *(each for each, _ in later))]
    steps = sum(2 * len(r.fights) + len([*r.each()]) // RECORDS_A_STEP for r in records)
    Task("Importing", _staging(session, new, later), steps).start(session)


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

    def rank(id: Id) -> tuple[bool, int]:
        """The campaign that it is a backup of comes before any copy, unless the two have parted."""
        is_original = stores[id].game.campaign.lineage.origin == theirs.lineage.origin
        return not is_original or states[id] in ("differs", "new"), PRECEDENCE.index(states[id])

    id = min(states, key=rank, default=None)
    plan = BackupPlan(export.name or "", _names(theirs), newest_play(theirs) // 1000)
    if id is None or states[id] == "new":
        return plan
    log, my_name = stores[id].log, campaigns.name_of(session.backend, id)
    names = _names(log.game.campaign)
    has_more = states[id] == "older" and [
        item.name for item in compare(log, export).items if item.default == "theirs"
    ]
    renames = states[id] in ("same", "newer") and _has_later_name(log, my_name, export)
    return plan._replace(
        state="newer" if renames else states[id],
        campaign=id,
        my_name=my_name,
        my_time=last_play(log),
        only_mine=[names[id] for id in names if id not in plan.holds],
        only_theirs=has_more or [],
        renames=renames,
    )


def _has_later_name(log: Log, my_name: str, export: Export) -> bool:
    """A campaign's name shares the version of its house rules."""
    told = export.campaign.lineage
    own = current(log.game, log.game.campaign.lineage, told)
    is_later = descent(own.versions.get(HOUSE), told.versions.get(HOUSE)) == "newer"
    return export.name not in (None, my_name) and own.origin == told.origin and is_later


def _names(campaign: Campaign) -> dict[Id, str]:
    named: list[Combatant | Template | Fight | Chronicle] = [*campaign.party]
    named += [each for each in campaign if isinstance(each, Template | Fight | Chronicle)]
    return {each.id: each.name for each in named if each.id != BETWEEN_FIGHTS}


def _staging(
    session: Session, new: Sequence[Export], later: Sequence[tuple[Export, BackupPlan]]
) -> Steps[Callable[[], None]]:
    """Each campaign is imported into a store of its own, which holds its writes in memory."""
    # Two campaigns of one backup may share an origin. Only those here already count as originals.
    origins = {each.game.campaign.lineage.origin for each in writable_stores(session).values()}
    staged: list[Staged] = []
    for export in new:
        # If the app has never been used, the first takes the place of its one blank campaign.
        is_added = bool(staged) or not is_unused(session)
        store = Store(session.backend, campaigns.new_id() if is_added else session.campaign_id)
        is_copy = export.campaign.lineage.origin in origins - {None}
        yield from _restoring(store.log, export, is_copy=is_copy)
        if is_added:
            # Undo would only empty it again, and the step would double the room that it takes.
            store.game.history.restart(store.game.history.without_undo())
        staged.append(Staged(store, export.name or (IMPORTED if is_added else None), is_added))
    for export, plan in later:
        store = Store(session.backend, plan.campaign or session.campaign_id)
        original = store.game.campaign.lineage.copied_from
        is_copy = bool(original) and original == export.campaign.lineage.origin
        yield from _restoring(store.log, export, is_copy=is_copy)
        staged.append(Staged(store, export.name if plan.renames else None, is_added=False))
    for each in staged:
        yield from each.store.preparing(may_wait=False)
    return partial(_commit, session, staged)


def _restoring(log: Log, export: Export, *, is_copy: bool) -> Steps[None]:
    game = log.game
    log_after(game, export)
    theirs = yield from settling_logs(log, export.campaign, game.draft().now)
    if is_copy:
        theirs = backups.as_a_new_table(theirs, game.campaign.lineage)
    lineage = current(game, game.campaign.lineage, theirs.lineage)
    game.keep(lineage)  # The undo step then holds the versions as they were just before.
    game.run(partial(backups.restore, theirs=theirs, focus=export.focus, lineage=lineage))
    yield


def _commit(session: Session, staged: Sequence[Staged]) -> None:
    """Stores all of them or none. If the open campaign is not one of them, the first is opened."""
    backend, stores = session.backend, {each.store.device.campaign: each.store for each in staged}
    shown = stores.get(session.campaign_id, staged[0].store)
    with backend.all_or_nothing():
        for store, name, is_added in staged:
            id = store.device.campaign
            if name and is_added:
                campaigns.create(backend, free_name(session, name), id)
            elif name:
                campaigns.rename(backend, id, free_name(session, name, but=id))
            store.commit()
            if not store.journal.saved:
                raise Refusal(campaigns.NO_ROOM)
            if is_added and store is not shown:
                shown.set_device(
                    bookmarks=shown.device.bookmarks | {id: Bookmark(store.game.focus)}
                )
        shown.save_device()
        if campaigns.open_id(backend) != shown.device.campaign:
            raise Refusal(campaigns.NO_ROOM)
    session.use(shown)
    session.importing = None
    is_player = session.game.focus.character_in(session.campaign)
    session.show("fight" if session.scene.fight else "solo" if is_player else "roster")
    session.flash = session.effects["say"] = f"Imported {count(len(staged), 'campaign')}."
