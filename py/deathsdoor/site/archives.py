"""Sorts Python into four archives. Our code has its own, so most updates download only that."""

import io
import posixpath
import tarfile
from dataclasses import dataclass

from deathsdoor.app import prebuilt
from deathsdoor.site.bytecode import compile_modules
from deathsdoor.site.config import APP, PACKAGES, app_files
from deathsdoor.site.library import Files, package_files, stdlib_files
from deathsdoor.site.trim import extras_among, modules_to_ship, startup_imports

STDLIB_FOLDER = "/lib/python3.14/"


@dataclass(frozen=True)
class Python:
    archives: Files
    """Tars of bytecode: stdlib, packages, app, and the extras, which start-up does not need."""
    startup_imports: list[str]
    extra_imports: list[str]
    """The modules and whole packages that are in the extras."""


def compile_python(folders: dict[str, str]) -> Python:
    """`folders` says where each zip of sources in pyscript.toml would unpack."""
    groups = {
        "stdlib": (STDLIB_FOLDER, compile_modules(stdlib_files())),
        "packages": (folders[PACKAGES], compile_modules(package_files())),
        "app": (folders[APP], compile_modules(app_files() | _generated_files())),
    }
    available = {name: module for _, group in groups.values() for name, module in group.items()}
    ours, packages = (
        {name: module for name, module in groups[each][1].items() if module.path}
        for each in ("app", "packages")
    )
    shipped = modules_to_ship(ours, available)
    extras = extras_among(shipped, ours, packages, available)

    contents: dict[str, Files] = {archive: {} for archive in (*groups, "extras")}
    for archive, (folder, group) in groups.items():
        for name in sorted(shipped & group.keys()):
            if path := group[name].path:
                contents["extras" if name in extras else archive][folder + path] = group[name].data
    return Python(
        {archive: _tar(files) for archive, files in contents.items()},
        startup_imports(ours),
        sorted(name for name in extras if name.rpartition(".")[0] not in extras),
    )


def _generated_files() -> Files:
    sources = prebuilt.modules()
    return {name.replace(".", "/") + ".py": source.encode() for name, source in sources.items()}


def _tar(files: Files) -> bytes:
    """Its bytes depend on nothing but the files. Their paths start from the standard library."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, data in files.items():
            entry = tarfile.TarInfo(posixpath.relpath(path, STDLIB_FOLDER))
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()
