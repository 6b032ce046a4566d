"""The sheets that need more than a Scene: they read a recap, storage or a file."""

import re
from typing import Literal

from htpy import Element

from ..exchange import files, links
from ..storage import archive, campaigns
from ..table.history import BETWEEN_FIGHTS
from ..table.imports import import_items
from ..table.records import Chronicle, Combatant, Fight, Id
from ..views.sheets import campaigns as campaign_sheets
from ..views.sheets import encounters, reference, sharing
from .actions.campaigns import IMPORTED
from .screen import last_backup
from .session import Session


def menu(session: Session) -> Element:
    return reference.menu(session.scene, session.store.device.theme)


def recap(session: Session, fight: Id) -> Element:
    name = session.campaign.get(Chronicle, fight).name
    return encounters.recap(fight, name, archive.past_of(session.game, fight))


def share(
    session: Session, what: Literal["character", "encounter", "house_rules"], id: Id = "0"
) -> Element:
    campaign = session.campaign
    if what == "character":
        one = campaign.get(Combatant, id)
        name, export = one.name, files.character_export(one)
    elif what == "encounter":
        name, export = (
            campaign.get(Fight, id).name,
            files.encounter_export(session.game, id, with_log=False),
        )
    else:
        name, export = "the house rules", files.house_export(campaign)
    link = links.write_link(session.address, export)
    local = bool(
        re.match(r"\w+://(([\w.-]+\.)?localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)[:/]", link)
    )
    return session.memo("share", link, lambda: sharing.share(name, link, local))


def import_preview(session: Session) -> Element | None:
    if not (export := session.importing):
        return None
    if export.others:
        return campaign_sheets.import_campaigns([e.name or IMPORTED for e in export.split()])
    items = import_items(session.campaign, export.campaign, export.kind)
    can_stand_alone = export.kind == "campaign" and bool(
        [*session.campaign] or session.campaign_name
    )
    return sharing.import_preview(items, session.campaign_name, can_stand_alone)


def campaign_list(session: Session) -> Element:
    names = {session.campaign_id: session.campaign_name} | campaigns.names(session.backend)
    return campaign_sheets.campaigns(names, session.campaign_id)


def delete_campaign(session: Session) -> Element:
    return campaign_sheets.delete_campaign(session.campaign_name, last_backup(session))


def data(session: Session) -> Element:
    used = sum(len(key) + len(value) for key, value in session.backend.items("").items())
    past = session.campaign.all(Chronicle)
    has_old_logs = any(each.has_log and each.id != BETWEEN_FIGHTS for each in past)
    return sharing.data(last_backup(session), used, len(session.store.damaged), has_old_logs)
