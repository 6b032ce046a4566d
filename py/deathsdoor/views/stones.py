"""The bag and its stones, as drawings."""

from zlib import crc32

import htpy as h
from htpy import Element
from markupsafe import Markup

from ..rules.bag import WHITE

SHAPES = 5

# In three layers, so that a stone can rise between the lining and the cloth, and the cord swing.
_LINING = (
    '<ellipse class="rim" cx="100" cy="34" rx="56" ry="19"/>'
    '<ellipse class="hollow" cx="100" cy="36" rx="49" ry="14"/>'
)
_CLOTH = (
    '<path class="cloth" d="M44 34c6 10 14 9 22 13s14 1 22 3 16-1 24 0 15-1 22-3 16-3 22-13'
    "c-4 18-14 30-22 42 28 16 50 44 50 74 0 28-36 36-84 36"
    's-84-8-84-36c0-30 22-58 50-74-8-12-18-24-22-42z"/>'
    '<path class="shade" d="M134 76c28 16 50 44 50 74 0 28-36 36-84 36-26 0-48-2-63-9'
    ' 72 8 134-18 97-101z"/>'
    '<path class="light" d="M68 88c-22 14-38 38-39 60 8-22 22-42 39-60z"/>'
    '<path class="fold" d="M80 88q-18 24-24 56M99 91q-4 20-1 40M119 88q16 20 22 46'
    'M68 52l10 22M90 55l3 22M112 55l-3 22M132 52l-9 22"/>'
    '<path class="hem" d="M44 34c6 10 14 9 22 13s14 1 22 3 16-1 24 0 15-1 22-3 16-3 22-13"/>'
    '<path class="cord" d="M65 75q35 14 70 0M66 80q34 14 68 0"/>'
)
_TASSELS = (
    '<path class="cord" d="M120 84q8 14 4 36M120 84q18 6 24 26"/>'
    '<circle class="bead" cx="124" cy="123" r="4.5"/>'
    '<circle class="bead" cx="145" cy="113" r="4.5"/>'
)
_SVG = '<svg class="bag {}" viewBox="0 0 200 190" aria-hidden="true">{}</svg>'

BAG = Markup(_SVG.format("", _LINING + _CLOTH + _TASSELS))
BAG_ICON = Markup(
    '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="M7.5 3h9L14 8c3.5 2 6 5.5 6 '
    '9 0 3-3 4-8 4s-8-1-8-4c0-3.5 2.5-7 6-9zM10 8h4l2 4"/></svg>'
)
BAG_IN_LAYERS = Markup(
    _SVG.format("back", _LINING) + _SVG.format("front", _CLOTH) + _SVG.format("tassels", _TASSELS)
)


def stone(colour: str, id: str | None = None) -> Element:
    """Its id picks one of a few shapes, so that stones differ and each keeps its own."""
    word = "white" if colour == WHITE else "black"
    shape = crc32(f"{id} {colour}".encode()) % SHAPES
    return h.span(
        id=id, class_=f"stone {word} shape-{shape}", role="img", aria_label=f"{word} stone"
    )


def places(owner: str, drawn: str, total: int) -> Element:
    """A place for each stone of a draw. The page animates any stone whose id is new to it."""
    return h.div(class_=["places", {"many": total > 3}])[
        (
            h.span(".place", id=f"place-{owner}-{at}")[
                at < len(drawn) and stone(drawn[at], f"stone-{owner}-{at}")
            ]
            for at in range(total)
        )
    ]
