"""The web app manifest, which lets a phone install the app, and the icons that it lists."""

import json

from deathsdoor.site.checkout import ROOT

NAME = "Death’s Door"
BACKGROUND = "#16120f"
ICON_FILES = {size: ROOT / "static" / "icons" / f"icon-{size}.png" for size in (180, 192, 512)}


def manifest(icons: dict[int, str]) -> bytes:
    """The web app manifest, given each icon's address by its size."""
    fields = {
        "name": NAME,
        "short_name": NAME,
        "description": "Hit Points, Wounds, Dying and Death, at the table.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": [
            {"src": url, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size, url in icons.items()
            for purpose in ("any", "maskable")
        ],
    }
    return json.dumps(fields, indent=2).encode()
