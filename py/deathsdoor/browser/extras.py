"""Lets Python import the libraries that the built site downloads after start-up."""

import sys
from collections.abc import Callable, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder

from ..app.waiting import NotArrived


class ExtrasFinder:
    """Comes last, so it is asked only for a module that is not among Python's files."""

    def __init__(self, names: list[str], install: Callable[[], bool]) -> None:
        self.names, self.install = names, install

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self.names:
            return None
        if not self.install():
            raise NotArrived(name)
        self.names = []
        invalidate_caches()
        return PathFinder.find_spec(name, path)


def watch_for_extras() -> None:
    try:
        import _extras  # From static/js/startup/interpreter.js.
    except ModuleNotFoundError:
        return  # Under `make dev`, everything is there from the start.
    sys.meta_path.append(ExtrasFinder(_extras.names.split(), _extras.install))
