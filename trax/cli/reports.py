"""An operation or a refusal, in words or as JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from operations.actors import Actor
from operations.bulk import canary, progress
from operations.bulk.access import action_options
from operations.models import BulkOperation, Status
from trax.cli.terminal import Terminal
from trax.core.errors import Refused

_TOP_REASONS = 10


def report(operation: BulkOperation, terminal: Terminal) -> None:
    if terminal.as_json:
        terminal.json(as_json(operation))
        return
    terminal.say(progress.message(operation))
    if result := canary.result(operation):
        terminal.say(f"Canary: {result}")
    is_plan = operation.status == Status.PLANNED
    if not is_plan and (jobs := progress.job_counts([operation]).get(operation.pk)):
        labels = progress.job_labels(operation)
        shown = [state for state in labels if state != "suspended" or jobs.suspended]
        counts = (f"{jobs.by_state()[state]:,} {labels[state]}" for state in shown)
        terminal.say(f"Its jobs: {', '.join(counts)}.")
    reasons = progress.reasons([operation])[operation.pk][:_TOP_REASONS]
    terminal.table(("failed", "reason"), ((each.count, each.reason) for each in reasons))


def as_json(operation: BulkOperation) -> dict[str, Any]:
    jobs = progress.job_counts([operation]).get(operation.pk)
    result = canary.result(operation)
    return summary(operation) | {
        "canaryResult": result
        and {
            "verdict": result.verdict,
            "message": str(result),
            "overriddenBy": result.overridden_by or None,
        },
        "failureReasons": list(map(dict, progress.reasons([operation])[operation.pk])),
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
        "rehearsal",
        "effects",
    )
    return {name: getattr(operation, name) for name in same_name} | {
        "kind": operation.api_kind,
        "actionableIsExact": operation.is_counted_exactly,
        "options": operation.shown_options,
        "actionOptions": action_options(operation, Actor.command_line()),
        "follows": operation.follows_id,
        "perSecond": operation.per_second,
        "startedBy": operation.started_by,
        "resumedBy": operation.resumed_by or [],
        "runsAs": operation.runs_as,
        "startedAt": operation.started_at,
        "finishedAt": operation.finished_at,
        "message": progress.message(operation),
    }


@contextmanager
def refusals_reported(terminal: Terminal) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        report_refusal(terminal, refused)
        raise


def report_refusal(terminal: Terminal, refused: Refused) -> None:
    """With --json, print a refusal with an operation's keys, so that scripts need one parser."""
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
