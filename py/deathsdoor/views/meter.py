"""The bar under a row: HP from the left, Wounds as hatching from the right, and scars as a stub."""

from markupsafe import Markup

from ..rules import Character
from .danger import is_low


def meter(character: Character) -> Markup:
    """Only numbers go into this markup. It is built by hand because every row has one."""
    c = character
    wounds = min(c.wounds, c.max_hp)
    bands = (
        ("scars", c.max_hp, c.base - c.max_hp),
        ("room", 0, c.max_hp),
        ("hp low" if is_low(c) else "hp", 0, c.hp),
        ("wounds", c.max_hp - wounds, wounds),
        ("temp", 0, min(c.temp, c.base)),
    )
    lines = "".join(
        f'<line class="{kind}" x1="{start / c.base:.1%}" x2="{(start + size) / c.base:.1%}"></line>'
        for kind, start, size in bands
        if size > 0
    )
    return Markup(f'<svg class="meter" aria-hidden="true">{lines}</svg>')
