"""The draw on the stage, stored so that a reload, another tab and the table display all show it."""

from ..rules import Refusal
from ..table.draws import OnStage
from . import documents
from .journal import Journal

KEY = "stage"


def read(journal: Journal) -> OnStage:
    """If it is damaged, the Save is simply due again, or its result is in the log."""
    try:
        return documents.read(OnStage, text) if (text := journal.get(KEY)) else {}
    except Refusal:
        return {}


def write(journal: Journal, stage: OnStage) -> None:
    """It joins the next transaction, so a verdict is never stored beside the stones it used up."""
    journal.writes[KEY] = documents.write(stage, model=OnStage) if stage else None
