"""Everything a user can do to a campaign.

A command is a function of a Draft. Its annotations are the schema that its input must pass.
"""

from collections.abc import Callable

from . import combatants, fights, lineup, roster, turns

COMMANDS: dict[str, Callable[..., None]] = {
    command.__name__: command
    for command in (
        combatants.damage,
        combatants.spare,
        combatants.edit,
        combatants.hide,
        combatants.restore,
        combatants.restore_party,
        combatants.retreat,
        combatants.add_condition,
        combatants.remove_condition,
        turns.end_action,
        turns.close_action,
        turns.end_own_action,
        turns.extra_save,
        turns.all_extra_saves,
        turns.give_action,
        lineup.add,
        lineup.stamp,
        lineup.bring_in,
        lineup.remove,
        lineup.reinforce,
        lineup.split_off,
        lineup.rename_squad,
        lineup.move,
        fights.prepare_fight,
        fights.start_fight,
        fights.open_fight,
        fights.rename_fight,
        fights.delete_fight,
        fights.end_fight,
        fights.set_house_rules,
        roster.recruit,
        roster.edit_template,
        roster.dismiss,
        roster.play_as,
    )
}
