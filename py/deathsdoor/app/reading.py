"""Tells what kind of file a user has opened, by what is in it and not by its name."""

from ..formats.files import Parcel, read_parcel
from ..formats.links import MARK, read_link
from ..formats.roster import read_roster
from ..formats.text import decode
from ..rules import Refusal


def read_file(name: str, data: bytes) -> Parcel | str:
    """A parcel, or the text of a roster that is known to read well."""
    try:
        text = decode(data)
        start = text.lstrip()[:2000]
        if start.startswith("{") or (start.startswith("[") and name.lower().endswith(".json")):
            return read_parcel(text)
        if start.startswith("http") and MARK in start:
            return read_link(text)
        read_roster(text)
    except Refusal as refusal:
        raise Refusal(f"{name} cannot be imported. {refusal}", field="file") from None
    return text
