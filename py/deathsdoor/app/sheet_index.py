"""Every sheet by name, and the few that need more than a Scene to draw."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Literal

from htpy import Element

from ..exchange import files, links
from ..rules import Refusal
from ..storage import archive
from ..table.history import BETWEEN_FIGHTS
from ..table.imports import offers
from ..table.records import Chronicle, Combatant, Counter, Fight, Id
from ..views.sheets import adding, combatant, encounters, reference, saves, sharing, turns
from .screen import last_backup
from .session import Session
from .story import story

LOG_PAGE = 40


def menu(session: Session) -> Element:
    return reference.menu(session.scene, session.store.preferences.theme)


def log(session: Session, fight: Id, most: Counter = LOG_PAGE) -> Element:
    lines = list(islice(archive.log_of(session.game, fight), most + 1))
    return encounters.log(fight, lines[:most], most * 2 if len(lines) > most else None)


def recap(session: Session, fight: Id) -> Element:
    name = session.campaign.get(Chronicle, fight).name
    return encounters.recap(fight, name, archive.past_of(session.game, fight))


def roster_list(session: Session, text: str = "") -> Element:
    from ..exchange.roster import RosterText, read_roster

    try:
        read = read_roster(text) if text.strip() else RosterText((), ())
    except Refusal as refusal:
        # The old preview goes, so that it is never mistaken for this text's.
        session.complain(str(refusal), "text")
        read = RosterText((), ())
    return adding.roster_list(session.scene, text, read.recruits, read.notes)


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
    drawn: Element = session.keep("share", link, lambda: sharing.share(name, link, local))
    return drawn


def offer(session: Session) -> Element | None:
    export = session.export
    return sharing.offer(offers(session.campaign, export.campaign, export.kind)) if export else None


def data(session: Session) -> Element:
    used = sum(len(key) + len(value) for key, value in session.backend.items("").items())
    past = session.campaign.all(Chronicle)
    has_old_logs = any(each.has_log and each.id != BETWEEN_FIGHTS for each in past)
    return sharing.data(last_backup(session), used, len(session.store.damaged), has_old_logs)


SCENE_SHEETS: dict[str, Callable[..., Element | None]] = {
    "add": adding.add,
    "recruit": adding.recruit,
    "template": adding.template,
    "details": combatant.details,
    "combatant": combatant.combatant,
    "squad": combatant.squad,
    "condition": combatant.condition,
    "spare": combatant.spare,
    "turn_saves": saves.turn_saves,
    "own_action": saves.own_action,
    "extra_saves": saves.extra_saves,
    "next": turns.next_actor,
    "starter": turns.starter,
    "order": turns.order,
    "ending": turns.ending,
    "confirm": turns.confirm,
    "keys": reference.keys,
    "rules": reference.rules,
    "house_rules": reference.house_rules,
    "prepare": encounters.prepare,
    "encounter": encounters.encounter,
    "paste_link": sharing.paste_link,
}
SESSION_SHEETS: dict[str, Callable[..., Element | None]] = {
    sheet.__name__: sheet for sheet in (menu, log, recap, roster_list, share, offer, data, story)
}
