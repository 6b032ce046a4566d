"""Two copies of one sheet, compared and merged part by part.

The name is one part and the numbers are the other. The numbers always move together, so that no
merge can make a character whom the rules do not allow.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Literal, Required

from typing_extensions import TypedDict

from .lineage import SHEET_PARTS, Descent, SheetPart, descent, is_another_table, subject_of
from .records import Combatant, Id, Lineage

Choice = Literal["mine", "theirs"]
# How their copy of each part stands to mine.
Parts = Mapping[SheetPart, Descent]


class Answers(TypedDict, total=False):
    """What the user has said so far about a sheet that has come in a link."""

    # Its id in the link.
    who: Required[Id]
    # The campaign that it is for, where several here could be.
    campaign: Id
    # Whether it is the same person as someone here who has that name, or is at another table.
    is_same: bool
    # The copy that a person has chosen of each part.
    name: Choice
    numbers: Choice
    # They have seen a question about both parts, and left any other part at its default.
    as_offered: bool


def compare_parts(own: Combatant, other: Combatant, mine: Lineage, theirs: Lineage) -> Parts:
    def state(part: SheetPart) -> Descent:
        if getattr(own, part) == getattr(other, part):
            return "same"
        subject = subject_of(own.id, part)
        found = descent(mine.versions.get(subject), theirs.versions.get(subject))
        # The versions of two tables say nothing about each other. Nor can one version be trusted
        # if it has two different values.
        return "differs" if found == "same" or is_another_table(mine, theirs) else found

    return {part: state(part) for part in SHEET_PARTS}


def parts_in(parts: Parts, *states: Descent) -> list[SheetPart]:
    return [part for part, state in parts.items() if state in states]


def merged(own: Combatant, other: Combatant, taken: Collection[SheetPart]) -> Combatant:
    """Note, side, hidden, away and who keeps the sheet always stay as they are here."""
    name, numbers = (other if part in taken else own for part in SHEET_PARTS)
    return replace(
        own, name=name.name, character=numbers.character, major_spent=numbers.major_spent
    )
