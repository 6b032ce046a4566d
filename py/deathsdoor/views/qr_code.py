"""A link as a QR code."""

from functools import lru_cache
from itertools import groupby

import htpy as h
from htpy import Element
from markupsafe import Markup

# The in-app scanner's library has this size's alignment marks wrong, and cannot read it.
UNREADABLE_VERSION = 23


@lru_cache(maxsize=1)
def qr_code(link: str) -> Element | None:
    import segno

    try:
        # A fixed mask saves trying all eight, and compressed data has no patterns to break up.
        code = segno.make_qr(link, error="L", mask=2)
    except segno.DataOverflowError:
        return None
    if code.version == UNREADABLE_VERSION:
        code = segno.make_qr(link, error="L", mask=2, version=UNREADABLE_VERSION + 1)
    strokes = []
    for y, modules in enumerate(code.matrix):
        x = 0
        for dark, run in groupby(modules):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    size = len(code.matrix) + 8
    return h.svg(
        ".qr", viewBox=f"-4 -4 {size} {size}", role="img", aria_label="QR code of the link"
    )[
        Markup(f'<rect x="-4" y="-4" width="{size}" height="{size}" fill="#fff"></rect>'),
        Markup(f'<path d="{"".join(strokes)}" fill="#000"></path>'),
    ]
