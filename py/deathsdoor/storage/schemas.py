"""Asks pydantic for the schema of a model, or of a function's arguments."""

import inspect
from typing import Any, NotRequired, get_type_hints

from pydantic import TypeAdapter
from typing_extensions import TypedDict


def core_schema(shape: Any) -> Any:
    if inspect.isfunction(shape):
        shape = _arguments_of(shape)
    return _forbidding_extras(TypeAdapter(shape).core_schema)


def _arguments_of(function: Any) -> Any:
    hints = get_type_hints(function, include_extras=True)
    _, *parameters = inspect.signature(function).parameters.values()
    fields = {
        p.name: hints[p.name] if p.default is p.empty else NotRequired[hints[p.name]]
        for p in parameters
    }
    return TypedDict("Arguments", fields)  # type: ignore[operator]


def _forbidding_extras(schema: Any) -> Any:
    """A misspelt field is an error, never a silent default. What only documents is dropped."""
    if isinstance(schema, list):
        return [_forbidding_extras(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {key: _forbidding_extras(value) for key, value in schema.items() if key != "metadata"}
    if kept.get("type") in ("dataclass-args", "typed-dict"):
        kept["extra_behavior"] = "forbid"
        kept.pop("cls", None)
    if kept.get("type") == "tuple":
        kept["fail_fast"] = True  # Only one fault is told, and a file can hold millions.
    return kept
