"""The Python that others wrote: the standard library, the pinned wheels and PyScript's package."""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from deathsdoor.site import SiteError
from deathsdoor.site.checkout import HERE, NODE_MODULES, PYODIDE, cached, run

WHEEL_PINS = HERE / "wheels.txt"
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")

CORE_SCHEMA_IMPORT = b"from .core_schema import CoreConfig, CoreSchema, CoreSchemaType, ErrorType"
CORE_SCHEMA_ON_FIRST_USE = b"""def __getattr__(name):
    if name not in ("core_schema", "CoreConfig", "CoreSchema", "CoreSchemaType", "ErrorType"):
        raise AttributeError(f"module 'pydantic_core' has no attribute {name!r}")
    import pydantic_core.core_schema as module
    return module if name == "core_schema" else getattr(module, name)
"""

Files = dict[str, bytes]
"""Contents by relative POSIX path."""


def stdlib_files() -> Files:
    files = unzip((PYODIDE / "python_stdlib.zip").read_bytes())
    # Saves 164 kB: segno imports two string helpers from here, which would bring in an HTTP client.
    # If this text ever stops matching, trim.py fails the build because urllib.request is left out.
    helpers = "xml/sax/saxutils.py"
    files[helpers] = files[helpers].replace(b"urllib.parse, urllib.request", b"urllib.parse")
    return files


def wheels() -> Files:
    """The pinned wheels, as published."""
    return unzip(cached("wheels", [WHEEL_PINS.read_bytes()], _download_wheels))


def wheel_files() -> Files:
    return {path: data for wheel in wheels().values() for path, data in unzip(wheel).items()}


def package_files() -> Files:
    """The wheels and PyScript's package, as the built site ships them."""
    files = wheel_files() | pyscript_files()
    # Saves 5% of start-up: 80 TypedDicts, which only pydantic's Python half ever looks at.
    core = "pydantic_core/__init__.py"
    if files[core].count(CORE_SCHEMA_IMPORT) != 1:
        raise SiteError("A patch in site/library.py no longer fits pydantic-core.")
    files[core] = files[core].replace(CORE_SCHEMA_IMPORT, CORE_SCHEMA_ON_FIRST_USE)
    return files


def pyscript_files() -> Files:
    return python_files(NODE_MODULES / "@pyscript/core/src/stdlib", "pyscript")


def python_files(root: Path, package: str) -> Files:
    paths = sorted((root / package).rglob("*.py"))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def unzip(data: bytes) -> Files:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _download_wheels() -> bytes:
    """Every pinned wheel, checked against its hash, in one zip."""
    bundle = io.BytesIO()
    with TemporaryDirectory() as folder, ZipFile(bundle, "w") as archive:
        run(
            sys.executable,
            *("-m", "pip", "download", "--no-deps", "--require-hashes", "--only-binary=:all:"),
            *(f"--platform={platform}" for platform in PLATFORMS),
            *("--python-version=3.14", "--requirement", WHEEL_PINS, "--dest", folder),
        )
        for wheel in sorted(Path(folder).iterdir()):
            archive.write(wheel, wheel.name)
    return bundle.getvalue()
