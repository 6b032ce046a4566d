"""Preparing an encounter, and the recap of a past one."""

from htpy import Element

from ...table.recap import Past
from .. import recap as told
from ..intents import do, opens
from ..parts import Scene
from ..widgets import actions, button, form, panel, submit, text_area, text_field
from ..words import isolated


def prepare(scene: Scene) -> Element:
    return panel(
        "Prepare an encounter",
        form(do.prepare_fight)[
            text_field("Name", "name", data_first_field=True),
            text_area("Note", "note", rows="3"),
            actions(submit("Prepare")),
        ],
    )


def recap(fight: str, name: str, past: Past) -> Element:
    return panel(
        isolated(name),
        told.recap(past),
        actions(button("Read the log", opens.log(fight=fight), "", "scroll-text"))
        if past.lines
        else _markdown_buttons(fight),
    )


def _markdown_buttons(fight: str) -> Element:
    return actions(
        button("Copy Markdown", do.export_log(fight=fight, copy=True), "small", "copy"),
        button("Download", do.export_log(fight=fight), "small", "download"),
    )
