"""Seats a player by invitation, and takes back the sheet that a player hands over."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from htpy import Element

from ...exchange.comparing import Comparison, compare
from ...exchange.files import Export
from ...storage import campaigns
from ...storage.log import Log
from ...table.campaign import Campaign
from ...table.game import Game
from ...table.history import BETWEEN_FIGHTS
from ...table.imports import Answer, Choice, ImportItem
from ...table.lineage import HOUSE, descent, sheet_of, under_my_ids
from ...table.names import folded
from ...table.records import Chronicle, Combatant, Fight, Host, Id, Records, Template, Version
from ...views.intents import opens
from ...views.panels import invitation
from ..actions.campaigns import create, free_name, is_unused, open_campaign, writable_stores
from ..actions.drawing import clear_stage
from ..session import Session
from . import parts

Answers = Mapping[Id, Answer]


class Place(NamedTuple):
    """Where a sheet goes: a campaign here, or with no id, what a new one will start with."""

    id: Id | None
    log: Log

    @property
    def game(self) -> Game:
        return self.log.game


class Meeting(NamedTuple):
    """The sheets that have come, beside those that they would replace."""

    place: Place
    export: Export
    found: Comparison
    # The sheet asked for, under its id here.
    who: Id


def offer(session: Session, export: Export) -> None:
    """Asks nothing if it is known whose sheet this is."""
    if export.kind == "character":
        place = _place_of_character(session, export)
        (item,) = _sheets(compare(place.log, export))
        who = export.campaign.party[0].id if item.mine or item.namesake else None
        if not who:
            _open(session, place.id)
    else:
        who = _seat_taken(session, export)
    if who:
        take(session, who, {})
    else:
        session.open(opens.import_preview() if export.kind == "character" else opens.who_are_you())


def who_are_you(session: Session) -> Element | None:
    export = session.importing
    return invitation.who_are_you(_host(export), export.campaign.party) if export else None


def question(session: Session, who: Id, answers: Answers) -> Element | None:
    if not session.importing:
        return None
    meeting = _meet(session, session.importing, who, answers)
    item = _open_question(meeting, answers)
    if not item:
        return None
    ask = invitation.is_this_you if item.namesake else invitation.two_copies
    return ask(item, meeting.export.kind, who, answers)


def take(session: Session, who: Id, answers: Answers) -> None:
    if not session.importing:
        return
    meeting = _meet(session, session.importing, who, answers)
    if _open_question(meeting, answers):
        session.open(opens.which_sheet(who=who, answers=dict(answers)))
        return
    clear_stage(session, keep_ending=False)
    is_invited = session.importing.kind == "invitation"
    choices: dict[str, Choice] = {
        id: answer for id, answer in answers.items() if answer == "mine" or answer == "theirs"
    }
    if meeting.export.kind == "invitation":
        _join(session, meeting, choices)
    else:
        _open(session, meeting.place.id)
        session.record(parts.take(session.game, meeting.export, meeting.found, choices))
    item = next(item for item in meeting.found.items if item.id == meeting.who)
    now = session.campaign.get(Combatant, meeting.who)
    session.flash = session.effects["say"] = invitation.outcome(item, now, is_invited)
    if is_invited:
        session.game.focus = replace(session.game.focus, character=meeting.who)
        session.show("solo")
    if not parts.back_to_scanner(session):
        session.panels.clear()


def _meet(session: Session, export: Export, who: Id, answers: Answers) -> Meeting:
    member = export.campaign.get(Combatant, who)
    if export.kind == "character":
        place = _place_of_character(session, export)
    elif own := _own_table(session, export):
        # The GM has opened their own invitation, which is no reason to become a guest.
        records = Records.of([member, export.campaign.lineage])
        place, export = own, replace(export, kind="character", records=records)
    else:
        place = _place_of_guest(session, export, member, answers.get(who) != "other")
    first = compare(place.log, export)
    here = _id_here(place.game.campaign, export, who)
    aliases = {
        item.id: item.namesake.id
        for item in first.items
        if item.namesake
        and (
            answers.get(item.id) == "me"
            or (item.id != here and _is_untouched(first, item.namesake.id))
        )
    }
    found = compare(place.log, export, aliases)
    here = aliases.get(who, here)
    items = [_without_needless_question(found, item, here, export) for item in found.items]
    return Meeting(place, export, found._replace(items=items), here)


def _is_untouched(found: Comparison, id: Id) -> bool:
    """Whether this device has made no change to that sheet which the other has yet to see."""
    mine, theirs = (
        lineage.versions.get(id, Version()).changes.get(found.lineage.writer or "", 0)
        for lineage in (found.lineage, found.theirs.lineage)
    )
    return mine <= theirs


def _without_needless_question(
    found: Comparison, item: ImportItem, who: Id, export: Export
) -> ImportItem:
    """The GM's copy stands for the other players' sheets, and for how a name is capitalised."""
    if item.state != "differs" or item.id == HOUSE:
        return item
    own, other = (
        sheet_of(copy) for copy in (*item.mine, *item.theirs) if isinstance(copy, Combatant)
    )
    is_alike = own[1:] == other[1:] and folded(own[0]) == folded(other[0])
    if export.kind == "character":
        return item._replace(state="older") if is_alike else item
    is_settled = is_alike or (item.id != who and _is_untouched(found, item.id))
    return item._replace(state="newer") if is_settled else item


def _open_question(meeting: Meeting, answers: Answers) -> ImportItem | None:
    unanswered = (item for item in _sheets(meeting.found) if item.id not in answers)
    return next((item for item in unanswered if item.namesake or item.state == "differs"), None)


def _join(session: Session, meeting: Meeting, choices: Mapping[str, Choice]) -> None:
    """The table's rules always win, unless this invitation is older than the last."""
    place, export, found, _ = meeting
    id, start = place.id, place.game
    was = start.campaign.lineage.host
    versions = (lineage.versions.get(HOUSE) for lineage in (found.lineage, found.theirs.lineage))
    is_old = bool(was) and descent(*versions) == "older"
    host = was if was and is_old else _host(export)
    choices = {**choices, HOUSE: "mine" if is_old else "theirs"}

    def fill(log: Log) -> None:
        for record in start.campaign:
            log.game.keep(record)
        parts.take(log.game, export, found, choices, host)

    if id is None:
        open_campaign(session, create(session, free_name(session, host.name), fill))
        return
    _open(session, id)
    was_blank, name = session.campaign.is_blank, session.campaign_name
    line = parts.take(session.game, export, found, choices, host)
    if was_blank:
        # Undo would only take the player's sheet away again.
        session.game.history.restart(session.game.history.without_undo())
    session.record(line)
    if name != host.name and name in ("", was and was.name) and session.store.journal.saved:
        session.campaign_name = free_name(session, host.name, but=id)
        campaigns.rename(session.backend, id, session.campaign_name)


