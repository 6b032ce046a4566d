"""Puts the built site into the wheel, so that using the wheel needs neither Node nor a network."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildSiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = TemporaryDirectory()
        if version == "editable":
            return  # The command will build from the checkout.
        sys.path.insert(0, str(Path(self.root, "py")))
        from deathsdoor.site.build import build_site
        from deathsdoor.site.folder import write_site

        write_site(build_site(), Path(self.folder.name))
        build_data["force_include"][self.folder.name] = "deathsdoor/site/built"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
