"""Backups, and the room that is left in storage."""

import htpy as h
from htpy import Element

from ..intents import do, opens
from ..widgets import actions, button, hint, section, sheet
from ..words import count
from .adding import file_button

ERASED = (
    "Safari erases a site’s data after seven days without a visit, and a Home Screen app has "
    "storage of its own, so keep a backup."
)


def data(backup: str, used: int, damaged: int, has_old_logs: bool) -> Element:
    return sheet(
        "Backup and import",
        h.p[backup],
        hint(ERASED),
        actions(
            button("Export everything", do.export_campaign(and_others=True), "primary", "download")
        ),
        actions(file_button("Import a file"), button("Paste a link", opens.paste_link())),
        damaged > 0
        and section(
            "Damaged data",
            hint(
                f"{count(damaged, 'item')} could not be read, and "
                f"{'is' if damaged == 1 else 'are'} kept aside."
            ),
            actions(
                button("Download it", do.export_raw()),
                button("Discard it", do.discard_damaged(), "danger"),
            ),
        ),
        section(
            "Free space",
            hint(
                f"This app holds {used // 1000:,} kB. The browser allows about 5,200 kB to the "
                "whole site, shared with any other app on it."
            ),
            actions(
                button("Forget undo steps", do.forget_undo(), "danger"),
                has_old_logs and button("Forget old logs", do.forget_old_logs(), "danger"),
            ),
        ),
    )
