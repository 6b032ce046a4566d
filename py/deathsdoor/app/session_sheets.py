"""The sheets that need more than a Scene: they read a recap, or storage."""

from htpy import Element

from ..storage import archive, campaigns
from ..table.records import Chronicle, Id
from ..views.sheets import campaigns as campaign_sheets
from ..views.sheets import encounters, reference
from .screen import last_backup
from .session import Session


def menu(session: Session) -> Element:
    return reference.menu(session.scene, session.store.device.theme)


def recap(session: Session, fight: Id) -> Element:
    name = session.campaign.get(Chronicle, fight).name
    return encounters.recap(fight, name, archive.past_of(session.game, fight))


def campaign_list(session: Session) -> Element:
    names = {session.campaign_id: session.campaign_name} | campaigns.names(session.backend)
    return campaign_sheets.campaigns(names, session.campaign_id)


def delete_campaign(session: Session) -> Element:
    return campaign_sheets.delete_campaign(session.campaign_name, last_backup(session))
