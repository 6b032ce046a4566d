"""The registry of sheets. A control opens one with `opens.NAME(…)`, from views/intents.py.

A sheet is a function that renders it. Its annotations are the schema of its arguments.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec

from htpy import Element

from ..storage import validation
from ..views.intents import Sheet
from ..views.parts import Scene
from ..views.sheets import (
    adding,
    bag,
    campaigns,
    combatant,
    details,
    encounter_tools,
    encounters,
    party,
    reference,
    saves,
    turns,
)
from . import data_sheets, log_sheets, playtest, roster_lists, session_sheets, share_sheets, story
from .session import Session

P = ParamSpec("P")


class SheetKind(Generic[P]):
    """A sheet that reads the whole Session. `prepares` does any work that rendering must not.

    That is done as it opens, and if it `prepares_again`, after each action as well.
    """

    def __init__(
        self,
        function: Callable[Concatenate[Session, P], Element | None],
        prepares: Callable[..., None] | None = None,
        *,
        prepares_again: bool = False,
    ) -> None:
        self.function: Callable[..., Element | None] = function
        self.prepares, self.prepares_again = prepares, prepares_again
        self.is_stage = self.is_question = False

    def render(self, session: Session, arguments: Mapping[str, object]) -> Element | None:
        return self.function(session, **validation.arguments(self.function, arguments))

    def prepare(self, session: Session, arguments: Mapping[str, object]) -> None:
        if self.prepares:
            self.prepares(session, **validation.arguments(self.function, arguments))

    if TYPE_CHECKING:

        def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Sheet: ...


class View(SheetKind[P]):
    """A sheet that needs only the Scene. One that `is_stage` comes back after a reload."""

    def __init__(
        self,
        function: Callable[Concatenate[Scene, P], Element | None],
        *,
        is_stage: bool = False,
        is_question: bool = False,
    ) -> None:
        self.function, self.prepares, self.prepares_again = function, None, False
        self.is_stage, self.is_question = is_stage, is_question

    def render(self, session: Session, arguments: Mapping[str, object]) -> Element | None:
        return self.function(session.scene, **validation.arguments(self.function, arguments))


class Sheets:
    add = View(adding.add)
    recruit = View(adding.recruit)
    template = View(adding.template)
    roster_list = SheetKind(roster_lists.roster_list, roster_lists.check_list)
    delete_templates = View(adding.delete_templates)

    heal_party = View(party.heal_party)
    attendance = View(party.attendance)
    retreat = View(party.retreat)

    details = View(details.details)
    squad = View(combatant.squad)
    condition = View(combatant.condition)
    spare = View(combatant.spare)
    combatant = View(combatant.combatant)

    turn_saves = View(saves.turn_saves, is_stage=True)
    own_action = View(saves.own_action, is_stage=True)
    extra_saves = View(saves.extra_saves, is_stage=True)
    bag = View(bag.bag, is_stage=True)

    actor = View(turns.actor)
    order = View(turns.order)
    ending = View(turns.ending)
    confirm = View(turns.confirm, is_question=True)

    prepare = View(encounters.prepare)
    encounter = View(encounter_tools.encounter)
    log = SheetKind(log_sheets.log, log_sheets.read_page)
    line = SheetKind(log_sheets.line, log_sheets.read_to_line)
    correction = SheetKind(log_sheets.correction, log_sheets.work)
    recap = SheetKind(session_sheets.recap)

    menu = SheetKind(session_sheets.menu)
    keys = View(reference.keys)
    rules = View(reference.rules)
    house_rules = View(reference.house_rules)
    story = SheetKind(story.story)
    bench = SheetKind(playtest.bench, playtest.work)

    name_table = View(campaigns.name_table)
    new_campaign = View(campaigns.new_campaign)
    delete_campaign = SheetKind(session_sheets.delete_campaign)
    campaigns = SheetKind(session_sheets.campaign_list)

    share = SheetKind(share_sheets.share, share_sheets.record_versions, prepares_again=True)
    scanner = SheetKind(share_sheets.scanner, share_sheets.open_scanner)
    paste_link = SheetKind(share_sheets.paste_link)
    spoilers = SheetKind(share_sheets.spoilers)
    who_are_you = SheetKind(share_sheets.who_are_you)
    which_sheet = SheetKind(share_sheets.which_sheet)
    import_preview = SheetKind(share_sheets.import_preview)
    backup_preview = SheetKind(share_sheets.backup_preview)
    data = SheetKind(data_sheets.data)
    keep_safe = SheetKind(data_sheets.keep_safe)


SHEETS: dict[str, SheetKind[Any]] = {
    name: kind for name, kind in vars(Sheets).items() if isinstance(kind, SheetKind)
}
