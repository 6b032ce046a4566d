"""Files and links, on their way in. Their code is in app/imports/, which loads on first use."""

from typing import Unpack

from ...rules import Refusal
from ...table.merging import Answers, Choice
from ...table.records import Counter
from ..session import Session


def open_file(session: Session, name: str, base64: str, size: Counter = 0) -> None:
    """Of a file that is too big, the page sends only the `size`."""
    from ..imports import opening

    opening.open_file(session, name, base64, size)


def open_link(session: Session, link: str) -> None:
    from ...exchange.links import read_link
    from ..imports import opening

    try:
        found = read_link(link)
    except Refusal as refusal:
        raise Refusal(str(refusal), field="link") from None
    opening.offer(session, found, is_link=True)


def accept(
    session: Session,
    choices: dict[str, Choice] | None = None,
    add: dict[str, bool] | None = None,
    part_of: Counter = 0,
    is_own: bool | None = None,
) -> None:
    """Takes parts of an export into the open campaign. What is not named gets its default."""
    from ..imports import parts

    left_out: dict[str, Choice] = {id: "mine" for id, on in (add or {}).items() if not on}
    parts.accept(session, {**(choices or {}), **left_out}, part_of, is_own)


def restore(
    session: Session, add: dict[Counter, bool] | None = None, apart: Counter | None = None
) -> None:
    """Takes the campaigns of a backup whole. With `apart`, only that one, as a new campaign."""
    from ..imports import backups

    backups.restore(session, {place for place, on in (add or {}).items() if not on}, apart)


def take_sheet(session: Session, **answers: Unpack[Answers]) -> None:
    """Takes a seat by invitation, or a sheet that is handed back, or asks what it must first."""
    from ..imports import sheets

    sheets.take(session, answers)
