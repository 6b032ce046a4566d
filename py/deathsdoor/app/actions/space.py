"""Making room in storage. Nothing is deleted without a question."""

from ...table.history import BETWEEN_FIGHTS
from ...table.records import Chronicle, Fight
from ..session import Session


def forget_undo(session: Session) -> None:
    session.confirm(
        "Nothing done so far can then be undone. Scores and logs stay.", yes="Forget undo steps"
    )
    session.store.forget_undo()
    _retry_saving(session)


def forget_old_logs(session: Session) -> None:
    session.confirm(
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
    session.store.set_device(damage_seen=len(session.store.damaged))


def discard_damaged(session: Session) -> None:
    session.confirm("The damaged data will be gone for good.", yes="Discard it")
    session.store.discard_damaged()
    note_damage(session)
    _retry_saving(session)


def _retry_saving(session: Session) -> None:
    """Commits even with nothing to write, so that other tabs see that something changed."""
    store, history = session.store, session.game.history
    store.save()
    store.journal.commit(history.done, history.end)
    if store.journal.saved:
        session.effects["say"] = "Done."
    else:
        session.report_error(
            "That was not enough: play is still not being saved. Export everything."
        )
