"""What a row of headings says its columns hold."""

import re
from collections.abc import Collection

from .words import TIERS, spellings, word

# Each field's heading in an export, and its plain spellings as `_key` leaves them.
COLUMNS = {
    "name": ("Name", "name names character characters charactername monstername creaturename"),
    "tier": ("Tier", "tier tiers monstertier"),
    "base": ("Base", "base basehp hpbase"),
    "max_hp": ("Max", "max maxhp hpmax"),
    "hp": ("HP", "hp current currenthp hpcurrent hpcurrentmax currentmaxhp hpmaxhp"),
    "wounds": ("Wounds", "wounds wound"),
    "temp": ("Temporary HP", "temp temphp hptemp thp"),
    "status": ("Status", "status"),
    "strikes": ("Strikes", "strikes strike"),
    "count": ("Count", "count quantity qty howmany squadsize"),
    "side": ("Side", "side"),
    "party": ("Party", "party inparty partymember"),
    "uses_dying": ("Uses Dying rules", "usesdying usesdyingrules usesthedyingrules dyingrules"),
    "saves_due": ("Extra Saves due", "savesdue extrasavesdue"),
    "reachable": ("Within reach", "reachable withinreach"),
    "note": ("Note", "note notes"),
    "conditions": ("Conditions", "conditions"),
    "away": ("Away", ""),
    "export_no": ("Export no.", "exportno"),
}
LABELS = {field: label for field, (label, _) in COLUMNS.items()}
SCORES = ("base", "max_hp", "hp")
HEADINGS = spellings({field: keys for field, (_, keys) in COLUMNS.items()})
# These give way to a plainer heading: beside Tier, a Type is more likely “undead”.
LOOSE_HEADINGS = spellings(
    {
        "name": "monster monsters creature creatures combatant combatants enemy enemies npc npcs",
        "tier": "type monstertype kind rank",
        "hp": "health",
        "note": "comment comments description",
    }
)
SHORT_FORMS = {"hitpoints": "hp", "maximum": "max", "temporary": "temp", "hphp": "hp"}

# Any other heading is understood by its words, in any order. A word that is not here makes it
# something else, as in “HP regained” or “Weapon name”. Those under "" add nothing to its meaning.
WORDS = spellings(
    {
        "hp": "hp hps hitpoint hitpts health healthpoints life lifepoints",
        "max": "max total full",
        "base": "base starting initial",
        "current": "current curr cur now remaining left",
        "temp": "temp tmp",
        "": "avg average of the s character char monster creature combatant enemy foe npc pc"
        " hero member party unit",
    }
    | {same: same for same in ("name", "player", "tier", "wound", "count", "note", "away")}
)
A_WORD = re.compile("|".join(sorted(WORDS, key=len, reverse=True)))
PHRASES = {
    frozenset(phrase.split()): field
    for field, phrases in {
        "name": ["name", "player name"],
        "tier": ["tier"],
        "base": ["base hp", "base max hp"],
        "max_hp": ["max hp"],
        "hp": ["current hp", "current max hp", "hp"],
        "wounds": ["wound", "current wound"],
        "temp": ["temp hp", "current temp hp"],
        "count": ["count"],
        "note": ["note"],
        "away": ["away"],
    }.items()
    for phrase in phrases
}


def named_places(headings: list[str]) -> dict[str, int]:
    """The column of each field whose heading is one of its known spellings."""
    keys = [_key(heading) for heading in headings]
    places: dict[str, int] = {}
    for meanings in HEADINGS, LOOSE_HEADINGS:
        for at, key in enumerate(keys):
            if key in meanings:
                places.setdefault(meanings[key], at)
    # Names may stand under their tier, as in `Players,Health`. But `Max,PC` is somebody's row.
    scores = [places[field] for field in SCORES if field in places]
    by_words = (at for at, key in enumerate(keys) if PHRASES.get(_words(key)) in SCORES)
    score = min(scores or by_words, default=0)
    tiers = [at for at, key in enumerate(keys) if key in TIERS and (at < score or key[-1] == "s")]
    return {"name": tiers[0]} | places if tiers else places


def places_in(headings: list[str], doubted: Collection[int] = ()) -> dict[str, int]:
    """The column of each field. The words of a `doubted` column's heading are not gone by."""
    places = named_places(headings)
    phrases = {_words(_key(text)): at for at, text in reversed([*enumerate(headings)])}
    phrases = {phrase: at for phrase, at in phrases.items() if at not in doubted}
    # Beside “Current HP”, a bare “HP” is the Max.
    bare = phrases.get(frozenset({"hp"}))
    current = phrases.get(frozenset({"current", "hp"}), phrases.get(frozenset({"current"})))
    if bare is not None and current is not None:
        if "hp" not in places or _words(_key(headings[places["hp"]])) == {"hp"}:
            places["hp"] = current
        if frozenset({"max", "hp"}) not in phrases:
            places.setdefault("max_hp", bare)
    for phrase, field in PHRASES.items():
        if phrase in phrases and phrases[phrase] not in places.values():
            places.setdefault(field, phrases[phrase])
    return places


def plain_meaning(heading: str) -> str | None:
    return HEADINGS.get(_key(heading))


def missing_from(fields: Collection[str]) -> list[str]:
    """What a list cannot do without: a name, and one of the scores."""
    return ["name"] * ("name" not in fields) + ["hp"] * set(fields).isdisjoint(SCORES)


def _words(key: str) -> frozenset[str]:
    """Found with no help from spaces or capitals, since `MAXHEALTH` has neither."""
    found = A_WORD.findall(key)
    return frozenset(filter(None, map(WORDS.get, found)) if "".join(found) == key else ())


def _key(heading: str) -> str:
    key = re.sub(r"[\W_]", "", word(heading))
    for long, short in SHORT_FORMS.items():
        key = key.replace(long, short)
    return key
