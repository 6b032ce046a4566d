"""The three archives of Python. Ours is apart, so that most updates download only that."""

import io
import tarfile
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec

import deflate

from deathsdoor.site.bytecode import Module, compile_modules
from deathsdoor.site.checkout import ROOT, cached
from deathsdoor.site.library import Files, pyscript_files, python_files, stdlib_files, wheel_files
from deathsdoor.site.trim import modules_to_ship

GENERATOR = "deathsdoor.app.prebuilt"
BUILD_TIME_ONLY = ("deathsdoor/site/", "deathsdoor/app/prebuilt.py")


def python_archives() -> Files:
    """The archives that pyscript.toml names."""
    groups = {
        "stdlib.bin": compile_modules(stdlib_files(), keep_docstrings=False),
        "packages.bin": compile_modules(wheel_files() | pyscript_files(), keep_docstrings=False),
        "app.bin": compile_modules(_our_files(), keep_docstrings=True),
    }
    available = {name: module for group in groups.values() for name, module in group.items()}
    ours = [name for name, module in groups["app.bin"].items() if module.path]
    shipped = modules_to_ship(ours, available)
    return {
        archive: _pack(group[name] for name in sorted(shipped & group.keys()) if group[name].path)
        for archive, group in groups.items()
    }


def _our_files() -> Files:
    written = python_files(ROOT / "py", "deathsdoor")
    files = {path: data for path, data in written.items() if not path.startswith(BUILD_TIME_ONLY)}
    if find_spec(GENERATOR):
        for name, source in import_module(GENERATOR).modules().items():
            files[name.replace(".", "/") + ".py"] = source.encode()
    return files


def _pack(modules: Iterable[Module]) -> bytes:
    """A gzipped tar, whose bytes depend on nothing but the modules."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for module in modules:
            entry = tarfile.TarInfo(module.path)
            entry.size = len(module.data)
            archive.addfile(entry, io.BytesIO(module.data))
    return gzipped(buffer.getvalue())


def gzipped(data: bytes) -> bytes:
    """By libdeflate, whose best is 4% smaller than zlib's and as quick to unpack."""
    return cached("deflate", [data], lambda: bytes(deflate.gzip_compress(data, 12)))