def _open(session: Session, id: Id | None) -> None:
    if id and id != session.campaign_id:
        panels = list(session.panels)
        open_campaign(session, id)
        session.panels = panels


def _places(session: Session) -> list[Place]:
    return [Place(id, store.log) for id, store in writable_stores(session).items()]


def _seat_taken(session: Session, export: Export) -> Id | None:
    """Who this device played the last time that it was invited to this table."""
    for game in (place.game for place in _places(session)):
        if game.campaign.lineage.host and _is_same_table(game.campaign, export):
            for member in export.campaign.party:
                if _id_here(game.campaign, export, member.id) == game.focus.character:
                    return member.id
    return None


def _own_table(session: Session, export: Export) -> Place | None:
    run_here = (place for place in _places(session) if not place.game.campaign.lineage.host)
    return next((place for place in run_here if _is_same_table(place.game.campaign, export)), None)


def _place_of_character(session: Session, export: Export) -> Place:
    """The table that the player sits at, whichever campaign the GM has open."""
    (member,) = export.campaign.party

    def closeness(place: Place) -> tuple[bool, ...]:
        mine = place.game.campaign
        is_here = bool(mine.find(Combatant, _id_here(mine, export, member.id)))
        is_gms = not mine.lineage.host
        return is_gms and _is_same_table(mine, export), is_here, is_here and is_gms

    return max(_places(session), key=closeness)


def _place_of_guest(
    session: Session, export: Export, member: Combatant, may_be_namesake: bool
) -> Place:
    """A campaign that holds more than this player's sheet is never made over to the table."""
    places = _places(session)
    for place in places:
        if _is_same_table(place.game.campaign, export):
            return place
    for place in places:
        mine = place.game.campaign
        if not (own := place.game.focus.character_in(mine)):
            continue
        is_namesake = not mine.lineage.host and folded(own.name) == folded(member.name)
        if own.id == _id_here(mine, export, member.id) or (is_namesake and may_be_namesake):
            if _holds_only(mine, own, export):
                return place
            return Place(None, Log.of(Campaign([replace(own, party=True)])))
    return places[0] if is_unused(session) else Place(None, Log.of(Campaign()))


def _holds_only(campaign: Campaign, own: Combatant, export: Export) -> bool:
    """Whether it has nothing but their own sheet, and others from this same party."""
    kept = (each for each in campaign if isinstance(each, Fight | Template | Chronicle))
    others = {member.id for member in campaign.party} - {own.id}
    is_alone = others <= {member.id for member in export.campaign.party}
    return is_alone and all(each.id == BETWEEN_FIGHTS for each in kept)


def _is_same_table(mine: Campaign, export: Export) -> bool:
    return bool(mine.lineage.origin) and mine.lineage.origin == export.campaign.lineage.origin


def _id_here(mine: Campaign, export: Export, who: Id) -> Id:
    return under_my_ids(export.campaign, mine, {}).lineage.aliases.get(who, who)


def _sheets(found: Comparison) -> list[ImportItem]:
    return [item for item in found.items if item.id != HOUSE]


def _host(export: Export) -> Host:
    return Host(export.name or invitation.unnamed(export.campaign.party), export.campaign.house)
