"""The few constraints that annotated-types cannot express."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from annotated_types import GroupedMetadata

T = TypeVar("T")


class Marker(GroupedMetadata):
    """Stands for one of pydantic's own markers, so that start-up need not import pydantic."""

    def __init__(self, name: str, **options: object) -> None:
        self.name, self.options = name, options

    def __iter__(self) -> Iterator[object]:
        import pydantic

        yield getattr(pydantic, self.name)(**self.options)


def pattern(regex: str) -> Marker:
    return Marker("StringConstraints", pattern=regex)


TRIMMED = Marker("StringConstraints", strip_whitespace=True)
TAGGED_BY_KIND = Marker("Discriminator", discriminator="kind")
# Checking stops at the first bad item: only one is reported, and a file can hold millions.
Many = Annotated[tuple[T, ...], Marker("FailFast")]
