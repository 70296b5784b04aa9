"""Queues the children of a `gather`, and reads their results. `runs.joins` counts them."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

from django.db import connection, transaction

from runs.models import Child, Run, failure_text
from runs.states import JobState
from trax.core import clock
from trax.core.db import many_rows
from trax.core.db.async_db import outside_event_loop
from trax.core.db.sql import AnyOf
from trax.core.db.watchdog import Watch, long_wait
from trax.core.inputs.stored import Input
from trax.engine.attempt import Attempt
from trax.engine.checkpoints import Checkpoints, if_small
from trax.engine.failures import ChildFailed, PermanentError
from trax.engine.records import Record
from trax.jobs.enqueue import Parent, checked_children, queue_children

MAX_CHILDREN = 100_000
_PAGE = 2_000


def queue(
    attempt: Attempt, checkpoints: Checkpoints, gather: Record, calls: Iterable[Any]
) -> Record:
    """The children commit together with the checkpoint, so they are queued once."""
    if len(calls := list(islice(calls, MAX_CHILDREN + 1))) > MAX_CHILDREN:
        raise PermanentError(
            f"{gather.name!r} has over {MAX_CHILDREN:,} children. Gather them in several parts."
        )
    gather = gather._replace(children=len(calls))
    if not calls:
        return checkpoints.store(gather._replace(ended_at=clock.now()))
    jobs = checked_children(calls, Parent.of(attempt.run))

    def write() -> Record:
        with Watch(long_wait()), transaction.atomic():
            ids = queue_children(jobs)
            stored = checkpoints.store_in_transaction(gather)
            many_rows.insert_values(Child, ["job", "gather"], [(pk, stored.id) for pk in ids])
        return stored

    checkpoints.read(lambda: connection.ensure_connection())
    return outside_event_loop(write)


def results(attempt: Attempt, checkpoints: Checkpoints, gather: Record) -> list[Any]:
    """Each child's result in order, with a `ChildFailed` for one that failed."""
    found, last_id = list[Any](), 0
    while len(found) < (gather.children or 0):
        page = checkpoints.read(partial(_page_after, gather, last_id, len(found)))
        if not page:
            raise PermanentError(f"The children of {gather.name!r} are no longer stored.")
        for _, outcome in page:
            if isinstance(outcome, Input):
                attempt.learn_secrets(outcome)
            found.append(outcome.revealed() if isinstance(outcome, Input) else outcome)
        last_id = page[-1][0]
    return found


def failure_to_raise(
    gather: Record, found: Sequence[Any], return_errors: bool
) -> ChildFailed | None:
    """A gather that does not return errors ends at the first, and lacks the other results."""
    if return_errors and gather.returns_errors:
        return None
    return next((each for each in found if isinstance(each, ChildFailed)), None)


def _page_after(gather: Record, last_id: int, index: int) -> list[tuple[int, Any]]:
    own = Child.objects.filter(gather=gather.id, pk__gt=last_id).order_by("pk")
    children = list(own.values_list("pk", "outcome", "run")[:_PAGE])
    completed = [run_id for _, outcome, run_id in children if outcome == JobState.COMPLETED]
    outputs = _outputs(completed)
    failed = [run_id for _, outcome, run_id in children if outcome == JobState.DEAD_LETTERED]
    rows = Run.objects.filter(AnyOf("pk", failed))
    errors = {
        pk: failure_text(*failure)
        for pk, *failure in rows.values_list("pk", "failure_exception", "failure_reason")
    }
    return [
        (job_id, outputs[run_id] if outcome else None)
        if outcome in (JobState.COMPLETED, None)
        else (job_id, ChildFailed(gather.name, position, job_id, errors.get(run_id)))
        for position, (job_id, outcome, run_id) in enumerate(children, index)
    ]


def _outputs(run_ids: Sequence[int]) -> dict[int, Input]:
    small = if_small("output", "output_secrets"), if_small("output_secrets", "output")
    outputs = {}
    for pk, text, secrets in Run.objects.filter(AnyOf("pk", run_ids)).values_list("pk", *small):
        if text is None:
            text, secrets = Run.objects.values_list("output", "output_secrets").get(pk=pk)
        outputs[pk] = Input(text, secrets or "")
    return outputs
