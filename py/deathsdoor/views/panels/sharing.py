"""Showing a link, and scanning or pasting one."""

from collections.abc import Sequence
from typing import NamedTuple

import htpy as h
from htpy import Element, Node

from ...table.campaign import Campaign
from ...table.imports import ExportKind
from ...table.records import Combatant, Fight
from ...table.secrets import secrets_in
from ..icons import icon
from ..intents import do, opens
from ..qr_code import qr_code
from ..widgets import actions, button, form, hint, panel, submit, text_area, warning
from ..words import count, isolated, listed
from .keepers import left_out

# In characters of a link.
DENSE, MOST_ON_DISCORD = 1_200, 2_000
INVITE, HAND_BACK = "Invite players", "Hand back"
NEXT_STEPS = {INVITE: "Each player scans it.", HAND_BACK: "The GM reads it with Scan a code."}


class Shared(NamedTuple):
    kind: ExportKind
    holds: Campaign
    link: str
    is_local: bool
    # The one character in it is hidden at this table.
    is_hidden: bool


def share(shared: Shared, title: str, is_unnamed: bool, keepers: Node = None) -> Element:
    """`keepers` is for an invitation. It and the link come first, and any advice after them."""
    name, holds = _contents(shared.kind, shared.holds)
    link, code, secret = shared.link, qr_code(shared.link), secrets(shared.holds)
    is_dense = bool(code) and len(link) > DENSE
    return panel(
        title or f"Share {name}",
        bool(secret) and warning(f"For another GM, not for players. It shows {secret}."),
        shared.is_hidden and not secret and warning(f"{name} is hidden: show only their player."),
        h.div(class_=["code-and-link", {"with-keepers": bool(keepers)}])[
            code or warning("This is too big for a QR code. Send the link, or export a file."),
            h.div(".link-row")[
                text_area("Link", "link", link, readonly=True, rows="1", wrap="off"),
                button(
                    "Copy link", do.give_link(link=link, copy=True), "" if keepers else "primary"
                ),
                button("Send…", do.give_link(link=link), "when-can-share"),
            ],
            keepers,
        ],
        shared.is_local
        and warning(
            "This link points at localhost, so it opens on this device only. Use this computer’s "
            "network address instead."
        ),
        is_dense and hint("This code is dense. If it will not scan, send the link."),
        len(link) > MOST_ON_DISCORD
        and warning(f"At {len(link):,} characters, it is past Discord’s {MOST_ON_DISCORD:,}."),
        hint(f"{NEXT_STEPS.get(title, '')} It holds {holds}."),
        is_unnamed and actions(button("Name this table", opens.name_table(), "small")),
        # A computer's address on a home network can change.
        link.startswith("http:") and hint("Data stays with the web address that saved it."),
    )


def secrets(campaign: Campaign) -> str:
    """In words, or empty if there are none."""
    notes, hidden, foes = secrets_in(campaign)
    told = {
        count(notes, "note"): notes,
        count(hidden, "hidden combatant"): hidden,
        f"the numbers of {count(foes, 'foe')}": foes,
    }
    return listed([words for words, number in told.items() if number])


def nobody_to_invite(party: Sequence[Combatant]) -> Element:
    return panel(
        INVITE,
        left_out(party),
        h.p["Add their characters first. One code then seats them all."],
        actions(button("Add to the roster", opens.recruit(), "primary", "plus")),
    )


def scanner(campaign: Campaign, scanned: Sequence[tuple[str, str | None]]) -> Element:
    """static/js/device/scanner.js runs the camera, and says here why it cannot."""
    return panel(
        "Scan a code",
        h.div(".viewfinder")[
            h.p(role="status"),
            h.video(data_scans=True, playsinline=True, muted=True, aria_label="Camera"),
        ],
        bool(scanned)
        and h.ul(".plain-list.scanned", aria_label="Scanned")[
            (_scanned(told, campaign.find(Combatant, who)) for told, who in reversed(scanned))
        ],
        actions(
            button("Paste a link", opens.paste_link(), "", "copy"),
            bool(scanned) and button("Done", do.close_panel().then("home"), "primary"),
        ),
    )


def _scanned(told: str, returned: Combatant | None) -> Element:
    """`returned` is the one whose sheet this code brought back."""
    leaving: Node = None
    if returned:
        label = "Left with them" if returned.call else "Leave it with them"
        does = do.hand_over(targets=(returned.id,))
        leaving = button(label, does, "small", disabled=bool(returned.call))
    return h.li[icon("check"), h.span[told], leaving]


def paste_link() -> Element:
    return panel(
        "Paste a link",
        form(do.open_link)[
            text_area("Link", "link", rows="3", data_first_field=True), actions(submit("Open"))
        ],
    )


def _contents(kind: ExportKind, campaign: Campaign) -> tuple[str, str]:
    """What to call a link, and all that it holds."""
    everyone = campaign.all(Combatant)
    if kind == "encounter":
        name = isolated(campaign.all(Fight)[0].name)
        return name, f"{name} and its {count(len(everyone), 'combatant')}, but not the log"
    if kind == "house_rules":
        return "the house rules", "the house rules, and nothing else"
    name = listed([one.name for one in everyone])
    sheets = f"{name}’s sheet" if len(everyone) == 1 else count(len(everyone), "sheet")
    return name, f"{sheets} and the house rules, with no notes"
