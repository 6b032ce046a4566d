import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deathsdoor.exchange.text import MARKS, MOST_BYTES, decode
from deathsdoor.rules import Refusal

TEXT = " Zoë,pc,20\r\n竜,leader,9\r🐉\u00a0\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [TEXT, "{}", "一刀の竜騎士,pc,8"])
def test_unicode_comes_back_unaltered(text, encoding, mark):
    assert decode((mark + text).encode(encoding)) == text


def test_windows_1252():
    text = "Zoë “the Wall” ×4 – 5 €"
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"PK\x03\x04rest", r"\.xlsx, \.ods .* CSV"),
        (b"\xd0\xcf\x11\xe0rest", r"\.xls .* CSV"),
        (b"%PDF-1.7", "PDF.* CSV"),
        (bytes(64), "binary"),
        pytest.param(random.Random(1).randbytes(5_000), "binary", id="noise"),
        ("Zoë\nZoë\nZoë".encode()[:-1], "Line 3 .* cut off"),
        ("one\ntwo".encode("utf-16")[:-1], "Line 2 .* cut off"),
        (b"Ridley, pc, 20\nGuards\0man, soldier, 8", "Line 2 .* damaged"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        decode(data)


def test_the_size_limit_is_exact():
    assert len(decode(b"a" * MOST_BYTES)) == MOST_BYTES
    with pytest.raises(Refusal, match="over 10 MB"):
        decode(b"a" * (MOST_BYTES + 1))


@settings(max_examples=300)
@given(st.sampled_from([b"", *MARKS]), st.binary())
def test_any_bytes_give_sound_text_or_a_refusal(mark, data):
    try:
        text = decode(mark + data)
    except Refusal:
        return
    assert text.encode().strip()
    assert "\0" not in text
