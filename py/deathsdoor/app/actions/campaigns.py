"""Making, opening, renaming and deleting campaigns. Undo takes none of these back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...rules import Refusal
from ...rules.values import LONGEST_NAME
from ...storage import campaigns, documents
from ...storage.device import Bookmark
from ...storage.log import Log
from ...storage.store import Store
from ...table.commands.roster import inherit
from ...table.lineage import HOUSE
from ...table.names import TypedName, isolated
from ...table.records import Id, Template
from ..session import Session

UNSAVED = "This campaign has play that is not saved. Export it, or free some space, first."


def open_campaign(session: Session, campaign: Id) -> None:
    _check_exists(session, campaign)
    check_saved(session)
    was, was_guest = session.campaign_id, session.campaign.is_guest
    session.load(campaign)
    if was_guest and not session.game.focus.character:
        session.store.set_device(view="fight")  # Back to a game that this player runs.
    session.store.save_device()
    if session.was_left_behind:
        session.load(was)
        raise Refusal(campaigns.NO_ROOM)
    session.store.save()
    session.panels.clear()
    session.flash = session.effects["say"] = f"{isolated(session.campaign_name)} is open."


def new_campaign(
    session: Session, name: TypedName, templates: bool = False, house_rules: bool = False
) -> None:
    _check_name(session, name)
    old = session.campaign
    copies = partial(
        inherit,
        templates=old.all(Template) if templates else (),
        house=old.house if house_rules else None,
    )
    open_campaign(session, create(session, name, lambda log: log.game.run(copies)))
    session.show("fight")


def rename_campaign(session: Session, name: TypedName) -> None:
    _check_name(session, name, but=session.campaign_id)
    _check_writable(session)
    campaigns.rename(session.backend, session.campaign_id, name)
    session.campaign_name = name
    lineage = session.campaign.lineage
    if lineage.origin and not lineage.host:
        # The name has no version of its own. It travels with the house rules, so spoiling their
        # checksum gives them a new version, and other devices can tell that this name is the later.
        session.game.keep(replace(lineage, checksums=lineage.checksums | {HOUSE: 0}))
        session.save()


def delete_campaign(session: Session) -> None:
    gone, name = session.campaign_id, session.campaign_name
    others = [id for id in campaigns.names(session.backend) if id != gone]
    if not others:
        raise Refusal("This is the only campaign.")
    _check_writable(session)
    session.confirm(f"{isolated(name)} will be gone for good. Undo cannot help.", yes="Delete it")
    campaigns.delete(session.backend, gone)
    session.load(others[0])
    kept = {id: mark for id, mark in session.store.device.bookmarks.items() if id != gone}
    session.store.set_device(bookmarks=kept)
    session.show("fight")
    session.flash = session.effects["say"] = f"{isolated(name)} is deleted."


def writable_stores(session: Session) -> dict[Id, Store]:
    """The open campaign, then each other that this version can write to."""
    ids = [id for id in campaigns.names(session.backend) if id != session.campaign_id]
    others = {id: Store(session.backend, id) for id in ids}
    return {
        session.campaign_id: session.store,
        **{id: store for id, store in others.items() if not store.journal.newer},
    }


def is_unused(session: Session) -> bool:
    """Whether the open campaign has nothing to lose, not even a name or a step to redo."""
    store = session.store
    has_past = store.game.history.end or store.damaged or store.journal.newer
    return session.campaign.is_blank and not has_past and not session.campaign_name


def free_name(session: Session, stem: str, but: Id | None = None) -> str:
    taken = {name.casefold() for id, name in campaigns.names(session.backend).items() if id != but}
    names = (f"{stem[:LONGEST_NAME]} {number}" for number in range(2, len(taken) + 2))
    return next(name for name in (stem, *names) if name.casefold() not in taken)


def create(session: Session, name: str, fill: Callable[[Log], object]) -> Id:
    """Makes a campaign for `fill` to put things in. If that fails, the campaign is removed."""
    check_saved(session)
    campaign = campaigns.create(session.backend, name)
    session.campaign_name = campaigns.name_of(session.backend, session.campaign_id)
    try:
        store = Store(session.backend, campaign)
        fill(store.log)
        # Undoing the copy is of no use, and the step would double the room that it takes.
        store.game.history.restart(store.game.history.without_undo())
        store.save()
        if not store.journal.saved:
            raise Refusal(campaigns.NO_ROOM)
    except Refusal:
        campaigns.delete(session.backend, campaign)
        raise
    bookmark = {campaign: Bookmark(store.game.focus)}
    session.store.set_device(bookmarks=session.store.device.bookmarks | bookmark)
    session.store.save_device()
    return campaign


def _check_exists(session: Session, campaign: Id) -> None:
    if campaign not in campaigns.names(session.backend):
        raise Refusal("That campaign has been deleted.")


def _check_name(session: Session, name: str, but: Id | None = None) -> None:
    for id, taken in campaigns.names(session.backend).items():
        if id != but and taken.casefold() == name.casefold():
            raise Refusal(f"There is a campaign called {isolated(taken)} already.", field="name")


def _check_writable(session: Session) -> None:
    if session.store.journal.newer:
        raise Refusal(documents.TOO_NEW)


def check_saved(session: Session) -> None:
    _check_writable(session)
    if not session.store.journal.saved:
        raise Refusal(UNSAVED)
