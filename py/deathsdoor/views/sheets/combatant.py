"""One combatant's details, a squad's, and conditions."""

from functools import partial

import htpy as h
from htpy import Element, Node

from ...rules import Condition
from ...rules.character import SQUAD_TIERS
from ...rules.conditions import STUNNED
from ...table.records import Combatant, Id, Ids, Row
from ..intents import Does, do, opens
from ..parts import Scene
from ..widgets import (
    actions,
    button,
    choice,
    form,
    hint,
    icon_button,
    number_field,
    section,
    sheet,
    submit,
    switch,
    text_area,
    text_field,
)
from ..words import SAVES, SIDES, STATUSES, TIERS, closeness, condition_label, listed


def details(scene: Scene, targets: Ids) -> Element:
    """For whatever the keypad has picked: one combatant, a squad, or a mixed few."""
    if len(targets) == 1:
        return combatant(scene, targets[0])
    campaign = scene.campaign
    row = campaign.row_of(scene.fight, targets[0])
    squad = row if row and row.squad and set(targets) <= set(row.members) else None
    # A squad's name picks only the living, but here it stands for the fallen too.
    if squad and all(m.id in targets for m in campaign.members(squad) if m.character.alive):
        targets = squad.members
    picked = [campaign.get(Combatant, who) for who in targets]
    hidden = all(one.hidden for one in picked)
    editors = (button(one.name, opens.combatant(who=one.id), "small") for one in picked)
    removes = do.remove(targets=targets).then("close")
    return sheet(
        campaign.name_of(squad) if squad else f"{len(picked)} combatants",
        squad is not None and _squad_tools(squad),
        section("Edit one", actions(editors)),
        actions(
            button(
                "Show on the table display" if hidden else "Hide from the table display",
                do.hide(targets=targets, hidden=not hidden).then("close"),
                "",
                "eye-off",
            )
        ),
        row is not None
        and actions(button(f"Remove these {len(picked)}", removes, "danger", "trash-2")),
    )


def combatant(scene: Scene, who: Id) -> Element:
    campaign = scene.campaign
    one = campaign.get(Combatant, who)
    c = one.character
    return sheet(
        one.name,
        hint(
            closeness(c, campaign.house, scene.odds), f". Major Healing spent: {one.major_spent}."
        ),
        h.ul(".conditions")[(_held(who, condition) for condition in c.conditions)]
        if c.conditions
        else None,
        _tools(scene, one),
        form(partial(do.edit, who=who), then="close", data_changes_only=True)[
            text_field("Name", "name", one.name),
            h.div(".fields")[
                number_field("HP", "character.hp", c.hp),
                number_field("Max", "character.max_hp", c.max_hp),
                number_field("Wounds", "character.wounds", c.wounds),
                number_field("Base", "character.base", c.base),
                number_field("Temp HP", "character.temp", c.temp),
                number_field("Strikes", "character.strikes", c.strikes),
            ],
            choice("Status", "character.status", STATUSES, c.status),
            choice("Side", "side", SIDES, one.side),
            choice("Tier", "character.tier", TIERS, c.tier),
            text_area("Note", "note", one.note),
            (c.tier in SQUAD_TIERS or not c.uses_dying)
            and switch(
                "Uses the Dying rules",
                "character.uses_dying",
                c.uses_dying,
                "A special circumstance",
            ),
            (c.status != "standing" or not c.reachable)
            and switch(
                "Within reach", "character.reachable", c.reachable, "Out of reach, no healing works"
            ),
            switch("Hidden from the table display", "hidden", one.hidden),
            switch("In the party", "party", one.party, "Kept from fight to fight"),
            h.div(".actions.sticky")[submit("Save changes")],
        ],
        one.party
        and actions(button("Delete from the roster", do.dismiss(who=who).then("close"), "danger")),
    )


def condition(scene: Scene, targets: Ids) -> Element:
    campaign = scene.campaign
    remembered = campaign.table.suggestions
    if not any(each.is_named(STUNNED.name) for each in remembered):
        remembered = (*remembered, STUNNED)
    return sheet(
        f"A condition for {listed([campaign.get(Combatant, who).name for who in targets], 3)}",
        h.div(".actions.chips")[
            (
                button(
                    (each.name, " ", h.small[_terms(each)]),
                    do.add_condition(
                        targets=targets, name=each.name, save=each.save, clock=each.clock
                    ).then("close"),
                )
                for each in remembered
            )
        ],
        form(partial(do.add_condition, targets=targets), then="close")[
            text_field("Or a new one", "name", autocapitalize="words"),
            choice("Its Save", "save", SAVES, "ordinary"),
            switch("Permanent after three Actions", "clock"),
            actions(submit("Add condition")),
        ],
    )


def spare(scene: Scene, targets: Ids) -> Element:
    slain = [scene.campaign.get(Combatant, who) for who in targets]
    return sheet(
        "A special circumstance",
        hint("The blow lands again, under the Dying rules, on those you choose."),
        form(do.spare, then="close")[
            (
                h.label(".switch")[
                    h.span[each.name], h.input(type="checkbox", name="targets[]", value=each.id)
                ]
                for each in slain
            ),
            actions(submit("Use the Dying rules")),
        ],
    )


def _terms(condition: Condition) -> str:
    save = "no Save" if not condition.allows_save else f"{SAVES[condition.save]} Save"
    return f"{save}, clock" if condition.clock and not condition.permanent else save


def _held(who: str, condition: Condition) -> Element:
    return h.li[
        h.p[h.b[condition_label(condition)], " ", h.small[_terms(condition)]],
        icon_button(
            f"Remove {condition.name}",
            do.remove_condition(who=who, name=condition.name),
            "x",
        ),
    ]


def _tools(scene: Scene, one: Combatant) -> Element:
    campaign, fight = scene.campaign, scene.fight
    row = campaign.row_of(fight, one.id) if fight and fight.stage != "finished" else None
    tools: dict[str, Does] = {"Add condition": opens.condition(targets=(one.id,))}
    if row and one.character.tier in SQUAD_TIERS:
        tools["Reinforce"] = opens.squad(row=row.id)
    if row and len(row.members) > 1:
        tools["Split off"] = do.split_off(who=one.id).then("close")
    if one.character.alive:
        tools["Restore to Base"] = do.restore(who=one.id)
    tools["Share"] = opens.share(what="character", id=one.id)
    removes = do.remove(targets=(one.id,)).then("close")
    return actions(
        (button(label, does, "small") for label, does in tools.items()),
        row is not None and button("Remove from the fight", removes, "small danger"),
    )


def squad(scene: Scene, row: Id) -> Element:
    found = scene.campaign.get(Row, row)
    return sheet(scene.campaign.name_of(found), _squad_tools(found))


def _squad_tools(row: Row) -> Node:
    return (
        form(partial(do.reinforce, row=row.id), then="home", class_="inline")[
            number_field("How many more", "count", 1), submit("Reinforce", "")
        ],
        row.squad
        and form(partial(do.rename_squad, row=row.id), then="home", class_="inline")[
            text_field("Squad name", "name", row.squad), submit("Rename", "")
        ],
    )
