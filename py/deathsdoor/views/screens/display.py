"""The table display: what the players may see. Nothing hidden reaches its HTML at all."""

import htpy as h
from htpy import Element

from ...rules import Character, HouseRules
from ...table.campaign import Campaign
from ...table.draws import OnStage
from ...table.records import Combatant
from .. import rows
from ..icons import Icon
from ..parts import Part, Scene, slot
from ..words import STATUSES, isolated

TURNS: dict[str, tuple[Icon, str]] = {
    "acting": ("play", "Acting now"),
    "acted": ("check", "Has acted"),
}


def parts(scene: Scene) -> list[Part]:
    campaign, fight = scene.campaign, scene.campaign.live_fight
    if not fight:
        return [Part("screen", _screen, ("Waiting for a fight", (), ()))]
    sides: dict[str, list[Part]] = {"ally": [], "foe": []}
    for row in campaign.rows(fight):
        for member in campaign.members(row):
            if not member.hidden:
                args = member, rows.turn_mark(row, fight), campaign.house, scene.odds
                sides[member.side].append(Part(f"row-{member.id}", _row, args))
    allies, foes = (tuple(part.id for part in side) for side in sides.values())
    screen = Part("screen", _screen, (f"Round {fight.round}", allies, foes))
    return [screen, *sides["ally"], *sides["foe"]]


def public(campaign: Campaign, on_stage: OnStage) -> OnStage:
    """The draw on the stage, less any by the hidden."""

    def is_shown(who: str) -> bool:
        return not (one := campaign.find(Combatant, who)) or not one.hidden

    if "drawing" in on_stage:
        return on_stage if is_shown(on_stage["drawing"]["occasion"]["who"]) else {}
    ending = on_stage["ending"]
    savers = tuple(saver for saver in ending["savers"] if is_shown(saver["who"]))
    return {"ending": ending | {"savers": savers}} if savers or "loose" in ending else {}


def state_in_words(character: Character) -> str:
    if character.status != "standing":
        return STATUSES[character.status]
    if character.hp == character.max_hp:
        return "Unhurt"
    return "Hurt" if 2 * character.hp > character.max_hp else "Badly hurt"


def _screen(title: str, allies: tuple[str, ...], foes: tuple[str, ...]) -> Element:
    return h.div("#screen", data_view="display")[
        h.header("#top")[h.h1[title]],
        h.main("#main", tabindex="0")[
            (
                h.section(class_={"crowded": len(ids) > 8}, tabindex="0")[
                    h.h2[label], h.ol(".rows", aria_label=label)[map(slot, ids)]
                ]
                for label, ids in (("Allies", allies), ("Foes", foes))
                if ids
            ),
            not (allies or foes) and h.p(".hint")["This window follows the GM’s, on this device."],
        ],
    ]


def _row(member: Combatant, mark: rows.TurnMark, house: HouseRules, odds: bool) -> Element:
    character = member.character
    if member.side == "ally":
        told = rows.summary(member, house, odds, private=False)
    else:
        told = (
            h.span(".who")[h.span(".name")[isolated(member.name)]],
            " ",
            h.span(".about")[
                h.span(".status")[state_in_words(character)],
                ((" ", h.span(".tag")[isolated(c.name)]) for c in character.conditions),
            ],
        )
    turn = TURNS.get(mark) if character.alive else None
    return h.li(id=f"row-{member.id}", class_=f"row {member.side} {character.status} {mark}")[
        rows.sign(character.alive, turn[0] if turn else None),
        turn is not None and h.span(role="img", aria_label=turn[1], class_="unseen"),
        h.div(".body")[told],
    ]
