"""A job as JSON, which `trax job --json` prints and /v1/jobs answers."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from trax.jobs.checkpoints import MAX_SHOWN_BYTES

OrNull = BeforeValidator(lambda text: text or None)


class Description(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Progress(Description):
    """What a train last gave to `run.progress`."""

    done: int
    total: int | None


class Waiting(Description):
    """Why a job that is QUEUED or WAITING is not running."""

    reason: str = Field(
        description="A code, such as PAUSED, RETRY_TIME, SLEEP, SIGNAL or CHILDREN."
    )
    message: str
    until: datetime | None = Field(description="The time that it waits for, if any.")


class Attempt(Description):
    """One run of a job."""

    id: int = Field(description="The run's id.")
    entry_id: int
    state: str
    queue: str = Field(validation_alias=AliasPath("entry", "queue"))
    key: str | None
    progress: Progress | None
    started_at: datetime
    ended_at: datetime | None
    failure_class: str
    failure_junction: Annotated[str | None, OrNull]
    failure_reason: Annotated[str | None, OrNull]


class Checkpoint(Description):
    """A step, a decision or a wait that a job has stored."""

    kind: str = Field(description="STEP, DECISION, SLEEP, SIGNAL or CHILDREN.")
    name: str
    run_id: int = Field(description="The run that first reached it.")
    started_at: datetime
    ended_at: datetime | None = Field(description="Null while a signal or children are awaited.")
    result: Any = Field(description="A step's result or a signal's payload, with secrets masked.")
    is_result_left_out: bool = Field(description=f"It is over {MAX_SHOWN_BYTES:,} bytes.")
    children: int | None
    children_left: int | None


class JobDescription(Description):
    """A job, across its retries, postponements and requeues."""

    id: int = Field(description="The id that queueing returned.")
    ref: str
    train: str
    state: str = Field(
        description="QUEUED, RUNNING, WAITING, COMPLETED, DEAD_LETTERED, CANCELLED or EXPIRED."
    )
    queue: str
    key: str | None
    input: Any = Field(description="With secrets masked.")
    result: Any = Field(
        validation_alias="masked_result",
        description="What the train returned, with secrets masked, once the job is COMPLETED.",
    )
    error: str | None = Field(description="The latest failure, unless the job is COMPLETED.")
    superseded_by: int | None = Field(description="The job for which debounce dropped its retry.")
    expires_at: datetime | None = Field(
        description="By when its next attempt must, or had to, start."
    )
    cancel_requested_by: str | None = Field(description="Who asked its latest run to stop.")
    attempts: int = Field(description="How many runs have started.")
    progress: Progress | None
    waiting: Waiting | None
    runs: list[Attempt] = Field(description="Oldest first.")
    checkpoints: list[Checkpoint] = Field(description="Oldest first, without those redone.")
