"""Helpers for testing trains. They work on the test's own thread and in its transaction.

`run` calls one train, `queued` lists what your code has queued, and `drain` runs the queue.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from django.db import Error, connection, transaction

from manifests.models import DEFAULT_QUEUE
from manifests.trains.registry import DjangoTask, definition_of, definitions
from manifests.trains.sync import store_trains
from operations.bulk import runner
from runs import joins, middleware
from runs.claims import ignoring_rates
from runs.expiry import expire_jobs
from runs.models import CheckpointKind, EndedJob, Host, Job, QueueEntry, Run, WaitingEntry
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.engine import scheduler
from trax.engine.attempt import Attempt
from trax.engine.checkpoints import open_transactions
from trax.engine.execution import call_train, execute
from trax.engine.finish import RunResult, finish_runs
from trax.engine.rounds import Rounds
from trax.engine.started import StartedRun
from trax.trains import Train

InputT = TypeVar("InputT")


@dataclass(frozen=True)
class QueuedJob:
    """A job that is waiting in the queue, as `queued` returns it.

    Attributes:
        train: The train's name.
        input: The input as the train would get it, or None if it takes none. If the train is not
            loaded, this is the stored JSON data.
        ref: The ref that it was queued with, or a generated one.
        priority: From -100 to 100. Higher runs first.
        run_at: The earliest time at which it may run.
        queue: The name of its queue.
    """

    train: str
    input: Any  # as the train would get it
    ref: str
    priority: int
    run_at: datetime
    queue: str = DEFAULT_QUEUE


def run(train: Train[InputT] | DjangoTask, input: InputT | None = None) -> Any:
    """Call a train once, with no retries, and return its result.

    The input is serialized and read back as it is for a real job. No run is stored, so the test
    needs a database only if the train uses one.

        assert testing.run(send_invoice, Invoice(customer_id=7)) == {"receipt": "r-1"}

    Args:
        train: The train or Django task to call.
        input: Its input, if it takes one. For a task, a dict of its arguments by name.

    Raises:
        Invalid: The input does not fit the train.
        PermanentError: The result is too large, or JSON cannot hold it.
        Exception: Whatever the train raises.
    """
    definition = definition_of(train)
    stored, now = definition.input_type.accept(input), clock.now()
    definition.key_of(stored)
    definition.fair_value_of(stored)
    job = Job(max_retries=0, middleware_context=middleware.capture(), run_at=now)
    job.stored_input = stored
    attempt = Attempt(StartedRun.of(Run(job=job, train_name=definition.name)))
    attempt.outer_transactions = open_transactions()
    result, _ = copy_context().run(call_train, attempt)
    return result


def queued(train: Train[Any] | DjangoTask | None = None) -> list[QueuedJob]:
    """Return the jobs that are waiting in the queue, oldest first, whether or not they are due.

        assert [job.input for job in testing.queued(send_invoice)] == [invoice]

    Args:
        train: Return only the jobs of this train or Django task. By default, all are returned.
    """
    suspended = WaitingEntry.objects.suspended().values("pk")
    entries = QueueEntry.objects.queued().exclude(pk__in=suspended).order_by("pk")
    jobs = []
    for entry in entries.filter(train_name=definition_of(train).name) if train else entries:
        definition = definitions.get(entry.train_name)
        given = (
            definition.input_type.arguments(entry.stored_input)
            if definition
            else (entry.stored_input.revealed(),)
        )
        jobs.append(
            QueuedJob(
                entry.train_name,
                given[0] if given else None,
                entry.external_id,
                entry.priority,
                entry.run_at,
                entry.queue,
            )
        )
    return jobs


def drain(*, limit: int = 10_000) -> list[Run]:
    """Run jobs, their retries and bulk operations until none is left, skipping delays and rates.

    Jobs run one at a time, and manifests that are due now are queued too. A train's exception is
    not raised: it fails the run, as on a worker. Jobs that are held, such as those of a paused
    train, stay in the queue. Sleeps are skipped and children are run, but a job that waits for a
    signal goes on waiting.

        send_invoice.enqueue(invoice)
        assert [run.state for run in testing.drain()] == ["FAILED", "COMPLETED"]

    Args:
        limit: The most runs to make, as a guard against jobs that queue each other for ever.

    Returns:
        The runs, in the order in which they ran.

    Raises:
        RuntimeError: There is still a job to run after `limit` runs.
    """
    host = Host(name="test")
    ran: list[int] = []
    known = 0
    while True:
        if known != len(definitions):  # a job may import a task, and queue it
            store_trains()
            known = len(definitions)
        _advance_operations()
        scheduler.tick()
        while expire_jobs() or joins.settle():
            pass
        rounds = Rounds(list(definitions), host, rates=ignoring_rates)
        with _without_timeouts():
            claimed = rounds.run([], 1, clock.LATEST).started
        if not claimed and (not rounds.seconds_to_wait or EndedJob.objects.exists()):
            continue
        if not claimed:
            return list(Run.objects.filter(pk__in=ran).order_by("pk"))
        if len(ran) == limit:
            raise RuntimeError(f"The queue is not empty after {limit:,} runs.")
        finish_runs([_execute(Attempt(claimed[0]))])
        ran.append(claimed[0].id)


@contextmanager
def _without_timeouts() -> Iterator[None]:
    """Keep the claim, which skips delays, from taking the jobs that wait for signals."""
    entries = WaitingEntry.objects.suspended().filter(wait__kind=CheckpointKind.SIGNAL)
    timeouts = {pk: (at,) for pk, at in entries.values_list("pk", "run_at")}
    WaitingEntry.objects.filter(sql.AnyOf("pk", timeouts)).update(run_at=clock.END_OF_TIME)
    try:
        yield
    finally:
        many_rows.update_values(WaitingEntry, ["run_at"], timeouts)


def _advance_operations() -> None:
    """Run bulk operations until each has ended or is waiting for its canary's jobs."""
    positions = runner.runnable().order_by("pk").values_list("pk", "done", "failed", "canary_state")
    before = None
    while (now := list(positions.all())) and now != before:
        before = now
        for pk, *_ in now:
            runner.runnable().filter(pk=pk).update(due_at=clock.now())
            runner.advance(pk)


def _execute(attempt: Attempt) -> RunResult:
    attempt.skips_sleeps, attempt.outer_transactions = True, open_transactions()
    if not connection.in_atomic_block:
        return execute(attempt)
    # A failed query must not break the test's transaction, as it would not break a worker.
    with suppress(Error), transaction.atomic():
        attempt.outer_transactions += 1
        result = execute(attempt)
    return result
