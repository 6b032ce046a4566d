"""Files and links, in and out.

Readers and writers are imported where they are used, to keep them out of start-up.
"""

import binascii
import re
import time
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from ...rules import Refusal
from ...storage import archive, campaigns, documents
from ...storage.device import Bookmark, View
from ...table.commands.roster import roster_of
from ...table.history import BETWEEN_FIGHTS
from ...table.records import Chronicle, Fight, Id
from ...views.intents import opens
from ...views.log import markdown
from ...views.words import count
from .. import roster_lists
from ..session import Session

if TYPE_CHECKING:
    from ...exchange.files import Export, Incoming

TOO_BIG_TO_IMPORT = (
    "That file is over 10 MB, too big to import again, so it is no backup. "
    "Export each campaign or encounter by itself, and the roster as CSV."
)


def export_campaign(session: Session, and_others: bool = False) -> None:
    from ...exchange.files import campaign_export, with_other_campaigns
    from ...exchange.text import MOST_BYTES

    export, title = campaign_export(session.store, session.campaign_name), session.campaign_name
    session.backing_up = (session.campaign_id,)
    if and_others:
        export = with_other_campaigns(export, session.backend, session.campaign_id)
        session.backing_up = tuple(campaigns.names(session.backend))
    text = documents.write(export, whole=True)
    _download(session, "campaigns" if export.others else title or "campaign", "json", text)
    if len(text.encode()) <= MOST_BYTES:
        session.effects["download"]["is_backup"] = True
    else:
        session.report_error(TOO_BIG_TO_IMPORT)


def backed_up(session: Session) -> None:
    """Sent once the file has really left, since a share sheet can be dismissed."""
    store, now = session.store, time.time_ns() // 1_000_000
    marks = dict(store.device.bookmarks)
    for id in set(session.backing_up) - {session.campaign_id}:
        marks[id] = replace(marks.get(id, Bookmark()), last_backup=now)
    store.set_device(last_backup=now, bookmarks=marks)


def export_encounter(session: Session, fight: Id) -> None:
    from ...exchange.files import encounter_export

    export = encounter_export(session.game, fight, with_log=True)
    _download(session, _name_of(session, fight), "json", documents.write(export, whole=True))


def export_roster(session: Session) -> None:
    from ...exchange.roster import write_roster

    recruits = roster_of(session.campaign)
    if not recruits:
        raise Refusal("The roster is empty.")
    _download(session, "roster", "csv", write_roster(recruits))


def export_log(session: Session, fight: Id, copy: bool = False) -> None:
    name = _name_of(session, fight)
    text = markdown(name, archive.past_of(session.game, fight))
    if copy:
        session.effects["copy"] = text
    else:
        _download(session, name, "md", text)


def export_raw(session: Session) -> None:
    session.effects["rescue"] = True


def hand_over(session: Session, link: str, copy: bool = False) -> None:
    session.effects["copy" if copy else "share"] = link


def open_file(session: Session, name: str, base64: str) -> None:
    from ...exchange.file_types import naming_file

    with naming_file(name):
        found = roster_lists.open_unless_export(session, name, binascii.a2b_base64(base64))
    if found:
        _preview(session, found)


def open_link(session: Session, link: str) -> None:
    from ...exchange.links import read_link

    try:
        found = read_link(link)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="link") from None
    _preview(session, found)


def accept(session: Session, choices: dict[str, Literal["mine", "theirs"]] | None = None) -> None:
    from ...table import imports

    if not (export := session.importing):
        return
    theirs = export.campaign
    # Nobody is asked to choose between two logs of what happened between fights: both are kept.
    logs = [c.find(Chronicle, BETWEEN_FIGHTS) for c in (session.campaign, theirs)]
    if logs[0] and logs[1]:
        theirs.collections[Chronicle.COLLECTION][BETWEEN_FIGHTS] = archive.with_lines_of(
            logs[0], logs[1]
        )
    take = {id for id, choice in (choices or {}).items() if choice == "theirs"}
    # Not through `run`: a fight that arrives live must not archive this table's fights.
    takes = partial(imports.accept, theirs=theirs, kind=export.kind, focus=export.focus, take=take)
    session.record(session.game.run(takes))
    session.importing = None
    session.show(_view_after(session, export))


def _preview(session: Session, found: "Incoming") -> None:
    session.importing = found.export
    session.open(opens.import_preview())
    lost = [(found.damaged, "damaged item"), (found.pending, "pending action")]
    if left_out := " and ".join(count(number, noun) for number, noun in lost if number):
        session.report_error(f"Left out of this import: {left_out}.")


def _view_after(session: Session, export: "Export") -> View:
    """What has arrived is shown, and never the welcome screen, on which it would seem lost."""
    campaign, view = session.campaign, session.store.device.view
    if export.kind == "encounter":
        return "encounters"
    if view != "fight" or session.scene.fight or export.kind == "house_rules":
        return view
    return "solo" if session.game.focus.character_in(campaign) else "roster"


def _name_of(session: Session, id: str) -> str:
    if id == BETWEEN_FIGHTS:
        return "Between fights"
    return (session.campaign.find(Fight, id) or session.campaign.get(Chronicle, id)).name


def _download(session: Session, title: str, extension: str, text: str) -> None:
    stem = re.sub(r"\W+", "-", title).strip("-").lower()[:40] or "fight"
    name = f"deathsdoor-{stem}-{time.strftime('%Y-%m-%d')}.{extension}"
    session.effects["download"] = {"name": name, "text": text}
