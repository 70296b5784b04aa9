"""A TCP proxy on loopback, between a test's nodes and its PostgreSQL, that can fall silent.

It tells connections apart by the `application_name` in their first message, so clients must not
ask for encryption.
"""

import re
import socket
import threading
from collections import Counter
from contextlib import suppress

_APPLICATION_NAME = re.compile(rb"\0application_name\0([^\0]*)")
_CHUNK = 65_536


class Link:
    """One client's connection. While it is silent, neither end hears even that the other closed."""

    def __init__(self, client, name):
        self.name, self.sockets = name, [client]
        self.is_silent = False
        self.is_open = True  # until the client closes it, or it is cut

    def cut(self):
        for end in self.sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def carry(self, source, destination):
        with suppress(OSError):
            while data := source.recv(_CHUNK):
                if not self.is_silent:
                    destination.sendall(data)
        if not self.is_silent:
            self.cut()


class Proxy:
    def __init__(self, port):
        self.target_port = port  # for new connections
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=1_024)
        self.port = self._listener.getsockname()[1]
        self._links = []
        self._to_silence = Counter()
        self._lock = threading.Lock()
        self.silenced = []

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def links(self, name):
        """The connections of that name that are open and work."""
        return [it for it in self._links.copy() if it.name == name and not it.is_silent]

    def silence(self, name):
        """Swallow the bytes of the open connections of that name, and return them."""
        for link in (links := self.links(name)):
            link.is_silent = True
        self.silenced += links
        return links

    def silence_new(self, name, count=float("inf")):
        """Swallow the next `count` connections of that name, from their first byte."""
        self._to_silence[name] = count

    def cut(self, name=None):
        """Close the connections of that name, or all, at both ends."""
        for link in self._links.copy():
            if name in (None, link.name):
                link.cut()

    def end_silence(self):
        """A connection that has lost bytes is of no more use, so this closes it."""
        self._to_silence.clear()
        while self.silenced:
            self.silenced.pop().cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with suppress(OSError), client, socket.socket() as server:
            found = _APPLICATION_NAME.search(client.recv(_CHUNK, socket.MSG_PEEK))
            link = Link(client, found[1].decode() if found else "")
            server.connect(("127.0.0.1", self.target_port))
            link.sockets.append(server)
            for end in link.sockets:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with self._lock:
                if self._to_silence[link.name] > 0:
                    self._to_silence[link.name] -= 1
                    link.is_silent = True
                    self.silenced.append(link)
            self._links.append(link)
            answers = threading.Thread(target=link.carry, args=[server, client], daemon=True)
            answers.start()
            link.carry(client, server)
            link.is_open = False
            answers.join()
            self._links.remove(link)
