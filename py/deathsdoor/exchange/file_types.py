"""Tells what kind of file a user has opened, by what is in it and not by its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..rules import Refusal
from .files import Incoming, read_export
from .links import MARK, read_link

ENVELOPE = re.compile(r'"format"\s*:\s*"deathsdoor')


def export_in(name: str, text: str) -> Incoming | None:
    """None if this is neither an export nor a link, and so is to be read as a roster."""
    start = text.lstrip()[:2000]
    is_list = start.startswith("[") and name.lower().endswith(".json")
    if start.startswith("{") or is_list or ENVELOPE.search(start):
        # An export that was passed through a chat may have kept its code fence.
        return read_export(text.strip().removeprefix("```json").strip("`"))
    return read_link(text) if start.startswith("http") and MARK in start else None


@contextmanager
def naming_file(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name} cannot be imported. {refusal}", field="file") from None
