"""A job as one thing, across the entries and runs of all its attempts."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, Self

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, Subquery

from deadletters.models import DeadLetter, DeadLetterStatus
from manifests.access import train_scope
from operations.actors import Actor
from runs import joins, models
from runs.actions import stop_jobs
from runs.filters import JOBS
from runs.models import EntryStatus, Progress, QueueEntry, Run, RunState, failure_text
from runs.refs import job_ids_by_ref
from runs.signalling import Signal
from runs.states import GIVEN_UP, UNENDED, JobState, state_of
from runs.waiting import FOR_A_SLOT, Wait, why_ids_wait
from trax.core.db.async_db import outside_event_loop
from trax.core.db.paging import load_deferred
from trax.core.db.sizes import StoredBytes, require_answer_fits
from trax.core.db.sql import AnyOf
from trax.core.inputs.stored import Input
from trax.core.text import is_storable
from trax.core.values import ID_RANGE
from trax.jobs.checkpoints import SHOWN_RESULT, ShownCheckpoint, read_checkpoints, shown_rows

READ_JOB_PERMISSIONS = JOBS.view_permissions
_FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS = 0.02, 0.5
_LARGE_IN_ENTRY = (*QueueEntry.INPUT, "middleware_context")


class Job:
    """A job with all its retries, postponements and requeues, as of when it was read.

    `get_job` returns one. Call `refresh` or `wait` to read it again.

    Attributes:
        entries: The queue entry of each attempt, oldest first.
        runs: The run of each attempt that has one, oldest first.
        waiting: Why it is not running, while it is QUEUED or WAITING. `str()` of it is a sentence.
    """

    def __init__(self, entries: Sequence[QueueEntry], state: JobState) -> None:
        self.entries, self._state = list(entries), state
        self.runs: list[Run] = [entry.run for entry in entries if entry.run]
        self.waiting: Wait | None = None
        self._checkpoints: list[ShownCheckpoint] | None = None

    def __repr__(self) -> str:
        return f"<Job {self.id} of {self.train}: {self.state}>"

    @property
    def id(self) -> int:
        """The id that queueing returned."""
        return self.entries[0].pk

    @property
    def ref(self) -> str:
        """The ref that it was queued with, or a generated one."""
        return self.entries[0].external_id

    @property
    def train(self) -> str:
        """The train's name."""
        return self.entries[-1].train_name

    @property
    def queue(self) -> str:
        """The name of its queue."""
        return self.entries[-1].queue

    @property
    def key(self) -> str | None:
        """The key that keeps it apart from other jobs of its train, if it has one yet."""
        return self.current_entry.key or None

    @property
    def input(self) -> Any:
        """The latest attempt's input as JSON data, with its secrets masked."""
        return Input(self.current_entry.input).masked()

    @property
    def state(self) -> JobState:
        """A job between two attempts is QUEUED. An acknowledged one stays DEAD_LETTERED."""
        return self._state

    @property
    def has_ended(self) -> bool:
        """Whether nothing more will happen to it, unless an operator acts."""
        return self.state not in UNENDED

    @property
    def result(self) -> Any:
        """What the train returned, as JSON data with its secrets. It is None unless COMPLETED."""
        return self.runs[-1].stored_result.revealed() if self.state == JobState.COMPLETED else None

    @property
    def masked_result(self) -> Any:
        """The result with its secrets masked, as the console and the API show it."""
        return Input(self.runs[-1].output).masked() if self.state == JobState.COMPLETED else None

    @property
    def error(self) -> str | None:
        """The latest failure, as `ExceptionName: message`. It is None once the job completes."""
        failed = [run for run in self.runs if run.state == RunState.FAILED]
        if not failed or self.state == JobState.COMPLETED:
            return None
        return failure_text(failed[-1].failure_exception, failed[-1].failure_reason)

    @property
    def superseded_by(self) -> int | None:
        """The id of the newer job for which `debounce` dropped its retry, leaving it CANCELLED."""
        return self.entries[-1].superseded_by

    @property
    def expires_at(self) -> datetime | None:
        """The time by which its next attempt must start, or had to. None while it runs."""
        return getattr(self.entries[-1], "expires_at", None)

    @property
    def cancel_requested_by(self) -> str | None:
        """Who asked its latest run to stop, if anyone did. The run may have completed anyway."""
        return run.cancel_requested_by if (run := self._last_run) else None

    @property
    def progress(self) -> Progress | None:
        """What the latest run last gave to `run.progress`, as `done` and `total`."""
        return run.progress if (run := self._last_run) else None

    @property
    def attempts(self) -> int:
        """How many runs have started."""
        return sum(run.host_id is not None for run in self.runs)

    @property
    def dead_letter(self) -> DeadLetter | None:
        """The dead letter that the latest run left, if it left one."""
        return getattr(self._last_run, "dead_letter", None)

    @property
    def checkpoints(self) -> list[ShownCheckpoint]:
        """Its stored steps, decisions and waits, oldest first, with their secrets masked."""
        if self._checkpoints is None:
            outside_event_loop(lambda: _load_checkpoints([self]))
        return self._checkpoints or []

    @property
    def current_entry(self) -> QueueEntry:
        """The latest entry, unless that is a requeue that was withdrawn, and so does not count."""
        is_withdrawn = self.entries[-1].status == EntryStatus.CANCELLED
        if is_withdrawn and self.state not in GIVEN_UP:
            return self.runs[-1].entry
        return self.entries[-1]

    @property
    def _last_run(self) -> Run | None:
        return self.runs[-1] if self.runs else None

    def refresh(self) -> Self:
        """Read the job again, and return it. Raises `LookupError` if it has been pruned."""
        if (job := get_job(self.id)) is None:
            raise LookupError(f"Job {self.id} is no longer stored.")
        vars(self).update(vars(job))
        return self

    def wait(self, timeout: float | None = 30) -> Self:
        """Block until the job has ended, however it ends, and return it.

        Inside a job, use `run.gather`: jobs that wait like this can take every thread.

        Args:
            timeout: The most seconds to wait, or None for no limit.

        Raises:
            TimeoutError: It had not ended in time. The job itself goes on.
            TransactionManagementError: A transaction is open. No worker could see a job that it
                has queued, and it would hold its locks meanwhile.
        """
        if connection.in_atomic_block:
            raise transaction.TransactionManagementError(
                "Job.wait() cannot be called inside a transaction. In a test, use"
                " trax.testing.drain() and then job.refresh()."
            )
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        pause = _FIRST_POLL_SECONDS
        # Only the state is polled, since the input may be large.
        unended = models.Job.objects.alias(state=state_of()).filter(pk=self.id, state__in=UNENDED)
        while outside_event_loop(unended.exists) or not self.refresh().has_ended:
            if (left := deadline - time.monotonic()) <= 0:
                if self.refresh().has_ended:
                    break
                why = f" {self.waiting}" if self.waiting else ""
                raise TimeoutError(f"Job {self.id} is still {self.state}.{why}")
            time.sleep(min(pause, left))
            pause = min(pause * 1.5, _LONGEST_POLL_SECONDS)
        return self

    def signal(self, name: str, payload: Any = None, *, ref: str | None = None) -> bool:
        """Send the job a signal, for `run.wait_for`. It is written in the caller's transaction.

            get_job(ref="order-7").signal("approval", {"by": "ada"})

        It may come before the wait. Signals of one name are taken in order, one for each wait.

        Args:
            name: The name of the wait.
            payload: What the wait returns. It is stored as a result is.
            ref: Your own name for this signal. A repeat is dropped, and returns False.

        Raises:
            Invalid: An argument is invalid.
            Refused: The job has ended, and is not a dead letter that awaits.
        """
        signal = Signal.parse({"name": name, "payload": payload, "ref": ref})
        return outside_event_loop(lambda: signal.send_to(self.id, "Job.signal()"))

    def cancel(self) -> bool:
        """Withdraw the job, or ask its run to stop. Returns False if it had already ended.

        The children that it waits for are cancelled too.
        """
        if self.refresh().has_ended:
            return False
        stop = transaction.atomic(savepoint=False)(lambda: stop_jobs([self.id], "Job.cancel()"))
        if was_unended := bool(outside_event_loop(stop).done):
            outside_event_loop(lambda: transaction.on_commit(joins.settle, robust=True))
        self.refresh()
        return was_unended


