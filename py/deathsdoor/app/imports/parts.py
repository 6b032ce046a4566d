"""Takes chosen parts of an export into a campaign."""

from collections.abc import Mapping
from dataclasses import replace

from htpy import Element

from ...exchange.comparing import Comparison, compare, with_my_lines
from ...exchange.files import Export
from ...rules import Refusal
from ...storage.device import View
from ...storage.log import END_OF_TIME, newest_time
from ...table import imports
from ...table.campaign import Campaign
from ...table.draft import Draft
from ...table.focus import Focus
from ...table.game import Game
from ...table.history import Line
from ...table.imports import SHEET_KINDS
from ...table.lineage import after_meeting, agreed
from ...table.merging import Choice
from ...table.records import Combatant, Host, Id, Lineage
from ...views.intents import opens
from ...views.panels import importing
from ..session import Session

# In milliseconds. New lines are dated after the newest imported one, so that one must leave them
# this much time before ids run out.
CENTURY = 100 * 365 * 24 * 60 * 60 * 1000


def preview(session: Session, part_of: int) -> Element | None:
    if not (export := _export(session, part_of)):
        return None
    found = session.memo(compare, session.log, export)
    return importing.import_preview(
        found.items, export.kind, session.campaign_name, part_of, _is_own(session, export)
    )


def accept(
    session: Session, choices: Mapping[str, Choice], part_of: int, is_own: bool | None
) -> None:
    if not (export := _export(session, part_of)):
        return
    host, guess = export.campaign.lineage.host, _is_own(session, export)
    is_own = guess is not None and (guess if is_own is None else is_own)
    joins = host if is_own and session.campaign.is_blank else None
    if is_own:
        export = replace(export, focus=Focus(character=export.campaign.party[0].id))
    # This does not go through `session.run`, which would archive the finished fights here if the
    # file holds a live one.
    session.record(take(session.game, export, compare(session.log, export), choices, joins))
    if is_own or not back_to_scanner(session):
        session.importing = None
        session.show(_view_after(session, export))


def take(
    game: Game,
    export: Export,
    found: Comparison,
    choices: Mapping[str, Choice],
    host: Host | None = None,
) -> Line | None:
    """With a `host`, the campaign becomes a guest at that table.

    Where this campaign's copy of something stays, the conflict is left open for the other device
    too. "Keep mine" is what the form starts with, so it does not show that anyone decided.
    """
    theirs = with_my_lines(game, found.theirs)

    def lineage_of(mine: Campaign) -> Lineage:
        settled = agreed(mine, theirs, [item.id for item in found.items])
        lineage = after_meeting(found.lineage, theirs, settled)
        if export.kind in SHEET_KINDS:
            lineage = replace(lineage, aliases=lineage.aliases | theirs.lineage.aliases)
        return replace(lineage, origin=theirs.lineage.origin, host=host) if host else lineage

    def command(draft: Draft) -> None:
        imports.accept(draft, theirs, export.kind, export.focus, taken)
        draft.put(lineage_of(draft))

    if taken := imports.chosen(found.items, choices):
        log_after(game, export)
        game.keep(found.lineage)  # The undo step then holds the versions as they were just before.
        return game.run(command)
    if (lineage := lineage_of(game.campaign)) != found.lineage:
        game.keep(lineage)
    return None


def log_after(game: Game, export: Export) -> None:
    if (newest := newest_time(export.campaign)) > END_OF_TIME - CENTURY:
        raise Refusal("Its log is dated centuries from now, so it must be damaged.")
    game.log_after(newest)


def back_to_scanner(session: Session, returned: Id | None = None) -> bool:
    """Ends an import, and returns whether it was a hand-back that the scanner had read.

    If so, the scanner is shown again, ready for the next player. `returned` is the one whose sheet
    has just come back, for the scanner to offer to leave it with them.
    """
    export, session.importing = session.importing, None
    if not export or export.kind != "character" or opens.scanner() not in session.panels:
        return False
    del session.panels[session.panels.index(opens.scanner()) + 1 :]
    session.scanned.append((session.effects["say"], returned))
    return True


def _is_own(session: Session, export: Export) -> bool | None:
    """A guess at whether a character who arrives is the user's own, or None if it cannot be.

    The first character on a device usually is, unless a GM is scanning the players' sheets.
    """
    if export.kind != "character" or session.campaign.all(Combatant):
        return None
    return bool(export.campaign.lineage.host) or opens.scanner() not in session.panels


def _export(session: Session, part_of: int) -> Export | None:
    exports = session.importing.split() if session.importing else []
    return exports[part_of] if part_of < len(exports) else None


def _view_after(session: Session, export: Export) -> View:
    """The screen that shows what has arrived. On the welcome screen it would seem to be lost."""
    campaign, view = session.campaign, session.store.device.view
    if export.kind == "encounter":
        return "encounters"
    if view != "fight" or session.scene.fight or export.kind == "house_rules":
        return view
    return "solo" if session.game.focus.character_in(campaign) else "roster"
