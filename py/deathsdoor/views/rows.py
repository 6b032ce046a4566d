"""One row for each combatant or squad. Tapping an element with `data-pick` picks targets."""

from functools import lru_cache
from typing import Literal

import htpy as h
from htpy import Element, Node
from markupsafe import Markup

from ..rules import Character, HouseRules
from ..rules.saves import actions_left
from ..table.records import Combatant, Fight, Row
from ..table.rows import number_after
from .icons import Icon, icon
from .meter import meter
from .parts import slot
from .words import SIDES, STATUSES, TIERS, closeness, condition_label, count

TurnMark = Literal["", "acting", "acted"]
STATUS_ICONS: dict[str, Icon] = {"standing": "circle", "dying": "heart-crack", "dead": "skull"}


def turn_mark(row: Row, fight: Fight) -> TurnMark:
    return "acting" if row.id == fight.actor else "acted" if row.acted >= fight.round else ""


def turn_sign(mark: TurnMark) -> Node:
    if not mark:
        return None
    label = "Acting now" if mark == "acting" else "Has acted"
    return h.span(".turn", role="img", aria_label=label)[
        icon("play" if mark == "acting" else "check")
    ]


def row_list(label: str, ids: tuple[str, ...]) -> Element:
    look = "rows many" if len(ids) >= 10 else "rows"
    return h.ol(class_=look, aria_label=label)[(slot(f"row-{id}") for id in ids)]


def row(
    id: str,
    squad: str | None,
    members: tuple[Combatant, ...],
    mark: TurnMark,
    house: HouseRules,
    odds: bool,
) -> Element:
    return h.li(id=f"row-{id}", class_=f"row {mark}", data_row=id)[
        turn_sign(mark), _contents(squad, members, house, odds)
    ]


# Most taps only move the turn mark, or bring back a state just seen.
@lru_cache(maxsize=32)
def _contents(
    squad: str | None, members: tuple[Combatant, ...], house: HouseRules, odds: bool
) -> Markup:
    if squad is None:
        (one,) = members
        return Markup(picker(one, "body")[summary(one, house, odds)])
    return Markup(_squad(squad, members, house, odds))


def picker(combatant: Combatant, look: str) -> Element:
    return h.button(
        type="button",
        class_=f"{look} {combatant.side} {combatant.character.status}",
        aria_pressed="false",
        data_pick=combatant.id,
        data_name=combatant.name,
    )


def summary(combatant: Combatant, house: HouseRules, odds: bool, *, private: bool = True) -> Node:
    character = combatant.character
    return (
        side_sign(combatant),
        h.span(".name")[combatant.name],
        h.span(".unseen")[f", {combatant.side}, "],
        status(character, house),
        " ",
        score_line(character),
        meter(character),
        " ",
        h.span(".closeness")[closeness(character, house, odds)],
        tags(combatant, private=private),
    )


def side_sign(combatant: Combatant) -> Markup:
    return icon("shield" if combatant.side == "ally" else "sword")


def status(character: Character, house: HouseRules) -> Element:
    return h.span(class_=f"status {character.status}")[
        icon(STATUS_ICONS[character.status]),
        STATUSES[character.status],
        character.status == "dying" and _strikes(character, house),
    ]


def score_line(character: Character) -> Element:
    c = character
    label = f"{c.hp} of {c.max_hp} HP, {count(c.wounds, 'Wound')}"
    return h.span(
        ".scores", role="img", aria_label=f"{label}, {c.temp} Temporary HP" if c.temp else label
    )[
        c.temp > 0 and h.span(".temp")[f"+{c.temp} "],
        h.b[c.hp],
        f"/{c.max_hp}",
        h.span(class_="wounds" if c.wounds else None)[f"/{c.wounds}"],
    ]


def tags(combatant: Combatant, *, private: bool = True) -> Node:
    character = combatant.character
    found: list[Node] = [
        h.span(class_="tag permanent" if condition.permanent else "tag")[condition_label(condition)]
        for condition in character.conditions
    ]
    if not character.reachable:
        found.append(h.span(".tag")["Out of reach"])
    if private and combatant.hidden:
        found.append(h.span(".tag.plain")[icon("eye-off"), "Hidden"])
    if private and combatant.note:
        first_line = combatant.note.strip().partition("\n")[0]
        brief = first_line if len(first_line) <= 60 else f"{first_line[:59]}…"
        found.append(h.span(".tag.plain")[icon("sticky-note"), brief])
    return h.span(".tags")[((" ", tag) for tag in found)] if found else None


def _strikes(character: Character, house: HouseRules) -> Element:
    """One mark for each Action allowed."""
    left = actions_left(character, house)
    return h.span(".strikes", role="img", aria_label=count(character.strikes, "Strike"))[
        [h.i(".struck")] * character.strikes, [h.i] * left
    ]


def _squad(name: str, members: tuple[Combatant, ...], house: HouseRules, odds: bool) -> Element:
    living = [member for member in members if member.character.alive]
    first = members[0]
    dying = sum(member.character.status == "dying" for member in living)
    state = f"{len(living) - dying} Standing" if living else "All Dead"
    afflicted: dict[str, list[str]] = {}
    for member in living:
        for condition in member.character.conditions:
            afflicted.setdefault(condition_label(condition), []).append(_short_name(name, member))
    told = [
        label if len(who) == len(living) else f"{label}: {', '.join(who)}"
        for label, who in afflicted.items()
    ]
    return h.div(class_=f"squad {first.side}" if living else f"squad {first.side} dead")[
        h.button(
            class_="squad-name long" if len(name) > 20 else "squad-name",
            type="button",
            aria_pressed="false",
            data_pick=" ".join(member.id for member in living or members),
        )[
            side_sign(first),
            h.span(".name")[f"{name} ×{len(members)}"],
            " ",
            h.span(".closeness")[f"{state}, {dying} Dying" if dying else state],
        ],
        h.div(".marks")[(_mark(name, member, house, odds) for member in members)],
        bool(told) and h.span(".tags")[(h.span(".tag")[each] for each in told)],
    ]


@lru_cache(maxsize=64)
def _mark(squad: str, member: Combatant, house: HouseRules, odds: bool) -> Markup:
    c = member.character
    spoken = f"{member.name}, {STATUSES[c.status]}, {c.hp} HP, {closeness(c, house, odds)}"
    flagged = c.conditions or member.note or member.hidden or not c.reachable
    return Markup(
        picker(member, "mark flagged" if flagged else "mark")[
            h.span(".unseen")[spoken],
            h.small(aria_hidden="true")[_short_name(squad, member)],
            h.b(aria_hidden="true")[c.hp]
            if c.status == "standing"
            else icon(STATUS_ICONS[c.status]),
            meter(c),
        ]
    )


def _short_name(squad: str, member: Combatant) -> str:
    return number_after(squad, member.name) or member.name.removeprefix(f"{squad} ")[:4]


def kind_of(character: Character, side: str) -> str:
    return f"{TIERS[character.tier]}, {SIDES[side].lower()}, Base {character.base}"
