"""Intents that are more than one command: they also navigate, read files, or hand things over.

A handler is a function of a Session. Its annotations are the schema that its input must pass.
"""

from collections.abc import Callable

from . import navigation, play, transfer

HANDLERS: dict[str, Callable[..., None]] = {
    handler.__name__: handler
    for handler in (
        navigation.start,
        navigation.follow,
        navigation.resize,
        navigation.refresh,
        navigation.show,
        navigation.open_sheet,
        navigation.close_sheet,
        navigation.revise,
        navigation.pick,
        navigation.prefer,
        navigation.story_step,
        play.begin,
        play.heal,
        play.take_turn,
        play.finish,
        play.duplicate,
        play.undo,
        play.redo,
        transfer.export_campaign,
        transfer.export_encounter,
        transfer.export_roster,
        transfer.export_log,
        transfer.export_raw,
        transfer.backed_up,
        transfer.hand_over,
        transfer.open_file,
        transfer.open_link,
        transfer.accept,
        transfer.import_roster,
        transfer.forget_undo,
        transfer.forget_old_logs,
        transfer.note_damage,
        transfer.discard_damaged,
    )
}

# These mean the same whatever another tab has just done. Anything else from a stale screen,
# such as ending an Action that may have ended already, is refused.
SAFE_WHEN_STALE = {
    "damage",
    "heal",
    "add",
    "export_campaign",
    "export_raw",
    "backed_up",
    "open_link",
} | {name for name, handler in HANDLERS.items() if handler.__module__ == navigation.__name__}
