"""The table that the benchmarks print. It is Markdown, so that the docs can take it as it is."""

from typing import NamedTuple

VERDICTS = {True: "yes", False: "NO", None: ""}


class Figure(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


def ms(time):
    return f"{time:,.0f} ms"


def ratio(measure, time, base, most, of):
    result = f"{ms(time)} / {ms(base)} = {time / base:.3g}×"
    return Figure(measure, result, f"≤ {most}× {of}", time <= most * base)


def table(figures):
    rows = [("Measure", "Result", "Target", "Met")]
    rows += [(each.measure, each.result, each.target, VERDICTS[each.met]) for each in figures]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
