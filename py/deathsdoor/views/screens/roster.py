"""The roster: the party as they are now, and the monsters to stamp out."""

from itertools import pairwise

import htpy as h
from htpy import Element

from ...table.names import folded
from ...table.records import Combatant, Template
from .. import rows
from ..intents import do, opens
from ..parts import Part, Scene, slot
from ..widgets import actions, button, hint, warning
from ..words import isolated, listed
from .frame import plain_bar, top


def parts(scene: Scene) -> list[Part]:
    campaign, party = scene.campaign, scene.campaign.party
    templates = sorted(campaign.all(Template), key=lambda template: template.name.casefold())
    twins = tuple(
        dict.fromkeys(a.name for a, b in pairwise(templates) if folded(a.name) == folded(b.name))
    )
    return [
        Part("top", top, ("Roster", scene.campaign_name, True)),
        Part("page", _page, (tuple(c.id for c in party), tuple(t.id for t in templates), twins)),
        *party_parts(scene, party),
        *(Part(f"template-{template.id}", _template, (template,)) for template in templates),
        Part("bar", plain_bar, ("Add to the roster", opens.recruit())),
    ]


def party_parts(scene: Scene, party: list[Combatant]) -> list[Part]:
    house = scene.campaign.house
    return [Part(f"row-{c.id}", rows.row, (c.id, None, (c,), "", house, scene.odds)) for c in party]


def _page(party: tuple[str, ...], templates: tuple[str, ...], twins: tuple[str, ...]) -> Element:
    return h.div("#page")[
        h.h2["Party"],
        rows.row_list("Party", party),
        not party and hint("Allied PCs are kept here, with their scars, from fight to fight."),
        h.div(".actions.pairs")[
            button("Invite players", opens.share(what="invitation"), "", "qr-code"),
            button("Scan a code", opens.scanner(), "", "scan-line"),
            bool(party)
            and (
                button("Heal the party", opens.heal_party(), "", "heart-plus"),
                button("Who is here?", opens.attendance(), "", "users"),
            ),
        ],
        h.h2["Monster templates"],
        # Above the templates, of which there may be hundreds.
        actions(
            button("Import a list", opens.roster_list(), "small", "upload"),
            bool(party or templates)
            and button("Export as CSV", do.export_roster(), "small", "download"),
            len(templates) > 1
            and button("Delete several", opens.delete_templates(), "small", "trash-2"),
        ),
        bool(twins) and warning(f"More than one is called {listed(twins)}. Rename or delete one."),
        h.ul(".cards", aria_label="Templates")[(slot(f"template-{id}") for id in templates)],
        not templates and hint("A template is a monster that Add can put into any fight."),
    ]


def _template(template: Template) -> Element:
    name = isolated(template.name) + f" ×{template.count}" * (template.count > 1)
    return h.li(id=f"template-{template.id}")[
        h.button(".card", type="button", data_do=opens.template(template=template.id).json)[
            h.b[name], " ", h.small[rows.kind_of(template.character, template.side)]
        ]
    ]
