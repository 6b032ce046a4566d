"""Puts the whole site together, in memory."""

import base64
import hashlib
import json
from pathlib import PurePosixPath

from deathsdoor.exchange.files import json_schema
from deathsdoor.site.archives import STDLIB, compile_python, gzipped
from deathsdoor.site.bundles import bundle
from deathsdoor.site.checkout import PYODIDE, ROOT, fingerprint, install_node_modules, prune_cache
from deathsdoor.site.config import Config, read_config
from deathsdoor.site.emscripten import patched_emscripten
from deathsdoor.site.library import Files
from deathsdoor.site.licences import licences
from deathsdoor.site.manifest import ICON_FILES, manifest
from deathsdoor.site.page import built_page, stamp

SCRIPT, STYLES = "static/js/main.js", "static/css/main.css"
STDLIB_FOLDER = "/lib/python3.14/"


def build_site() -> Files:
    """Every file of the site. Those under assets/ are named after their contents."""
    install_node_modules()
    site: Files = {}

    config = read_config()
    interpreter = bundle(
        "static/js/startup/interpreter.js",
        plugins_off=config.plugins_off,
        LOCK_FILE=_empty_lock_file(),
    )
    interpreter_file = _add_download(site, "interpreter.js", interpreter.code)
    script = bundle(SCRIPT, RUNTIME={"interpreter": interpreter_file, **_add_python(site, config)})
    styles = bundle(STYLES)
    site |= {f"assets/{name}": data for name, data in (styles.assets | script.assets).items()}
    icons = {size: _add_asset(site, png.name, png.read_bytes()) for size, png in ICON_FILES.items()}
    page = built_page(
        assets={
            SCRIPT: _add_asset(site, "main.js", script.code),
            STYLES: _add_asset(site, "main.css", styles.code),
        },
        icons=icons,
        config=config.settings | {"interpreter": interpreter_file["url"]},
    )

    packages = interpreter.packages | script.packages | styles.packages
    site["licences.txt"] = licences(packages | {"node_modules/lucide-static"})
    site["manifest.webmanifest"] = manifest(icons)
    site["deathsdoor.schema.json"] = json.dumps(json_schema(), indent=2).encode()
    prune_cache()
    return _add_page_and_worker(site, page)


def _add_page_and_worker(site: Files, page: str) -> Files:
    """Add index.html and the service worker, both stamped with a hash of this version."""
    worker = "static/worker/service-worker.js"
    digests = {path: _integrity(data) for path, data in sorted(site.items())}
    build = fingerprint(json.dumps(digests).encode(), page.encode(), (ROOT / worker).read_bytes())
    return site | {
        ".nojekyll": b"",
        "index.html": stamp(page, build).encode(),
        "service-worker.js": bundle(worker, BUILD=build, FILES=digests).code,
    }


def _add_python(site: Files, config: Config) -> dict[str, object]:
    """Add Pyodide and the archives, and describe them for static/js/startup/python.js."""
    python = compile_python()
    folders = {STDLIB: STDLIB_FOLDER} | config.folders
    return {
        "emscripten": _add_download(site, "pyodide.js", patched_emscripten()),
        "wasm": _add_download(site, "pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes()),
        "archives": [
            _add_download(site, name.replace(".zip", ".bin"), data) | {"folder": folders[name]}
            for name, data in python.archives.items()
        ],
        "stdlibFolder": STDLIB_FOLDER,
        "startupImports": python.startup_imports,
    }


def _add_download(site: Files, name: str, data: bytes) -> dict[str, object]:
    """Add a file that the progress bar counts."""
    compressed = len(data if name.endswith(".bin") else gzipped(data))
    return {"url": _add_asset(site, name, data), "size": len(data), "compressedSize": compressed}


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
