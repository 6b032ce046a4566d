"""One tab's state: its copy of the store, the sheets it has open, and what it owes the page."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ..storage.archive import archive_finished
from ..storage.journal import Backend
from ..storage.store import Store
from ..table.campaign import Campaign
from ..table.game import Command, Game
from ..table.history import Line
from ..views.parts import Scene
from ..views.sentences import tell
from ..views.stones import draws

if TYPE_CHECKING:
    from ..exchange.files import Export


class OpenSheet(NamedTuple):
    name: str
    arguments: dict[str, Any]


class Session:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.store = Store(backend)
        self.sheets: list[OpenSheet] = []
        # What the page tells us about itself.
        self.address = ""
        self.is_display = self.is_wide = self.is_blocked = False
        # Said in place of the last line of the log, until the next action.
        self.flash = ""
        self.reply: dict[str, Any] = {}
        # The pending action being applied. Its key goes in the same transaction as its result.
        self.ticket: tuple[str, ...] = ()
        # What a file or link holds, while the user decides.
        self.export: Export | None = None
        self._kept: dict[str, tuple[object, Any]] = {}

    @property
    def game(self) -> Game:
        return self.store.game

    @property
    def campaign(self) -> Campaign:
        return self.store.game.campaign

    @property
    def scene(self) -> Scene:
        return Scene(self.campaign, self.store.preferences.odds)

    def run(self, command: Command, /, **arguments: Any) -> Line | None:
        """One user action: applied, stored, and only then shown."""
        was_live = self.campaign.live_fight
        line = self.game.run(command, **arguments)
        live = self.campaign.live_fight
        if live and (not was_live or live.id != was_live.id):
            archive_finished(self.game)
        self.record(line)
        return line

    def record(self, line: Line | None) -> None:
        self.store.save(*self.ticket)
        self.flash = "" if line else "Nothing changes."
        self.announce(line)

    def announce(self, line: Line | None) -> None:
        self.reply["say"] = self.flash or (tell(line) if line else "")
        if line and (stones := draws(line.events)):
            self.reply["draw"] = str(stones)

    def complain(self, message: str, field: str = "") -> None:
        """Shown as an error. Unlike a raised Refusal, it takes nothing back."""
        self.reply["error"] = {"message": message, "field": field}

    def prefer(self, **changes: Any) -> None:
        self.store.prefer(replace(self.store.preferences, **changes))

    def open(self, name: str, /, **arguments: Any) -> None:
        if not self.sheets or self.sheets[-1] != (name, arguments):
            self.sheets.append(OpenSheet(name, arguments))

    def reload(self) -> None:
        """Take up what another tab stored, unless that would lose play that this one could not."""
        if self.store.journal.saved:
            own = self.store.preferences
            self.store, self.flash = Store(self.backend), ""
            self.store.preferences = replace(
                self.store.preferences, view=own.view, save_sheet=own.save_sheet
            )

    def keep(self, name: str, key: object, work: Callable[[], Any]) -> Any:
        """The result of slow work, done again only when its key changes."""
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, work()
        return self._kept[name][1]
