"""Reads and writes every stored or shared value, and is the one place where migrations run.

Each document names its format version, and is migrated as it is read. So an update rewrites
nothing, needs no free space, and cannot be left half done.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic_core import from_json, to_json

from ..rules import Refusal
from . import validation
from .migrations import CHAIN, VERSION

T = TypeVar("T")
TOO_NEW = "It comes from a newer version of Death’s Door. Update this copy first."
_OPENING = f'{{"version":{VERSION},'


def write(value: object, *, whole: bool = False, model: type | None = None) -> str:
    """Unless `whole`, fields at their defaults are left out. A TypedDict needs its `model`."""
    fields = validation.dump(value, whole=whole, model=model).removeprefix("{")
    return _OPENING.removesuffix("," if fields == "}" else "") + fields


def read(model: type[T], text: str | bytes) -> T:
    if isinstance(text, str) and text.startswith(_OPENING):
        return validation.load(model, "{" + text.removeprefix(_OPENING))
    if isinstance(text, bytes) and text.startswith(_OPENING.encode()):
        return validation.load(model, b"{" + text.removeprefix(_OPENING.encode()))
    try:
        document = from_json(text)
    except (ValueError, TypeError):
        document = None
    if isinstance(document, dict):
        text = to_json(_migrated(model.__name__, document))
    return validation.load(model, text)  # If it is not a JSON object, this says why.


def moved_keys(read_key: Callable[[str], str | None]) -> dict[str, str | None]:
    """The writes still needed to put an earlier release's storage under today's keys."""
    writes: dict[str, str | None] = {}

    def read_moved(key: str) -> str | None:
        return writes[key] if key in writes else read_key(key)

    for migration in CHAIN:
        writes.update(migration.moved_keys(read_moved))
    return writes


def _migrated(model: str, document: dict[str, Any]) -> dict[str, Any]:
    version = document.pop("version", 1)  # Format 1 named its version only on files and links.
    if type(version) is not int or version < 1:
        raise Refusal("version must be a whole number, 1 or more.", field="version")
    if version > VERSION:
        raise Refusal(TOO_NEW)
    try:
        for migration in CHAIN[version - 1 :]:
            if convert := migration.DOCUMENTS.get(model):
                document = convert(document)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Refusal(f"It does not have the shape of format {version}.") from None
    return document
