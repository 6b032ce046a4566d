"""Share links. The export rides in the fragment, which no server ever sees.

The fragment is `share=VERSION.LENGTH.PACKED`. The length tells a cut-off link from a garbled one.
An invitation says so before PACKED, for the page to read while Python loads.
"""

import re

from ..rules import Refusal
from ..storage import documents
from ..storage.migrations import VERSION
from ..storage.packing import pack, unpack
from ..storage.slices import finished
from .files import Export, Incoming, checking_logs, read_export

MOST_UNPACKED = 1_000_000
MARK = "#share="
INVITATION = "invitation."
# Some chat apps cut a link in two at about 300 characters with no punctuation.
BREAK, LONGEST_RUN = ".-", 200
# zlib's preset dictionary. Links that were packed with it need these very bytes: never edit them.
DICTIONARY = (
    b'"rows":[{"id":"","fight":"","place":1,"members":[""],"squad":"","acted":1}],"fights":[{'
    b'"stage":"running","round":"actor":"note":"hidden":true,"side":"foe","tier":"soldier",'
    b'"minion""leader""uses_dying":false,"conditions":[{"name":"","save":"hard","ordinary",'
    b'"clock":true,"permanent":true,"actions":"status":"dying","dead","strikes":"saves_due":'
    b'"house":{"dropping_blow":"wounding","minor_healing":"keeps_wounds","temp_while_down":'
    b'"absorbs","excess_wounds":"owed","dying_actions":4,"bag":{"white":,"black":},"hard":{'
    b'"draw":,"need":}}}],"aliases":{"host":{"name":"major_spent":"temp":"wounds":'
    b'{"version":2,"format":"deathsdoor","kind":"character","encounter","invitation","records":{'
    b'"tables":[{}],"combatants":[{"id":"","name":"","side":"ally","character":{"tier":"pc",'
    b'"base":20,"max_hp":20,"hp":20},"party":true},{"id":"}],"lineages":[{"origin":"",'
    b'"versions":{"house":{"changes":{"":1},"at":1}}}]},"name":"'
)


def write_link(address: str, export: Export) -> str:
    text = documents.write(export)
    if len(text.encode()) > MOST_UNPACKED:
        raise Refusal("This is too big for a link. Export it as a file instead.")
    packed = pack(text, DICTIONARY)
    runs = [packed[at : at + LONGEST_RUN] for at in range(0, len(packed), LONGEST_RUN)]
    # Chat apps take a final dash or underscore for punctuation, and leave it out of the link.
    guard = "0" if packed[-1] in "-_" else ""
    label = INVITATION if export.kind == "invitation" else ""
    return f"{address}{MARK}{VERSION}.{len(packed)}.{label}{BREAK.join(runs)}{guard}"


def read_link(text: str) -> Incoming:
    """Finds the link in whatever was pasted, even where a mail program has wrapped or quoted it."""
    text = re.sub(r"[\s>\u200b\xad]+", "", text).replace("%23", "#")
    _, mark, fragment = re.sub("%3[dD]", "=", text).partition(MARK)
    if not mark:
        raise Refusal(f"That is not a share link, or it was cut off: it has no “{MARK}”.")
    parts = re.match(r"([0-9]{1,4})\.([0-9]{1,8})\.(.*)", fragment)
    if parts and int(parts[1]) > VERSION:
        raise Refusal("This link is from a newer version of Death’s Door. Update this copy first.")
    rest = parts[3].removeprefix(INVITATION).replace(BREAK, "") if parts else ""
    packed = re.split(r"[^\w-]", rest, maxsplit=1, flags=re.ASCII)[0]
    if not parts or len(packed) < int(parts[2]):
        raise Refusal("This link was cut off. Ask for it again, and copy all of it.")
    try:
        data = unpack(packed[: int(parts[2])], MOST_UNPACKED, DICTIONARY)
        found = read_export(data)
        finished(checking_logs(found.export, MOST_UNPACKED))
    except Refusal as refusal:
        raise Refusal(f"This link cannot be opened. {refusal}") from None
    return found
