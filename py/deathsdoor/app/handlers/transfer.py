"""Files and links, in and out, and making room in storage.

Readers and writers are imported where they are used, to keep them out of start-up.
"""

import binascii
import re
import time
from typing import Literal

from ...formats import chronicles, gate
from ...rules import Refusal
from ...table.commands.roster import enlist, roster_of
from ...table.draft import Doubt
from ...table.history import BETWEEN_FIGHTS
from ...table.records import Chronicle, Fight, Id
from ...views.log import markdown
from ..session import Session
from .navigation import show


def export_campaign(session: Session) -> None:
    from ...formats.files import campaign_parcel

    _download(session, "campaign", "json", gate.dump(campaign_parcel(session.game), whole=True))
    session.reply["download"]["is_backup"] = True


def backed_up(session: Session) -> None:
    """Sent once the file has really left, since a share sheet can be dismissed."""
    session.prefer(last_backup=time.time_ns() // 1_000_000)


def export_encounter(session: Session, fight: Id) -> None:
    from ...formats.files import encounter_parcel

    parcel = encounter_parcel(session.game, fight, with_log=True)
    _download(session, _name_of(session, fight), "json", gate.dump(parcel, whole=True))


def export_roster(session: Session) -> None:
    from ...formats.roster import write_roster

    recruits = roster_of(session.campaign)
    if not recruits:
        raise Refusal("The roster is empty.")
    _download(session, "roster", "csv", write_roster(recruits))


def export_log(session: Session, fight: Id, copy: bool = False) -> None:
    name = _name_of(session, fight)
    text = markdown(name, chronicles.past_of(session.game, fight))
    if copy:
        session.reply["copy"] = text
    else:
        _download(session, name, "md", text)


def export_raw(session: Session) -> None:
    session.reply["rescue"] = True


def hand_over(session: Session, link: str, copy: bool = False) -> None:
    session.reply["copy" if copy else "share"] = link


def open_file(session: Session, name: str, base64: str) -> None:
    from ..reading import read_file

    found = read_file(name, binascii.a2b_base64(base64))
    if isinstance(found, str):
        session.sheets.clear()
        session.open("roster_list", text=found)
    else:
        session.parcel = found
        session.open("offer")


def open_link(session: Session, link: str) -> None:
    from ...formats.links import read_link

    try:
        session.parcel = read_link(link)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="link") from None
    session.open("offer")


def accept(session: Session, choices: dict[str, Literal["mine", "theirs"]] | None = None) -> None:
    from ...table import offers

    if not (parcel := session.parcel):
        return
    was_empty = not any(session.campaign)
    keep_mine = {id for id, choice in (choices or {}).items() if choice == "mine"}
    # Not through `run`: a fight that arrives live must not fold away this table's undo steps.
    line = session.game.run(
        offers.accept, theirs=parcel.campaign, kind=parcel.kind, keep_mine=keep_mine
    )
    session.record(line)
    session.parcel = None
    view = session.store.preferences.view
    if parcel.kind == "character" and was_empty:
        view = "solo"
    elif parcel.kind == "encounter":
        view = "encounters"
    show(session, view)


def import_roster(session: Session, text: str) -> None:
    from ...formats.roster import read_roster

    try:
        session.run(enlist, recruits=read_roster(text).recruits)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="text") from None
    session.prefer(view="roster")


def forget_undo(session: Session, sure: bool = False) -> None:
    if not sure:
        raise Doubt(
            "Nothing done so far can then be undone. Scores and logs stay.", yes="Forget undo steps"
        )
    session.store.forget_undo()
    _retry_saving(session)


def forget_old_logs(session: Session, sure: bool = False) -> None:
    if not sure:
        raise Doubt(
            "Past fights keep their recaps, and lose their logs for good. To keep those, cancel "
            "and export everything first.",
            yes="Forget old logs",
        )
    for chronicle in session.campaign.all(Chronicle):
        if chronicle.has_log and not session.campaign.find(Fight, chronicle.id):
            session.store.shrink(chronicles.without_log(chronicle))
    _retry_saving(session)


def note_damage(session: Session) -> None:
    session.prefer(damage_seen=len(session.store.damaged))


def discard_damaged(session: Session, sure: bool = False) -> None:
    if not sure:
        raise Doubt("The damaged data will be gone for good.", yes="Discard it")
    session.store.discard_damaged()
    note_damage(session)
    _retry_saving(session)


def _retry_saving(session: Session) -> None:
    """Commits even with nothing to write, so that other tabs see that something changed."""
    session.store.journal.commit(session.game.history.done, session.game.history.end)
    session.reply["say"] = "Done."


def _name_of(session: Session, id: str) -> str:
    if id == BETWEEN_FIGHTS:
        return "Between fights"
    return (session.campaign.find(Fight, id) or session.campaign.get(Chronicle, id)).name


def _download(session: Session, title: str, extension: str, text: str) -> None:
    stem = re.sub(r"\W+", "-", title).strip("-").lower()[:40] or "fight"
    name = f"deathsdoor-{stem}-{time.strftime('%Y-%m-%d')}.{extension}"
    session.reply["download"] = {"name": name, "text": text}
