"""The web server of `trax serve` and `trax demo`.

Import this module only in order to serve, because gunicorn does not load on Windows.
"""

import os
import signal
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.servers.basehttp import get_internal_wsgi_application
from django.core.signals import request_started
from django.db import connections
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from trax.cli.running import longest_shutdown, shut_down_in_time
from trax.core.db.watchdog import Watch, long_wait
from trax.core.processes import handle_signals
from trax.engine.node import Node

_REQUEST_THREADS = 8

_threads = threading.local()


class _Arbiter(Arbiter):
    """gunicorn gives up if a worker exits with one of these. A job may use its own, 3 and 4."""

    WORKER_BOOT_ERROR, APP_LOAD_ERROR = 203, 204


class Server(BaseApplication):
    """gunicorn with one worker process, which hosts the node's threads."""

    def __init__(self, bind: str, make_node: Callable[[], Node], shutdown_timeout: int) -> None:
        self._bind, self._make_node, self._shutdown_timeout = bind, make_node, shutdown_timeout
        self._node: Node | None = None
        super().__init__()

    def load_config(self) -> None:
        last_moment = longest_shutdown(self._shutdown_timeout) + 2
        for name, value in {
            "bind": self._bind,
            "workers": 1,
            "worker_class": "gthread",
            "threads": _REQUEST_THREADS,
            "preload_app": True,
            "graceful_timeout": last_moment,
            # A worker sends gunicorn no heartbeat while it shuts down.
            "timeout": last_moment + 30,
            "control_socket_disable": True,
            "pre_fork": _close_connections,
            "post_worker_init": self._start_node,
            "worker_exit": self._stop_node,
        }.items():
            self.cfg.set(name, value)

    def run(self) -> None:
        _Arbiter(self).run()

    def load(self) -> Any:
        return get_internal_wsgi_application()

    def _start_node(self, worker: Any) -> None:
        node = self._node = self._make_node()

        def on_signal(*details: Any) -> None:
            # Stop claiming jobs now, without waiting for the open requests to finish.
            node.on_signal(*details)
            worker.handle_exit(*details)

        # Ctrl-C brings SIGINT and SIGQUIT together, on which gunicorn's own handler can deadlock.
        handle_signals([signal.SIGTERM, signal.SIGINT, signal.SIGQUIT], on_signal)
        node.on_give_up = partial(os.kill, os.getpid(), signal.SIGTERM)  # gunicorn starts another
        request_started.connect(_watch_this_thread)
        node.start()

    def _stop_node(self, _arbiter: Any, _worker: Any) -> None:
        if self._node:
            shut_down_in_time(self._node, self._shutdown_timeout)


def _watch_this_thread(**_: Any) -> None:
    """A request's thread lasts as long as its process, so its watch is never ended."""
    if not hasattr(_threads, "watch"):
        _threads.watch = Watch(long_wait()).__enter__()


def _close_connections(_arbiter: Any, _worker: Any) -> None:
    for each in connections.all(initialized_only=True):
        each.close()
        if hasattr(each, "close_pool"):
            each.close_pool()
