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
    "Apache-2.0": "typescript/LICENSE",
    "BSD-2-Clause": "espree/LICENSE",
    "ISC": "sticky-module/LICENSE",
    "MIT": "esbuild/LICENSE.md",
    "MPL-2.0": "axe-core/LICENSE",
}

# Code that an npm package has bundled into itself, and that its own licence file leaves out.
# Each has its licence and who holds its copyright. Look again when one of these is upgraded.
BUNDLED = {
    "pyodide": {
        "Emscripten's runtime": ("MIT", "2010-2014 Emscripten authors"),
        "Node.js's path functions": ("MIT", "Joyent, Inc. and other Node contributors"),
        "musl": ("MIT", "Rich Felker and others"),
        "libc++ and compiler-rt": ("Apache-2.0 WITH LLVM-exception", "the LLVM Project"),
        "MiniLZ4": ("MIT", "2012 Pierre Curto"),
        "stackframe and error-stack-parser": ("MIT", "Eric Wendelin and other contributors"),
        "libffi": ("MIT", "Anthony Green, Red Hat, Inc and others"),
        "Expat": ("MIT", "Thai Open Source Software Center Ltd, Clark Cooper and its maintainers"),
        "HACL*": ("MIT", "INRIA, CMU, Microsoft Corporation and HACL* contributors"),
        "mimalloc": ("MIT", "Microsoft Corporation, Daan Leijen"),
        "libmpdec": ("BSD-2-Clause", "Stefan Krah"),
        "Zstandard": ("BSD-3-Clause", "Meta Platforms, Inc. and affiliates"),
        "zlib": ("Zlib", "Jean-loup Gailly and Mark Adler"),
        "bzip2": ("bzip2-1.0.6", "Julian R Seward"),
    },
    "qr-scanner": {"jsQR": ("Apache-2.0", "Cosmo Wolfe and the ZXing authors")},
    "xz-decompress": {
        "xzwasm": ("MIT", "Steve Sanderson"),
        "walloc": ("MIT", "2020 Igalia, S.L."),
    },
}
BUNDLED_PREFACE = """\
The MIT, Apache-2.0 and BSD-2-Clause licences follow this list. Any other is at
https://spdx.org/licenses/ under the name given. SQLite, liblzma and xz-embedded, which are also
inside Pyodide and xz-decompress, are in the public domain or ask for no notice."""


def licences(npm_folders: Iterable[str]) -> bytes:
    notices = dict([*map(_npm_notice, sorted(npm_folders)), *_wheel_notices()])
    notices |= _bundled_notices({title.rpartition(" ")[0] for title in notices})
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
    return _text_of(licence, package.get("author") or f"the authors of {name}")


def _text_of(licence: str, holder: str) -> str:
    text = (NODE_MODULES / STANDARD_TEXTS[licence]).read_text("utf-8")
    return re.sub(r"(?m)^Copyright \(c\) .*", lambda _: f"Copyright (c) {holder}", text)


def _bundled_notices(shipped: set[str]) -> dict[str, str]:
    lines = [
        f"{name}, in {package}: {licence}. Copyright (c) {holder}"
        for package in sorted(shipped & BUNDLED.keys())
        for name, (licence, holder) in BUNDLED[package].items()
    ]
    listed = "\n".join([BUNDLED_PREFACE, "", *lines, *_crates()])
    return {"Code that is bundled inside the packages above": listed} | {
        f"{licence}, for the bundled code": _text_of(licence, "each holder that is listed above")
        for licence in ("MIT", "Apache-2.0", "BSD-2-Clause")
    }


def _crates() -> Iterator[str]:
    """The Rust libraries in a compiled wheel, from the bill of materials that comes with it."""
    for path, data in wheel_files().items():
        if path.endswith(".cyclonedx.json"):
            for crate in json.loads(data)["components"]:
                if crate["scope"] == "required":
                    authors = re.sub(r" ?<.*?>", "", crate.get("author", "")) or "its authors"
                    where = f"{crate['name']} {crate['version']}, in {path.partition('-')[0]}"
                    yield f"{where}: {crate['licenses'][0]['expression']}. Copyright (c) {authors}"


def _wheel_notices() -> Iterator[tuple[str, str]]:
    for path, data in wheel_files().items():
        package, _, name = path.partition(".dist-info/")
        if "LICEN" in name.upper():
            yield package.replace("-", " "), data.decode()
