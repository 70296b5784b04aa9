"""Runs an operation's batches under a progress bar, and exits with the matching code."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from rich.progress import BarColumn, Progress, TextColumn

from operations.actors import Actor
from operations.audit import audited
from operations.bulk import controls, progress, runner
from operations.models import BulkOperation, Status
from trax import conf
from trax.cli.reports import report
from trax.cli.terminal import Terminal
from trax.core.errors import Refused
from trax.core.text import rounded

FINISHED_WITH_FAILURES = 3


def run(
    operation: BulkOperation,
    terminal: Terminal,
    *,
    detach: bool = False,
    pause_on_interrupt: bool = True,
) -> None:
    """Apply its batches here until it stops running, report, and exit with the matching code."""
    terminal.remark(f"Operation {operation.pk}")
    if not detach and _follow(operation, terminal) and pause_on_interrupt:
        actor = Actor.command_line()
        # The pause is refused if the operation has just ended.
        with suppress(Refused), audited(actor, "trax bulk pause") as record:
            controls.pause(record.about(operation).pk, actor)
        operation.refresh_from_db()
    report(operation, terminal)
    if not detach and (why := runner.why_stranded(operation)):
        terminal.remark(why)
        terminal.remark(f"Where that is loaded, run: {conf.command()} bulk follow {operation.pk}")
    if operation.status in {Status.PAUSED, Status.FAILED}:
        resume = f"{conf.command()} bulk resume {operation.pk}"
        if operation.is_braked:
            terminal.remark(f"To try another canary: {resume} --canary {operation.canary}")
        terminal.remark(f"To {'override it' if operation.is_braked else 'go on'}: {resume}")
        terminal.remark(f"To give up: {conf.command()} bulk stop {operation.pk}")
        sys.exit(1)
    if operation.status == Status.CANCELED or (operation.status == Status.RUNNING and not detach):
        sys.exit(1)
    if operation.status == Status.FINISHED and operation.failed:
        terminal.remark(f"To list the failures: {conf.command()} bulk failures {operation.pk}")
        sys.exit(FINISHED_WITH_FAILURES)


def _follow(operation: BulkOperation, terminal: Terminal) -> bool:
    """Run the batches under a progress bar, and return whether Ctrl-C interrupted them."""
    columns = (BarColumn(), TextColumn("{task.description}", markup=False))
    with (
        _interrupts() as interrupted,
        Progress(*columns, console=terminal.aside, redirect_stdout=False) as bar,
    ):
        task = bar.add_task("", total=operation.total)
        for _ in runner.drive(operation):
            bar.update(task, completed=operation.cursor, description=_caption(operation))
            if interrupted.is_set():
                return True
            if runner.why_stranded(operation):
                break
        bar.update(task, completed=operation.cursor, description=_caption(operation))
    return False


def _caption(operation: BulkOperation) -> str:
    parts = [f"{operation.cursor:,} of {operation.total:,}"]
    if speed := progress.rate(operation):
        parts.append(f"{rounded(speed)}/s")
    if (left := progress.seconds_left(operation)) is not None:
        parts.append(f"{timedelta(seconds=round(left))} left")
    if operation.status == Status.RUNNING and operation.awaits_canary:
        parts.append(f"waiting for the canary's jobs. {operation.halt_reason}".rstrip(". "))
    return ", ".join(parts)


@contextmanager
def _interrupts() -> Iterator[threading.Event]:
    """Turns Ctrl-C into a flag, so that the current batch is finished first."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return
    previous = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, previous)
