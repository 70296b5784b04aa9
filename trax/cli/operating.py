"""Shows a plan, asks, and runs it: what `bulk` and `import` share."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from operations.actors import Actor
from operations.audit import audited
from operations.bulk import controls, forecast, pace, plans, progress
from operations.bulk.access import rehearsal_of
from operations.bulk.kinds import kind_named
from operations.bulk.options import PACE
from operations.imports import preview
from operations.models import BulkOperation
from trax import conf
from trax.cli import following
from trax.cli.arguments import add_field
from trax.cli.parsing import add_json, whole_number
from trax.cli.reports import as_json, refusals_reported, report_refusal
from trax.cli.summaries import show_rehearsal
from trax.cli.terminal import Terminal
from trax.core.errors import Refusal, Refused

_NOTHING_TO_CONFIRM = "Nothing would change, so there is nothing to confirm."
_SAMPLE_SIZE = 5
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


def add_plan_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--expect",
        type=whole_number(0),
        metavar="N",
        help="Go ahead only if the plan has exactly N.",
    )
    parser.add_argument("--yes", action="store_true", help="Go ahead without asking.")
    parser.add_argument("--dry-run", action="store_true", help="Show the plan, and change nothing.")
    add_field(parser, PACE)
    add_run_options(parser)


def plan_and_run(
    name: str, given: argparse.Namespace, terminal: Terminal, plan: Callable[[Actor], BulkOperation]
) -> None:
    actor = Actor.command_line()
    target = f"operation {given.id}" if "id" in given else ""
    with refusals_reported(terminal), audited(actor, name, atomic=False, target=target) as record:
        if not (given.dry_run or given.yes or given.expect is not None or terminal.is_interactive):
            raise Refused("There is no terminal to confirm on. Give --expect N, or --yes.")
        try:
            operation = record.about(plan(actor))
        except Refused as refused:
            if refused.refusal != Refusal.NOTHING_MATCHED or given.expect:
                raise
            record.result = refused.refusal
            report_refusal(terminal, refused)
            terminal.say(str(refused))
            return
        operation = forecast.refreshed(operation, actor)
        _show_plan(operation, actor, terminal)
        if given.expect is not None:
            with _discarded_if_refused(operation):
                plans.check_count(kind_named(operation.kind), operation.total, given.expect)
        if given.dry_run:
            record.details["dryRun"] = True
            confirming = f"{conf.command()} bulk confirm {operation.pk}"
            offer = f"Nothing changed. To run it within 15 minutes: {confirming}"
            terminal.say(_NOTHING_TO_CONFIRM if operation.would_change_nothing else offer)
            if terminal.as_json:
                terminal.json(as_json(operation))
            return
        operation = _confirm(operation, actor, given, terminal)
    following.run(operation, terminal, detach=given.detach)


def _confirm(
    plan: BulkOperation, actor: Actor, given: argparse.Namespace, terminal: Terminal
) -> BulkOperation:
    with _discarded_if_refused(plan):
        # A script's plan runs whatever it would change, so that each id gets its outcome.
        if not given.yes and given.expect is None:
            if plan.would_change_nothing:
                raise Refused(_NOTHING_TO_CONFIRM)
            if not terminal.confirm(f"{progress.title(plan)}?"):
                raise Refused("Not confirmed, so nothing was changed.")
        return controls.confirm(plan.pk, actor)


@contextmanager
def _discarded_if_refused(plan: BulkOperation) -> Iterator[None]:
    try:
        yield
    except Refused:
        plans.discard(plan)
        raise


def _show_plan(plan: BulkOperation, actor: Actor, terminal: Terminal) -> None:
    terminal.say(f"{progress.title(plan)} {plan.description}".strip(), "bold")
    terminal.say(progress.message(plan))
    if plan.follows_id and plan.per_second:  # which a retry may have without being given it
        terminal.say(f"Pace: {pace.in_words(plan.per_second)}.")
    if plan.is_import:
        _show_import(plan, actor, terminal)
        return
    if rehearsal := rehearsal_of(plan, actor):
        show_rehearsal(rehearsal, plan, terminal)
        if rehearsal.fields:
            terminal.say()
            return
    rows = plans.sample(plan, actor, size=_SAMPLE_SIZE)
    fields = {field.name: field for field in rows.model._meta.concrete_fields}
    names = [name for name in _SAMPLE_COLUMNS if name in fields]
    terminal.table(
        ["id", *(str(fields[name].verbose_name) for name in names)],
        ([str(pk), *values] for pk, *values in rows.values_list("pk", *names)),
        "A sample of its rows" if plan.total > _SAMPLE_SIZE else "",
    )
    terminal.say()


def _show_import(plan: BulkOperation, actor: Actor, terminal: Terminal) -> None:
    sample = preview.sample(plan, actor)
    terminal.table(
        ("line", "ref", "planned", "field", "before", "after"),
        ((str(line), *rest[:5]) for row in sample.changing for line, *rest in row.lines),
    )
    problems = ((str(row.line), row.ref, row.reason) for row in sample.invalid)
    terminal.table(("line", "ref", "problem"), problems)
    terminal.say()
    terminal.say(f"To list every row: {conf.command()} bulk rows {plan.pk}")
