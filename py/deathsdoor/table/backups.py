"""Makes a campaign what a backup of it holds, in one step that can be undone."""

from dataclasses import replace

from .campaign import Campaign
from .draft import Draft
from .focus import Focus
from .history import BETWEEN_FIGHTS, Change, Line
from .lineage import WHOLE, after_meeting, checksums, new_id
from .records import Combatant, Lineage, Records, key_of


def as_a_new_table(theirs: Campaign, own: Lineage) -> Campaign:
    """A backup as it is added beside its original, so that it is never taken for that one.

    It has an origin of its own and no versions, and the GM keeps every sheet. `own` is the lineage
    of the campaign that it goes into, which may be such a copy already.
    """
    told = theirs.lineage
    origin = own.origin if own.copied_from else new_id()
    lineage = Lineage(origin=origin, host=told.host, copied_from=told.origin, seats=told.seats)
    kept = (replace(one, call=None) for one in theirs.all(Combatant))
    return Campaign([*theirs, *kept, lineage])


def restore(draft: Draft, theirs: Campaign, focus: Focus, lineage: Lineage) -> None:
    """For a backup that descends from this campaign, or for a campaign that is blank.

    `lineage` is this campaign's own, brought up to date.
    """
    gone = tuple(key_of(each) for each in draft if not theirs.find(type(each), each.id))
    draft.apply(Change(Records.of(theirs), gone))
    told = theirs.lineage
    lineage = after_meeting(lineage, theirs, told.versions)
    if WHOLE in told.versions:
        # The line that this step writes must not make the campaign look changed since the backup.
        unchanged = {WHOLE: checksums(theirs, Line(draft.now, ()))[WHOLE]}
        lineage = replace(lineage, checksums=lineage.checksums | unchanged)
    draft.put(
        lineage,
        origin=told.origin or lineage.origin,
        aliases=told.aliases,
        host=told.host,
        copied_from=told.copied_from,
        seats=told.seats,
    )
    draft.focus = Focus(focus.fight, draft.focus.character or focus.character)
    draft.log({"kind": "backup_restored"})
    draft.logged_in = BETWEEN_FIGHTS
