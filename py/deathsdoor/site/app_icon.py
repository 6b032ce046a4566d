"""The app's icon, an amber arched door standing ajar, and the manifest that installs it."""

import json
import math
import struct
import zlib
from pathlib import Path

from deathsdoor.site.checkout import cached

NAME = "Death’s Door"
NIGHT = "#16120f"
AMBER = "#e0a84f"


def manifest(icons: dict[int, str]) -> bytes:
    """The web app manifest, given each icon's address by its size."""
    fields = {
        "name": NAME,
        "short_name": NAME,
        "description": "Hit Points, Wounds, Dying and Death, at the table.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": [
            {"src": url, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size, url in icons.items()
            for purpose in ("any", "maskable")
        ],
    }
    return json.dumps(fields, indent=2).encode()


def icon(size: int) -> bytes:
    return cached(f"icon{size}", [Path(__file__).read_bytes()], lambda: _png(size))


def _distance(x: float, y: float) -> float:
    """How far a point of the unit square is from the amber; negative inside it.

    All of it lies within 0.4 of the centre, the circle that no launcher's mask cuts.
    """
    arch = max(math.hypot(x - 0.5, min(y - 0.44, 0)) - 0.22, y - 0.76)
    frame = max(arch, -(math.hypot(x - 0.5, min(y - 0.44, 0)) - 0.18))
    leaf = max(math.hypot(x - 0.5, min(y - 0.44, 0)) - 0.155, y - 0.76, x - 0.58)
    handle = math.hypot(x - 0.53, y - 0.56) - 0.02
    return min(frame, max(leaf, -handle))


def _png(size: int) -> bytes:
    """A palette image whose 256 colours run from night to amber, for smooth edges."""
    ends = list(zip(bytes.fromhex(NIGHT[1:]), bytes.fromhex(AMBER[1:]), strict=True))
    palette = bytes(a + (b - a) * step // 255 for step in range(256) for a, b in ends)
    centres = [(pixel + 0.5) / size for pixel in range(size)]
    rows = b"".join(
        b"\0" + bytes(round(255 * min(1, max(0, 0.5 - _distance(x, y) * size))) for x in centres)
        for y in centres
    )
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),
        b"PLTE": palette,
        b"IDAT": zlib.compress(rows, 9),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
