"""One bar tells the story: HP from the left, Wounds from the right, and scars as a stub."""

from markupsafe import Markup

from ..rules import Character


def meter(character: Character) -> Markup:
    """Only numbers go into this markup. It is built by hand because every row has one."""
    c, unit = character, 100 / character.base
    wounds = min(c.wounds, c.max_hp)
    bands = (
        ("scars", c.max_hp, c.base - c.max_hp, 7, 2),
        ("room", 0, c.max_hp, 4, 8),
        ("hp", 0, c.hp, 4, 8),
        ("wounds", c.max_hp - wounds, wounds, 4, 8),
        # Where HP and Wounds overlap, each keeps half the height.
        ("hp", c.max_hp - wounds, c.hp + wounds - c.max_hp, 4, 4),
        ("temp", 0, min(c.temp, c.base), 0, 3),
    )
    rects = "".join(
        f'<rect class="{kind}" x="{start * unit:.1f}" width="{size * unit:.1f}" '
        f'y="{top}" height="{height}"></rect>'
        for kind, start, size, top, height in bands
        if size > 0
    )
    return Markup(
        '<svg class="meter" viewBox="0 0 100 12" preserveAspectRatio="none" aria-hidden="true">'
        f"{rects}</svg>"
    )
