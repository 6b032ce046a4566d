"""Bytes to text, for files as people save them. Newlines and all else stay as they are."""

import re
from codecs import BOM_UTF8
from math import inf
from typing import NamedTuple

from ..rules import Refusal

# Over twice the backup of a storage that is full of notes in a script such as Japanese.
MOST_BYTES = 50_000_000
ASSUMED = "cp1252"
USUAL = ["utf_8", "utf_16", "utf_32", ASSUMED]
# With no byte-order mark, these would claim short Windows-1252 files, which never hold a NUL.
UNMARKED = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
SIGNATURES = {
    (b"PK\x03\x04", b"PK\x05\x06"): "an .xlsx, .ods or other zip file",
    (b"\xd0\xcf\x11\xe0",): "an .xls or .doc file",
    (b"%PDF-",): "a PDF",
    (b"{\\rtf",): "a rich text file",
    (b"\x1f\x8b",): "a compressed file",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
}
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


class Decoded(NamedTuple):
    text: str
    encoding: str | None  # None for Unicode, of which there is no doubt.


class WrongEncoding(Refusal):
    """The user may know the right one."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"This file is over {MOST_BYTES // 1_000_000} MB, which is too big to read.")


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    from charset_normalizer import from_bytes  # Kept out of start-up.

    check_size(len(data))
    for signatures, kind in SIGNATURES.items():
        if data.startswith(signatures):
            raise Refusal(f"This is {kind}, not text. If it holds a spreadsheet, save that as CSV.")
    is_marked = data.startswith(BOM_UTF8)
    tried = [encoding] if encoding and not is_marked else USUAL + UNMARKED * (b"\0" in data)
    # Names and numbers are not prose, so nothing is turned down for looking odd.
    match = max(from_bytes(data, cp_isolation=tried, threshold=inf), key=_plainness, default=None)
    text = str(match).removeprefix("\ufeff") if match else data.decode("latin-1")
    if not text.strip():
        raise Refusal("This file is empty.")
    if "\0" in text or len(CONTROL.findall(text[:4096])) * 20 > len(text[:4096]):
        raise Refusal("This is a binary file, or text that is damaged or cut off. Save it as CSV.")
    if match and match.encoding.startswith("utf"):
        return Decoded(text, None)
    if is_marked:
        raise Refusal("This file is marked as UTF-8, but is damaged or cut off.")
    if not match:
        raise WrongEncoding("This file is in another encoding, or is damaged.")
    return Decoded(text, match.encoding)


def _plainness(match: object) -> float:
    """Its share of ASCII, with NULs counting against it.

    The library's own `best()` judges prose, and would read a UTF-8 “A™” as “Aâ„¢”.
    """
    text = str(match)
    return (len(text.encode("ascii", "ignore")) - 3 * text.count("\0")) / (len(text) or 1)
