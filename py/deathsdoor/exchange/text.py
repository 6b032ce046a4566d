"""Bytes to text, for files as people save them. Newlines and all else stay as they are."""

import codecs
import re

from ..rules import Refusal

MOST_BYTES = 10_000_000
SAMPLE = 4_096

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
SIGNATURES = {
    b"PK\x03\x04": "an .xlsx, .ods or other zip file",
    b"PK\x05\x06": "a zip file",
    b"\xd0\xcf\x11\xe0": "an .xls or .doc file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text file",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
PLAIN = re.compile(r"[\t\r\n -~]")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or Windows-1252."""
    if len(data) > MOST_BYTES:
        raise Refusal(f"This file is over {MOST_BYTES // 1_000_000} MB, which is too big to read.")
    for signature, kind in SIGNATURES.items():
        if data.startswith(signature):
            raise _not_text(kind)
    text = _text_of(data)
    if not text.strip():
        raise Refusal("This file is empty.")
    _check_not_binary(text[:SAMPLE])
    if "\0" in text:
        raise _damaged(after=text.partition("\0")[0])
    return text


def _text_of(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return _read_as(encoding, data.removeprefix(mark))
    if wide := _wide_encoding(data[:SAMPLE]):
        return _read_as(wide, data)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _read_as("utf-8" if _mostly_utf8(data) else "cp1252", data)


def _wide_encoding(sample: bytes) -> str | None:
    """Commas, digits and newlines only come out as themselves in the right encoding."""

    def plain_share(encoding: str) -> float:
        text = sample.decode(encoding, "replace")
        return 0 if "\0" in text else len(PLAIN.findall(text)) / len(text)

    if b"\0" not in sample:
        return None
    best = max(MARKS.values(), key=plain_share)
    return best if plain_share(best) >= 0.1 else None


def _mostly_utf8(data: bytes) -> bool:
    """Damaged UTF-8 would pass for Windows-1252, and turn every Zoë into ZoÃ«."""
    sound = data.decode("utf-8", "ignore")
    accents = len(sound) - len(sound.encode("ascii", "ignore"))
    return accents >= len(data) - len(sound.encode())


def _read_as(encoding: str, data: bytes) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        _check_not_binary(data[:SAMPLE].decode(encoding, "replace"))
        raise _damaged(after=data[: error.start].decode(encoding)) from None


def _check_not_binary(sample: str) -> None:
    if len(CONTROL.findall(sample)) * 20 > len(sample):
        raise _not_text("a binary file")


def _damaged(after: str) -> Refusal:
    line = after.count("\n") + 1
    return Refusal(
        f"Line {line} of this file is damaged, cut off or in an unknown encoding."
        " Save it again as UTF-8."
    )


def _not_text(kind: str) -> Refusal:
    return Refusal(f"This is {kind}, not text. If it holds a spreadsheet, save that as CSV.")
