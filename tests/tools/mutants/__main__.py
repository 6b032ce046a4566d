"""Mutation testing: plant each fault in a copy of rules/ and odds/, and see that a test fails.

`python -m tests.tools.mutants rules/blows.py` tries only the modules named.
"""

import os
import resource
import shutil
import signal
import sys
import tempfile
import tomllib
from collections import Counter
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

import pytest

from tests.tools.mutants.faults import mutants

ROOT = Path(__file__).parents[3]
FOLDERS = ("rules", "odds")
# Processor time, so that a busy machine cannot make a survivor look like an endless loop.
MOST_SECONDS = 30
MOST_BYTES = 2**31


def tests_for(module: str) -> list[Path]:
    """The tests of this folder, with the module's own first, since they fail soonest."""
    folder, name = module.split("/")
    tests = sorted((ROOT / "tests" / folder).glob("test_*.py"))
    return sorted(tests, key=lambda test: test.name != f"test_{name}")


def run_tests(package: Path, tests: list[Path]) -> str:
    """Forking spares each of a thousand runs the import of pytest and the libraries."""
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return {0: "survived", -signal.SIGPROF: "timed out"}.get(code, "killed")
    code = 1
    try:
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.path.insert(0, str(package.parent))
        import_module(package.name)  # Before pytest puts the real source on the path.
        options = ["-x", "--tb=no", "--noconftest", "-p", "no:cacheprovider"]
        options += ["-o", "addopts=--import-mode=importlib"]  # The usual ones need plugins.
        code = pytest.main([*options, *map(str, tests)])
    finally:
        os._exit(code)


def rewrite(path: Path, source: str) -> None:
    path.write_text(source, "utf-8")
    # Cached bytecode looks fresh when the source keeps its size within the same second.
    Path(cache_from_source(str(path))).unlink(missing_ok=True)


def try_module(package: Path, module: str, equivalent: dict[str, str]) -> Counter[str]:
    path, tests, tally = package / module, tests_for(module), Counter[str]()
    source, survivors = path.read_text("utf-8"), set()
    if run_tests(package, tests) != "survived":
        sys.exit(f"The tests for {module} fail with no fault planted.")
    for mutant in mutants(source):
        rewrite(path, mutant.source)
        verdict, name = run_tests(package, tests), f"{mutant.line} [{mutant.change}]"
        if verdict == "survived":
            survivors.add(name)
            if name in equivalent:
                verdict = "equivalent"
            else:
                print(f"  survived: {name}", flush=True)
        tally[verdict] += 1
    rewrite(path, source)
    for name in equivalent.keys() - survivors:
        print(f"  listed as equivalent, but killed or gone: {name}", flush=True)
        tally["wrongly listed"] += 1
    return tally


def main(modules: list[str]) -> int:
    os.nice(10)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for library in ("icepool", "pydantic.type_adapter"):
        import_module(library)
    listed = tomllib.loads(Path(__file__).with_name("equivalent.toml").read_text("utf-8"))
    total = Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        sys.pycache_prefix, sys.dont_write_bytecode = str(Path(scratch, "bytecode")), False
        package = Path(shutil.copytree(ROOT / "py" / "deathsdoor", Path(scratch, "deathsdoor")))
        every = [f"{f}/{path.name}" for f in FOLDERS for path in sorted(package.glob(f"{f}/*.py"))]
        for module in modules or every:
            print(module, flush=True)
            total += try_module(package, module, listed.get(module, {}))
    print(f"{total.total()} mutants:", ", ".join(f"{n} {v}" for v, n in total.most_common()))
    return 1 if total["survived"] or total["wrongly listed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
