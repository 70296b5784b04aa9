import os
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db import models
from django.utils import timezone

from manifests.models import DEFAULT_QUEUE, MAX_QUEUE_NAME, JobSpec, Manifest
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.db.constraints import index_where_set
from trax.core.db.paging import walk_large
from trax.core.db.sizes import StoredBytes, bytes_in, groups_by_size
from trax.core.db.statements import Statements, as_json, db_time
from trax.core.inputs.stored import Input
from trax.core.values import MAX_NAME

statements = Statements("runs")
_long_texts = itemgetter(*JobSpec.INPUT, "middleware_context")


def new_key() -> str:
    """Unique, and in order of time, so that an index of these grows at one end."""
    return next(new_keys())


def new_keys() -> Iterator[str]:
    """Many keys, for the price of one read of the clock and of the system's randomness."""
    prefix = f"{time.time_ns() // 1_000_000:012x}{os.urandom(7).hex()}"
    return (f"{prefix}{number:06x}" for number in count())


class NewJob(NamedTuple):
    """A job to be queued."""

    ref: str
    fingerprint: str
    train_name: str
    input: str = ""
    secrets: str = ""
    fields_set: str = ""
    priority: int = 0
    max_retries: int = 0
    parent_id: int | None = None
    queue: str = DEFAULT_QUEUE
    key: str | None = None
    middleware_context: str = ""
    place: tuple[int, datetime] | None = None  # from `reserve_places`: its id, and its "now"
    run_at: datetime | None = None
    delay: float = 0
    timeout_seconds: int | None = None
    manifest_id: int | None = None
    group_id: int = 0
    # These are of its first entry, if an operator asked for it.
    by_operator: bool = False
    ask_afresh: bool = False
    is_canary: bool = False
    operation_id: UUID | None = None
    parent_start: datetime | None = None  # which, with `parent_id`, names the run that queues it
    fair_value: str | None = None
    expires_at: datetime | None = None
    expires_after: float | None = None  # seconds from when it is due, in place of that

    def due_at(self, now: datetime) -> datetime | None:
        """None for at once."""
        if not self.delay:
            return self.run_at or (self.place[1] if self.place else None)
        return max(now + timedelta(seconds=self.delay), self.run_at or now)

    def expiry(self, now: datetime) -> datetime | None:
        if not self.expires_after:
            return self.expires_at
        return (self.due_at(now) or now) + timedelta(seconds=self.expires_after)


class JobSettings(NamedTuple):
    """The columns of a job that a correction, or a change of its manifest, can write."""

    train_name: str
    input: str
    secrets: str
    fields_set: str
    priority: int
    max_retries: int
    timeout_seconds: int | None
    queue: str
    key: str | None

    @property
    def stored_input(self) -> Input:
        return Input(self.input, self.secrets, self.fields_set)


class JobManager(models.Manager["Job"]):
    def with_given_ref(self) -> "models.QuerySet[Job]":
        """Leave out the jobs whose refs were generated. A child's fingerprint is only its ref."""
        return self.exclude(fingerprint__in=["", models.F("external_id")])

    def add(self, jobs: Sequence[NewJob]) -> dict[str, int]:
        """Add jobs with their first entries. Return their ids by ref, but for refs that exist."""
        now = clock.now()
        records = [
            dict(
                zip(NewJob._fields, job, strict=True),
                reserved_id=job.place and job.place[0],
                run_at=db_time(job.due_at(now)),
                operation_id=job.operation_id and job.operation_id.hex,
                idempotency_key=idempotency_key,
                expires_at=db_time(job.expiry(now)),
            )
            for job, idempotency_key in zip(jobs, new_keys(), strict=False)
        ]
        added: dict[str, int] = {}
        with many_rows.in_statements(records, _long_texts) as groups:
            for group in groups:
                added.update(statements.run("add_jobs", jobs=as_json(group), now=db_time(now)))
        return added

    def reserve_places(self, how_many: int) -> list[tuple[int, datetime]]:
        """Draw ids for jobs or entries, which fixes the order in which they will run."""
        now = clock.now()
        rows = statements.run("reserve_ids", how_many=how_many, now=now)
        if sql.is_postgresql():
            [(ids, now)] = rows
        else:
            [(last,)] = rows
            ids = range(last - how_many + 1, last + 1)
        return [(pk, now) for pk in sorted(ids or ())]

    def settings_of(self, ids: Collection[int]) -> Iterator[tuple[int, JobSettings]]:
        """Yield each job's id and settings. Only a few large inputs are read at a time."""
        rows = self.filter(sql.AnyOf("pk", ids)).values_list("pk", *JobSettings._fields)
        for pk, *settings in walk_large(rows, StoredBytes(*Job.INPUT)):
            yield pk, JobSettings._make(settings)

    def rewrite(self, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        """Give jobs new settings. Their earlier attempts go on showing those that they had.

        Each row is a job's id, and then its values for these `names` of `JobSettings`. The caller
        holds each job's waiting entry, or whatever allows it to add one, and must then write that
        entry too: see the statement `start_picked`.
        """
        for group in groups_by_size(
            rows, lambda row: bytes_in(it for it in row if type(it) is str)
        ):
            values = {row[0]: row[1:] for row in group}
            statements.run("keep_settings", ids=as_json(list(values)))
            many_rows.update_values(Job, names, values)


class Job(JobSpec):
    """One call of a train, across all its attempts. Its id is that of its first entry.

    Starting and ending a run does not write this row. `runs.states` works out the job's state.
    """

    external_id = models.CharField(max_length=MAX_NAME, default=new_key)  # the caller's ref
    fingerprint = models.CharField(max_length=32, blank=True)  # of the item that gave the ref
    idempotency_key = models.CharField(max_length=32, default=new_key)
    manifest = models.ForeignKey(
        Manifest, models.SET_NULL, null=True, blank=True, related_name="jobs", db_index=False
    )
    parent_id = models.BigIntegerField(null=True, blank=True)  # a run, which may be pruned first
    queue = models.CharField(
        max_length=MAX_QUEUE_NAME, default=DEFAULT_QUEUE, db_default=DEFAULT_QUEUE
    )
    # Its concurrency key. It is null until it is worked out, which is at the latest before the job
    # starts, and empty if the job has none.
    key = models.CharField(max_length=MAX_NAME, null=True, blank=True)  # noqa: DJ001
    # What `runs.middleware` captured when the job was queued.
    middleware_context = models.TextField(blank=True, default="", db_default="")
    # A run of this job was lost with its host. The job may be the cause, so it is isolated.
    was_lost = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)
    run_at = models.DateTimeField()  # when it was first due

    objects = JobManager()

    class Meta:
        db_table = "trax_job"
        default_permissions = ()  # those of its entries and runs apply
        indexes = (
            models.Index(fields=["train_name", "id"], name="trax_entry_train"),
            index_where_set("key", "train_name", "id", name="trax_entry_key"),
            index_where_set("manifest", "id", name="trax_entry_manifest"),
            index_where_set("parent_id", "id", name="trax_job_parent"),
        )
        constraints = (models.UniqueConstraint(fields=["external_id"], name="trax_entry_ref"),)

    def __str__(self) -> str:
        return f"Job {self.pk}"
