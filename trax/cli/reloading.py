"""`--reload`: runs the command in a second process, and replaces that when code changes.

Django's own reloader exits without ending a node's runs, and survives a syntax error only under
`runserver`. So this borrows its list of files and its command line, and watches from outside.
"""

import os
import signal
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.db import connections
from django.utils import autoreload

from trax.cli.terminal import Terminal
from trax.core.errors import Refused

_POLL_SECONDS = 0.5
_SHUTDOWN_SECONDS = 2  # so that a long job does not hold up each edit
_NOT_SOURCE = {"__pycache__", "node_modules", "site-packages"}

Versions = dict[Path, int]


def run_with_reload(given: Namespace, terminal: Terminal) -> None:
    """Returns after SIGTERM or Ctrl-C, once the node has exited."""
    command = _command(given)
    connections.close_all()
    watcher = _Watcher()
    while not watcher.is_stopping:
        node = subprocess.Popen(command)
        try:
            changed = watcher.wait_for_change(node)
            if node.returncode is not None and not (changed or watcher.is_stopping):
                terminal.remark(f"It exited with code {node.returncode}. Waiting for a change.")
                changed = watcher.wait_for_change()
            if changed:
                terminal.remark(f"{changed} changed. Restarting.")
        finally:
            node.terminate()
            node.wait()


def _command(given: Namespace) -> list[str]:
    if "--reload" not in sys.argv:
        raise Refused("--reload works only from the command line.")
    command = [str(each) for each in autoreload.get_child_arguments() if each != "--reload"]
    if "shutdown_timeout" not in getattr(given, "given_options", ()):
        command += ["--shutdown-timeout", str(_SHUTDOWN_SECONDS)]
    return command


class _Watcher:
    def __init__(self) -> None:
        self.is_stopping = False
        self._versions = _read_versions()
        for each in (signal.SIGTERM, signal.SIGINT):
            signal.signal(each, self._stop)

    def wait_for_change(self, node: subprocess.Popen[bytes] | None = None) -> Path | None:
        """A file that was changed, added or removed. None after a signal, or if `node` exits."""
        while not self.is_stopping and (node is None or node.poll() is None):
            time.sleep(_POLL_SECONDS)
            before, self._versions = self._versions, _read_versions()
            if differences := before.items() ^ self._versions.items():
                return min(path for path, _ in differences)
        return None

    def _stop(self, *_: object) -> None:
        self.is_stopping = True


def _read_versions() -> Versions:
    versions = {}
    for path in {*autoreload.iter_all_python_module_files(), *_source_files(Path.cwd())}:
        with suppress(OSError):
            versions[path] = path.stat().st_mtime_ns
    return versions


def _source_files(top: Path) -> Iterator[Path]:
    """These cover what this process never imports, such as a new module or a train's own import."""
    for folder, folders, files in os.walk(top):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_SOURCE]
        yield from (Path(folder, name) for name in files if name[0] != "." and name.endswith(".py"))
