"""Writes docs/rules.md from the app's own rules page: `python -m tests.tools.rules_page`."""

from pathlib import Path

from deathsdoor.rules import HouseRules
from deathsdoor.views import house_rules, rulebook

PAGE = Path(__file__).parents[2] / "docs/rules.md"


def markdown():
    house = HouseRules()
    lines = [
        "<!-- Made from py/deathsdoor/views/rulebook.py by `make rules-page`. Edit that. -->",
        "# The rules, and our rulings",
        "",
        rulebook.INTRODUCTION,
    ]
    for title, chapter in rulebook.CHAPTERS.items():
        lines += ["", f"## {title}", "", "| Rule | Kind | |", "|---|---|---|"]
        lines += [f"| {id} | {rulebook.kind_of(id)} | {text} |" for id, text in chapter.items()]
    lines += ["", "## Where the source contradicts itself", "", rulebook.CONTRADICTION]
    lines += ["", "## House rules", "", "| Question | Reading | Example |", "|---|---|---|"]
    for key, (_, title, _, readings) in house_rules.CHOICES.items():
        for value, (words, example) in readings.items():
            default = " (default)" if getattr(house, key) == value else ""
            lines.append(f"| {title} | {words}{default} | {example} |")
    return "\n".join([*lines, "", house_rules.ABOUT_NUMBERS, ""])


if __name__ == "__main__":
    PAGE.write_text(markdown(), encoding="utf-8")
