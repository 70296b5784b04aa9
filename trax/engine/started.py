from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db.models import QuerySet

from runs.models import Job, Lane, Run
from trax.core.db.sizes import MAX_STATEMENT_BYTES
from trax.core.db.sql import AnyOf
from trax.core.inputs.stored import Input

# A failover takes back the commits that the standby lacks, and the database then gives their ids
# to other runs, while the trains of the first may still be running. It cannot give out a moment
# again. So a run is named by its id together with its start, and whatever a run writes checks both.
Identity = tuple[int, datetime]


class StartedRun(NamedTuple):
    """What a worker needs of a run and its job. It is far cheaper to make than the two models.

    The fields up to `input` are in the order of the statement `started_run`.
    """

    id: int  # 0 under `trax.testing.run`, which stores no run
    job_id: int
    entry_id: int
    train_name: str
    timeout_seconds: int | None
    idempotency_key: str
    retries_used: int
    postponements: int
    max_retries: int
    replay_of: int | None
    operation_id: UUID | str | None
    by_operator: bool
    was_lost: bool
    middleware_context: str
    manifest_id: int | None
    parent_id: int | None
    concurrency_key: str | None
    ref: str
    queued_at: str  # these three are left as text, since few runs need them
    due_at: str
    expires_at: str | None
    input: Input
    lane: Lane
    host_id: UUID | None
    started_at: datetime

    @property
    def identity(self) -> Identity:
        return self.id, self.started_at

    @property
    def operation_uuid(self) -> UUID | None:
        """The operation's id as people see it. SQLite stores it without its hyphens."""
        return UUID(str(self.operation_id)) if self.operation_id else None

    @classmethod
    def from_rows(
        cls, rows: Sequence[Any], lane: Lane, host_id: UUID | None, started_at: datetime
    ) -> list[Self]:
        return [cls._make((*row[:-3], Input(*row[-3:]), lane, host_id, started_at)) for row in rows]

    @classmethod
    def to_end(cls, runs: QuerySet[Run]) -> list[Self]:
        """Read runs that will be ended without their trains being called, and so need no input."""
        unread = (*Job.INPUT, *(f"job__{name}" for name in Job.INPUT))
        return [cls.of(run, Input()) for run in runs.select_related("job").defer(*unread)]

    @classmethod
    def of(cls, run: Run, stored: Input | None = None) -> Self:
        """Give it a run that was read with its job."""
        job = run.job
        return cls(
            run.pk or 0,
            job.pk or 0,
            run.entry_id or 0,
            run.train_name,
            job.timeout_seconds,
            job.idempotency_key,
            run.retries_used,
            run.postponements,
            job.max_retries,
            run.replay_of,
            run.operation_id,
            run.by_operator,
            job.was_lost,
            job.middleware_context,
            run.manifest_id,
            job.parent_id,
            job.key,
            job.external_id,
            str(job.created_at),
            str(run.run_at or job.run_at),
            str(run.expires_at) if run.expires_at else None,
            job.stored_input if stored is None else stored,
            Lane(run.train_name, job.queue, 0, job.priority, run.is_canary),
            run.host_id,
            run.started_at,
        )


def identities_in(stored: QuerySet[Run], runs: Iterable[StartedRun]) -> set[Identity]:
    """Return the identities of the rows in `stored` that have the ids of these runs."""
    return set(stored.filter(AnyOf("pk", [run.id for run in runs])).values_list("pk", "started_at"))


def largest_input(slots: int) -> int:
    """The most bytes of input that each of this many runs may bring in the answer to a start."""
    return MAX_STATEMENT_BYTES // max(1, slots)


def with_inputs(runs: Iterable[StartedRun]) -> list[StartedRun]:
    """Read, one at a time, the inputs that were too large to come with their runs."""
    return [_with_input(run) if run.input.text is None else run for run in runs]


def _with_input(run: StartedRun) -> StartedRun:
    row = Run.objects.select_related("job").get(pk=run.id, started_at=run.started_at)
    return run._replace(input=row.stored_input, middleware_context=row.job.middleware_context)
