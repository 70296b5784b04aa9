"""`/healthz` for a node that has no web server."""

import json
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from trax.api.healthz import health_answer
from trax.core.errors import Refused
from trax.engine import node


class _Handler(BaseHTTPRequestHandler):
    timeout = 5

    def do_GET(self) -> None:
        if self.path.partition("?")[0] != "/healthz":
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        status, answer = health_answer(node.problems())
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, *_: Any) -> None:
        """A line for each probe would drown the log."""


class _IPv6Server(ThreadingHTTPServer):
    address_family = socket.AF_INET6


@contextmanager
def serving_probe(bind: str) -> Iterator[None]:
    host, _, port = bind.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 2**16):
        raise Refused(f"Give --health-bind as HOST:PORT, such as 0.0.0.0:8001, not {bind!r}.")
    make = _IPv6Server if host.startswith("[") else ThreadingHTTPServer
    try:
        server = make((host.strip("[]"), int(port)), _Handler)
    except OSError as error:
        raise Refused(f"The health probe cannot listen on {bind}: {error.strerror}.") from None
    with server:
        threading.Thread(target=server.serve_forever, name="probe", daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
