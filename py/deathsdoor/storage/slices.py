"""Long work is written as a generator that yields after each short step.

The page stays responsive if the caller runs a few steps at a time, as app/tasks.py does.
"""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")
Steps = Generator[None, None, T]


def finished(work: Steps[T]) -> T:
    """Runs all of it at once, and returns its result."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            return cast(T, done.value)
