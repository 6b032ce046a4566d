"""Links and QR codes, what an import holds, and backups."""

from collections.abc import Sequence
from itertools import groupby

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from ...table.imports import ImportItem
from ...table.records import Chronicle, Combatant, Fight, Record, Table, Template
from ..house_rules import WORDINGS, describe_setting
from ..intents import do
from ..parts import Scene
from ..rows import kind_of
from ..screens.fight import stage_of
from ..widgets import (
    actions,
    button,
    choice,
    form,
    hint,
    section,
    sheet,
    submit,
    text_area,
    warning,
)
from ..words import STATUSES, condition_label, count, isolated, listed, scores

MOST_LISTED = 50
MOST_COMPARED = 6
# In characters of a link.
DENSE, MOST_IN_QR_CODE = 1_200, 2_953


def share(name: str, link: str, local: bool) -> Element:
    return sheet(
        f"Share {isolated(name)}",
        local
        and warning(
            "This link points at localhost, so it opens on this device only. Use this computer’s "
            "network address instead."
        ),
        _qr_code(link)
        or warning("This is too big for a QR code. Send the link, or export a file."),
        DENSE < len(link) <= MOST_IN_QR_CODE
        and hint("This code is dense. If it will not scan, send the link."),
        text_area("Link", "link", link, readonly=True, rows="2"),
        actions(
            button("Copy link", do.hand_over(link=link, copy=True), "primary", "copy"),
            button("Send…", do.hand_over(link=link), "when-can-share", "upload"),
        ),
        hint(
            "The link holds a copy: nothing stays in sync. Data stays with the web address that "
            "it was saved under."
        ),
    )


def _qr_code(link: str) -> Element | None:
    import segno

    try:
        # A fixed mask saves trying all eight, and compressed data has no patterns to break up.
        code = segno.make_qr(link, error="L", mask=2)
    except segno.DataOverflowError:
        return None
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


def paste_link(scene: Scene) -> Element:
    return sheet(
        "Paste a link",
        form(do.open_link)[
            text_area("Link", "link", rows="3", data_first_field=True), actions(submit("Open"))
        ],
        hint(
            "An iPhone opens a scanned code in Safari. To use it in the Home Screen app, copy the "
            "link and paste it here."
        ),
    )


def import_preview(items: Sequence[ImportItem], into: str, can_stand_alone: bool) -> Element:
    new, same, differing = ([o for o in items if o.state == s] for s in ("new", "same", "differs"))
    return sheet(
        "Import this?" if new or differing else "Nothing new",
        can_stand_alone
        and actions(button("Keep it as a new campaign", do.import_campaigns(), "", "users")),
        bool(into) and hint(f"Import adds it to {isolated(into)}."),
        form(do.accept)[
            bool(differing)
            and hint("“Theirs” is the copy in the link or file. Undo takes an import back."),
            # Several may run off the screen, and what has not been seen must not be replaced.
            [_conflict(each, "theirs" if len(differing) == 1 else "mine") for each in differing],
            _listing("New", new),
            _listing("Already here, the same", same)
            if len(items) == 1
            else bool(same)
            and section("Already here, the same", hint(listed([each.name for each in same], 12))),
            h.div(".actions.sticky")[
                h.button(".button", type="button", data_close=True)[
                    "Cancel" if new or differing else "Done"
                ],
                bool(new or differing) and submit("Import"),
            ],
        ],
    )


def describe(records: Sequence[Record], unlike: Sequence[Record] = ()) -> str:
    """Beside another copy, `unlike`, whatever the two share is left out of long lists."""
    match records[0]:
        case (
            Combatant(name=name, side=side, character=c, note=note)
            | Template(name=name, side=side, character=c, note=note)
        ) as one:
            facts = [
                f"{isolated(name)}: {scores(c)}, {STATUSES[c.status]}",
                c.strikes and count(c.strikes, "Strike"),
                c.saves_due and f"{count(c.saves_due, 'extra Save')} due",
                c.temp and f"{c.temp} Temporary HP",
                not c.reachable and "out of reach",
                *map(condition_label, c.conditions),
                kind_of(c, side),
                isinstance(one, Template) and one.count > 1 and f"{one.count} at a time",
                isinstance(one, Combatant) and one.hidden and "hidden",
                note and f"note “{note[:80]}{'…' * (len(note) > 80)}”",
            ]
            return ", ".join(fact for fact in facts if isinstance(fact, str) and fact)
        case Fight() as fight:
            cast = [r for r in records if isinstance(r, Combatant)]
            if unlike and isinstance(unlike[0], Fight):
                shared = set(unlike)
                changed = [describe([one]) for one in cast if one not in shared]
                rest = len(changed) - MOST_COMPARED
                told = ". ".join(changed[:MOST_COMPARED] + [f"And {rest} more"] * (rest > 0))
            else:
                told = listed(
                    [f"{isolated(one.name)} ({scores(one.character)})" for one in cast], 12
                )
            return f"{isolated(fight.name)}: {stage_of(fight)}. {told}".strip()
        case Table(house=house):
            other = unlike[0].house if unlike and isinstance(unlike[0], Table) else None
            return "House rules: " + "; ".join(
                f"{wording.name}, {describe_setting(house, rule)}"
                for rule, wording in WORDINGS.items()
                if getattr(house, rule) != getattr(other, rule, None)
            )
        case Chronicle(name=name, has_log=has_log):
            return f"{isolated(name)}: a past fight, with its {'log' if has_log else 'recap only'}"
    raise TypeError(records[0])


def _listing(title: str, items: Sequence[ImportItem]) -> Node:
    rest = len(items) - MOST_LISTED
    return bool(items) and section(
        title,
        h.ul(".plain-list")[(_item(each) for each in items[:MOST_LISTED])],
        rest > 0 and hint(f"And {rest:,} more."),
    )


def _item(item: ImportItem) -> Element:
    holder = "roster" if isinstance(item.theirs[0], Template) else "party"
    twice = f"The {holder} has another {isolated(item.name)}, who stays. You would have both."
    return h.li[describe(item.theirs), item.has_namesake and hint(twice)]


def _conflict(item: ImportItem, chosen: str) -> Node:
    theirs, mine = describe(item.theirs, item.mine), describe(item.mine, item.theirs)
    options = {
        "theirs": (h.b["Take theirs"], " ", h.small[theirs]),
        "mine": (h.b["Keep mine"], " ", h.small[mine]),
    }
    legend = f"{isolated(item.name)}: the two copies differ"
    return (
        choice(legend, f"choices.{item.id}", options, chosen, "readings"),
        theirs == mine and hint("They differ only in details, such as turn order, notes or log."),
    )
