"""The page's one door into Python: an intent goes in as JSON, and what to show comes back."""

import json
from typing import Any

from ..rules import Refusal
from ..rules.values import Points
from ..storage import validation
from ..storage.journal import Backend
from ..table.commands import COMMANDS
from ..table.draft import NeedsConfirmation
from ..table.records import Combatant, Ids
from ..views.keypad import previews
from ..views.parts import Scene
from .actions import HANDLERS, SAFE_WHEN_STALE
from .screen import PartCache, parts_of
from .session import Session
from .sheets import top_sheet

STALE = "Another tab changed this first, so nothing was done. Check the screen and try again."


class Engine:
    def __init__(self, backend: Backend) -> None:
        self.session = Session(backend)
        self.part_cache = PartCache()

    def send(self, text: str) -> str:
        session, intent = self.session, json.loads(text)
        session.reply = {}
        cached = intent.pop("cached", None)
        if cached and cached == self._stamp():
            self.part_cache.assume_lists(parts_of(session))
        sheets = list(session.sheets)
        try:
            self._obey(intent)
        except NeedsConfirmation as question:
            again = json.dumps({**intent, "sure": True, "confirmed": True})
            session.open("confirm", question=str(question), yes=question.yes, does=again)
        except Refusal as refusal:
            session.sheets = sheets
            session.complain(str(refusal), refusal.field)
        return json.dumps(self._with_screen(session.reply))

    def preview(self, text: str) -> str:
        try:
            shown = preview(self.session.scene, **validation.arguments(preview, json.loads(text)))
        except Refusal as refusal:
            shown = {"about": str(refusal), "verbs": {}, "each": []}
        return json.dumps(shown)

    def _obey(self, intent: dict[str, Any]) -> None:
        session, form = self.session, dict(intent)
        name, then = form.pop("do"), form.pop("then", None)
        if session.store.journal.is_stale() and session.store.journal.saved and name != "follow":
            session.reload()
            if name not in SAFE_WHEN_STALE:
                raise Refusal(STALE)
        if form.pop("confirmed", False):
            session.sheets.pop()
        depth = len(session.sheets)
        ticket = form.pop("ticket", None)
        if ticket and session.store.journal.get(ticket) is None:
            return  # Applied already, perhaps by another tab.
        session.ticket = (ticket,) if ticket else ()
        try:
            self._call(name, form)
        except Refusal:
            if ticket:
                session.store.save(ticket)
            raise
        if then == "close" and depth:
            del session.sheets[depth - 1 : depth]
        elif then == "home":
            session.sheets.clear()
            if name in ("open_fight", "prepare_fight"):
                session.prefer(view="fight")

    def _call(self, name: str, form: dict[str, Any]) -> None:
        if handler := HANDLERS.get(name):
            handler(self.session, **validation.arguments(handler, form))
        elif command := COMMANDS.get(name):
            self.session.run(command, **validation.arguments(command, form))
        else:
            raise Refusal("That action is not known.")

    def _with_screen(self, reply: dict[str, Any]) -> dict[str, Any]:
        session = self.session
        sheet = top_sheet(session)
        return reply | {
            "sheet": sheet,
            "parts": self.part_cache.changes(parts_of(session)),
            "sheets": len(session.sheets),
            "theme": session.store.preferences.theme,
            "fighting": bool(session.campaign.live_fight)
            or session.store.preferences.view == "solo",
            "stamp": self._stamp(),
        }

    def _stamp(self) -> dict[str, str] | None:
        """What a cached copy of this screen depends on. Unsaved play is never cached."""
        journal, preferences = self.session.store.journal, self.session.store.preferences
        if self.session.is_display or journal.newer or journal.damaged or not journal.saved:
            return None
        return {"rev": journal.head.rev, "look": f"{preferences.view} {preferences.odds}"}


def preview(scene: Scene, targets: Ids, amount: Points | None, wounding: bool) -> dict[str, object]:
    picked = [scene.campaign.get(Combatant, who) for who in targets]
    return previews(picked, amount, wounding, scene.campaign.house, scene.odds)
