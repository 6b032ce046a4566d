"""What only a player does, on their own phone."""

from dataclasses import replace

from ...table.commands import keepers, turns
from ...table.records import Id
from ...views.intents import opens
from ..session import Session


def end_my_action(session: Session, who: Id) -> None:
    """With no Save and no clock, nothing changes, but the player has still done as they should."""
    if not session.run(turns.end_own_action, who):
        session.flash = session.effects["say"] = "Your Action ends. You have no Save to make."


def hand_back(session: Session, who: Id) -> None:
    session.run(keepers.hand_back, who)
    session.open(opens.share(what="character", id=who))


def choose_again(session: Session) -> None:
    """Offers the invitation's names again, if this tab still has it, or else the sheets here."""
    game, campaign = session.game, session.campaign
    invitation = session.invitation
    if invitation and invitation.campaign.lineage.origin == campaign.lineage.origin:
        session.importing, session.seats_to_take = invitation, []
        session.open(opens.who_are_you())
        return
    if campaign.is_guest:
        # Format 2 did not list a guest's seats, so the one that is being left may not be there yet.
        seats = tuple(one.id for one in game.focus.party_in(campaign))
        game.keep(replace(campaign.lineage, seats=seats))
        session.save()
    game.focus = replace(game.focus, character=None)


def note_duties(session: Session) -> None:
    session.store.set_device(duties_seen=True)
