"""What an import would read from a file, as text for `deathsdoor check`."""

from ..exchange.file_types import read_file
from ..exchange.roster import read_roster
from ..table.campaign import Campaign
from ..table.imports import import_items
from ..views.rows import kind_of
from ..views.sheets.sharing import describe
from ..views.words import STATUSES, count, scores


def describe_file(name: str, data: bytes) -> str:
    found = read_file(name, data)
    if not isinstance(found, str):
        export = found.export
        held = [i for e in export.split() for i in import_items(Campaign(), e.campaign, e.kind)]
        heading = f"An export of kind “{export.kind}”, format version {found.version}:"
        return "\n".join([heading, *(f"- {describe(item.theirs)}" for item in held)])
    recruits, notes = read_roster(found)
    lines = [
        f"- {new.name}{f' ×{new.count}' * (new.count > 1)}: {kind_of(new.character, new.side)}, "
        f"{scores(new.character)}, {STATUSES[new.character.status]}, "
        f"{'party' if new.party else 'template'}{f', note {new.note!r}' * bool(new.note)}"
        for new in recruits
    ]
    return "\n".join([f"A roster of {count(len(recruits), 'entry', 'entries')}:", *lines, *notes])
