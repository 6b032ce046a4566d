"""What an import would read from a file, as text for `deathsdoor check`."""

from ...exchange.file_types import export_in, naming_file
from ...exchange.files import Incoming
from ...exchange.roster import NeedsTier, RosterText, read_roster
from ...exchange.text import WrongEncoding, decode
from ...rules import Refusal
from ...rules.values import Tier
from ...table.campaign import Campaign
from ...table.imports import import_items
from ...table.records import Lineage
from ...views.panels.importing import describe
from ...views.rows import kind_of
from ...views.words import STATUSES, TIERS, condition_label, count, scores

ASSUMED = "It is not Unicode, so Windows-1252 was assumed. Wrong letters?"
NAME_ENCODING = "Name its encoding with --encoding, such as cp1250, cp1251 or shift_jis."
NAME_TIER = f"Give one for all such rows with --tier: {', '.join(TIERS)}."


def describe_file(
    name: str, data: bytes, encoding: str | None = None, tier: Tier | None = None
) -> str:
    assumed: list[str] = []
    with naming_file(name):
        try:
            text, read_as = decode(data, encoding)
            if read_as and not encoding:
                assumed = [f"{ASSUMED} {NAME_ENCODING}"]
            found = export_in(name, text)
            lines = _export(found) if found else _roster(read_roster(text, tier))
        except Refusal as refusal:
            advice = {WrongEncoding: [NAME_ENCODING], NeedsTier: [NAME_TIER]}.get(type(refusal), [])
            raise Refusal(" ".join([str(refusal), *advice, *assumed])) from None
    return "\n".join([*lines, *assumed])


def _export(found: Incoming) -> list[str]:
    export = found.export
    held = [
        i for e in export.split() for i in import_items(Campaign(), Lineage(), e.campaign, e.kind)
    ]
    heading = f"An export of kind “{export.kind}”, format version {found.version}:"
    return [heading, *(f"- {describe(item.theirs)}" for item in held)]


def _roster(read: RosterText) -> list[str]:
    lines = [
        f"- {new.name}{f' ×{new.count}' * (new.count > 1)}: {kind_of(new.character, new.side)}, "
        f"{scores(new.character)}, {STATUSES[new.character.status]}, "
        f"{''.join(f'{condition_label(each)}, ' for each in new.character.conditions)}"
        f"{'party' if new.party else 'template'}{f', note {new.note!r}' * bool(new.note)}"
        for new in read.recruits
    ]
    return [f"A roster of {count(len(lines), 'entry', 'entries')}:", *lines, *read.notes]
