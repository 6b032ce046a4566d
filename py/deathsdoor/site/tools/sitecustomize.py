"""Runs in the browser as Python starts: imports modules from the bundles that archives.py makes.

Pyodide's file system is JavaScript, so finding and reading 300 small files would be slow.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is in a bundle.

FOLDER = __file__.rpartition("/")[0]


class Bundles:
    def __init__(self) -> None:
        self.modules: dict[str, tuple[str, bytes]] = {}

    def add(self, name: str) -> None:
        with open(f"{FOLDER}/{name}.bundle", "rb") as file:  # noqa: PTH123
            self.modules |= marshal.loads(file.read())

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        origin = self.modules[name][0]
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        spec.has_location = True
        if origin.endswith("/__init__.pyc"):
            spec.submodule_search_locations = [origin.removesuffix("/__init__.pyc")]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        names = vars(module)
        exec(marshal.loads(self.modules[names["__spec__"].name][1]), names)


# Start-up makes many lasting objects and little garbage. interpreter.js turns it on again.
gc.disable()
bundles = Bundles()
bundles.add("stdlib")
sys.meta_path.insert(0, bundles)
