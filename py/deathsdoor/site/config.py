"""Reads pyscript.toml, and finds the sources that it names. `make dev` and the build share it."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from deathsdoor.site import SiteError
from deathsdoor.site.checkout import PYODIDE, ROOT
from deathsdoor.site.library import Files, python_files, wheel_files

MAIN = "py/main.py"
APP, PACKAGES = "app.zip", "packages.zip"
BUILD_TIME_ONLY = ("deathsdoor/site/", "deathsdoor/app/scripts/prebuilt.py")


def app_files() -> Files:
    files = python_files(ROOT / "py", "deathsdoor")
    return {path: data for path, data in files.items() if not path.startswith(BUILD_TIME_ONLY)}


ARCHIVE_SOURCES: dict[str, Callable[[], Files]] = {APP: app_files, PACKAGES: wheel_files}


@dataclass(frozen=True)
class Config:
    folders: dict[str, str]
    """The folder that each archive unpacks into."""
    settings: dict[str, Any]
    """Everything but `interpreter` and `files`. The build passes these on to PyScript."""

    @property
    def plugins_off(self) -> list[str]:
        return [name[1:] for name in self.settings.get("plugins", []) if name.startswith("!")]


def parse_config(text: str) -> Config:
    """Refuses a file that would run under `make dev` but mean something else once built."""
    settings = tomllib.loads(text)
    interpreter = (PYODIDE / "pyodide.mjs").relative_to(ROOT).as_posix()
    if settings.pop("interpreter", None) != interpreter:
        raise SiteError(f"pyscript.toml: the build can ship only the interpreter {interpreter}.")
    if settings.keys() & {"packages", "fetch", "js_modules"}:
        raise SiteError("pyscript.toml: the build ships only [files]. Pin packages in wheels.txt.")
    files = settings.pop("files", {})
    if files.keys() != ARCHIVE_SOURCES.keys() or not all(to[-2:] == "/*" for to in files.values()):
        raise SiteError(f"pyscript.toml: [files] must unpack {APP} and {PACKAGES}, and no other.")
    return Config({name: target.removesuffix("*") for name, target in files.items()}, settings)


def read_config() -> Config:
    return parse_config((ROOT / "pyscript.toml").read_text(encoding="utf-8"))
