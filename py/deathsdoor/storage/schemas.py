"""Asks pydantic for the schema of a model, or of a function's arguments."""

import inspect
from typing import Any, NotRequired, get_args, get_type_hints

from pydantic import ConfigDict, TypeAdapter
from typing_extensions import TypeAliasType, TypedDict

# A misspelt field is an error, never a silent default.
CONFIG = ConfigDict(extra="forbid")


def adapter(shape: Any) -> TypeAdapter[Any]:
    if inspect.isfunction(shape):
        shape = _arguments_of(shape)
    # pydantic takes a config for a model only under an alias. The models inside inherit it.
    alias: Any = TypeAliasType("Document", shape)
    return TypeAdapter(alias, config=CONFIG)


def _arguments_of(function: Any) -> Any:
    hints = get_type_hints(function, include_extras=True)
    _, *parameters = inspect.signature(function).parameters.values()
    if parameters and parameters[0].kind is inspect.Parameter.VAR_KEYWORD:
        (fields,) = get_args(hints[parameters[0].name])  # **fields: Unpack[Fields]
        return fields
    fields = {
        p.name: hints[p.name] if p.default is p.empty else NotRequired[hints[p.name]]
        for p in parameters
    }
    return TypedDict("Arguments", fields)  # type: ignore[operator]
