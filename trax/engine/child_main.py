"""The program that `trax.engine.isolation` starts. It readies the process, then loads Django."""

import faulthandler
import fcntl
import os
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

import django
from django.conf import settings

from trax.core.processes import handle_signals


def main(pipe_descriptor: int, lifeline: int) -> None:
    for descriptor in (pipe_descriptor, lifeline):
        os.set_inheritable(descriptor, False)
    _die_with_parent(lifeline)
    # systemd sends SIGTERM to every process of a service. The node decides when a run must end.
    handle_signals([signal.SIGTERM], lambda *_: None)
    faulthandler.enable()  # so that a segfault logs where it happened
    with suppress(OSError):  # when memory runs out, Linux then kills this and not the node
        Path("/proc/self/oom_score_adj").write_text("1000")

    pipe = Connection(pipe_descriptor)
    for alias, name in pipe.recv().items():  # a test runner changes them
        if alias in settings.DATABASES:
            settings.DATABASES[alias]["NAME"] = name
    django.setup()
    import_module("trax.engine.child").serve(pipe)


def _die_with_parent(lifeline: int) -> None:
    """Kill this process and those that it starts, once the other end of the pipe is closed."""

    def wait_and_kill() -> None:
        os.read(lifeline, 1)
        os.killpg(0, signal.SIGKILL)

    if sys.platform == "linux":  # the kernel can do it, even while a train holds the GIL
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    threading.Thread(target=wait_and_kill, name="lifeline", daemon=True).start()
