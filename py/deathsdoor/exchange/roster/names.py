"""Names and notes in cells: the count in `Guard x4`, and the apostrophe that keeps text as text."""

import re

COUNT = r"\(?(?:[x×] ?(\d{1,12})|(\d{1,12}) ?[x×])\)?"
COUNT_ALONE = re.compile(COUNT, re.IGNORECASE)
COUNT_BEFORE = re.compile(rf"{COUNT}(?:\s|(?<=×))", re.IGNORECASE)
COUNT_AFTER = re.compile(rf"(?:\s|(?=×)){COUNT}\Z", re.IGNORECASE)
NO_BREAK_SPACE = re.compile("[\u00a0\u2007\u202f]")

# Besides what starts with a sign or a digit, a spreadsheet turns these into values.
MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
VALUE = re.compile(rf"true|false|({MONTHS})[\s./-]*\d[\d\s,./-]*", re.IGNORECASE)


def guarded(text: str) -> str:
    """The cell that holds this text safely, and that `text_in` reads back exactly."""
    return f"'{text}" if _needs_guard(text) else text


def text_in(cell: str) -> str:
    return cell[1:] if _is_guarded(cell) else _tidy(cell)


def name_and_count(cell: str) -> tuple[str, int | None]:
    name = text_in(cell)
    if _is_guarded(cell) or not (mark := _count_mark(name)):
        return name, None
    return (name[: mark.start()] + name[mark.end() :]).strip(), int(mark[1] or mark[2])


def _count_mark(name: str) -> re.Match[str] | None:
    return COUNT_AFTER.search(name) or COUNT_BEFORE.match(name)


def _is_guarded(cell: str) -> bool:
    """In `'Tis` the apostrophe guards nothing, so it is part of the name."""
    return cell.startswith("'") and _needs_guard(cell[1:])


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(bare) and bool(
        not bare[0].isalpha() or bare != _tidy(bare) or VALUE.fullmatch(bare) or _count_mark(bare)
    )


def _tidy(text: str) -> str:
    return NO_BREAK_SPACE.sub(" ", text.strip()).replace("\r\n", "\n").replace("\r", "\n")
