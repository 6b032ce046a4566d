"""Checksums that tell whether a sheet or the house rules have changed since they were last shared.

They are stored, so the text that they are taken from must stay the same for the same value in every
later release. It is what Python's `ascii()` gave for these values in format 2.
"""

import zlib
from dataclasses import fields, is_dataclass

from ..rules import Bag, Character, Condition, HouseRules, Save

# Each model's name and fields in format 2. Never add to these.
SPELLINGS: dict[type, tuple[str, str]] = {
    Character: (
        "Character",
        "tier base max_hp hp wounds temp status strikes saves_due uses_dying reachable conditions",
    ),
    Condition: ("Condition", "name save clock actions"),
    HouseRules: (
        "HouseRules",
        "dropping_blow minor_healing temp_while_down excess_wounds dying_actions bag hard ordinary",
    ),
    Bag: ("Bag", "white black"),
    Save: ("Save", "draw need"),
}


def checksum(value: object) -> int:
    return zlib.crc32(_spelled(value).encode())


def _spelled(value: object) -> str:
    """A field that was added since format 2 is spelled only when it is not at its default."""
    if isinstance(value, tuple):
        return f"({', '.join(map(_spelled, value))}{',' * (len(value) == 1)})"
    if not is_dataclass(value):
        return ascii(value)
    name, listed = SPELLINGS.get(type(value), (type(value).__name__, ""))
    original = listed.split()
    added = sorted(
        field.name
        for field in fields(value)
        if field.name not in original and getattr(value, field.name) != field.default
    )
    values = (f"{field}={_spelled(getattr(value, field))}" for field in (*original, *added))
    return f"{name}({', '.join(values)})"
