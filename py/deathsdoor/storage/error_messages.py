"""pydantic's errors, as plain messages."""

import re
from typing import Any

from ..rules import Refusal
from ..rules.checks import FIELD_NAMES

# pydantic's path to a value also names the branch of a union that it tried, such as
# "constrained-int". This matches the other steps.
_FIELD = re.compile(r"(?!(?:int|str|bool)$)\w+")


def about_form(error: Any) -> Refusal:
    """The refusal's field is the input's name: the path to the value, joined by dots.

    The message itself is for a person, so it holds no name or value from the code.
    """
    path = [step for step in error["loc"] if isinstance(step, str) and _FIELD.fullmatch(step)]
    if own := _own_refusal(error):
        return Refusal(str(own), rule=own.rule, field=".".join([*path, own.field]))
    label = FIELD_NAMES.get(path[-1] if path else "", "That value")
    problem = _problem(error) or (
        "must be one of those offered" if error["type"] == "literal_error" else "cannot be used"
    )
    return Refusal(f"{label} {problem}.", field=".".join(path))


def about_document(error: Any) -> Refusal:
    """This one does name the field at fault, as whoever wrote the JSON needs to find it."""
    if error["type"] == "json_invalid":
        cause = error["ctx"]["error"]
        if "recursion" in cause:
            return Refusal("It is nested too deeply.")
        return Refusal(f"It is {'cut off' if 'EOF' in cause else 'not valid JSON'}: {cause}.")
    own = _own_refusal(error)
    path = ".".join(str(step)[:40] for step in (*error["loc"], *([own.field] if own else [])))
    if own:
        return Refusal(f"{path}: {own}", field=path)
    return Refusal(f"{path or 'It'} {_problem(error) or _technical_problem(error)}.", field=path)


def _own_refusal(error: Any) -> Refusal | None:
    cause = error.get("ctx", {}).get("error")
    return cause if isinstance(cause, Refusal) else None


def _problem(error: Any) -> str | None:
    """None if there are no plain words for it."""
    limits = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return "is missing"
        case _ if error["input"] == "":
            return "cannot be empty"
        case "string_too_short" | "too_short":
            return "cannot be empty"
        case "string_too_long":
            return f"can be {limits['max_length']:,} characters at most"
        case "too_long":
            return f"can hold {limits['max_length']:,} at most"
        case "greater_than_equal":
            return f"must be {limits['ge']} or more" if limits["ge"] else "cannot be negative"
        case "less_than_equal":
            return f"can be {limits['le']:,} at most"
        case "int_parsing" | "int_from_float" | "int_type" | "finite_number":
            return "must be a whole number"
        case "int_parsing_size":
            return "is far too large"
        case "string_pattern_mismatch" if error["loc"][-1:] == ("name",):
            return "cannot hold control characters. Type it again, without pasting"
    return None


def _technical_problem(error: Any) -> str:
    match error["type"]:
        case "literal_error":
            return f"must be {error['ctx']['expected']}"
        case "unexpected_keyword_argument" | "extra_forbidden":
            return "is not a known field"
    return f"is not right ({error['msg']})"
