"""Share links. The export rides in the fragment, which no server ever sees.

The fragment is `share=VERSION.LENGTH.PACKED`. The length tells a cut-off link from a garbled one.
"""

import re

from ..rules import Refusal
from ..storage import documents
from ..storage.migrations import VERSION
from ..storage.packing import pack, unpack
from .files import Export, Incoming, read_export

MOST_UNPACKED = 1_000_000
MARK = "#share="


def write_link(address: str, export: Export) -> str:
    text = documents.write(export)
    if len(text.encode()) > MOST_UNPACKED:
        raise Refusal("This is too big for a link. Export it as a file instead.")
    packed = pack(text)
    # Chat apps take a final dash or underscore for punctuation, and leave it out of the link.
    guard = "0" if packed[-1] in "-_" else ""
    return f"{address}{MARK}{VERSION}.{len(packed)}.{packed}{guard}"


def read_link(text: str) -> Incoming:
    """Finds the link in whatever was pasted, even where a mail program has wrapped or quoted it."""
    text = re.sub(r"[\s>\u200b\xad]+", "", text).replace("%23", "#")
    _, mark, fragment = re.sub("%3[dD]", "=", text).partition(MARK)
    if not mark:
        raise Refusal(f"That is not a share link, or it was cut off: it has no “{MARK}”.")
    parts = re.match(r"([0-9]{1,4})\.([0-9]{1,8})\.([\w-]*)", fragment, re.ASCII)
    if parts and int(parts[1]) > VERSION:
        raise Refusal("This link is from a newer version of Death’s Door. Update this copy first.")
    if not parts or len(parts[3]) < int(parts[2]):
        raise Refusal("This link was cut off. Ask for it again, and copy all of it.")
    try:
        return read_export(unpack(parts[3][: int(parts[2])], MOST_UNPACKED), MOST_UNPACKED)
    except Refusal as refusal:
        raise Refusal(f"This link cannot be opened. {refusal}") from None
