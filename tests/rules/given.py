"""Characters and facts in the shorthand of the rules, where scores are HP/Max/Wounds."""

from contextlib import contextmanager
from dataclasses import asdict, replace

import pytest
from pydantic import TypeAdapter, ValidationError

from deathsdoor.rules import Character, Refusal


def standing(scores, **others):
    hp, max_hp, wounds = map(int, scores.split("/"))
    return Character(
        **{"tier": "pc", "base": 20, "hp": hp, "max_hp": max_hp, "wounds": wounds, **others}
    )


def dying(scores, **others):
    return standing(scores, status="dying", **others)


def dead(scores, **others):
    return standing(scores, status="dead", **others)


MINION = {"tier": "minion", "uses_dying": False}


@contextmanager
def refused(saying, *, rule="", field=""):
    with pytest.raises(Refusal) as caught:
        yield
    assert saying in str(caught.value)
    assert (caught.value.rule, caught.value.field) == (rule, field)


def check_limits(model, field, least, most):
    """Both the constructor and pydantic take `least` and `most`, and nothing beyond."""
    adapter = TypeAdapter(type(model))
    for value in (least, most):
        stored = {**asdict(model), field: value}
        assert adapter.validate_python(stored) == replace(model, **{field: value})
    for value in (least - 1, most + 1):
        with refused(f"from {least} to {most:,}.", field=field):
            replace(model, **{field: value})
        with pytest.raises(ValidationError) as caught:
            adapter.validate_python({**asdict(model), field: value})
        assert caught.value.errors()[0]["loc"] == (field,)
