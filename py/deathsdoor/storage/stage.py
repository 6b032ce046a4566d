"""The draw on the stage, stored so that a reload, another tab and the table display all show it."""

from ..rules import Refusal
from ..table.draws import OnStage
from . import documents
from .journal import Journal

KEY = "stage"


def read(journal: Journal) -> OnStage:
    """A damaged value is ignored. Either its Save is still due, or the result is in the log."""
    try:
        return documents.read(OnStage, text) if (text := journal.get(KEY)) else {}
    except Refusal:
        return {}


def write(journal: Journal, stage: OnStage) -> None:
    """It joins the next transaction, so the stones are cleared together with storing the Save."""
    journal.writes[KEY] = documents.write(stage, model=OnStage) if stage else None
