"""JavaScript and CSS, through esbuild."""

import base64
import json
import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from deathsdoor.site.checkout import TOOLS, run
from deathsdoor.site.library import Files


@dataclass(frozen=True)
class Bundle:
    code: bytes
    assets: Files
    """Files that the code refers to, such as fonts, under the hashed names that it uses."""
    packages: set[str]
    """The folders of the npm packages that went into it."""


def bundle(entry: str, *, plugins_off: list[str] | None = None, **constants: object) -> Bundle:
    """Bundle one file, with each of `constants` written in wherever the code names it.

    `plugins_off` is for the bundle that holds PyScript, which then also gets the patches.
    """
    request = json.dumps({"entry": entry, "constants": constants, "pluginsOff": plugins_off})
    answer = json.loads(run("node", TOOLS / "bundle.mjs", stdin=request.encode()))
    files = {name: base64.b64decode(data) for name, data in answer["files"].items()}
    folders = (re.match(r".*node_modules/(@[^/]+/)?[^/]+", path) for path in answer["inputs"])
    code = files.pop(PurePosixPath(entry).name)
    return Bundle(code, files, {folder[0] for folder in folders if folder})
