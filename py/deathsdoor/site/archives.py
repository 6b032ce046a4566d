"""Packs Python into three archives. Our code has its own, so most updates download only that."""

import io
import tarfile
from collections.abc import Iterable
from dataclasses import dataclass

import deflate

from deathsdoor.app import prebuilt
from deathsdoor.site.bytecode import Module, compile_modules
from deathsdoor.site.checkout import cached
from deathsdoor.site.config import APP, PACKAGES, app_files
from deathsdoor.site.library import Files, pyscript_files, stdlib_files, wheel_files
from deathsdoor.site.trim import modules_to_ship, startup_imports

STDLIB = "stdlib.zip"


@dataclass(frozen=True)
class Python:
    archives: Files
    """Gzipped tars of bytecode, each under the name of the zip of sources that it replaces."""
    startup_imports: list[str]


def compile_python() -> Python:
    groups = {
        STDLIB: compile_modules(stdlib_files()),
        PACKAGES: compile_modules(wheel_files() | pyscript_files()),
        APP: compile_modules(app_files() | _generated_files()),
    }
    available = {name: module for group in groups.values() for name, module in group.items()}
    ours = {name: module for name, module in groups[APP].items() if module.path}
    shipped = modules_to_ship(ours, available)
    archives = {
        archive: _pack(group[name] for name in sorted(shipped & group.keys()) if group[name].path)
        for archive, group in groups.items()
    }
    return Python(archives, startup_imports(ours))


def _generated_files() -> Files:
    sources = prebuilt.modules()
    return {name.replace(".", "/") + ".py": source.encode() for name, source in sources.items()}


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
    """Compress with libdeflate: 4% smaller than zlib's best, and as quick to unpack."""
    return cached("deflate", [data], lambda: bytes(deflate.gzip_compress(data, 12)))