def get_job(id: int | None = None, *, ref: str | None = None) -> Job | None:
    """Return a job by the id that queueing returned, or by its ref. None if there is none.

        job = get_job(send_invoice.enqueue(invoice))
        job.wait(timeout=30).result

    It checks no permission, and ids can be guessed: a view must check that the job is its user's.
    """
    if (id is None) == (ref is None):
        raise TypeError("Give get_job either an id or a ref.")
    keys: list[Any] = [ref if id is None else int(id)]
    find = _by_ref if id is None else _by_id

    def read() -> Job | None:
        job = find(keys, Q()).get(keys[0])
        return job and with_all_values(job)

    return outside_event_loop(read)


def jobs_by_id(ids: Collection[int], actor: Actor, *, with_values: bool = False) -> dict[int, Job]:
    """The jobs that the actor may see. The id of any attempt's entry finds its job.

    A job's input and result are each read when first used. `with_values` reads those of all the
    jobs now, or raises `TooLarge`.
    """
    actor.require(*READ_JOB_PERMISSIONS)
    return _by_id(ids, train_scope(actor), with_values)


def jobs_by_ref(
    refs: Collection[str], actor: Actor, *, with_values: bool = False
) -> dict[str, Job]:
    actor.require(*READ_JOB_PERMISSIONS)
    return _by_ref(refs, train_scope(actor), with_values)


