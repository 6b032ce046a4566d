"""Bytes to text, for files as people save them. Newlines and all else stay as they are."""

from typing import NamedTuple

from ..rules import Refusal

# Over twice the backup of a storage that is full of notes in a script such as Japanese.
MOST_BYTES = 50_000_000
ASSUMED = "cp1252"
# A list of names is too short to tell one language's encoding from another's, so the user says.
UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
# Old Windows programs end a text file with the first, and a terminal leaves the others in text.
# One of them is enough for chardet to call a short file binary, so it is not shown them.
END_OF_FILE, STRAYS = b"\x1a", bytes.maketrans(b"\a\x1b", b"  ")
BINARY = "This is a binary file, such as an .xls or .doc, or text that is damaged. Save it as CSV."
NOT_TEXT = {
    "application/zip": "an .xlsx, .ods or other zip file",
    "application/vnd": "a spreadsheet or document in its program’s own format",
    "application/pdf": "a PDF",
    "application/gzip": "a compressed file",
    "image/": "a picture",
}


class Decoded(NamedTuple):
    text: str
    encoding: str | None  # None for Unicode, of which there is no doubt.


class WrongEncoding(Refusal):
    """The user may know the right one."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"This file is over {MOST_BYTES // 1_000_000} MB, which is too big to read.")


def decode(data: bytes, chosen: str | None = None) -> Decoded:
    """The user's `chosen` encoding is used, unless the file is marked as UTF-8."""
    from chardet import detect  # It is large, and is downloaded after start-up.

    check_size(len(data))
    found = detect(
        data.removesuffix(END_OF_FILE).translate(STRAYS),
        max_bytes=MOST_BYTES,
        include_encodings=[*UNICODE.split(), ASSUMED],
        compat_names=False,
    )
    for media_type, kind in NOT_TEXT.items():
        if not found["encoding"] and str(found["mime_type"]).startswith(media_type):
            raise Refusal(f"This is {kind}, not text. If it holds a spreadsheet, save that as CSV.")
    encoding = chosen if chosen and found["encoding"] != "utf-8-sig" else found["encoding"]
    if not encoding:
        raise Refusal(BINARY)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        if encoding in (chosen, ASSUMED):
            raise WrongEncoding("This file is in another encoding, or is damaged.") from None
        raise Refusal("This file is Unicode text, but is damaged or cut off.") from None
    if not text.strip():
        raise Refusal("This file is empty.")
    if "\0" in text:
        raise Refusal(BINARY)
    return Decoded(text, None if encoding in UNICODE.split() else encoding)
