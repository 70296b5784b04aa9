"""Shows a plan, asks, runs it with a progress bar, and reports: what `bulk` and `import` share."""

import argparse
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.core.management.base import CommandError
from rich.progress import BarColumn, Progress, TextColumn

from operations import controls, planning, progress, runner
from operations.actors import Actor
from operations.audit import audited
from operations.models import BulkOperation, Status
from operations.refusals import Refusal, Refused
from operations.registry import kind_named
from trax.cli.parsing import add_json, whole_number
from trax.cli.terminal import Terminal

FINISHED_WITH_FAILURES = 3
_TOP_REASONS = 10
_SAMPLE_COLUMNS = (
    "external_id",
    "train_name",
    "state",
    "status",
    "is_enabled",
    "reason",
    "failure_reason",
)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--detach", action="store_true", help="Leave the batches to a running node."
    )
    add_json(parser)


def add_pace(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--per-second", type=float, metavar="N", help="The pace, in ids a second.")


def add_plan_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--expect",
        type=whole_number(0),
        metavar="N",
        help="Go ahead only if the plan has exactly N.",
    )
    parser.add_argument("--yes", action="store_true", help="Go ahead without asking.")
    parser.add_argument("--dry-run", action="store_true", help="Show the plan, and change nothing.")
    add_pace(parser)
    add_run_options(parser)


def plan_and_run(
    name: str, given: argparse.Namespace, terminal: Terminal, plan: Callable[[Actor], BulkOperation]
) -> None:
    actor = Actor.command_line()
    with refusals_reported(terminal), audited(actor, name, atomic=False) as record:
        if not (given.dry_run or given.yes or given.expect is not None or terminal.is_interactive):
            raise Refused("There is no terminal to confirm on. Give --expect N, or --yes.")
        try:
            operation = record.about(plan(actor))
        except Refused as refused:
            if refused.refusal != Refusal.NOTHING_MATCHED or given.expect:
                raise
            record.result = refused.refusal
            _report_refusal(terminal, refused)
            terminal.say(str(refused))
            return
        _show_plan(operation, actor, terminal)
        if given.expect is not None:
            with _discarded_if_refused(operation):
                planning.check_count(kind_named(operation.kind), operation.total, given.expect)
        if given.dry_run:
            record.details["dryRun"] = True
            terminal.say(
                f"Nothing changed. To run it within 15 minutes: trax bulk confirm {operation.pk}"
            )
            if terminal.as_json:
                terminal.json(as_json(operation))
            return
        operation = _confirm(operation, actor, given, terminal)
    run(operation, terminal, detach=given.detach)


def _confirm(
    plan: BulkOperation, actor: Actor, given: argparse.Namespace, terminal: Terminal
) -> BulkOperation:
    with _discarded_if_refused(plan):
        if not (given.yes or given.expect is not None or terminal.confirm(f"{plan}?")):
            raise Refused("Not confirmed, so nothing was changed.")
        return controls.confirm(plan.pk, actor)


@contextmanager
def _discarded_if_refused(plan: BulkOperation) -> Iterator[None]:
    try:
        yield
    except Refused:
        planning.discard(plan)
        raise


def _show_plan(plan: BulkOperation, actor: Actor, terminal: Terminal) -> None:
    terminal.say(f"{plan} {plan.description}".strip(), "bold")
    terminal.say(progress.message(plan))
    rows = planning.sample(plan, actor, size=5)
    fields = {field.name: field for field in rows.model._meta.concrete_fields}
    names = [name for name in _SAMPLE_COLUMNS if name in fields]
    terminal.table(
        ["id", *(str(fields[name].verbose_name) for name in names)],
        ([str(pk), *values] for pk, *values in rows.values_list("pk", *names)),
    )
    terminal.say()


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
        with (
            suppress(Refused),
            audited(actor, "trax bulk pause") as record,
        ):  # it may just have ended
            controls.pause(record.about(operation).pk, actor)
        operation.refresh_from_db()
    report(operation, terminal)
    if operation.status in {Status.PAUSED, Status.FAILED}:
        raise CommandError(f"To go on: trax bulk resume {operation.pk}")
    if operation.status == Status.CANCELED or (operation.status == Status.RUNNING and not detach):
        sys.exit(1)
    if operation.status == Status.FINISHED and operation.failed:
        terminal.remark(f"To list the failures: trax bulk failures {operation.pk}")
        sys.exit(FINISHED_WITH_FAILURES)


def _follow(operation: BulkOperation, terminal: Terminal) -> bool:
    """True if Ctrl-C ended it."""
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
        bar.update(task, completed=operation.cursor, description=_caption(operation))
    return False


def _caption(operation: BulkOperation) -> str:
    parts = [f"{operation.cursor:,} of {operation.total:,}"]
    if speed := progress.rate(operation):
        parts.append(f"{speed:,.0f}/s" if speed >= 10 else f"{speed:.2g}/s")
    if (left := progress.seconds_left(operation)) is not None:
        parts.append(f"{timedelta(seconds=round(left))} left")
    if operation.status == Status.RUNNING and operation.awaits_canary:
        parts.append("waiting for a node to run the canary's jobs")
    return ", ".join(parts)


@contextmanager
def _interrupts() -> Iterator[threading.Event]:
    """Turns Ctrl-C into a flag, so that the batch in hand is finished first."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return
    previous = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, previous)


def report(operation: BulkOperation, terminal: Terminal) -> None:
    if terminal.as_json:
        terminal.json(as_json(operation))
        return
    terminal.say(progress.message(operation))
    if jobs := progress.fates([operation]).get(operation.pk):
        terminal.say(f"Its jobs: {jobs}.")
    reasons = progress.reasons([operation])[operation.pk][:_TOP_REASONS]
    terminal.table(("failed", "reason"), ((each.count, each.reason) for each in reasons))


def as_json(operation: BulkOperation) -> dict[str, Any]:
    jobs = progress.fates([operation]).get(operation.pk)
    return summary(operation) | {
        "failureReasons": list(map(asdict, progress.reasons([operation])[operation.pk])),
        "jobs": asdict(jobs) if jobs else None,
    }


def summary(operation: BulkOperation) -> dict[str, Any]:
    same_name = (
        "id",
        "status",
        "total",
        "actionable",
        "done",
        "changed",
        "failed",
        "actor",
        "filter",
        "preview",
    )
    return {name: getattr(operation, name) for name in same_name} | {
        "kind": operation.family,
        "follows": operation.follows_id,
        "startedAt": operation.started_at,
        "finishedAt": operation.finished_at,
        "message": progress.message(operation),
    }


@contextmanager
def refusals_reported(terminal: Terminal) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        _report_refusal(terminal, refused)
        raise


def _report_refusal(terminal: Terminal, refused: Refused) -> None:
    """A script gets the same keys as for an operation, so that it needs no second parser."""
    if terminal.as_json:
        nothing: dict[str, Any] = {
            "id": None,
            "kind": None,
            "status": None,
            "total": 0,
            "done": 0,
            "failed": 0,
            "failureReasons": [],
        }
        terminal.json(
            nothing
            | {"refusal": refused.refusal, "matched": refused.matched, "message": str(refused)}
        )
