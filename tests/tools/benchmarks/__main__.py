"""Measures the app in Chromium, and prints each figure beside its target."""

import argparse
import sys

from playwright.sync_api import sync_playwright

from tests.tools.benchmarks import (
    corrections,
    download,
    draw,
    first_visit,
    forecast,
    memory,
    reloads,
    storage,
    taps,
)
from tests.tools.benchmarks.figures import table
from tests.tools.benchmarks.lab import Lab

MEASURES = {
    "reload": reloads.measure,
    "taps": taps.measure,
    "first-tap": taps.measure_first,
    "odds": taps.measure_odds,
    "download": download.measure,
    "first-visit": first_visit.measure,
    "draw": draw.measure,
    "memory": memory.measure,
    "forecast": forecast.measure,
    "corrections": corrections.measure,
    "storage": storage.measure,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.benchmarks", description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of: {', '.join(MEASURES)} (default: all)")
    parser.add_argument("--repeats", type=int, default=5, help="rounds of each (default: 5)")
    options = parser.parse_args()
    if unknown := set(options.measures) - MEASURES.keys():
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")

    figures = []
    with sync_playwright() as playwright:
        lab = Lab(playwright, options.repeats)
        try:
            for name in options.measures or MEASURES:
                print(f"Measuring {name}…", file=sys.stderr)
                with lab.closing:
                    figures += MEASURES[name](lab)
        finally:
            print(f"\n{table(figures)}\n\n{lab.conditions()}")


if __name__ == "__main__":
    main()
