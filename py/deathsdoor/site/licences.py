"""licences.txt: the terms of everything that the site ships."""

import json
import re
from collections.abc import Iterable, Iterator

from deathsdoor.site import SiteError
from deathsdoor.site.checkout import NODE_MODULES, ROOT
from deathsdoor.site.library import wheel_files

PREFACE = """\
Death’s Door ships the software below. PyScript, polyscript and Pyodide's JavaScript are changed in
small ways by the build (see py/deathsdoor/site in its source), and Python is compiled to bytecode.

Pyodide's source is at https://github.com/pyodide/pyodide. It contains CPython, copyright (c) 2001
Python Software Foundation, all rights reserved, whose licence is printed below under
typing_extensions. The terms of the libraries inside CPython are at
https://docs.python.org/3.14/license.html."""

# Some packages name their licence but leave out its text, which is then taken from another.
STANDARD_TEXTS = {
    "ISC": "sticky-module/LICENSE",
    "MIT": "esbuild/LICENSE.md",
    "MPL-2.0": "axe-core/LICENSE",
}


def licences(npm_folders: Iterable[str]) -> bytes:
    notices = dict([*map(_npm_notice, sorted(npm_folders)), *_wheel_notices()])
    sections = (f"{'=' * 79}\n{title}\n\n{text.strip()}" for title, text in notices.items())
    # With a byte order mark, because many hosts name no encoding for text files.
    return "\n\n".join([PREFACE, *sections]).encode("utf-8-sig")


def _npm_notice(folder: str) -> tuple[str, str]:
    package = json.loads((ROOT / folder / "package.json").read_bytes())
    paths = sorted((ROOT / folder).iterdir())
    texts = [path.read_text("utf-8") for path in paths if path.name.upper().startswith("LICEN")]
    return f"{package['name']} {package['version']}", "\n".join(texts) or _standard_text(package)


def _standard_text(package: dict[str, str]) -> str:
    name, licence = package["name"], package["license"]
    if licence not in STANDARD_TEXTS:
        raise SiteError(f"{name} lacks the text of its {licence} licence (see site/licences.py).")
    text = (NODE_MODULES / STANDARD_TEXTS[licence]).read_text("utf-8")
    holder = package.get("author") or f"the authors of {name}"
    return re.sub(r"(?m)^Copyright \(c\) .*", lambda _: f"Copyright (c) {holder}", text)


def _wheel_notices() -> Iterator[tuple[str, str]]:
    for path, data in wheel_files().items():
        package, _, name = path.partition(".dist-info/")
        if "LICEN" in name.upper():
            yield package.replace("-", " "), data.decode()
