"""Makes a campaign what a backup of it holds, in one step that can be undone."""

from dataclasses import replace

from .campaign import Campaign
from .draft import Draft
from .focus import Focus
from .history import BETWEEN_FIGHTS, Line
from .lineage import WHOLE, after_meeting, checksums
from .records import Lineage, key_of


def restore(draft: Draft, theirs: Campaign, focus: Focus, lineage: Lineage) -> None:
    """Their copy descends from this one, whose `lineage` is up to date, or this one is blank."""
    for record in list(draft):
        if not theirs.find(type(record), record.id):
            draft.drop(key_of(record))
    for record in theirs:
        draft.put(record)
    told = theirs.lineage
    lineage = after_meeting(lineage, theirs, told.versions)
    if WHOLE in told.versions:
        # The line that this writes is no change to their copy.
        unchanged = {WHOLE: checksums(theirs, Line(draft.now, ()))[WHOLE]}
        lineage = replace(lineage, checksums=lineage.checksums | unchanged)
    draft.put(lineage, origin=told.origin or lineage.origin, aliases=told.aliases, host=told.host)
    draft.focus = Focus(focus.fight, draft.focus.character or focus.character)
    draft.log({"kind": "backup_restored"})
    draft.logged_in = BETWEEN_FIGHTS
