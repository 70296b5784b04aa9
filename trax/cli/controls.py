"""The `trax bulk` actions that read or control an existing operation."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from operations.actors import Actor
from operations.audit import audited
from operations.bulk import controls, forecast, pace, progress, retry_and_undo
from operations.bulk.access import effects_of, rehearsal_of
from operations.bulk.options import FULL_SPEED, PACE
from operations.imports import preview
from operations.models import BulkOperation, Status
from trax import conf
from trax.cli import following, operating, reports, summaries
from trax.cli.arguments import add_field
from trax.cli.parsing import Subcommands, add_json, subcommand, whole_number
from trax.cli.sheets import add_output_option, write_sheet
from trax.cli.terminal import Terminal
from trax.core.text import in_utc

_add_pace = partial(add_field, field=PACE)
_add_full_speed = partial(add_field, field=FULL_SPEED)


def add_to(actions: Subcommands) -> None:
    parser = subcommand(actions, "list", list_operations)
    parser.add_argument("--limit", type=whole_number(1), default=20, help="How many to show (20).")
    add_json(parser)
    options_by_action: dict[Any, list[Callable[[ArgumentParser], None]]] = {
        show: [add_json],
        follow: [add_json],
        failures: [add_output_option],
        rows: [_add_only, add_output_option],
        confirm: [operating.add_run_options],
        pause: [add_json],
        resume: [_add_brake_options, _add_pace, _add_full_speed, operating.add_run_options],
        stop: [add_json],
        retry: [operating.add_plan_options, _add_full_speed],
        undo: [operating.add_plan_options],
    }
    for run, options in options_by_action.items():
        parser = subcommand(actions, run.__name__, run)
        parser.add_argument("id", type=UUID, help="The operation's id.")
        for add_options in options:
            add_options(parser)


def _add_only(parser: ArgumentParser) -> None:
    parser.add_argument("--only", choices=progress.PREVIEW, help="Only the rows planned as this.")


def _add_brake_options(parser: ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--canary", type=int, metavar="N", help="After a brake, try another canary of N jobs."
    )
    choice.add_argument("--yes", action="store_true", help="Override a brake without asking.")


def list_operations(given: Namespace, terminal: Terminal) -> None:
    """List operations, the newest first."""
    operations = list(BulkOperation.objects.listed()[: given.limit])
    if terminal.as_json:
        terminal.json({"operations": list(map(reports.summary, operations))})
    elif not operations:
        terminal.remark("There are no operations.")
    else:
        terminal.table(
            ("id", "kind", "status", "total", "done", "failed", "started", "actor"),
            (
                (o.pk, o.api_kind, o.status, o.total, o.done, o.failed, o.started_at, o.actor)
                for o in operations
            ),
        )


def show(given: Namespace, terminal: Terminal) -> None:
    """Show an operation's progress, why ids failed, and the state of its jobs."""
    actor = Actor.command_line()
    operation = forecast.refreshed(_find(given, terminal), actor)
    if not terminal.as_json:
        terminal.say(f"{progress.title(operation)} {operation.description}".strip(), "bold")
        since = in_utc(operation.started_at)
        verb = "Planned" if operation.status == Status.PLANNED else "Started"
        terminal.say(f"{operation.status}. {verb} by {operation.started_by} at {since}.")
        if operation.resumed_by:
            terminal.say(f"Resumed by {', '.join(operation.resumed_by)}.")
        if operation.successor:
            terminal.say(f"It runs with the rights of {operation.successor}.")
        if operation.per_second:
            terminal.say(f"Pace: {pace.in_words(operation.per_second)}.")
    reports.report(operation, terminal)
    if terminal.as_json:
        return
    if operation.status == Status.PLANNED and (rehearsal := rehearsal_of(operation, actor)):
        summaries.show_rehearsal(rehearsal, operation, terminal)
    elif effects := effects_of(operation, actor):
        summaries.show_effects(effects, terminal)


def follow(given: Namespace, terminal: Terminal) -> None:
    """Watch an operation, and run its batches if no node does. Ctrl-C leaves it running."""
    operation = _find(given, terminal)
    if operation.status == Status.PLANNED:
        advice = f"Start it with: {conf.command()} bulk confirm {operation.pk}"
        with reports.refusals_reported(terminal):
            raise controls.wrong_state(operation, advice)
    following.run(operation, terminal, pause_on_interrupt=False)


def failures(given: Namespace, terminal: Terminal) -> None:
    """Write every failed id and its reason as CSV."""
    write_sheet(preview.failure_sheet(_find(given, terminal)), given, terminal)


def rows(given: Namespace, terminal: Terminal) -> None:
    """Write an import's rows as CSV, with each field's old and new value."""
    operation = _find(given, terminal)
    write_sheet(preview.sheet(operation, Actor.command_line(), given.only), given, terminal)


def confirm(given: Namespace, terminal: Terminal) -> None:
    """Run a plan that --dry-run made."""
    following.run(_control(controls.confirm, given, terminal), terminal, detach=given.detach)


def pause(given: Namespace, terminal: Terminal) -> None:
    """Pause an operation after the current batch."""
    reports.report(_control(controls.pause, given, terminal), terminal)


def resume(given: Namespace, terminal: Terminal) -> None:
    """Resume a paused or failed operation."""
    # A script cannot be asked. A person is asked before the transaction, which holds locks.
    override = given.yes or not terminal.is_interactive
    if not override and given.canary is None:
        override = _agrees_to_override(_find(given, terminal), terminal)
    options = {name: getattr(given, name) for name in ("per_second", "full_speed", "canary")}
    operation = _control(controls.resume, given, terminal, **options, override_brake=override)
    following.run(operation, terminal, detach=given.detach)


def _agrees_to_override(operation: BulkOperation, terminal: Terminal) -> bool:
    if not operation.is_braked:
        return False
    terminal.remark(progress.message(operation))
    terminal.remark(f"To try another canary instead, add --canary {operation.canary}.")
    remaining = operation.total - operation.cursor
    return terminal.confirm(f"Override the brake, and release {remaining:,}?")


def stop(given: Namespace, terminal: Terminal) -> None:
    """End an operation for good. What it has applied stays."""
    reports.report(_control(controls.stop, given, terminal), terminal)


def retry(given: Namespace, terminal: Terminal) -> None:
    """Apply the same action to the ids that failed."""
    operating.plan_and_run(
        "trax bulk retry",
        given,
        terminal,
        lambda actor: retry_and_undo.plan_retry(
            given.id, actor, given.per_second, full_speed=given.full_speed
        ),
    )


def undo(given: Namespace, terminal: Terminal) -> None:
    """Put back what an operation changed, where nothing has changed it since."""
    operating.plan_and_run(
        "trax bulk undo",
        given,
        terminal,
        lambda actor: retry_and_undo.plan_undo(given.id, actor, given.per_second),
    )


def _find(given: Namespace, terminal: Terminal) -> BulkOperation:
    with reports.refusals_reported(terminal):
        return controls.find(given.id, Actor.command_line())


def _control(
    control: Callable[..., BulkOperation], given: Namespace, terminal: Terminal, **options: Any
) -> BulkOperation:
    actor, name = Actor.command_line(), f"trax bulk {control.__name__}"
    target = f"operation {given.id}"
    with reports.refusals_reported(terminal), audited(actor, name, target=target) as record:
        return record.about(control(given.id, actor, **options))