def with_all_values(job: Job) -> Job:
    """Read the latest input and result with their secrets, and each run's stack trace."""
    load_deferred([job.current_entry, job.entries[-1]], *_LARGE_IN_ENTRY)
    load_deferred(_completed_runs([job]), "output", "output_secrets")
    load_deferred(job.runs, "stack_trace")
    return job


def _by_id(entry_ids: Collection[int], scope: Q, with_values: bool = False) -> dict[int, Job]:
    named = QueueEntry.objects.filter(
        AnyOf("pk", [it for it in entry_ids if it in ID_RANGE]), scope
    )
    return _find(dict(named.values_list("pk", "job")), scope, with_values)


def _by_ref(refs: Collection[str], scope: Q, with_values: bool = False) -> dict[str, Job]:
    return _find(job_ids_by_ref(list(filter(is_storable, refs))), scope, with_values)


def _find(job_ids: dict[Any, int], scope: Q, with_values: bool) -> dict[Any, Job]:
    if with_values:
        _require_fit(job_ids.values(), scope)
    found = read_jobs(set(job_ids.values()), scope)
    jobs = {value: found[pk] for value, pk in job_ids.items() if pk in found}
    # Dead letters of one manifest are requeued as one entry, which continues only one of the jobs.
    if folded := {value: pk for value, job in jobs.items() if (pk := _folded_into(job))}:
        others = _by_id(set(folded.values()), scope)
        jobs |= {value: others[pk] for value, pk in folded.items() if pk in others}
        if with_values:
            _require_fit([job.id for job in jobs.values()], scope)
    if with_values:
        load_deferred([job.current_entry for job in jobs.values()], "input")
        load_deferred(_completed_runs(jobs.values()), "output")
        _load_checkpoints(jobs.values())
    not_started = (JobState.QUEUED, JobState.WAITING)
    queued = [job for job in jobs.values() if job.state in not_started and not job.waiting]
    waits = why_ids_wait([job.entries[-1].pk for job in queued])
    for job in queued:
        job.waiting = waits.get(job.entries[-1].pk, FOR_A_SLOT)
    return jobs


def _require_fit(job_ids: Collection[int], scope: Q) -> None:
    of_visible_jobs = Exists(models.Job.objects.filter(scope, pk=OuterRef("job")))
    require_answer_fits(
        job_ids,
        (models.Job.objects.filter(scope), "pk", StoredBytes("input")),
        (Run.objects.filter(scope), "job", StoredBytes("input", "output", "failure_reason")),
        (shown_rows().filter(of_visible_jobs), "job", StoredBytes(SHOWN_RESULT)),
    )


def _load_checkpoints(jobs: Collection[Job]) -> None:
    found = read_checkpoints([job.id for job in jobs if job.runs])
    for job in jobs:
        visible = {run.pk for run in job.runs}  # its manifest may have had a restricted train
        job._checkpoints = [it for it in found.get(job.id, ()) if it.run_id in visible]


def _completed_runs(jobs: Iterable[Job]) -> list[Run]:
    return [job.runs[-1] for job in jobs if job.state == JobState.COMPLETED]


def read_jobs(ids: Collection[int], scope: Q | None = None) -> dict[int, Job]:
    """In one query, so that a run is never seen to have failed without its retry.

    It defers the large columns, or a job's input would be read again with each of its attempts.
    """
    entries = QueueEntry.objects.filter(AnyOf("job", ids), scope or Q())
    entries = entries.defer(*_LARGE_IN_ENTRY, *(f"run__{name}" for name in Run.LARGE))
    by_job = defaultdict(list)
    expiry = models.WaitingEntry.objects.filter(pk=OuterRef("pk")).values("expires_at")
    entries = entries.annotate(job_state=state_of("job"), expires_at=Subquery(expiry))
    for entry in entries.select_related("run__dead_letter"):
        by_job[entry.job_id].append(entry)
    return {
        pk: Job(sorted(own, key=lambda entry: entry.pk), JobState(own[0].job_state))
        for pk, own in by_job.items()
    }


def _folded_into(job: Job) -> int | None:
    letter = job.dead_letter
    if job.state == JobState.DEAD_LETTERED and letter and letter.status == DeadLetterStatus.RETRIED:
        is_own = any(entry.pk == letter.requeued_as_id for entry in job.entries)
        return None if is_own else letter.requeued_as_id
    return None
