"""Everything a user can do to a campaign.

A command is a function of a Draft. Its annotations are the schema that its input must pass.
"""

from collections.abc import Callable

from . import actions, bodies, fights, lineup, roster

COMMANDS: dict[str, Callable[..., None]] = {
    command.__name__: command
    for command in (
        bodies.damage,
        bodies.spare,
        bodies.edit,
        bodies.hide,
        bodies.restore,
        bodies.restore_party,
        bodies.retreat,
        bodies.add_condition,
        bodies.remove_condition,
        actions.end_action,
        actions.close_action,
        actions.end_own_action,
        actions.extra_save,
        actions.all_extra_saves,
        actions.give_action,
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
