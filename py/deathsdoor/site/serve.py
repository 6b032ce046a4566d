"""A small web server for the site, which it holds in memory."""

import errno
import gzip
import sys
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socketserver import TCPServer
from typing import Any

import ifaddr

from deathsdoor.site import SiteError
from deathsdoor.site.library import Files

TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".toml": "text/plain; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
ALREADY_COMPRESSED = {".bin", ".png", ".woff2"}


@lru_cache(maxsize=64)
def _compressed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6)


class SiteServer(ThreadingHTTPServer):
    # A browser opens many connections at once, and the default queue of 5 would stall some.
    request_queue_size = 64

    def __init__(self, site: Files, host: str, port: int) -> None:
        self.site = site
        try:
            super().__init__((host, port), SiteHandler)
        except OSError as error:
            reason = "is already in use" if error.errno == errno.EADDRINUSE else "is not available"
            raise SiteError(
                f"Port {port} {reason} ({error.strerror}). Choose another with --port. The app's"
                " data stays with the address it was saved under, port included."
            ) from error

    def find(self, path: str) -> bytes | None:
        return self.site.get(path)

    def server_bind(self) -> None:
        """Skip the usual look-up of our own name, which can take many seconds."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Ignore a connection that the browser closed in mid-download."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class SiteHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SiteServer

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet, so that the address and its QR code stay on the screen."""

    def _send_headers(self) -> bytes:
        """Send the status and headers, and return the body still to be sent."""
        path = self.path.partition("?")[0].removeprefix("/")
        if not path or path.endswith("/"):
            path += "index.html"
        body = self.server.find(path)
        if body is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""

        file = PurePosixPath(path)
        hashed = file.parent.name == "assets"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", TYPES.get(file.suffix, "application/octet-stream"))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if hashed else "no-cache")
        self.send_header("Vary", "Accept-Encoding")
        wants_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        if wants_gzip and file.suffix not in ALREADY_COMPRESSED:
            body = _compressed(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, with the likeliest home network first."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
