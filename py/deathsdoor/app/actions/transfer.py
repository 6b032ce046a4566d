"""Files and links, in and out, and making room in storage.

Readers and writers are imported where they are used, to keep them out of start-up.
"""

import binascii
import re
import time
from typing import TYPE_CHECKING, Literal

from ...rules import Refusal
from ...storage import archive, validation
from ...storage.store import View
from ...table.commands.roster import enlist, roster_of
from ...table.draft import NeedsConfirmation
from ...table.history import BETWEEN_FIGHTS
from ...table.records import Chronicle, Combatant, Fight, Id
from ...views.log import markdown
from ...views.words import count
from ..session import Session
from .navigation import show

if TYPE_CHECKING:
    from ...exchange.files import Export

TOO_BIG_TO_IMPORT = (
    "That file is over 10 MB, too big to import again, so it is no backup. "
    "Export each encounter by itself, and the roster as CSV."
)


def export_campaign(session: Session) -> None:
    from ...exchange.files import campaign_export
    from ...exchange.text import MOST_BYTES

    text = validation.dump(campaign_export(session.store), whole=True)
    _download(session, "campaign", "json", text)
    if len(text.encode()) <= MOST_BYTES:
        session.reply["download"]["is_backup"] = True
    else:
        session.complain(TOO_BIG_TO_IMPORT)


def backed_up(session: Session) -> None:
    """Sent once the file has really left, since a share sheet can be dismissed."""
    session.prefer(last_backup=time.time_ns() // 1_000_000)


def export_encounter(session: Session, fight: Id) -> None:
    from ...exchange.files import encounter_export

    export = encounter_export(session.game, fight, with_log=True)
    _download(session, _name_of(session, fight), "json", validation.dump(export, whole=True))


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
        session.reply["copy"] = text
    else:
        _download(session, name, "md", text)


def export_raw(session: Session) -> None:
    session.reply["rescue"] = True


def hand_over(session: Session, link: str, copy: bool = False) -> None:
    session.reply["copy" if copy else "share"] = link


def open_file(session: Session, name: str, base64: str) -> None:
    from ...exchange.file_types import read_file

    found = read_file(name, binascii.a2b_base64(base64))
    if isinstance(found, str):
        session.sheets.clear()
        session.open("roster_list", text=found)
    else:
        _offer(session, found)


def open_link(session: Session, link: str) -> None:
    from ...exchange.links import read_link

    try:
        export = read_link(link)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="link") from None
    _offer(session, export)


def accept(session: Session, choices: dict[str, Literal["mine", "theirs"]] | None = None) -> None:
    from ...table import imports

    if not (export := session.export):
        return
    theirs = export.campaign
    # Nobody is asked to choose between two logs of what happened between fights: both are kept.
    logs = [c.find(Chronicle, BETWEEN_FIGHTS) for c in (session.campaign, theirs)]
    if logs[0] and logs[1]:
        theirs.collections[Chronicle.COLLECTION][BETWEEN_FIGHTS] = archive.with_lines_of(
            logs[0], logs[1]
        )
    take = {id for id, choice in (choices or {}).items() if choice == "theirs"}
    # Not through `run`: a fight that arrives live must not fold away this table's undo steps.
    session.record(session.game.run(imports.accept, theirs=theirs, kind=export.kind, take=take))
    session.export = None
    show(session, _view_after(session, export))


def import_roster(session: Session, text: str) -> None:
    from ...exchange.roster import read_roster

    try:
        session.run(enlist, recruits=read_roster(text).recruits)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="text") from None
    session.prefer(view="roster")


def forget_undo(session: Session, sure: bool = False) -> None:
    if not sure:
        raise NeedsConfirmation(
            "Nothing done so far can then be undone. Scores and logs stay.", yes="Forget undo steps"
        )
    session.store.forget_undo()
    _retry_saving(session)


def forget_old_logs(session: Session, sure: bool = False) -> None:
    if not sure:
        raise NeedsConfirmation(
            "Past fights keep their recaps, and lose their logs for good. To keep those, cancel "
            "and export everything first.",
            yes="Forget old logs",
        )
    session.store.check_chronicles()
    for chronicle in session.campaign.all(Chronicle):
        is_past = chronicle.id != BETWEEN_FIGHTS and not session.campaign.find(Fight, chronicle.id)
        if is_past and chronicle.has_log:
            session.store.forget_log(chronicle)
    _retry_saving(session)


def note_damage(session: Session) -> None:
    session.prefer(damage_seen=len(session.store.damaged))


def discard_damaged(session: Session, sure: bool = False) -> None:
    if not sure:
        raise NeedsConfirmation("The damaged data will be gone for good.", yes="Discard it")
    session.store.discard_damaged()
    note_damage(session)
    _retry_saving(session)


def _offer(session: Session, export: "Export") -> None:
    from ...exchange.files import RescuedExport

    session.export = export
    session.open("offer")
    if isinstance(export, RescuedExport) and (export.damaged or export.pending):
        lost = [(export.damaged, "damaged item"), (export.pending, "pending action")]
        left_out = " and ".join(count(number, noun) for number, noun in lost if number)
        session.complain(f"Left out of this import: {left_out}.")


def _view_after(session: Session, export: "Export") -> View:
    """What has arrived is shown, and never the welcome screen, on which it would seem lost."""
    campaign, view = session.campaign, session.store.preferences.view
    if export.kind == "encounter":
        return "encounters"
    if view != "fight" or campaign.open_fight or export.kind == "house_rules":
        return view
    return "solo" if campaign.find(Combatant, campaign.table.mine) else "roster"


def _retry_saving(session: Session) -> None:
    """Commits even with nothing to write, so that other tabs see that something changed."""
    store, history = session.store, session.game.history
    store.save()
    store.journal.commit(history.done, history.end)
    if store.journal.saved:
        session.reply["say"] = "Done."
    else:
        session.complain("That was not enough: play is still not being saved. Export everything.")


def _name_of(session: Session, id: str) -> str:
    if id == BETWEEN_FIGHTS:
        return "Between fights"
    return (session.campaign.find(Fight, id) or session.campaign.get(Chronicle, id)).name


def _download(session: Session, title: str, extension: str, text: str) -> None:
    stem = re.sub(r"\W+", "-", title).strip("-").lower()[:40] or "fight"
    name = f"deathsdoor-{stem}-{time.strftime('%Y-%m-%d')}.{extension}"
    session.reply["download"] = {"name": name, "text": text}
