"""Seats a player by invitation, and takes back the sheet that a player hands back."""

from dataclasses import replace
from itertools import islice

from htpy import Element

from ...exchange.files import Export
from ...storage import campaigns
from ...storage.log import Log
from ...table.campaign import Campaign
from ...table.lineage import current, under_my_ids
from ...table.meeting import Meeting
from ...table.merging import Answers
from ...table.names import folded
from ...table.records import Combatant, Host, Id, Table
from ...views.intents import opens
from ...views.panels import conflicts, invitation
from ..actions.campaigns import create, free_name, open_campaign
from ..actions.drawing import clear_stage
from ..session import Session
from . import parts, places
from .places import Place

# How far back the log is searched for what has changed here, when two copies conflict.
MOST_SEARCHED = 400


def offer(session: Session, export: Export) -> None:
    """Asks nothing if it is known whose sheet this is."""
    if export.kind == "character":
        take(session, {"who": export.campaign.party[0].id})
        return
    session.invitation, session.seats_to_take = export, places.seats_taken(session, export)
    if session.seats_to_take:
        take(session, {"who": session.seats_to_take.pop(0)})
    else:
        session.open(opens.who_are_you())


def who_are_you(session: Session) -> Element | None:
    if not (export := session.importing):
        return None
    # Someone who is choosing again has later numbers than the invitation, for their own sheets.
    mine, party = session.campaign, export.campaign.party
    is_seated = mine.is_guest and mine.lineage.origin == export.campaign.lineage.origin
    own = {one.id: one for one in session.game.focus.party_in(mine) if is_seated and not one.call}
    return invitation.who_are_you(_host(export), [own.get(one.id, one) for one in party])


def question(session: Session, answers: Answers) -> Element | None:
    """The next thing that must be asked before this sheet can be taken, if there is one."""
    if not (export := session.importing):
        return None
    tables = places.tables_run_here(session, export)
    if export.kind == "character" and len(tables) > 1 and "campaign" not in answers:
        names = campaigns.names(session.backend)
        options = {table.id: names[table.id] for table in tables if table.id}
        return invitation.which_campaign(export.campaign.party[0], options, answers)
    place, meeting = _meet(session, export, answers)
    if "is_same" not in answers:
        if namesake := _namesake(place, meeting):
            return invitation.is_this_you(meeting, namesake, answers)
        if meeting.is_from_another_table and not meeting.host:
            return invitation.from_another_table(meeting, answers)
    if answers.get("as_offered") or all(part in answers for part in meeting.conflicts):
        return None
    entries = islice(place.log.entries_with(place.log.recent_fights()), MOST_SEARCHED)
    lines = list(meeting.lines_since_last(entry.line for entry in entries))
    return conflicts.which_is_right(meeting, lines, answers)


def take(session: Session, answers: Answers) -> None:
    if not (export := session.importing):
        return
    if question(session, answers):
        session.open(opens.which_sheet(**answers))
        return
    clear_stage(session, keep_ending=False)
    place, meeting = _meet(session, export, answers)
    if export.kind == "character" and not meeting.own and "is_same" not in answers:
        _open(session, place.id)
        session.open(opens.import_preview())  # Nobody here is like them, so it is an import.
        return
    if meeting.host:
        _join(session, place, meeting, answers)
    else:
        _open(session, place.id)
    # A GM who opens their own invitation must not thereby take a sheet from its player.
    is_only_a_look = export.kind == "invitation" and meeting.is_handed_over
    if not (meeting.host or is_only_a_look):
        session.record(meeting.take(session.game, answers))
    now = session.campaign.get(Combatant, meeting.other.id)
    if not is_only_a_look:
        session.flash = session.effects["say"] = invitation.outcome(meeting, now)
    if export.kind == "character":
        is_returned = meeting.is_handed_over and not now.call
        if not parts.back_to_scanner(session, now.id if is_returned else None):
            session.panels.clear()
        return
    session.game.focus = replace(session.game.focus, character=now.id)
    session.show("solo")
    if session.seats_to_take:
        take(session, {"who": session.seats_to_take.pop(0)})
    else:
        session.importing = None


def _meet(session: Session, export: Export, answers: Answers) -> tuple[Place, Meeting]:
    member, host = export.campaign.get(Combatant, answers["who"]), None
    tables = places.tables_run_here(session, export)
    if tables:
        # It is a hand-back, or the GM has opened their own invitation and stays the GM.
        place = next((each for each in tables if each.id == answers.get("campaign")), tables[0])
    elif export.kind == "character":
        place = places.for_hand_back(session, export)
    else:
        place = places.for_guest(session, export, member, answers.get("is_same", True))
        host = _host(export)
    sheet = replace(member, call=None)
    sent = Campaign([*export.campaign.all(Table), sheet, export.campaign.lineage])

    def meeting(aliases: dict[Id, Id]) -> Meeting:
        theirs = under_my_ids(sent, place.campaign, aliases)
        lineage = current(place.game, place.campaign.lineage, theirs.lineage)
        return Meeting(lineage, theirs, host, place.campaign.find(Combatant, theirs.party[0].id))

    first = meeting({})
    namesake = _namesake(place, first) if answers.get("is_same") else None
    return place, meeting({member.id: namesake.id}) if namesake else first


def _namesake(place: Place, meeting: Meeting) -> Combatant | None:
    """Someone here who has the name of a character whose id is not known here."""
    party, name = place.game.focus.party_in(place.campaign), folded(meeting.other.name)
    return None if meeting.own else next((one for one in party if folded(one.name) == name), None)


def _join(session: Session, place: Place, meeting: Meeting, answers: Answers) -> None:
    def fill(log: Log) -> None:
        for record in place.campaign:
            log.game.keep(record)
        meeting.take(log.game, answers)

    if place.id is None:
        name = free_name(session, meeting.host.name if meeting.host else "")
        open_campaign(session, create(session, name, fill))
        return
    _open(session, place.id)
    was_blank, was, name = session.campaign.is_blank, meeting.lineage.host, session.campaign_name
    line = meeting.take(session.game, answers)
    if was_blank:
        # Undo would only take the player's sheet away again.
        session.game.history.restart(session.game.history.without_undo())
    session.record(line)
    # The campaign follows the table's name, unless the player has given it one of their own.
    host = session.campaign.lineage.host
    follows = name in ("", was and was.name)
    if host and follows and name != host.name and session.store.journal.saved:
        session.campaign_name = free_name(session, host.name, but=place.id)
        campaigns.rename(session.backend, place.id, session.campaign_name)


def _open(session: Session, id: Id | None) -> None:
    """Opens another campaign under the panels that are showing, such as the scanner."""
    if id and id != session.campaign_id:
        panels = list(session.panels)
        open_campaign(session, id)
        session.panels = panels


def _host(export: Export) -> Host:
    return Host(export.name or invitation.unnamed(export.campaign.party), export.campaign.house)
