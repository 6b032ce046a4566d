"""Puts the whole site together, in memory."""

import base64
import hashlib
import json
import tomllib
from pathlib import PurePosixPath

from deathsdoor.exchange.files import json_schema
from deathsdoor.site.archives import gzipped, python_archives
from deathsdoor.site.bundles import bundle
from deathsdoor.site.checkout import PYODIDE, ROOT, fingerprint, install_node_modules, prune_cache
from deathsdoor.site.emscripten import patched_emscripten
from deathsdoor.site.library import Files
from deathsdoor.site.licences import licences
from deathsdoor.site.manifest import ICON_FILES, manifest
from deathsdoor.site.page import index_page, stamp


def build_site() -> Files:
    """Every file of the site. Those under assets/ are named after their contents."""
    install_node_modules()
    site: Files = {}

    engine = bundle("static/js/startup/interpreter.js", engine=True, LOCK_FILE=_empty_lock_file())
    script = bundle("static/js/main.js", RUNTIME=_add_runtime(site, engine.code))
    styles = bundle("static/css/main.css")
    site |= {f"assets/{name}": data for name, data in styles.assets.items()}
    icons = {size: _add_asset(site, png.name, png.read_bytes()) for size, png in ICON_FILES.items()}
    page = index_page(
        script=_add_asset(site, "main.js", script.code),
        stylesheet=_add_asset(site, "main.css", styles.code),
        icons=icons,
    )

    packages = engine.packages | script.packages | styles.packages | {"node_modules/lucide-static"}
    site["licences.txt"] = licences(packages)
    site["manifest.webmanifest"] = manifest(icons)
    site["deathsdoor.schema.json"] = json.dumps(json_schema(), indent=2).encode()
    prune_cache()
    return _seal(site, page)


def _seal(site: Files, page: str) -> Files:
    """Name this version, and add its page and the service worker that keeps it for offline use."""
    worker = "static/worker/service-worker.js"
    digests = {path: _integrity(data) for path, data in sorted(site.items())}
    build = fingerprint(json.dumps(digests).encode(), page.encode(), (ROOT / worker).read_bytes())
    return site | {
        ".nojekyll": b"",
        "index.html": stamp(page, build).encode(),
        "service-worker.js": bundle(worker, BUILD=build, FILES=digests).code,
    }


def _add_runtime(site: Files, engine: bytes) -> dict[str, object]:
    """Add what Python needs in order to start, and describe it for static/js/startup/python.js."""

    def download(name: str, data: bytes) -> dict[str, object]:
        weight = len(data if name.endswith(".bin") else gzipped(data))
        return {"url": _add_asset(site, name, data), "size": len(data), "weight": weight}

    config = tomllib.loads((ROOT / "pyscript.toml").read_text(encoding="utf-8"))
    archives = python_archives()
    return {
        "engine": download(config.pop("interpreter"), engine),
        "emscripten": download("pyodide.js", patched_emscripten()),
        "wasm": download("pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes()),
        "archives": [
            download(name, archives[name]) | {"folder": target.removesuffix("*")}
            for name, target in config.pop("files").items()
        ],
        "config": config,
        "main": (ROOT / "py" / "main.py").read_text(encoding="utf-8"),
    }


def _empty_lock_file() -> dict[str, object]:
    """Pyodide's list of the packages it can install, with none in it."""
    return {
        "info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }


def _add_asset(site: Files, name: str, data: bytes) -> str:
    path = PurePosixPath(name)
    url = f"assets/{path.stem}-{fingerprint(data)}{path.suffix}"
    site[url] = data
    return url


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
