"""The sheets of the log: a page of it, one line, and the correction of that line.

Their code is imported where it is used, so that opening any other sheet does not wait for it.
"""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Literal, NotRequired, Unpack

from htpy import Element

from ..rules import Refusal
from ..storage import archive
from ..table.commands.turns import keep_turn
from ..table.corrections import people_in
from ..table.history import BETWEEN_FIGHTS, Line
from ..table.records import Chronicle, Combatant, Counter, Fight, Id
from .actions.correcting import Fields
from .session import Session

if TYPE_CHECKING:
    from ..table.commands.corrections import Correction
    from .logbook import Found, Logbook

LINES_A_PAGE = 40


class FormFields(Fields):
    # What the form is changing. Before the first digit, a digit replaces the amount.
    editing: NotRequired[Literal["targets", "amount", "digits"]]


def read_page(
    session: Session, fight: Id, page: Counter = 0, who: Id | None = None, choosing: bool = False
) -> None:
    book = _logbook(session, fight)
    if _page(session, book, fight, page, who) is None:
        book.read_until(lambda _: False)


def log(
    session: Session, fight: Id, page: Counter = 0, who: Id | None = None, choosing: bool = False
) -> Element:
    """`who` keeps only the lines about one character, and `choosing` lists the characters."""
    from ..views.sheets import log as view

    book = _logbook(session, fight)
    if choosing:
        return view.choose(fight, _cast(session, fight), who)
    lines = _page(session, book, fight, page, who)
    name = _cast(session, fight).get(who, "Someone") if who else None
    if lines is None:
        return view.log(fight, page, name, None, has_more=False)
    return view.log(fight, page, name, lines[:LINES_A_PAGE], has_more=len(lines) > LINES_A_PAGE)


def read_to_line(session: Session, at: Counter, fight: Id | None = None) -> None:
    _logbook(session, fight).read_towards(at)


def line(session: Session, at: Counter, fight: Id | None = None) -> Element:
    from ..table.commands.corrections import is_correctable
    from ..views.sheets import log as view

    book = _logbook(session, fight)
    if not (found := book.find(at)):
        return view.reading("Log")
    shown = found.entry.line
    obstacle = _obstacle(session, found) if is_correctable(shown) else None
    return view.line(shown, obstacle, _editable(session, shown), book.steps_to_undo(found))


def work(session: Session, **fields: Unpack[FormFields]) -> None:
    from ..table.commands.corrections import amended
    from .logbook import job

    book = _logbook(session)
    book.read_towards(fields["at"])
    if (found := book.find(fields["at"])) and not _obstacle(session, found):
        job(session, found, amended(found.entry.line, fields)).advance()


def correction(session: Session, **fields: Unpack[FormFields]) -> Element:
    from ..table.commands.corrections import amended, as_entered
    from ..views.sheets import correction as view
    from ..views.sheets.log import reading
    from .logbook import job

    if not (found := _logbook(session).find(fields["at"])):
        return reading(view.TITLE)
    shown = found.entry.line
    editable = _editable(session, shown)
    if obstacle := _obstacle(session, found):
        return view.refused(obstacle, editable)
    result = job(session, found, amended(shown, fields)).result
    if result is None:
        outcome = view.working()
    elif isinstance(result, Refusal):
        outcome = view.not_possible(str(result), editable)
    else:
        outcome = view.preview(result.effects, _next_actor(session, result), session.campaign)
    return view.correction(
        shown.at,
        as_entered(shown) | fields,
        _candidates(session, found),
        fields.get("editing", "targets"),
        outcome,
        can_apply=isinstance(result, tuple) and bool(result.effects),
    )


def _logbook(session: Session, fight: str | None = None) -> "Logbook":
    from .logbook import logbook

    return logbook(session, fight)


def _page(
    session: Session, book: "Logbook", fight: str, page: int, who: str | None
) -> list[tuple[int, Line]] | None:
    """Its lines with their rounds, and the first of the next page. None until they are read."""
    lines = (
        (round, line)
        for round, line in _with_rounds(session, book, fight)
        if who is None or who in people_in(line)
    )
    start = min(page * LINES_A_PAGE, len(book.entries))
    found = list(islice(lines, start, start + LINES_A_PAGE + 1))
    return found if book.is_read or len(found) > LINES_A_PAGE else None


def _with_rounds(session: Session, book: "Logbook", fight: str) -> Iterator[tuple[int, Line]]:
    """Counts back from the fight's last round. Round 0 stands for none, or one not known."""
    round = 0
    if current := session.campaign.find(Fight, fight):
        round = 0 if current.stage == "prepared" else current.round
    for line in (entry.line for entry in book.entries if entry.fight == fight):
        for event in () if line.undone else line.events:
            if event["kind"] == "fight_ended":
                round = event["round"]
            elif event["kind"] == "round_began":
                round = event["round"] - 1
            elif event["kind"] == "prose":
                round = 0  # Format 1 says in words when a round begins.
        yield round, line
        if any(event["kind"] == "fight_began" for event in line.events):
            round = 0


def _cast(session: Session, fight: str) -> dict[str, str]:
    """The names of those whom a log can be filtered for, by id."""
    campaign = session.campaign
    if current := campaign.find(Fight, fight):
        present = campaign.combatants(current)
    elif (chronicle := campaign.find(Chronicle, fight)) and fight != BETWEEN_FIGHTS:
        past = session.memo("cast", chronicle, lambda: archive.past_of(session.game, fight))
        present = list(past.cast.combatants)
    else:
        present = campaign.party
    cast = {each.id: each.name for each in present}
    for entry in _logbook(session, fight).entries:
        if entry.fight == fight:
            cast |= {who: name for who, name in people_in(entry.line).items() if who not in cast}
    return cast


def _obstacle(session: Session, found: "Found") -> str | None:
    from ..table.commands.corrections import check

    try:
        check(session.campaign, *found)
    except Refusal as refusal:
        return str(refusal)
    return None


def _editable(session: Session, line: Line) -> list[Combatant]:
    return [each for who in people_in(line) if (each := session.campaign.find(Combatant, who))]


def _candidates(session: Session, found: "Found") -> dict[str, str]:
    """Who could have been meant: those in its fight, or the party. A condition keeps its own."""
    from ..table.commands.corrections import as_entered

    campaign, line = session.campaign, found.entry.line
    fight = campaign.find(Fight, found.entry.fight)
    around = campaign.combatants(fight) if fight else campaign.party
    offered = [*(around if "kind" in as_entered(line) else ()), *_editable(session, line)]
    names = {each.id: each.name for each in offered}
    return names | {each["who"]: each["name"] for each in line.rulings if each["who"] not in names}


def _next_actor(session: Session, worked_out: "Correction") -> str | None:
    """Whom the Action would pass to, if the actor is now Dead (C5)."""
    from ..table.commands.corrections import correct

    if all(each.now.alive == each.after.alive for each in worked_out.effects):
        return None
    draft = session.game.draft()
    correct(draft, worked_out)
    keep_turn(draft)
    return next((each["name"] for each in draft.events if each["kind"] == "action_given"), None)
