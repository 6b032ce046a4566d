"""The site as a folder on disk."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deathsdoor.site import SiteError
from deathsdoor.site.checkout import write_atomically
from deathsdoor.site.library import Files

MARKER = "deathsdoor-site.txt"
MARKER_TEXT = b"`deathsdoor build` wrote this folder, and may replace what it wrote.\n"


def read_site(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def check_destination(folder: Path) -> None:
    """Only a new folder, an empty one or an earlier build may be written to."""
    if folder.exists() and not folder.is_dir():
        raise SiteError(f"{folder} is a file. Name a new or empty folder.")
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if names - {".git"} and MARKER not in names:
        raise SiteError(
            f"{folder} holds files that `deathsdoor build` did not write, so it was left alone."
            " Name a new or empty folder."
        )


def write_site(site: Files, folder: Path) -> None:
    """Write a version over any earlier one. Files added beside it, such as CNAME, stay."""
    check_destination(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        (folder / MARKER).write_bytes(MARKER_TEXT)
        # Assets go first, so that a folder being served never names a file that it lacks.
        for path in sorted(site, key=lambda path: not path.startswith("assets/")):
            write_atomically(folder / path, site[path])
        for asset in (folder / "assets").iterdir():
            if asset.is_file() and f"assets/{asset.name}" not in site:
                asset.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make a second build of the same folder wait its turn, where the system can."""
    if sys.platform == "win32":
        yield
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)
