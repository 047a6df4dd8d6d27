"""A plain file server for the built site."""

import errno
import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lmir.site import SiteError


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    # Left to itself, Python asks the system for these, and Windows may answer wrongly.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".json": "application/json",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a rebuilt site shows on the next load
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 256
    allow_reuse_address = os.name != "nt"  # on Windows this would let two servers share a port

    def __init__(self, folder: Path, port: int, host: str = "127.0.0.1") -> None:
        try:
            super().__init__((host, port), partial(_Handler, directory=os.fspath(folder)))
        except (OSError, OverflowError) as error:
            busy = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
            trouble = "is already in use" if busy else "cannot be used"
            raise SiteError(f"Port {port} {trouble}: choose another with --port.") from None

    @property
    def url(self) -> str:
        return f"http://{self.server_address[0]!s}:{self.server_port}/"

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that leaves in the middle of a download is no news."""
