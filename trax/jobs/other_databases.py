"""Makes jobs wait for transactions that are open on the project's other databases.

A job cannot be written in such a transaction. So the call only reserves the job's id, and the job
is inserted once every one of those transactions has committed. If Trax's own database has a
transaction open too, the job joins it, or follows it if it commits first. Rolling back any of them,
or a savepoint around the call, makes Django discard a commit hook, and the job is never inserted.
"""

import logging
from bisect import bisect_left
from collections.abc import Callable, Sequence
from http import HTTPStatus
from itertools import count
from math import inf
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from django.db import DEFAULT_DB_ALIAS, connections

from operations.batches.items import REF_TAKEN, Effect, Result
from runs.models import Job, NewJob
from trax.core.errors import Refused

logger = logging.getLogger("trax.runs")

Insert = Callable[[list[NewJob]], list[int]]

_call_numbers = count()
# The calls that wait with a ref, by their thread's connection to Trax's database and that ref.
_calls_by_ref: WeakValueDictionary[tuple[Any, str], "_Call"] = WeakValueDictionary()


def other_transactions() -> list[Any]:
    """Return this thread's connections to other databases that are in a transaction."""
    if len(connections.settings) == 1:
        return []
    opened = connections.all(initialized_only=True)
    return [each for each in opened if each.alias != DEFAULT_DB_ALIAS and _will_commit(each)]


def _will_commit(database: Any) -> bool:
    if database.in_atomic_block:
        # A TestCase never commits, so a job that waited for it could not be tested.
        return not any(block._from_testcase for block in database.atomic_blocks)
    return database.connection is not None and not database.autocommit


def queue_after_commit(
    jobs: Sequence[NewJob], previews: Sequence[Result], insert: Insert
) -> list[Result]:
    """Reserve ids for the jobs that a dry run found to be new, and `insert` them after the commit.

    If any job is refused, none is queued.
    """
    own = connections[DEFAULT_DB_ALIAS]
    databases = other_transactions() + ([own] if _will_commit(own) else [])
    for database in databases:
        if not (database.in_atomic_block and database.commit_on_exit):
            raise Refused(
                f"Autocommit is off on the database {database.alias!r}, so Trax cannot tell when "
                "it commits. Use transaction.atomic() with autocommit on, or queue the job once "
                "you have committed and turned autocommit on again."
            )
    results = [_repeat_of_waiting(own, job) or it for job, it in zip(jobs, previews, strict=True)]
    new: dict[str, NewJob] = {}
    for job, result in zip(jobs, results, strict=True):
        if not result.succeeded:
            return results
        if result.id is None:
            new.setdefault(job.ref, job)
    if not new:
        return results
    places = dict(zip(new, Job.objects.reserve_places(len(new)), strict=True))
    call = _Call({ref: job._replace(place=places[ref]) for ref, job in new.items()}, insert)
    call.wait_for(databases)
    _calls_by_ref.update({(own, ref): call for ref, job in new.items() if job.fingerprint})
    return [
        result if result.id else Result.success(Effect.CREATED, places[job.ref][0])
        for job, result in zip(jobs, results, strict=True)
    ]


def _repeat_of_waiting(own: Any, job: NewJob) -> Result | None:
    """Answer for a ref that an earlier call in the same transaction has used."""
    call = _calls_by_ref.get((own, job.ref))
    if call is None or not call.is_waiting():
        return None
    if (first := call.jobs[job.ref]).fingerprint != job.fingerprint:
        return Result.failure(HTTPStatus.CONFLICT, REF_TAKEN)
    return Result.success(Effect.EXISTING, _id_of(first))


def _id_of(job: NewJob) -> int:
    return job.place[0] if job.place else 0


class _Call:
    """The jobs of one call to `enqueue` or `enqueue_many`, by ref."""

    def __init__(self, jobs: dict[str, NewJob], insert: Insert) -> None:
        self.jobs = jobs
        self.number = next(_call_numbers)
        self._insert = insert
        self._uncommitted: list[Any] = []
        self._failure: Exception | None = None

    def wait_for(self, databases: list[Any]) -> None:
        # Django skips the remaining hooks once one has raised. So the hooks that insert jobs go
        # before the project's own, and they leave it to a later hook to raise their errors.
        self._uncommitted = databases
        for database in databases:
            place = self._place_among_hooks(database)
            database.on_commit(_Hook(self, database))
            database.run_on_commit.insert(place, database.run_on_commit.pop())
            database.on_commit(self._raise_failure)

    def is_waiting(self) -> bool:
        return bool(self._uncommitted) and all(map(self._has_hook_on, self._uncommitted))

    def committed(self, database: Any) -> None:
        self._uncommitted = [each for each in self._uncommitted if each is not database]
        if database.alias != DEFAULT_DB_ALIAS and all(
            each.alias == DEFAULT_DB_ALIAS and self._has_hook_on(each) for each in self._uncommitted
        ):
            self._uncommitted = []
            self._insert_jobs()

    def _insert_jobs(self) -> None:
        jobs = list(self.jobs.values())
        try:
            for job, actual in zip(jobs, self._insert(jobs), strict=True):
                if actual != _id_of(job):
                    raise Refused(
                        f"Another caller queued the job with the ref {job.ref!r} first, so its id "
                        f"is {actual}, and not {_id_of(job)}."
                    )
        except Exception as error:
            summary = (
                f"The transaction was committed, but then queueing {len(jobs):,} job(s) of "
                f"{jobs[0].train_name}, from the id {_id_of(jobs[0])}, failed."
            )
            logger.exception("%s", summary)
            error.add_note(summary)
            self._failure = error

    def _raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def _has_hook_on(self, database: Any) -> bool:
        hooks, place = database.run_on_commit, self._place_among_hooks(database)
        return place < len(hooks) and _call_number(hooks[place]) == self.number

    def _place_among_hooks(self, database: Any) -> int:
        return bisect_left(database.run_on_commit, float(self.number), key=_call_number)


class _Hook(NamedTuple):
    call: _Call
    database: Any

    def __call__(self) -> None:
        self.call.committed(self.database)


def _call_number(registered: tuple[Any, ...]) -> float:
    _, hook, _ = registered
    return hook.call.number if isinstance(hook, _Hook) else inf
