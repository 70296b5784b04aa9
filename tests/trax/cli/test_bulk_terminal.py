"""`trax bulk` used interactively, on a real terminal."""

import os
import pty
import select
import subprocess
from contextlib import contextmanager, suppress

import pytest

from manifests.models import Manifest
from operations.models import AuditEntry, BulkOperation
from tests.support.factories import ManifestFactory, many
from tests.support.interfaces import command
from tests.support.processes import TRAX, until

CTRL_C = "\x03"


class Screen:
    def __init__(self, descriptor):
        self._descriptor, self._seen = descriptor, b""

    @property
    def text(self):
        with suppress(OSError):  # which is how Linux says that the other end has closed
            while select.select([self._descriptor], [], [], 0)[0]:
                if not (more := os.read(self._descriptor, 65_536)):
                    break
                self._seen += more
        return self._seen.decode(errors="replace")

    def answer(self, shown, keys):
        until(lambda: shown in self.text)
        os.write(self._descriptor, keys.encode())


@contextmanager
def on_a_terminal(trax, *arguments):
    controller, terminal = pty.openpty()
    process = subprocess.Popen(
        [TRAX, *arguments],
        env=trax.env | {"TERM": "xterm", "COLUMNS": "120"},
        cwd=trax.folder,
        preexec_fn=lambda: os.login_tty(terminal),
    )
    os.close(terminal)
    try:
        yield process, Screen(controller)
    finally:
        process.kill()
        process.wait()
        os.close(controller)


def test_an_interactive_operation_pauses_on_ctrl_c(trax):
    """It asks first, shows progress, pauses on Ctrl-C, and can then be resumed."""
    many(ManifestFactory, 1_000)

    with on_a_terminal(trax, "bulk", "disable", "--all", "--per-second", "10") as (process, screen):
        screen.answer("Disable 1,000 manifests? [y/N]", "y\n")
        screen.answer(" left", CTRL_C)
        until(lambda: screen.text and process.poll() is not None)

        operation = BulkOperation.objects.get()
        assert (process.returncode, operation.status) == (1, "PAUSED")
        assert "/s, " in screen.text
        assert f"trax bulk resume {operation.pk}" in screen.text
        assert "Traceback" not in screen.text

    assert 0 < operation.done == Manifest.objects.filter(is_enabled=False).count()
    resumed = command("bulk", "resume", operation.pk, "--per-second", 1_000_000, "--json")
    assert (resumed.code, resumed.json["changed"]) == (0, 1_000)


def test_it_does_not_ask_when_nothing_would_change(trax):
    ManifestFactory()

    with on_a_terminal(trax, "bulk", "enable", "--all") as (process, screen):
        until(lambda: "there is nothing to confirm" in screen.text)

        assert process.wait(60) == 1
        assert "[y/N]" not in screen.text

    assert not BulkOperation.objects.exists()


@pytest.mark.parametrize("keys", ["\n", CTRL_C], ids=["enter", "ctrl-c"])
def test_anything_but_yes_changes_nothing_and_keeps_no_plan(trax, keys):
    ManifestFactory()

    with on_a_terminal(trax, "bulk", "disable", "--all") as (process, screen):
        screen.answer("[y/N]", keys)

        assert process.wait(60) == 1
        assert "Not confirmed, so nothing was changed." in screen.text

    assert Manifest.objects.get().is_enabled
    assert not BulkOperation.objects.exists()
    assert AuditEntry.objects.get().name == "trax bulk disable"
