from datetime import datetime
from typing import NamedTuple, Self
from uuid import UUID

from manifests.inputs.stored import Input
from runs.models import Run


class StartedRun(NamedTuple):
    """What a worker needs of a run and its entry. It is far cheaper to make than the two models."""

    id: int  # 0 under `trax.testing.run`, which stores no run
    entry_id: int
    train_name: str
    input: Input
    timeout_seconds: int | None
    job_key: str
    retries_used: int
    replay_of: int | None
    operation_id: UUID | str | None
    was_lost: bool
    captured: str
    manifest_id: int | None
    host_id: UUID | None
    started_at: datetime

    @classmethod
    def of(cls, run: Run) -> Self:
        entry = run.entry
        return cls(
            run.pk or 0,
            entry.pk or 0,
            run.train_name,
            entry.stored_input,
            entry.timeout_seconds,
            entry.job_key,
            entry.retries_used,
            entry.replay_of,
            entry.operation_id,
            entry.was_lost,
            entry.captured,
            run.manifest_id,
            run.host_id,
            run.started_at,
        )
