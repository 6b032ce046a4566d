"""What the dock says when play is not being stored, or may not be for long."""

from ...storage.room import NEARLY_FULL
from ...views.intents import do, opens
from ...views.panels.data import ADVICE
from ...views.screens.frame import Notice, Offer
from ..session import Session

# Once dismissed, the warning comes back when storage is this much fuller, in percent.
WARNS_AGAIN = 5


def storage_notices(session: Session) -> list[Notice]:
    store = session.store
    found = [_not_saved(session) or _nearly_full(session) or _advice(session)]
    if len(store.damaged) > store.device.damage_seen:
        cause = "Some saved data was damaged, and is kept aside. The rest is open."
        found.append(Notice(cause, True, (_raw_copy(), Offer("OK", do.note_damage()))))
    return [notice for notice in found if notice]


def _not_saved(session: Session) -> Notice | None:
    journal = session.store.journal
    if journal.saved and not journal.newer and not session.is_blocked:
        return None
    export = Offer("Export", do.export_campaign())
    if journal.newer:
        cause = "Not saved: the data here is from a newer version, and is left untouched."
        return Notice(cause, True, (_raw_copy(), export))
    if session.is_blocked:
        return Notice("Not saved: this browser blocks storage for the site.", True, (export,))
    if journal.is_stale():
        cause = "Not saved: another tab has saved since. Export, then reload."
        return Notice(cause, True, (export,))
    return Notice("Not saved: storage is full.", True, (export, Offer("Free space", opens.data())))


def _nearly_full(session: Session) -> Notice | None:
    percent, seen = session.store.percent_full, session.store.device.fullness_seen
    if percent < max(NEARLY_FULL, seen + WARNS_AGAIN):
        return None
    offers = Offer("Free space", opens.data()), Offer("OK", do.note_fullness())
    return Notice(f"Storage is {percent}% full.", buttons=offers)


def _advice(session: Session) -> Notice | None:
    """From the first screen on, before there is data to lose, but never over a fight."""
    device, browser = session.store.device, session.browser
    if (
        not browser
        or device.advice_seen
        or (device.view == "fight" and session.campaign.live_fight)
    ):
        return None
    if browser == "ios_app" and not session.has_no_play:
        return None
    return Notice(
        ADVICE[browser], buttons=(Offer("How", opens.keep_safe()), Offer("OK", do.note_advice()))
    )


def _raw_copy() -> Offer:
    return Offer("Download", do.export_raw())
