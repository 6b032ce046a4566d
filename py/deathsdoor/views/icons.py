"""The Lucide icons in use. The build puts these, and no others, in the page's sprite."""

from typing import Literal, get_args

from markupsafe import Markup

Icon = Literal[
    "arrow-down",
    "arrow-up",
    "book-open",
    "chart-column",
    "check",
    "chevron-left",
    "copy",
    "download",
    "droplet",
    "ellipsis",
    "eye-off",
    "flag",
    "grip-vertical",
    "hard-drive",
    "heart-crack",
    "heart-plus",
    "keyboard",
    "library",
    "list-ordered",
    "log-out",
    "menu",
    "minus",
    "monitor",
    "moon",
    "delete",
    "pencil",
    "play",
    "plus",
    "qr-code",
    "redo-2",
    "scan-line",
    "scroll-text",
    "shield",
    "skull",
    "sliders-horizontal",
    "smartphone",
    "sparkles",
    "sticky-note",
    "sun",
    "sword",
    "swords",
    "trash-2",
    "triangle-alert",
    "undo-2",
    "upload",
    "user",
    "users",
    "volume-2",
    "volume-x",
    "x",
]
ICONS: tuple[str, ...] = get_args(Icon)


def icon(name: Icon) -> Markup:
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="#i-{name}"></use></svg>')
