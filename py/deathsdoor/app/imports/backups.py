"""Takes each campaign of a backup whole, in the one way that loses no play."""

from collections.abc import Collection, Sequence
from functools import partial

from htpy import Element

from ...exchange.comparing import backup_descent, compare, last_play
from ...exchange.files import Export
from ...rules import Refusal
from ...storage import campaigns
from ...storage.log import Log
from ...storage.log.settling import with_logs_settled
from ...storage.store import Store
from ...table import backups
from ...table.campaign import Campaign
from ...table.history import BETWEEN_FIGHTS
from ...table.lineage import HOUSE, Descent, current, descent
from ...table.records import Chronicle, Combatant, Fight, Id, Template
from ...views.panels import importing
from ...views.panels.importing import BackupPlan
from ...views.words import count
from ..actions.campaigns import create, free_name, is_unused, open_campaign, writable_stores
from ..session import Session
from .parts import log_after

IMPORTED = "Imported"
# A backup is compared with every campaign here. The one that comes first in this order decides
# what is done with it, so that it is not added again if any campaign has all its play already.
PRECEDENCE: tuple[Descent, ...] = ("same", "older", "newer", "differs", "new")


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
    changed = _all_or_nothing(session, new, later)
    session.importing = None
    if not changed:
        session.panels.clear()
        session.record(None)
        return
    is_player = session.game.focus.character_in(session.campaign)
    session.show("fight" if session.scene.fight else "solo" if is_player else "roster")
    session.flash = session.effects["say"] = f"Imported {count(changed, 'campaign')}."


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
    plan = BackupPlan(export.name or "", _names(theirs), last_play(Log.of(theirs)))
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


def _all_or_nothing(
    session: Session, new: Sequence[Export], later: Sequence[tuple[Export, BackupPlan]]
) -> int:
    """Adds the `new` campaigns, updates the `later` ones, and opens one. Returns how many."""
    opened, store, panels = session.campaign_id, session.store, list(session.panels)
    # Two campaigns of one backup may share an origin. Only those here already count as originals.
    origins = {each.game.campaign.lineage.origin for each in writable_stores(session).values()}
    was_saved, is_touched = store.journal.saved, is_unused(session)
    is_touched |= any(plan.campaign == opened for _, plan in later)
    try:
        with session.backend.all_or_nothing():
            changed = _add(session, new, origins - {None})
            for export, plan in later:
                changed.append(id := plan.campaign or opened)
                _update(session, id, export, renames=plan.renames)
            if changed and opened not in changed:
                open_campaign(session, changed[0])
    except Refusal:
        # Storage is as it was, but the open campaign may have changed in memory too.
        if was_saved or is_touched:
            session.load(opened)
        session.panels = panels
        raise
    return len(changed)


def _add(session: Session, exports: Sequence[Export], origins: Collection[Id | None]) -> list[Id]:
    """If the app has never been used, the first takes the place of its one blank campaign."""
    first = exports[0] if exports and is_unused(session) else None
    made = []
    if first:
        _update(session, session.campaign_id, first, renames=bool(first.name))
        made.append(session.campaign_id)
    for each in exports[len(made) :]:
        is_copy = each.campaign.lineage.origin in origins
        fill = partial(_restore, export=each, is_copy=is_copy)
        made.append(create(session, free_name(session, each.name or IMPORTED), fill))
    return made


def _update(session: Session, id: Id, export: Export, *, renames: bool) -> None:
    store = session.store if id == session.campaign_id else Store(session.backend, id)
    own, told = store.game.campaign.lineage, export.campaign.lineage
    _restore(store.log, export, is_copy=bool(own.copied_from) and own.copied_from == told.origin)
    store.save()
    if not store.journal.saved:
        raise Refusal(campaigns.NO_ROOM)
    if renames:
        campaigns.rename(session.backend, id, free_name(session, export.name or IMPORTED, but=id))
        session.campaign_name = campaigns.name_of(session.backend, session.campaign_id)


def _restore(log: Log, export: Export, *, is_copy: bool) -> None:
    game = log.game
    log_after(game, export)
    theirs = with_logs_settled(log, export.campaign, game.draft().now)
    if is_copy:
        theirs = backups.as_a_new_table(theirs, game.campaign.lineage)
    lineage = current(game, game.campaign.lineage, theirs.lineage)
    game.keep(lineage)  # The undo step then holds the versions as they were just before.
    game.run(partial(backups.restore, theirs=theirs, focus=export.focus, lineage=lineage))
