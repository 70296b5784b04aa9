"""The bodies of the /v1 routes. The OpenAPI document is generated from these."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AfterValidator, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from operations.batches.items import Item
from operations.imports.readers.options import Reading, ReadOptions
from runs.signalling import Signal
from trax.core.values import MAX_IDS, Id, Text, parse_json
from trax.jobs.description import Attempt, Description, JobDescription, OrNull

Payload = Annotated[Any, BeforeValidator(lambda text: parse_json(text) if text else None)]


def _from(*path: str) -> Any:
    return Field(validation_alias=AliasPath(*path))


class Problem(BaseModel):
    """Why a whole request was refused. Nothing was stored."""

    title: str
    status: int


class ItemError(BaseModel):
    title: str
    fields: dict[str, str]


class ItemResult(BaseModel):
    index: int
    status: int
    ref: str | None
    id: int | None
    version: int | None
    error: ItemError | None


class Summary(BaseModel):
    created: int
    existing: int
    updated: int
    deleted: int
    failed: int
    not_applied: int


class BatchResponse(BaseModel):
    """A result for each item, in the order of the request."""

    results: list[ItemResult]
    summary: Summary


class Lookup(Item):
    ids: Annotated[list[Id], Field(min_length=1, max_length=MAX_IDS)]


class IdsOrRefsLookup(Item):
    """Give one of the two."""

    ids: Annotated[list[Id], Field(min_length=1, max_length=MAX_IDS)] | None = None
    refs: Annotated[list[Text], Field(min_length=1, max_length=MAX_IDS)] | None = None


class SignalRequest(Signal):
    """Give either `id` or `job_ref`. A repeat of a signal's `name` and `ref` is dropped."""

    id: Id | None = Field(default=None, description="The id that queueing returned.")
    job_ref: Text | None = None


class SignalResponse(BaseModel):
    sent: bool = Field(description="False if it was a repeat.")


class Manifest(Description):
    id: int
    ref: str = _from("external_id")
    version: int
    train: str = _from("train_name")
    input: Payload = Field(description="With secrets masked.")
    group: str = _from("group", "name")
    enabled: bool = _from("is_enabled")
    cron: Annotated[str | None, OrNull]
    timezone: str
    interval_seconds: int | None
    run_at: datetime | None
    depends_on: str | None = _from("parent_ref")
    priority: int
    max_retries: int
    timeout_seconds: int | None
    replay_decisions_on_retry: bool
    hold_on_dead_letter: bool


class Run(Attempt):
    """One attempt at a job. To learn how the job has fared, read /v1/jobs."""

    ref: str = _from("entry_ref")
    job_id: int = Field(description="The id that queueing returned.")
    job_ref: str = Field(description="The job's ref. After a first attempt, `ref` is generated.")
    train: str = _from("train_name")
    queue: str = _from("queue_name")
    manifest_id: int | None
    parent_id: int | None


class Manifests(BaseModel):
    data: list[Manifest]
    missing: list[int]


class Runs(BaseModel):
    data: list[Run]
    missing: list[int] | list[str]


class Jobs(BaseModel):
    data: list[JobDescription] = Field(description="One for each id or ref found, in that order.")
    missing: list[int] | list[str]


class Reason(Description):
    reason: str
    count: int


class Failure(Description):
    id: int = Field(validation_alias="number", description="For an import, the file's line.")
    reason: str


class Operation(BaseModel):
    """A bulk operation. Poll it while its status is RUNNING."""

    id: UUID
    kind: str
    status: str
    message: str
    total: int
    done: int
    changed: int
    failed: int
    preview: dict[str, int] = Field(description="For an import, its rows by what would happen.")
    problems: list[tuple[int, str]] = Field(
        description="The first lines that its plan found invalid."
    )
    reading: Reading | None = Field(description="For an import, how its file was read.")
    failure_reasons: list[Reason]
    failures: list[Failure] = Field(description="Up to 500. Pass the last id as `after` for more.")


Planned = Literal["created", "changed", "unchanged", "invalid"]


class FieldChange(Description):
    field: str
    before: str
    after: str


class ImportRow(Description):
    line: int
    ref: str
    planned: Planned
    result: Literal["", "done", "failed", "untouched"] = Field(description="Blank in a plan.")
    reason: str = Field(description="Why it is invalid, or failed.")
    changes: list[FieldChange]


class ImportRows(Description):
    """What an import does with the rows of its file, in their order."""

    rows: list[ImportRow] = Field(description="Up to 500.")
    next: int | None = Field(description="Pass it as `after` for more. Null on the last page.")


class Query(BaseModel):
    """A route's query string. An unknown parameter is an error."""

    model_config = ConfigDict(extra="forbid")


class BatchQuery(Query):
    mode: Literal["partial", "atomic"] = "partial"


def _check_numbers(ids: str) -> str:
    if not all(re.fullmatch("-?[0-9]{1,19}", each) for each in ids.split(",")):
        raise ValueError("Give whole numbers with commas between, such as 1,2,3.")
    return ids


_Ids = Annotated[str, AfterValidator(_check_numbers)]


class IdsQuery(Query):
    ids: _Ids = Field(description="Such as 1,2,3.")


class IdsOrRefsQuery(Query):
    ids: _Ids | None = Field(default=None, description="Such as 1,2,3.")
    refs: str | None = Field(
        default=None, description="In place of `ids`. Send a ref that has a comma to …/lookup."
    )


class ImportQuery(ReadOptions, Query):
    dry_run: bool = Field(default=False, description="Plan it, and write nothing.")


class ImportRowsQuery(Query):
    only: Planned | None = Field(default=None, description="Lists the rows planned as this.")
    after: int = Field(default=0, ge=0, description="The `next` of the page before.")


class FailuresQuery(Query):
    after: Id | None = Field(default=None, description="Lists the failures after this id.")
