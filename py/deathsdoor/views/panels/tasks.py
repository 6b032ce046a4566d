"""A long export or import: its progress, and the file that an export ends with."""

import htpy as h
from htpy import Element

from ..intents import do
from ..widgets import actions, button, hint, panel


def working(title: str, progress: float) -> Element:
    return panel(
        title,
        h.progress(
            ".log-progress",
            value=f"{progress:.2f}",
            aria_label="Progress",
            data_auto=do.work().json,
        ),
        hint("There is a lot of play in this. Nothing changes until it is done."),
        actions(h.button(".button", type="button", data_close=True)["Cancel"]),
    )


def file_is_ready(name: str) -> Element:
    return panel(
        "The backup is ready",
        hint(name),
        actions(button("Save the file", do.save_file().then("close"), "primary", "download")),
    )
