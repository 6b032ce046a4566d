"""The roster: the party as they are now, and the monsters to stamp out."""

import htpy as h
from htpy import Element

from ...table.records import Template
from .. import rows
from ..intents import do, opens
from ..parts import Part, Scene, slot
from ..widgets import actions, button, hint
from ..words import isolated
from .frame import plain_bar, top


def parts(scene: Scene) -> list[Part]:
    campaign, party = scene.campaign, scene.campaign.party
    templates = sorted(campaign.all(Template), key=lambda template: template.name.casefold())
    living = tuple(member.id for member in party if member.character.alive)
    return [
        Part("top", top, ("Roster", "", True)),
        Part("page", _page, (tuple(c.id for c in party), living, tuple(t.id for t in templates))),
        *(
            Part(f"row-{c.id}", rows.row, (c.id, None, (c,), "", campaign.house, scene.odds))
            for c in party
        ),
        *(Part(f"template-{template.id}", _template, (template,)) for template in templates),
        Part("bar", plain_bar, ("Add to the roster", opens.recruit())),
    ]


def _page(party: tuple[str, ...], living: tuple[str, ...], templates: tuple[str, ...]) -> Element:
    return h.div("#page")[
        h.h2["Party"],
        rows.row_list("Party", party),
        actions(button("Restore all to Base", do.restore_party(), "", "sparkles"))
        if living
        else hint("Allied PCs are kept here, with their scars, from fight to fight."),
        h.h2["Monster templates"],
        h.ul(".cards", aria_label="Templates")[(slot(f"template-{id}") for id in templates)],
        not templates and hint("A template is stamped out fresh for any fight, from Add."),
        actions(
            button("Import a list", opens.roster_list(), "", "upload"),
            button("Export as CSV", do.export_roster(), "", "download"),
        ),
    ]


def _template(template: Template) -> Element:
    name = isolated(template.name) + f" ×{template.count}" * (template.count > 1)
    return h.li(id=f"template-{template.id}")[
        h.button(".card", type="button", data_do=opens.template(template=template.id).json)[
            h.b[name], " ", h.small[rows.kind_of(template.character, template.side)]
        ]
    ]
