"""The stage: one screen for a Save, from its empty places to its ending.

Whatever is marked `data-after` is held back by the page until the last stone has landed.
"""

from collections.abc import Sequence

import htpy as h
from htpy import Element, Node

from ..odds.mid_draw import mid_draw
from ..rules import DYING, Character, HouseRules, Save
from ..rules.saves import DEATH, actions_left
from ..table.draws import Ending, Occasion, OnStage, Saver, is_grave, save_for, saved_in
from ..table.records import Combatant
from .endings import Mood, Told, tell_ending, tell_loose
from .icons import Icon, icon
from .intents import Does, do
from .parts import Scene
from .stones import BAG_IN_LAYERS, places
from .widgets import button, icon_button
from .words import count, isolated, listed, percent

NUMBERS = ("", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
EMBLEMS: dict[Mood, Icon] = {"life": "sun", "death": "skull"}
LONG_TITLE = 20
FEW_SAVERS = 4
LOOSE, LOOSE_TITLE = "bag", "The bag"


def stage(
    scene: Scene | None,
    title: str,
    top: Node,
    middle: Node,
    floor: Node,
    foot: Node,
    look: str = "",
) -> Element:
    """Without a `scene` it is only being watched, and has no controls."""
    return h.div(class_=f"panel stage {look}", data_sound=bool(scene and scene.sound))[
        h.div(".stage-head")[
            scene is not None
            and icon_button(
                "Sound",
                do.prefer(sound=not scene.sound),
                "volume-2" if scene.sound else "volume-x",
                aria_pressed=str(scene.sound).lower(),
            ),
            h.h2("#panel-title", class_={"long": len(title) > LONG_TITLE}, tabindex="-1")[title],
            scene is not None
            and h.button(".icon-button", type="button", aria_label="Close", data_close=True)[
                icon("x")
            ],
        ],
        h.div("#stage-top")[top],
        h.div("#stage-middle.panel-body")[middle],
        h.div("#stage-floor")[floor],
        h.div("#stage-foot")[foot],
    ]


def bag(draws: Does | None, *, spent: bool = False) -> Element:
    if not draws:
        return h.div("#bag", class_={"spent": spent})[BAG_IN_LAYERS]
    return h.button(
        "#bag",
        type="button",
        data_do=draws.json,
        data_key="d",
        data_repeats=True,
        autofocus=True,
    )[BAG_IN_LAYERS, h.small["Draw a stone"]]


def one_save(
    scene: Scene,
    occasion: Occasion,
    drawn: str = "",
    choices: Node = None,
    foot: Node = None,
    *,
    is_watched: bool = False,
) -> Element:
    """Before the first stone, or between two."""
    campaign, house = scene.campaign, scene.campaign.house
    one, save = campaign.get(Combatant, occasion["who"]), save_for(campaign, occasion)
    name, character, against = isolated(one.name), one.character, occasion["against"]
    is_extra = occasion["kind"] == "extra"
    is_last = character.status == "dying" and not is_extra and actions_left(character, house) == 1
    verb = "live" if character.alive else "return"
    # The title has a long name already, and its room is needed for the choices.
    fate = f"they {verb}" if len(name) > LONG_TITLE else f"{name} {verb}s"
    prize = fate if is_grave(occasion) else f"{isolated(against)} ends"
    return stage(
        None if is_watched else scene,
        name,
        (
            _heading(against, is_extra, is_last),
            _strikes(character, house),
            places(one.id, drawn, save.draw),
        ),
        (_needs(scene, save, drawn, prize), choices),
        bag(None if is_watched else do.pull(occasion=occasion)),
        foot,
        "last-chance" if is_last else "",
    )


def _needs(scene: Scene, save: Save, drawn: str, prize: str) -> Element:
    now = mid_draw(scene.campaign.house.bag, save, drawn)
    more = " more" if now.needed < save.need else ""
    among = f" in {count(now.to_draw, 'stone')}" if now.needed < now.to_draw else ""
    wanted = f"{NUMBERS[now.needed]}{more} white{among}"
    left = f"{now.bag.white} white, {now.bag.black} black {'left' if drawn else 'in the bag'}"
    return h.p("#needs", data_after=True, data_say=True)[
        h.b[f"{wanted}, and {prize}"],
        h.span(".unseen")[". "],
        h.span[left, scene.odds and (" · ", h.strong[percent(now.chance)])],
    ]


def draw_on_stage(scene: Scene, on_stage: OnStage, *, is_watched: bool) -> Element | None:
    if drawing := on_stage.get("drawing"):
        drawn = drawing["stones"][: drawing["shown"]]
        return one_save(scene, drawing["occasion"], drawn, is_watched=is_watched)
    return _ending(None if is_watched else scene, on_stage["ending"]) if on_stage else None


def is_plain(on_stage: OnStage) -> bool:
    """Whether it is the ending of one Save that only ended a condition, or left it as it was."""
    savers = on_stage["ending"]["savers"] if "ending" in on_stage else ()
    return (
        len(savers) == 1
        and savers[0]["strikes"] is None
        and not _was_extra(savers[0])
        and all(result["kind"] != "permanent" for result in savers[0]["results"])
    )


def _ending(scene: Scene | None, ending: Ending) -> Element:
    savers, house, loose = ending["savers"], ending["house"], ending.get("loose")
    middle: Node
    if loose:
        title, told = LOOSE_TITLE, tell_loose(loose)
        top: Node = places(LOOSE, loose["stones"], len(loose["stones"]))
    elif len(savers) == 1:
        title, told = isolated(savers[0]["name"]), tell_ending(savers[0], house)
        top = _after_one(savers[0], house)
    else:
        title, told, top = count(len(savers), "Save"), None, _against_what(savers)
    middle = _verdict(told) if told else _verdicts(savers, house)
    mood = told.mood if told else "plain"
    go_on = button(
        "Go on", do.go_on(), "big primary", data_after=True, data_key="d", autofocus=True
    )
    was_last = not loose and told is not None and _was_last_chance(savers[0], house)
    looks = {
        "ended": True,
        "last-chance": was_last,
        "at-once": "at_once" in ending,
        "listing": not told,
        # A tap anywhere goes on, unless that could sweep away a life or a death.
        "brief": told is not None and mood not in EMBLEMS,
    }
    return stage(
        scene,
        title,
        top,
        (h.div(class_=f"mood {mood}", data_after=True), middle),
        (bag(None, spent=True), not told and _tally(savers)),
        scene is not None and go_on,
        " ".join(look for look, applies in looks.items() if applies),
    )


def _verdict(told: Told, *, speaks: bool = True) -> Element:
    return h.div(class_=f"verdict {told.mood}", id="verdict", data_after=True, data_say=speaks)[
        told.mood in EMBLEMS and icon(EMBLEMS[told.mood]),
        h.p[h.strong[told.headline], h.span(".unseen")[". "], h.span[told.detail]],
    ]


def saver_cards(cards: Sequence[Element], *, speaks: bool = False) -> Element:
    """The fewer there are, the larger their stones."""
    size = "pair" if len(cards) == 2 else "few" if len(cards) <= FEW_SAVERS else "crowd"
    return h.ul(class_=f"savers {size}", data_say=speaks, tabindex="0")[cards]


def _verdicts(savers: Sequence[Saver], house: HouseRules) -> Element:
    def card(at: int, saver: Saver) -> Element:
        saved, told = saved_in(saver["results"]), tell_ending(saver, house)
        stones = saved["stones"] if saved else ""
        # Someone may draw several extra Saves in one go.
        is_first = all(other["who"] != saver["who"] for other in savers[:at])
        return h.li[
            h.span(class_=f"glow {told.mood}", data_after=True),
            places(saver["who"] if is_first else f"again-{at}", stones, len(stones)),
            h.p(".saver")[
                h.b[isolated(saver["name"])],
                " ",
                h.span(class_=told.mood, data_after=True)[told.headline, h.span(".unseen")[". "]],
            ],
        ]

    return saver_cards([card(*each) for each in enumerate(savers)], speaks=True)


def _against_what(savers: Sequence[Saver]) -> Element:
    saves = filter(None, (saved_in(saver["results"]) for saver in savers))
    names = list(dict.fromkeys(saved["against"] for saved in saves))
    return h.p(".occasion.clipped")[bool(names) and f"Against {listed(names, 3)}"]


def _tally(savers: Sequence[Saver]) -> Element:
    saves = [saved_in(saver["results"]) for saver in savers]
    passed = sum(saved is not None and saved["kind"] == "passed" for saved in saves)
    if passed == len(saves):
        words = "Both pass" if passed == 2 else "All pass"
    else:
        words = f"{passed} of {len(saves)} {'passes' if passed == 1 else 'pass'}"
    return _verdict(Told("relief", words) if passed else Told("plain", "None passes"), speaks=False)


def _after_one(saver: Saver, house: HouseRules) -> Node:
    """As it stood before the draw, but for the stones and any new Strike."""
    results, saved = saver["results"], saved_in(saver["results"])
    stones, against = (saved["stones"], saved["against"]) if saved else ("", DYING)
    struck = next((result["after"] for result in results if result["kind"] == "strike"), 0)
    before = saver["strikes"]
    return (
        _heading(against, _was_extra(saver), _was_last_chance(saver, house)),
        before is not None and _marks(before, max(house.dying_actions, before + 1), struck),
        places(saver["who"], stones, len(stones)),
    )


def _was_extra(saver: Saver) -> bool:
    saved = saved_in(saver["results"])
    return saved is not None and saved["rule"] in ("S14", "S16")


def _was_last_chance(saver: Saver, house: HouseRules) -> bool:
    strikes = saver["strikes"]
    return strikes is not None and strikes + 1 >= house.dying_actions and not _was_extra(saver)


def _heading(against: str, is_extra: bool, is_last: bool) -> Element:
    if is_extra:
        words = "A Save to return from Death" if against == DEATH else "Extra Save against Dying"
    else:
        what = "Last chance" if is_last and against == DYING else "Save"
        words = f"{what} against {isolated(against)} · ends the Action"
    return h.p(".occasion")[words]


def _strikes(character: Character, house: HouseRules) -> Node:
    total = character.strikes + actions_left(character, house)
    return character.status == "dying" and _marks(character.strikes, total)


def _marks(strikes: int, total: int, new: int = 0) -> Element:
    """`new` is the number of the Strike that this draw has just added, if it has."""
    return h.span(".strikes", role="img", aria_label=f"{count(strikes, 'Strike')} of {total}")[
        (
            h.i(class_={"struck": number <= strikes})[number == new and h.b(data_after=True)]
            for number in range(1, total + 1)
        )
    ]
