"""What can be done with an encounter, and its log and recap."""

from collections.abc import Sequence
from functools import partial

import htpy as h
from htpy import Element

from ...table.history import Line
from ...table.recap import Past
from ...table.records import Chronicle, Fight, Id
from .. import log as told
from ..intents import do, opens
from ..parts import Scene
from ..widgets import actions, button, form, hint, sheet, submit, text_field


def prepare(scene: Scene) -> Element:
    return sheet(
        "Prepare an encounter",
        form(do.prepare_fight)[
            text_field("Name", "name", data_first_field=True), actions(submit("Prepare"))
        ],
    )


def encounter(scene: Scene, fight: Id) -> Element:
    current = scene.campaign.find(Fight, fight)
    name = (current or scene.campaign.get(Chronicle, fight)).name
    return sheet(
        name,
        current is not None
        and form(partial(do.rename_fight, fight=fight), then="close", class_="inline")[
            text_field("Name", "name", name), submit("Rename", "")
        ],
        h.div(".actions.pairs")[
            button("Duplicate", do.duplicate(fight=fight).then("close"), "", "copy"),
            button("Log", opens.log(fight=fight), "", "scroll-text"),
            current is not None
            and button("Share a link", opens.share(what="encounter", id=fight), "", "qr-code"),
            button("Export a file", do.export_encounter(fight=fight), "", "download"),
            button("Delete", do.delete_fight(fight=fight), "danger", "trash-2"),
        ],
    )


def log(fight: str, lines: Sequence[Line], more: int | None) -> Element:
    return sheet(
        "Log",
        _markdown_buttons(fight),
        told.log_list(lines) if lines else hint("Nothing is written here."),
        more
        and actions(
            button("Show earlier", do.revise(arguments=opens.log(fight=fight, most=more).arguments))
        ),
        look="tall",
    )


def recap(fight: str, name: str, past: Past) -> Element:
    return sheet(
        name,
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
