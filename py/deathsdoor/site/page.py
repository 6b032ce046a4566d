"""Fills in index.html."""

import json
import re
import sys
from html import escape

from deathsdoor.app.scripts.first_screens import first_screens
from deathsdoor.site import SiteError
from deathsdoor.site.checkout import NODE_MODULES, ROOT
from deathsdoor.site.config import MAIN
from deathsdoor.site.manifest import NAME
from deathsdoor.views.icons import ICONS

POLICY = (
    "default-src 'none'",
    "script-src 'self' blob: 'wasm-unsafe-eval'",  # Pyodide's script is unpacked into a blob.
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "manifest-src 'self'",
    "worker-src 'self' blob:",  # The QR code reader makes its worker from a blob.
    "base-uri 'none'",
    "form-action 'none'",
)


def source_page(head: str) -> str:
    """index.html with the parts that come from our Python, still linking to the source files."""
    page = (ROOT / "index.html").read_text(encoding="utf-8")
    parts = {"head": head, "icons": _sprite(), "first screens": first_screens()}
    for name, html in parts.items():
        page = _replace(page, f"<!-- build: {name} -->", str(html))
    return page


def built_page(*, assets: dict[str, str], icons: dict[int, str], config: dict[str, object]) -> str:
    """The page with each source in `assets` swapped for its bundle, and PyScript's files inline."""
    page = source_page(_head(icons))
    for source, url in assets.items():
        page = _replace(page, f'"{source}"', f'"{url}"')
    page = re.sub(r"(?m)^ *<!-- .* -->\n", "", page)
    main = (ROOT / MAIN).read_text(encoding="utf-8")
    inline = escape(json.dumps(config))
    page = _replace(page, f'config="pyscript.toml" src="{MAIN}">', f'config="{inline}">{main}')
    return _replace(page, ' src="pyscript.toml">', f">{inline}")


def stamp(page: str, build: str) -> str:
    return _replace(page, "<html ", f'<html data-build="{build}" ')


def _replace(page: str, marker: str, html: str) -> str:
    if page.count(marker) != 1:
        raise SiteError(f"index.html must contain {marker} exactly once.")
    return page.replace(marker, html)


def _head(icons: dict[int, str]) -> str:
    # Nothing is preloaded: the script starts every download itself, so none competes with it.
    return f"""<meta http-equiv="Content-Security-Policy" content="{"; ".join(POLICY)}" />
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="icon" type="image/png" href="{icons[192]}" />
    <link rel="apple-touch-icon" href="{icons[180]}" />
    <meta name="mobile-web-app-capable" content="yes" />
    <meta name="apple-mobile-web-app-capable" content="yes" />
    <meta name="apple-mobile-web-app-title" content="{NAME}" />
    <meta name="apple-mobile-web-app-status-bar-style" content="black" />"""


def _sprite() -> str:
    return f'<svg class="sprite" aria-hidden="true">{"".join(map(_symbol, ICONS))}</svg>'


def _symbol(name: str) -> str:
    path = NODE_MODULES / "lucide-static" / "icons" / f"{name}.svg"
    if not path.exists():
        raise SiteError(f"Lucide has no icon named {name}.")
    shapes = re.findall(r"<(?!svg)[a-z][^>]*/>", path.read_text(encoding="utf-8"))
    return f'<symbol id="i-{name}" viewBox="0 0 24 24">{"".join(shapes)}</symbol>'


if __name__ == "__main__":  # dev.py runs this after each save.
    head, version = sys.argv[1:]
    sys.stdout.buffer.write(stamp(source_page(head), version).encode())
