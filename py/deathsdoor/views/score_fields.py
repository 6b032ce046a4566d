"""A character's scores, as the fields of a form."""

from htpy import Element

from ..rules import Character
from .widgets import number_field

LABELS = {"hp": "HP", "max_hp": "Max", "wounds": "Wounds", "base": "Base", "temp": "Temp HP"}


def score_fields(prefix: str, character: Character) -> list[Element]:
    return [
        number_field(label, f"{prefix}.{score}", getattr(character, score))
        for score, label in LABELS.items()
    ]
