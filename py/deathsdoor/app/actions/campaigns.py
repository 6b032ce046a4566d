"""Making, opening, renaming and deleting campaigns. Undo takes none of these back."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ...rules import Refusal
from ...rules.values import LONGEST_NAME
from ...storage import campaigns, documents
from ...storage.device import Bookmark
from ...storage.store import Store
from ...table.campaign import Campaign
from ...table.commands.roster import inherit
from ...table.draft import Draft
from ...table.history import BETWEEN_FIGHTS
from ...table.names import TypedName, isolated
from ...table.records import Chronicle, Fight, Id, Table, Template
from ...views.words import count
from ..session import Session

if TYPE_CHECKING:
    from ...exchange.files import Export

IMPORTED = "Imported"
UNSAVED = "This campaign has play that is not saved. Export it, or free some space, first."


def open_campaign(session: Session, campaign: Id) -> None:
    _check_exists(session, campaign)
    _check_saved(session)
    was = session.campaign_id
    session.load(campaign)
    session.store.save_device()
    if session.was_left_behind:
        session.load(was)
        raise Refusal(campaigns.NO_ROOM)
    session.store.save()
    session.sheets.clear()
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
    open_campaign(session, _create(session, name, copies))
    session.show("fight")


def rename_campaign(session: Session, name: TypedName) -> None:
    _check_name(session, name, but=session.campaign_id)
    _check_writable(session)
    campaigns.rename(session.backend, session.campaign_id, name)
    session.campaign_name = name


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


def import_campaigns(session: Session) -> None:
    """Each in the file becomes a campaign of its own, unless it is here already, the same."""
    if not (export := session.importing):
        return
    names = campaigns.names(session.backend)
    here = {name: Store(session.backend, id).game.campaign for id, name in names.items()}
    is_blank = (
        not session.campaign_name and not session.game.history.end and not [*session.campaign]
    )
    blank = session.campaign_id if is_blank and not session.store.damaged else None
    made: list[Id] = []
    try:
        for each in export.split():
            if not any(_is_copy_of(each, name, mine) for name, mine in here.items()):
                made.append(_import_one(session, each, blank))
    except Refusal:
        for id in made:
            campaigns.delete(session.backend, id)
        raise
    if not made:
        raise Refusal("All of it is here already.")
    session.importing = None
    open_campaign(session, made[0])
    if blank:
        campaigns.delete(session.backend, blank)
    session.show("fight" if session.scene.fight else "roster")
    session.flash = session.effects["say"] = f"Imported {count(len(made), 'campaign')}."


def _is_copy_of(export: "Export", name: str, mine: Campaign) -> bool:
    """Logs are not compared line by line, since an import adds a line of its own."""

    def contents(campaign: Campaign) -> tuple[object, ...]:
        records = {each for each in campaign if not isinstance(each, Chronicle | Table)}
        logged = {each.id for each in campaign.all(Chronicle) if not campaign.find(Fight, each.id)}
        return campaign.house, records, logged - {BETWEEN_FIGHTS}

    return name.startswith(export.name or IMPORTED) and contents(mine) == contents(export.campaign)


def _import_one(session: Session, export: "Export", replacing: Id | None) -> Id:
    from ...table import imports

    names = campaigns.names(session.backend)
    taken = {name.casefold() for id, name in names.items() if id != replacing}
    name = stem = export.name or IMPORTED
    for number in range(2, len(taken) + 2):
        if name.casefold() in taken:
            name = f"{stem[:LONGEST_NAME]} {number}"
    takes = partial(imports.accept, theirs=export.campaign, kind="campaign", focus=export.focus)
    everything = {item.id for item in imports.import_items(Campaign(), export.campaign, "campaign")}
    return _create(session, name, partial(takes, take=everything))


def _create(session: Session, name: str, fill: Callable[[Draft], None]) -> Id:
    """All of it or none."""
    _check_saved(session)
    campaign = campaigns.create(session.backend, name)
    session.campaign_name = campaigns.name_of(session.backend, session.campaign_id)
    try:
        store = Store(session.backend, campaign)
        store.game.run(fill)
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


def _check_saved(session: Session) -> None:
    _check_writable(session)
    if not session.store.journal.saved:
        raise Refusal(UNSAVED)
