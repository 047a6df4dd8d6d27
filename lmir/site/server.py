"""A plain file server for the built site."""

import errno
import io
import os
import socket
from collections.abc import Collection
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import BinaryIO, cast
from urllib.parse import unquote, urlsplit

from lmir.site import SiteError


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    # Left to itself, Python asks the system for these, and Windows may answer wrongly.
    extensions_map = {  # noqa: RUF012
        ".bundle": "application/octet-stream",
        ".py": "text/plain; charset=utf-8",
        ".woff2": "font/woff2",
        ".zip": "application/zip",
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".json": "application/json",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def send_head(self) -> io.BytesIO | BinaryIO | None:
        """Only the files that the build wrote are served, whatever else is in their folder."""
        name = unquote(urlsplit(self.path).path).removeprefix("/") or "index.html"
        if name not in cast(Server, self.server).files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a rebuilt site shows on the next load
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    files: Collection[str] = ()
    request_queue_size = 256
    allow_reuse_address = os.name != "nt"  # on Windows this would let two servers share a port

    def __init__(self, folder: Path, port: int, host: str = "127.0.0.1") -> None:
        try:
            super().__init__((host, port), partial(_Handler, directory=os.fspath(folder)))
        except (OSError, OverflowError) as error:
            busy = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
            if busy:
                raise SiteError(
                    f"Port {port} is already in use: choose another with --port."
                ) from None
            raise SiteError(
                f"This machine cannot serve at {host}:{port}: check --host and --port."
            ) from None

    def server_bind(self) -> None:
        """Without the look-up of its own name, which stalls on a network with no name server."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    @property
    def url(self) -> str:
        host = str(self.server_address[0])
        return f"http://{socket.gethostname() if host == '0.0.0.0' else host}:{self.server_port}/"

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that leaves in the middle of a download is no news."""
