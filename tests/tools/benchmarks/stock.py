"""The yardstick: PyScript, Pyodide and pydantic as published, defining one model."""

import json

from deathsdoor.site.checkout import NODE_MODULES, PYODIDE
from deathsdoor.site.folder import read_site
from deathsdoor.site.library import wheels

PYDANTIC = ("pydantic", "annotated_types", "typing_extensions", "typing_inspection")

PAGE = """<!doctype html>
<html lang="en" data-engine="loading">
<title>Stock</title>
<script type="module" src="assets/core.js"></script>
<p>Stock</p>
<script type="py" config="config.json">
from pydantic import BaseModel
from pyscript import document

class Character(BaseModel):
    name: str
    hp: int

Character(name="Ridley", hp=20)
document.documentElement.dataset.engine = "ready"
</script>
</html>"""


def stock_site():
    """Under assets/, the host lets every file be cached for good."""
    needed = {name: wheel for name, wheel in wheels().items() if name.startswith(PYDANTIC)}
    assets = read_site(NODE_MODULES / "@pyscript/core/dist") | read_site(PYODIDE) | needed
    config = {
        "interpreter": "./assets/pyodide.mjs",
        "files": {f"./assets/{name}": "./*" for name in needed},
    }
    return {f"assets/{name}": data for name, data in assets.items()} | {
        "index.html": PAGE.encode(),
        "config.json": json.dumps(config).encode(),
    }
