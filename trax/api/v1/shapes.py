"""The bodies of the /v1 routes. The OpenAPI document is generated from these."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal, Self
from uuid import UUID

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from operations.batches.items import Item
from operations.batches.writes import Report
from operations.values import MAX_IDS, Id, parse_json

OrNull = BeforeValidator(lambda text: text or None)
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

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls.model_validate({"results": report.answers(), "summary": report.summary})


class Lookup(Item):
    ids: Annotated[list[Id], Field(min_length=1, max_length=MAX_IDS)]


class _Row(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Manifest(_Row):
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


class Run(_Row):
    id: int
    ref: str = _from("entry_ref")
    entry_id: int
    train: str = _from("train_name")
    state: str
    manifest_id: int | None
    parent_id: int | None
    started_at: datetime
    ended_at: datetime | None
    failure_class: str
    failure_junction: Annotated[str | None, OrNull]
    failure_reason: Annotated[str | None, OrNull]


class Manifests(BaseModel):
    data: list[Manifest]
    missing: list[int]


class Runs(BaseModel):
    data: list[Run]
    missing: list[int]


class Reason(_Row):
    reason: str
    count: int


class Failure(_Row):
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
    failure_reasons: list[Reason]
    failures: list[Failure] = Field(description="Up to 500. Pass the last id as `after` for more.")


class Query(BaseModel):
    """A route's query string. An unknown parameter is an error."""

    model_config = ConfigDict(extra="forbid")


class BatchQuery(Query):
    mode: Literal["partial", "atomic"] = "partial"


class IdsQuery(Query):
    ids: str = Field(description="Such as 1,2,3.")

    @field_validator("ids")
    @classmethod
    def _are_numbers(cls, ids: str) -> str:
        if not all(re.fullmatch("-?[0-9]{1,19}", each) for each in ids.split(",")):
            raise ValueError("Give whole numbers with commas between, such as 1,2,3.")
        return ids


class ImportQuery(Query):
    dry_run: bool = Field(default=False, description="Plan it, and write nothing.")


class FailuresQuery(Query):
    after: Id | None = Field(default=None, description="Lists the failures after this id.")
