"""The fight: its rows, whose Action it is, and what the table should not miss."""

from fractions import Fraction

import htpy as h
from htpy import Element

from ...odds.chances import potion_gain
from ...rules import turns
from ...rules.saves import actions_left
from ...rules.values import MOST_POINTS
from ...table.campaign import Campaign
from ...table.recap import Past
from ...table.records import Combatant, Fight, Row
from .. import rows
from ..intents import do, opens
from ..log import recap
from ..parts import Part, Scene
from ..widgets import actions, button, hint, icon_button
from ..words import count, listed, percent
from .frame import Notice, Offer, bar, plain_bar, top

STAGES = {"prepared": "Prepared", "paused": "Set aside", "finished": "Finished"}


def parts(scene: Scene, fight: Fight) -> list[Part]:
    campaign, house = scene.campaign, scene.campaign.house
    lineup = campaign.rows(fight)
    return [
        Part("top", top, (fight.name, stage_of(fight), False, opens.add())),
        Part("page", _list, (tuple(row.id for row in lineup), fight.stage == "prepared")),
        *(
            Part(
                f"row-{row.id}",
                rows.row,
                (
                    row.id,
                    row.squad,
                    campaign.members(row),
                    rows.turn_mark(row, fight),
                    house,
                    scene.odds,
                ),
            )
            for row in lineup
        ),
        _bar_part(campaign, fight),
    ]


def finished_parts(fight: Fight, past: Past, backup: str) -> list[Part]:
    return [
        Part("top", top, (fight.name, stage_of(fight))),
        Part("page", _recap, (fight.id, past, backup)),
        Part("bar", plain_bar, ("Start a fight", do.begin())),
    ]


def stage_of(fight: Fight) -> str:
    return STAGES.get(fight.stage) or f"Round {fight.round}"


def notices(scene: Scene, present: list[Combatant], fight: Fight | None) -> list[Notice]:
    found = []
    fallen = [c for c in present if c.character.status != "standing"]
    if owed := [c for c in fallen if c.character.saves_due]:
        due = count(sum(c.character.saves_due for c in owed), "extra Save")
        draw = opens.extra_saves(targets=tuple(c.id for c in owed))
        found.append(
            Notice(
                f"{listed([c.name for c in owed], 3)}: {due} due.",
                False,
                (Offer("Save now", draw, "s"),),
            )
        )
    if scene.odds and (advice := _potion_advice(scene.campaign, fallen)):
        found.append(Notice(advice))
    if fallen and fight and fight.stage == "running":
        foes = [c.character.alive for c in present if c.side == "foe"]
        if foes and not any(foes):
            found.append(Notice("Every foe is Dead.", buttons=(Offer("Finish", do.finish()),)))
        following = offered(scene.campaign, fight)
        if following and (caution := last_strike(scene.campaign, fight, following)):
            found.append(Notice(f"Next: {caution}", grave=True))
    return found


def offered(campaign: Campaign, fight: Fight) -> Row | None:
    turn = turns.next_turn(campaign.seats_after_action(fight), fight.round)
    return campaign.find(Row, turn.actor)


def last_strike(campaign: Campaign, fight: Fight, row: Row) -> str:
    """What to say before handing the Action to a row with someone one Strike from death."""
    doomed = [
        member
        for member in campaign.members(row)
        if member.character.status == "dying"
        and actions_left(member.character, campaign.house) == 1
    ]
    if not doomed:
        return ""
    seats = campaign.seats_after_action(fight)
    # With nobody left to act, a new round opens and anyone may go first.
    waiting = turns.waiting(seats, fight.round) or [seat.id for seat in seats if seat.alive]
    allies = [
        campaign.name_of(other)
        for other in (campaign.get(Row, id) for id in waiting if id != row.id)
        if campaign.members(other)[0].side == doomed[0].side
    ]
    help = f"Allies yet to act: {listed(allies)}." if allies else "No ally has yet to act."
    return f"{listed([member.name for member in doomed])}, on the last Strike. {help}"


def _potion_advice(campaign: Campaign, fallen: list[Combatant]) -> str:
    allies = [c for c in fallen if c.side == "ally" and c.character.uses_dying]
    if len(allies) < 2:
        return ""
    # A Save is a Save whatever the dose, so long as the dose earns one.
    gains: list[tuple[Fraction, str]] = [
        (potion_gain(c.character, "major", MOST_POINTS, campaign.house), c.name) for c in allies
    ]
    gains.sort(key=lambda gain: gain[0], reverse=True)
    best = [f"{name} +{percent(gain)}" for gain, name in gains if gain]
    return f"One Major potion: {listed(best)} to live." if best else ""


def _list(ids: tuple[str, ...], prepared: bool) -> Element:
    return h.div("#page")[
        rows.row_list("Combatants", ids),
        not ids
        and h.div(".empty")[
            h.p["Nobody is here yet."], button("Add a combatant", opens.add(), "primary", "plus")
        ],
        prepared and hint("The party joins, as they are then, when the fight starts."),
        0 < len(ids) < 7 and hint("Tap someone to hit or heal. Scores read HP/Max/Wounds."),
    ]


def _bar_part(campaign: Campaign, fight: Fight) -> Part:
    if fight.stage != "running":
        label = "Start this fight" if fight.stage == "prepared" else "Resume this fight"
        return Part("bar", plain_bar, (label, do.start_fight(fight=fight.id)))
    actor, following = campaign.find(Row, fight.actor), offered(campaign, fight)
    if not actor or not following:
        return Part("bar", plain_bar, ("End the fight", do.finish()))
    return Part("bar", _turn_bar, (campaign.name_of(actor), campaign.name_of(following)))


def _turn_bar(actor: str, following: str) -> Element:
    label = h.b["End Action"], " ", h.small[actor, " → ", following]
    return bar(
        button(label, do.take_turn(), "primary end-action", data_once=True, data_key="e"),
        icon_button("Pick who is next", opens.next_actor(), "user-round-check", data_key="n"),
    )


def _recap(id: str, past: Past, backup: str) -> Element:
    return h.div("#page.padded")[
        h.h2["The fight is over"],
        recap(past),
        actions(
            button("Read the log", opens.log(fight=id), "", "scroll-text"),
            button("Reopen", do.start_fight(fight=id), "", "undo-2"),
        ),
        hint(backup),
        actions(button("Back up now", do.export_campaign(), "", "download")),
    ]
