from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self
from uuid import UUID

from runs.models import Lane, Run
from trax.core.inputs.stored import Input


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
    concurrency_key: str | None
    ref: str
    queued_at: str  # these two are left as text, since only a Django task reads them
    due_at: str
    input: Input
    lane: Lane
    host_id: UUID | None
    started_at: datetime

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
    def of(cls, run: Run) -> Self:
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
            job.key,
            job.external_id,
            str(run.created_at or job.created_at),
            str(run.run_at or job.run_at),
            job.stored_input,
            Lane(run.train_name, job.queue, 0, job.priority, run.is_canary),
            run.host_id,
            run.started_at,
        )
