"""Share links. The parcel rides in the fragment, which no server ever sees.

The fragment is `share=VERSION.LENGTH.PACKED`. The length tells a cut-off link from a garbled one.
"""

import re

from ..rules import Refusal
from . import gate
from .files import Parcel, read_parcel
from .journal import VERSION
from .packing import pack, unpack

MOST_UNPACKED = 1_000_000
MARK = "#share="


def write_link(address: str, parcel: Parcel) -> str:
    text = gate.dump(parcel)
    if len(text.encode()) > MOST_UNPACKED:
        raise Refusal("This is too big for a link. Export it as a file instead.")
    packed = pack(text)
    return f"{address}{MARK}{VERSION}.{len(packed)}.{packed}"


def read_link(text: str) -> Parcel:
    """Finds the link in whatever was pasted, even where a mail program has wrapped it."""
    if MARK not in text:
        raise Refusal("That is not a Death’s Door share link.")
    fragment = "".join(text.partition(MARK)[2].split())
    parts = re.match(r"([0-9]{1,4})\.([0-9]{1,8})\.([\w-]*)", fragment, re.ASCII)
    if parts and int(parts[1]) > VERSION:
        raise Refusal("This link is from a newer version of Death’s Door. Update this copy first.")
    if not parts or len(parts[3]) < int(parts[2]):
        raise Refusal("This link was cut off. Ask for it again, and copy all of it.")
    try:
        return read_parcel(unpack(parts[3][: int(parts[2])], MOST_UNPACKED))
    except Refusal as refusal:
        raise Refusal(f"This link cannot be opened. {refusal}") from None
