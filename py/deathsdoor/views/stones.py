"""The bag and the draw. The motion is all in the style sheet."""

from collections.abc import Iterable

import htpy as h
from htpy import Element
from markupsafe import Markup

from ..rules.bag import WHITE
from ..table.events import Ruled
from ..table.results import Saved

BAG = Markup(
    '<svg class="bag" viewBox="0 0 120 130" aria-hidden="true">'
    '<path class="mouth" d="M33 13q27-13 54 0-27 12-54 0z"/>'
    '<path class="cloth" d="M33 13q7 7 13 4 7 6 14 2 8 4 14-2 7 3 13-4-3 14-12 25'
    'c20 12 36 36 36 58 0 22-22 29-51 29S9 118 9 96c0-22 16-46 36-58Q36 27 33 13z"/>'
    '<path class="shade" d="M75 38c20 12 36 36 36 58 0 22-22 29-51 29-14 0-26-2-35-6'
    ' 50 6 82-18 50-81z"/>'
    '<path class="fold" d="M50 45Q35 62 31 86M60 47q-3 14-1 26M70 45q12 14 16 32'
    'M47 20l5 14M61 22v12M73 20l-4 14"/>'
    '<path class="cord" d="M43 37q17 8 34 0M44 41q16 7 32 0M68 43q9 8 6 22M68 43q14 2 19 14"/>'
    '<circle class="bead" cx="74" cy="67" r="3"/><circle class="bead" cx="88" cy="59" r="3"/>'
    "</svg>"
)
AFTERMATH = {
    "stabilised": "Back on their feet",
    "returned": "Back from the Dead",
    "cured": "{condition} ends",
    "permanent": "{condition} is permanent",
    "strike": "A Strike",
    "died_of_strikes": "Dead",
}


def stone(colour: str) -> Element:
    word = "white" if colour == WHITE else "black"
    return h.span(class_=f"stone {word}", role="img", aria_label=f"{word} stone")


def draws(events: Iterable[Ruled]) -> Element | None:
    """The stones drawn from our bag in these events, if any were."""
    shown = [
        _draw(event, result)
        for event in events
        for result in event["results"]
        if (result["kind"] == "passed" or result["kind"] == "failed") and result["stones"]
    ]
    if not shown:
        return None
    return h.div(class_="draws many" if len(shown) > 1 else "draws")[BAG, h.ul[shown]]


def _draw(event: Ruled, save: Saved) -> Element:
    after = [AFTERMATH[r["kind"]].format_map(r) for r in event["results"] if r["kind"] in AFTERMATH]
    return h.li(class_=save["kind"])[
        h.p(".drawer")[h.b[event["name"]], f" against {save['against']}"],
        h.p(".stones")[(stone(colour) for colour in save["stones"])],
        h.p(".verdict")[
            h.strong["Passed" if save["kind"] == "passed" else "Failed"],
            " ",
            h.span[". ".join(after) or "No change"],
        ],
    ]
