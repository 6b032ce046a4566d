"""The bag: the Save that closes an Action, and the extra Saves that healing grants."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import htpy as h
from htpy import Element, Node

from ...rules import DYING, Save
from ...rules.saves import DEATH, actions_left, possible_saves, save_against
from ...table.commands.turns import Verdict
from ...table.records import Combatant, Counter, Id, Ids, Row
from ..danger import outlook
from ..intents import Intent, Then, do
from ..parts import Scene
from ..stones import BAG
from ..warnings import last_strike, offered
from ..widgets import actions, button, choice, form, hint, sheet, warning
from ..words import count, odds_of


class Closes(Protocol):
    def __call__(self, *, against: str = ..., result: Verdict = ...) -> Intent: ...


def turn_saves(
    scene: Scene, action: Counter, next: Id | None = None, against: str = ""
) -> Element | None:
    """`action` is the fight's count of Actions, so this sheet cannot outlive the one it is for."""
    campaign, fight = scene.campaign, scene.fight
    if not fight or fight.actions != action or fight.stage != "running":
        return None
    closing = campaign.yet_to_close(fight)
    saving = [member for member in closing if possible_saves(member.character)]
    owed = [member for member in closing if member.character.saves_due]
    ends = partial(do.end_action, next=next)
    following = campaign.find(Row, next) or offered(campaign, fight)
    caution = (
        last_strike(campaign, fight, following) if following and following.id != fight.actor else ""
    )
    content: Node
    if owed:
        title, content = _extra(scene, owed[0])
    elif saving:
        closes = partial(do.close_action, who=saving[0].id, next=next)
        title, content = _closing(scene, saving[0], against, closes)
    else:
        title, content = (
            "No Save is left",
            actions(button("End Action", ends(), "primary", autofocus=True)),
        )
    return sheet(
        title,
        bool(caution) and warning(caution),
        content,
        len(saving) > 1
        and actions(button(f"Draw for all {len(saving)} at once", ends(draw=True), data_key="a")),
        _footnote(f"Then the Action goes to {campaign.name_of(following)}." if following else ""),
    )


def own_action(scene: Scene, who: Id, against: str = "") -> Element | None:
    one = scene.campaign.get(Combatant, who)
    if one.character.saves_due:
        return sheet(*_extra(scene, one), _footnote("The Action goes on after this."))
    if not possible_saves(one.character):
        return None
    return sheet(
        *_closing(scene, one, against, partial(do.end_own_action, who=who), "close"),
        _footnote("This ends the Action."),
    )


def extra_saves(scene: Scene, targets: Ids) -> Element | None:
    found = (scene.campaign.find(Combatant, who) for who in targets)
    owed = [one for one in found if one and one.character.saves_due]
    if not owed:
        return None
    due = sum(one.character.saves_due for one in owed)
    all_at_once = do.all_extra_saves(targets=tuple(one.id for one in owed))
    return sheet(
        *_extra(scene, owed[0]),
        due > 1 and actions(button(f"Draw all {due} at once", all_at_once, data_key="a")),
        _footnote("The turn does not move."),
    )


def _footnote(text: str) -> Element:
    """Words, not a button, lie where the tap that opened this sheet may land again."""
    return h.p(".hint.footnote")[text]


def _extra(scene: Scene, one: Combatant) -> tuple[str, Node]:
    against = DYING if one.character.alive else DEATH
    stakes = "Failing is not a Strike." if one.character.alive else "Passing brings them back."
    return f"{one.name}: extra Save", (
        hint(outlook(one.character, scene.campaign.house, scene.odds), ". ", stakes),
        _bag(
            scene,
            scene.campaign.house.hard,
            against,
            lambda result: do.extra_save(who=one.id, result=result),
        ),
    )


def _closing(
    scene: Scene, one: Combatant, against: str, closes: Closes, then: Then | None = None
) -> tuple[str, Node]:
    character, house = one.character, scene.campaign.house
    options = possible_saves(character)
    against = against if against in options else options[0]
    dying = character.status == "dying"
    price = "death" if actions_left(character, house) == 1 else "a Strike"
    return f"{one.name}’s Save", (
        dying and hint(outlook(character, house, scene.odds), "."),
        len(options) > 1
        and form(None, live=do.revise)[
            choice("One Save, against", "against", {name: name for name in options}, against)
        ],
        dying and against != DYING and warning(f"Leaving Dying unsaved means {price}."),
        _bag(
            scene,
            save_against(character, against, house),
            against,
            lambda result: closes(against=against, result=result).then(then),
        ),
        actions(
            button(
                f"Skip the Save: {price}" if dying else "Skip the Save",
                closes().then(then),
                "quiet",
                data_key="x",
            )
        ),
    )


def _bag(scene: Scene, save: Save, against: str, resolves: Callable[[Verdict], Intent]) -> Node:
    house = scene.campaign.house
    return (
        h.div(".beside-bag")[
            BAG,
            h.p[
                scene.odds and h.strong[odds_of(save, house)],
                h.b[f"Against {against}"],
                h.span[f"Draw {count(save.draw, 'stone')}, need {save.need} white"],
                h.span[f"{house.bag.white} white and {house.bag.black} black in the bag"],
            ],
        ],
        actions(
            button(
                "Draw stones",
                resolves("draw"),
                "primary big",
                data_key="d",
                autofocus=True,
            )
        ),
        h.div(".real-stones", role="group", aria_label="We drew real stones")[
            h.span["We drew real stones:"],
            actions(
                button("Pass", resolves("pass"), data_key="p"),
                button("Fail", resolves("fail"), data_key="f"),
            ),
        ],
    )
