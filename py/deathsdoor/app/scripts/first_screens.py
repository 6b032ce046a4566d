"""What the build renders into the page, so that it works before Python has arrived."""

import re

import htpy as h

from ...storage.journal import MemoryBackend
from ...views import keypad
from ...views.panels.adding import add
from ...views.screens.welcome import invited
from ..screen.parts import parts_of
from ..session import Session


def first_screens() -> str:
    session = Session(MemoryBackend())
    html = {part.id: str(part.render(*part.args)) for part in parts_of(session)}
    welcome = re.sub(r"<!--part:(\w+)-->", lambda slot: html[slot[1]], html["screen"])
    return (
        f"{keypad.shell()}"
        f'<template id="first-screen">{welcome}</template>'
        f"{h.template('#first-invitation')[invited()]}"
        f"{h.template('#first-add')[add(session.scene)]}"
    )
