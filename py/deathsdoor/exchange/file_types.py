"""Tells what kind of file a user has opened, by what is in it and not by its name."""

import re

from ..rules import Refusal
from .files import Incoming, read_export
from .links import MARK, read_link
from .roster import read_roster
from .text import decode

ENVELOPE = re.compile(r'"format"\s*:\s*"deathsdoor')


def read_file(name: str, data: bytes) -> Incoming | str:
    """An export, or the text of a roster that is known to read well."""
    try:
        text = decode(data)
        start = text.lstrip()[:2000]
        is_list = start.startswith("[") and name.lower().endswith(".json")
        if start.startswith("{") or is_list or ENVELOPE.search(start):
            # An export that was passed through a chat may have kept its code fence.
            return read_export(text.strip().removeprefix("```json").strip("`"))
        if start.startswith("http") and MARK in start:
            return read_link(text)
        read_roster(text)
    except Refusal as refusal:
        raise Refusal(f"{name} cannot be imported. {refusal}", field="file") from None
    return text
