"""Servers on loopback that fail as their clients ask, each in its own protocol."""

import json
import socket
import socketserver
import ssl
import struct
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote

HOST = "127.0.0.1"


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


@contextmanager
def serving(handler, **attributes):
    with Server((HOST, 0), handler) as server:
        vars(server).update(attributes)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def closed_port():
    """Bound, so that nothing else takes it, but not listening."""
    with socket.socket() as held:
        held.bind((HOST, 0))
        yield held.getsockname()[1]


class Http(BaseHTTPRequestHandler):
    """Answers /STATUS/CODE/SUBJECT, or /STATUS.CODE/SUBJECT for S3, whose bucket comes first."""

    def do_GET(self):
        _, how, rest = self.path.split("/", 2)
        if how == "hang":
            self.rfile.read(1)
        elif how == "loop":
            self.answer(302, "", Location=self.path)
        elif how == "html":
            self.answer(200, f"<html>{rest}</html>")
        elif "." in how:
            status, code = how.split(".")
            self.answer(int(status), f"<Error><Code>{code}</Code><Message>No.</Message></Error>")
        elif how != "drop":
            code, subject = unquote(rest).split("/", 1)
            body = {"error": {"code": code, "subject": subject}}
            self.answer(int(how), "" if code == "-" else json.dumps(body))

    do_HEAD = do_GET

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Tls(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError):
            self.server.context.wrap_socket(self.request, server_side=True).close()


def self_signed(folder):
    """A server's context, and the file of its certificate, which is for `shop.test`."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    options = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=shop.test"
    command = ["openssl", *options.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, certificate


class Smtp(socketserver.StreamRequestHandler):
    """Gives the server's `reply` to the command that it names."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            command, reply = self.server.script
            is_refused = line.upper().startswith(command.encode())
            self.wfile.write(f"{reply if is_refused else '250 ok'}\r\n".encode())


class Redis(socketserver.StreamRequestHandler):
    """Answers a GET with its key, as an error."""

    def handle(self):
        for line in self.rfile:
            words = [self.rfile.readline() and self.rfile.readline() for _ in range(int(line[1:]))]
            self.wfile.write(b"-" + words[1] if words[0] == b"GET\r\n" else b"+OK\r\n")


class MySql(socketserver.BaseRequestHandler):
    """Greets a client with the server's error."""

    def handle(self):
        code, text = self.server.script
        packet = b"\xff" + struct.pack("<H", code) + b"#HY000" + text.encode()
        self.request.sendall(struct.pack("<I", len(packet)) + packet)
