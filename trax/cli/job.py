import json
from argparse import Namespace
from typing import Any

from trax.cli.parsing import Subcommands, add_json, subcommand, whole_number
from trax.cli.terminal import Terminal
from trax.core.errors import Refusal, Refused
from trax.core.text import in_utc
from trax.core.values import ID_RANGE
from trax.jobs.checkpoints import ShownCheckpoint
from trax.jobs.description import JobDescription
from trax.jobs.lookup import Job, get_job

_RUN_COLUMNS = ("id", "state", "host", "started", "ended", "failure")
_SHOWN = 10_000  # characters of an input or a result


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "job", job)
    parser.add_argument(
        "id",
        metavar="ID",
        nargs="?",
        type=whole_number(1, ID_RANGE[-1]),
        help="The id that queueing returned.",
    )
    parser.add_argument("--ref", help="The job's ref, in place of its id.")
    add_json(parser)


def job(given: Namespace, terminal: Terminal) -> None:
    """Show one job: its state, its result or error, why it waits, its steps and its runs."""
    if (given.id is None) == (given.ref is None):
        given.usage_error("give either ID or --ref")
    if (found := get_job(given.id, ref=given.ref)) is None:
        wanted = f"the id {given.id}" if given.ref is None else f"the ref {given.ref!r}"
        raise Refused(f"No job has {wanted}.", Refusal.NOT_FOUND)
    if terminal.as_json:
        terminal.json(JobDescription.model_validate(found).model_dump())
    else:
        _show(found, terminal)


def _show(job: Job, terminal: Terminal) -> None:
    terminal.say(f"Job {job.id} of {job.train} is {job.state}.", "bold")
    facts = {
        "Waiting": job.waiting,
        "Why": job.superseded_by and f"Job {job.superseded_by}, of the same key, superseded it.",
        "Cancel": job.cancel_requested_by and f"Asked to stop by {job.cancel_requested_by}.",
        "Expiry": job.expires_at and in_utc(job.expires_at),
        "Ref": job.ref,
        "Queue": job.queue,
        "Key": job.key,
        "Attempts": job.attempts,
        "Progress": job.progress,
        "Input": _as_json(job.input),
        "Result": _as_json(job.masked_result),
        "Error": job.error,
    }
    for name, value in facts.items():
        if value is not None:
            terminal.say(f"  {name:<10}{value}")
    checkpoints = [
        (it.kind.lower(), it.name, it.started_at, it.ended_at, _outcome(it))
        for it in job.checkpoints
    ]
    terminal.table(("kind", "name", "started", "ended", "result"), checkpoints, "Checkpoints")
    runs = [
        (str(run.pk), run.state, run.host_name, run.started_at, run.ended_at, run.failure_reason)
        for run in job.runs
    ]
    terminal.table(_RUN_COLUMNS, runs, "Runs")


def _outcome(checkpoint: ShownCheckpoint) -> str | None:
    if checkpoint.children is not None:
        ended = checkpoint.children - (checkpoint.children_left or 0)
        return f"{ended:,} of {checkpoint.children:,} children have ended"
    return "(too large to show)" if checkpoint.is_result_left_out else checkpoint.result_json


def _as_json(value: Any) -> str | None:
    if value is None:
        return None
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}… (--json prints all of it)"
