"""Finds the campaign on this device that an invitation or a hand-back is meant for."""

from dataclasses import replace
from typing import NamedTuple

from ...exchange.files import Export
from ...storage.log import Log
from ...table.campaign import Campaign
from ...table.game import Game
from ...table.history import BETWEEN_FIGHTS
from ...table.lineage import under_my_ids
from ...table.names import folded
from ...table.records import Chronicle, Combatant, Fight, Id, Template
from ..actions.campaigns import is_unused, writable_stores
from ..session import Session


class Place(NamedTuple):
    """A campaign here. If it has no id, it is yet to be made, and will start with these records."""

    id: Id | None
    log: Log

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def campaign(self) -> Campaign:
        return self.log.game.campaign


def tables_run_here(session: Session, export: Export) -> list[Place]:
    """The GM's own campaign, if it is on this device. Format 2 could make several of it."""
    return [
        place
        for place in _places(session)
        if not place.campaign.lineage.host and _is_same_table(place.campaign, export)
    ]


def for_hand_back(session: Session, export: Export) -> Place:
    """The table that the player sits at, whichever campaign the GM has open."""
    (member,) = export.campaign.party

    def closeness(place: Place) -> tuple[bool, ...]:
        mine = place.campaign
        is_here = bool(mine.find(Combatant, id_here(mine, export, member.id)))
        is_gms = not mine.lineage.host
        return is_gms and _is_same_table(mine, export), is_here, is_here and is_gms

    return max(_places(session), key=closeness)


def for_guest(session: Session, export: Export, member: Combatant, may_be_namesake: bool) -> Place:
    """This player's seat at that table, or else where they made that character for themselves.

    A campaign that holds more than the player's sheet never becomes a guest. The sheet is copied
    out of it into a new one.
    """
    places = _places(session)
    for place in places:
        if _is_same_table(place.campaign, export):
            return place
    for place in places:
        mine = place.campaign
        if mine.lineage.host or not (own := place.game.focus.character_in(mine)):
            continue
        is_namesake = may_be_namesake and folded(own.name) == folded(member.name)
        if own.id == id_here(mine, export, member.id) or is_namesake:
            if _holds_only(mine, own, export):
                return place
            return Place(None, Log.of(Campaign([replace(own, party=True, call=None)])))
    return places[0] if is_unused(session) else Place(None, Log.of(Campaign()))


def seats_taken(session: Session, export: Export) -> list[Id]:
    """Whom this device plays at that table, by their ids in the invitation.

    The one on screen comes last. While the player is choosing again, there are none.
    """
    for place in _places(session):
        mine, focus = place.campaign, place.game.focus
        if mine.lineage.host and _is_same_table(mine, export):
            ids = {id_here(mine, export, one.id): one.id for one in export.campaign.party}
            if focus.character not in ids:
                return []
            others = (id for id in mine.lineage.seats if mine.find(Combatant, id) and id in ids)
            return [*(ids[id] for id in others if id != focus.character), ids[focus.character]]
    return []


def id_here(mine: Campaign, export: Export, who: Id) -> Id:
    return under_my_ids(export.campaign, mine, {}).lineage.aliases.get(who, who)


def _places(session: Session) -> list[Place]:
    """The open campaign comes first."""
    return [Place(id, store.log) for id, store in writable_stores(session).items()]


def _holds_only(campaign: Campaign, own: Combatant, export: Export) -> bool:
    """Whether it has nothing but their own sheet, and others from this same party."""
    kept = (each for each in campaign if isinstance(each, Fight | Template | Chronicle))
    others = {member.id for member in campaign.party} - {own.id}
    is_alone = others <= {member.id for member in export.campaign.party}
    return is_alone and all(each.id == BETWEEN_FIGHTS for each in kept)


def _is_same_table(mine: Campaign, export: Export) -> bool:
    return bool(mine.lineage.origin) and mine.lineage.origin == export.campaign.lineage.origin
