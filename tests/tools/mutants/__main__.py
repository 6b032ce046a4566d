"""Runs mutmut on rules/ and odds/, and fails on any survivor that equivalent.toml does not explain.

`python -m tests.tools.mutants rules/blows.py` tries only the modules named.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
COPY = ROOT / "mutants"
# mutmut marks a string as "XX…XX". One with a space in it is prose, which tests do not pin.
PROSE = re.compile(r'"XX[^"]* [^"]*XX"')
CACHING = re.compile(r"(?m)^@(lru_)?cache\b.*\n")


def copy_sources() -> None:
    """mutmut finds a package only at the top level or under src/, so it gets a copy."""
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(ROOT / "py", COPY / "src")
    # mutmut skips decorated functions, and a warm cache would hide a mutant from the tests.
    for path in (COPY / "src").rglob("*.py"):
        path.write_text(CACHING.sub("", path.read_text("utf-8")), "utf-8")
    for folder in ("tests", "docs"):
        shutil.copytree(ROOT / folder, COPY / folder)
    shutil.copy(HERE / "mutmut.toml", COPY / "pyproject.toml")


def verdicts() -> dict[str, str]:
    listing = subprocess.check_output([sys.executable, "-m", "mutmut", "results", "--all=true"])
    return dict(re.findall(r"(\S+__mutmut_\d+): (.+)", listing.decode()))


def change_in(mutant: str) -> str:
    """The function and its changed lines. Unlike mutmut's numbers, these outlast other edits."""
    from mutmut.mutation.diff_apply import get_diff_for_mutant

    lines = get_diff_for_mutant(mutant).splitlines()[2:]
    added, removed = ([line[1:].strip() for line in lines if line[:1] == sign] for sign in "+-")
    function = re.sub(r"^x[_ǁ]|__mutmut_\d+$", "", mutant.rpartition(".")[2]).replace("ǁ", ".")
    return f"{function}: {' '.join(added) or 'without ' + ' '.join(removed)}"


def report(modules: list[str]) -> int:
    listed = tomllib.loads((HERE / "equivalent.toml").read_text("utf-8"))
    unmet = {(module, change) for module in modules or listed for change in listed.get(module, {})}
    tally = Counter[str]()
    for mutant, verdict in verdicts().items():
        module = "/".join(mutant.split(".")[1:-1]) + ".py"
        if modules and module not in modules:
            continue
        if verdict not in ("killed", "timeout"):
            change = change_in(mutant)
            if change in listed.get(module, {}):
                verdict = "equivalent"
                unmet.discard((module, change))
            elif PROSE.search(change):
                verdict = "prose"
            else:
                print(f"{verdict}: {module} {change}")
                verdict = "unexplained"
        tally[verdict] += 1
    for module, change in sorted(unmet):
        print(f"listed as equivalent, but killed or gone: {module} {change}")
    print(f"{tally.total()} mutants:", ", ".join(f"{n} {v}" for v, n in tally.most_common()))
    return 1 if tally["unexplained"] or unmet or not tally else 0


def main(modules: list[str]) -> int:
    copy_sources()
    os.chdir(COPY)
    os.environ.pop("PYTHONPATH", None)  # Or the tests could import the real source.
    names = [f"deathsdoor.{module.removesuffix('.py').replace('/', '.')}.*" for module in modules]
    run = subprocess.run([sys.executable, "-m", "mutmut", "run", "--max-children=1", *names])
    return run.returncode or report(modules)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
