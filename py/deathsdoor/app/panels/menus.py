"""The menu, and the lists that it leads to: campaigns, and the recap of a past fight."""

from htpy import Element

from ...storage import campaigns
from ...table.records import Chronicle, Id
from ...views.panels import campaigns as campaign_views
from ...views.panels import encounters, reference
from ..screen.backups import last_backup
from ..session import Session


def menu(session: Session) -> Element:
    return reference.menu(session.scene, session.store.device.theme)


def recap(session: Session, fight: Id) -> Element:
    name = session.campaign.get(Chronicle, fight).name
    return encounters.recap(fight, name, session.log.past(fight))


def campaign_list(session: Session) -> Element:
    names = {session.campaign_id: session.campaign_name} | campaigns.names(session.backend)
    return campaign_views.campaigns(names, session.campaign_id)


def delete_campaign(session: Session) -> Element:
    return campaign_views.delete_campaign(session.campaign_name, last_backup(session))
