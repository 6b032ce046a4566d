"""The panels that show a link, or ask about one. Their code is imported on first use."""

import re
from typing import Literal, Unpack

from htpy import Element

from ...table.merging import Answers
from ...table.records import Combatant, Counter, Fight, Id
from ..session import Session

Shareable = Literal["invitation", "character", "encounter", "house_rules"]
LOCAL = r"\w+://(([\w.-]+\.)?localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)[:/]"


def record_versions(session: Session, what: Shareable, id: Id = "0") -> None:
    from ...exchange import files

    if what != "house_rules" and session.campaign.party:
        files.record_versions(session.store)


def share(session: Session, what: Shareable, id: Id = "0") -> Element:
    from ...exchange import files, links
    from ...views.panels import keepers, sharing

    campaign, is_own = session.campaign, id == session.game.focus.character
    if what == "invitation":
        export = files.invitation_export(campaign, session.campaign_name)
        if not export.records.combatants:
            return sharing.nobody_to_invite(campaign.party)
    elif what == "encounter":
        export = files.encounter_export(session.log, campaign.get(Fight, id).id, with_log=False)
    elif what == "house_rules":
        export = files.house_export(campaign)
    elif not (is_own or campaign.lineage.host) and id in [c.id for c in files.invited(campaign)]:
        export = files.invitation_export(campaign, session.campaign_name, only=id)
    else:
        export = files.character_export(campaign, campaign.get(Combatant, id))
    link = links.write_link(session.address, export)
    is_invitation = export.kind == "invitation"
    is_hidden = what == "character" and campaign.get(Combatant, id).hidden
    shown = sharing.Shared(
        export.kind, export.campaign, link, bool(re.match(LOCAL, link)), is_hidden
    )
    title = (
        sharing.INVITE
        if what == "invitation"
        else sharing.HAND_BACK
        if is_own and campaign.lineage.host
        else ""
    )
    is_unnamed = what == "invitation" and not session.campaign_name
    party = campaign.party if what == "invitation" else [campaign.find(Combatant, id)]
    block = keepers.keepers(campaign, list(filter(None, party))) if is_invitation else None
    return sharing.share(shown, title, is_unnamed, block)


def open_scanner(session: Session) -> None:
    session.scanned.clear()


def scanner(session: Session) -> Element:
    from ...views.panels import sharing

    return sharing.scanner(session.campaign, session.scanned)


def paste_link(session: Session) -> Element:
    from ...views.panels import sharing

    return sharing.paste_link()


def spoilers(session: Session) -> Element | None:
    from ...views.panels import importing

    return importing.spoilers(session.importing.campaign) if session.importing else None


def import_preview(session: Session, part_of: Counter = 0) -> Element | None:
    from ..imports import parts

    return parts.preview(session, part_of)


def backup_preview(session: Session) -> Element | None:
    from ..imports import backups

    return backups.preview(session)


def who_are_you(session: Session) -> Element | None:
    from ..imports import sheets

    return sheets.who_are_you(session)


def which_sheet(session: Session, **answers: Unpack[Answers]) -> Element | None:
    from ..imports import sheets

    return sheets.question(session, answers)
