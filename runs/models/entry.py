import os
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, Self

from django.db import models
from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact
from django.utils import timezone

from manifests.models import DEFAULT_QUEUE, MAX_PRIORITY, MAX_QUEUE_NAME, JobSpec, Manifest
from operations import clock
from operations.db import sql
from operations.db.constraints import exactly_when
from operations.db.sql import AnyOf
from operations.db.statements import Statements, as_json, db_time
from operations.models import BulkOperation
from operations.values import MAX_NAME

CANARY_RANK = MAX_PRIORITY + 1
UNGROUPED_LANES = "0:"  # how the `Lane` of an entry with no manifest starts

statements = Statements("runs")


def new_key() -> str:
    """Unique, and in order of time, so that an index of these grows at one end."""
    return next(new_keys())


def new_keys() -> Iterator[str]:
    """Many keys, for the price of one read of the clock and of the system's randomness."""
    prefix = f"{time.time_ns() // 1_000_000:012x}{os.urandom(7).hex()}"
    return (f"{prefix}{number:06x}" for number in count())


class EntryStatus(models.TextChoices):
    QUEUED = "QUEUED"
    DISPATCHED = "DISPATCHED"
    CANCELLED = "CANCELLED", "Withdrawn"


class Lane(NamedTuple):
    """Entries that are held, limited and ranked alike, and so run in order of age.

    The queue's index is sorted by lane, then by due time. To find work, the dispatcher reads only
    the first entry of each lane, and decides for the whole lane whether it may run and how urgent
    it is. A paused train or a full group therefore costs it one index probe, however many entries
    wait there.

    It is stored as `GROUP:RANK[ QUEUE[ parked]]:TRAIN`. The statements `finish_and_claim` and
    `requeue_without_manifest` know that too.
    """

    group_id: int  # 0 without a manifest
    rank: int
    train_name: str
    queue: str = DEFAULT_QUEUE
    is_parked: bool = False  # see `runs.keys`

    def __str__(self) -> str:
        rest = "" if self.queue == DEFAULT_QUEUE else f" {self.queue}"
        if self.is_parked:
            rest = f" {self.queue} parked"
        return f"{self.group_id}:{self.rank}{rest}:{self.train_name}"

    @classmethod
    def parse(cls, text: str) -> Self:
        group_id, middle, train_name = text.split(":", 2)
        rank, *rest = middle.split()
        queue = rest[0] if rest else DEFAULT_QUEUE
        return cls(int(group_id), int(rank), train_name, queue, len(rest) > 1)


class NewJob(NamedTuple):
    """A job with no manifest, to be queued. The statement `add_jobs` reads it by position."""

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
    captured: str = ""
    place: tuple[int, datetime] | None = None  # from `reserve_places`: its id, and its "now"
    run_at: datetime | None = None
    delay: float = 0

    def due_at(self, now: datetime) -> datetime | None:
        """None for at once."""
        if not self.delay:
            return self.run_at
        return max(now + timedelta(seconds=self.delay), self.run_at or now)


class Editable(NamedTuple):
    """The columns of an entry that an edit writes. `edit_entries` reads it by position."""

    input: str
    fields_set: str
    key: str | None
    replay_of: int | None
    priority: int
    run_at: datetime
    edited_at: datetime | None = None


@lru_cache(maxsize=256)
def _lane_after_edit(text: str, priority: int) -> str:
    """Never parked, since the entry may now have no key."""
    lane = Lane.parse(text)
    rank = CANARY_RANK if lane.rank == CANARY_RANK else priority
    return str(lane._replace(rank=rank, is_parked=False))


@lru_cache(maxsize=256)
def _lane_of_new_job(priority: int, train_name: str, queue: str) -> str:
    return str(Lane(0, priority, train_name, queue))


class QueueEntryQuerySet(models.QuerySet["QueueEntry"]):
    def queued(self) -> Self:
        return self.filter(status=EntryStatus.QUEUED)

    def queued_for(self, manifest_ids: Collection[int]) -> Self:
        return self.queued().filter(AnyOf("manifest", manifest_ids))

    def of_enabled_manifests(self) -> Self:
        """Those of a manifest that neither it nor its group holds by being disabled."""
        is_enabled = models.Q(manifest__is_enabled=True) | models.Q(by_operator=True)
        return self.filter(is_enabled, manifest__group__is_enabled=True)

    def first_attempts(self) -> Self:
        """Those that a program queued with no manifest, and that repeat no earlier run."""
        never_ran = self.filter(replay_of=None, retries_used=0, postponements=0)
        return never_ran.filter(manifest=None, by_operator=False)

    def with_is_withdrawn(self) -> "models.QuerySet[Any]":
        """Annotate whether each entry's job was withdrawn before it could come to an end.

        Withdrawing the requeue of a job that had ended only puts that job back where it was.
        """
        attempts = QueueEntry.objects.filter(job_key=OuterRef("job_key")).order_by("-pk")
        ended_the_job = Q(run__state__in=("COMPLETED", "CANCELLED")) | Q(run__dead_letter__gt=0)
        last_run = attempts.filter(status=EntryStatus.DISPATCHED).annotate(has_ended=ended_the_job)
        return self.annotate(
            is_withdrawn=Q(
                Exact(Subquery(attempts.values("status")[:1]), EntryStatus.CANCELLED.value),
                Exact(Coalesce(Subquery(last_run.values("has_ended")[:1]), False), False),
            )
        )

    # The changes of state. Each changes only the rows that are in the state that it starts from.

    def add(self, jobs: Sequence[NewJob]) -> dict[str, int]:
        """→ QUEUED. Returns the new ids by ref, leaving out the refs that exist already."""
        now = clock.now()
        rows = [
            (
                *job[:-2],
                db_time(job.due_at(now)),
                job_key,
                _lane_of_new_job(job.priority, job.train_name, job.queue),
            )
            for job, job_key in zip(jobs, new_keys(), strict=False)
        ]
        return dict(statements.run("add_jobs", jobs=as_json(rows), now=db_time(now)))

    def reserve_places(self, how_many: int) -> list[tuple[int, datetime]]:
        """Fix some jobs' ids and the order in which they will run, before they are added."""
        if not sql.is_postgresql():
            statements.run("start_sequence")
            [(last,)] = statements.run("advance_sequence", how_many=how_many)
            now = clock.now()
            return [(pk, now) for pk in range(last - how_many + 1, last + 1)]
        [(ids, now)] = statements.run("reserve_places", how_many=how_many, now=clock.now())
        return [(pk, now) for pk in sorted(ids)]

    def edit(self, changes: Mapping[int, tuple[str, Editable]]) -> None:
        """QUEUED → QUEUED, for locked entries, given each one's present lane and new values."""
        rows = {
            pk: (*new[:-2], *map(db_time, new[-2:]), _lane_after_edit(lane, new.priority))
            for pk, (lane, new) in changes.items()
        }
        statements.run("edit_entries", changes=as_json(rows))

    def dispatch(self, now: datetime) -> int:
        """QUEUED → DISPATCHED, for entries that the caller has locked."""
        return self.queued().update(status=EntryStatus.DISPATCHED, left_queue_at=now)

    def withdraw(self, now: datetime) -> list[int]:
        """QUEUED → CANCELLED. Returns the ids that it changed."""
        return sql.update_and_list(self.queued(), status=EntryStatus.CANCELLED, left_queue_at=now)

    def free_refs(self, now: datetime) -> int:
        """CANCELLED → CANCELLED, under a ref of Trax's own, so that the caller's can be used again.

        The new time keeps the undo of an earlier withdrawal from bringing the job back.
        """
        withdrawn = self.filter(status=EntryStatus.CANCELLED)
        return withdrawn.update(external_id=F("job_key"), fingerprint="", left_queue_at=now)

    def restore(self) -> int:
        """CANCELLED → QUEUED, for entries that the caller has locked."""
        withdrawn = self.filter(status=EntryStatus.CANCELLED)
        return withdrawn.update(status=EntryStatus.QUEUED, left_queue_at=None)


class QueueEntry(JobSpec):
    """A request for one run."""

    external_id = models.CharField(max_length=MAX_NAME, default=new_key)  # the caller's ref
    fingerprint = models.CharField(max_length=32, blank=True)  # of the item that gave the ref
    job_key = models.CharField(max_length=32, default=new_key)  # kept by retries and requeues
    manifest = models.ForeignKey(
        Manifest, models.SET_NULL, null=True, blank=True, related_name="entries", db_index=False
    )
    operation = models.ForeignKey(
        BulkOperation, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    # Ids of runs, which may be pruned first.
    parent_id = models.BigIntegerField(null=True, blank=True)
    replay_of = models.BigIntegerField(null=True, blank=True)

    status = models.CharField(max_length=10, choices=EntryStatus, default=EntryStatus.QUEUED)
    lane = models.CharField(max_length=MAX_NAME + MAX_QUEUE_NAME + 40)
    queue = models.CharField(
        max_length=MAX_QUEUE_NAME, default=DEFAULT_QUEUE, db_default=DEFAULT_QUEUE
    )
    # Null until it is worked out, which is at the latest before it starts. Empty if it has none.
    key = models.CharField(max_length=MAX_NAME, null=True, blank=True)  # noqa: DJ001
    captured = models.TextField(blank=True, default="", db_default="")  # see `runs.middleware`
    retries_used = models.PositiveSmallIntegerField(default=0)
    postponements = models.SmallIntegerField(default=0, db_default=0)
    by_operator = models.BooleanField(default=False)  # runs even if its manifest is disabled
    ask_afresh = models.BooleanField(default=False)
    # A run of this job was lost with its host. The job may be the cause, so it is isolated.
    was_lost = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)
    run_at = models.DateTimeField()
    left_queue_at = models.DateTimeField(null=True, blank=True)
    # An undo of whatever queued this entry must not throw an operator's later edit away.
    edited_at = models.DateTimeField(null=True, blank=True)
    # The newer job for which this retry was withdrawn: see `runs.debounce`.
    superseded_by = models.BigIntegerField(null=True, blank=True)

    objects = QueueEntryQuerySet.as_manager()

    # What every attempt takes from the one before, besides the `SPEC_FIELDS`.
    JOB_FIELDS = ("job_key", "parent_id", "was_lost", "captured", "queue", "key")

    class Meta:
        db_table = "trax_queue_entry"
        verbose_name_plural = "queue entries"
        default_permissions = ("view", "add", "change")
        indexes = (
            models.Index(
                fields=["lane", "run_at", "id"],
                condition=Q(status="QUEUED"),
                name="trax_entry_lane",
            ),
            models.Index(
                fields=["id"], condition=Q(status="CANCELLED"), name="trax_entry_withdrawn"
            ),
            models.Index(fields=["train_name", "id"], name="trax_entry_train"),
            models.Index(fields=["job_key"], name="trax_entry_job"),
            models.Index(
                fields=["lane", "key", "run_at", "id"],
                condition=Q(status="QUEUED", key__isnull=False),
                name="trax_entry_lane_key",
            ),
            models.Index(
                fields=["key", "train_name", "id"],
                condition=Q(key__isnull=False),
                name="trax_entry_key",
            ),
            models.Index(
                fields=["manifest", "id"],
                condition=Q(manifest__isnull=False),
                name="trax_entry_manifest",
            ),
            models.Index(
                fields=["operation", "manifest"],
                condition=Q(operation__isnull=False),
                name="trax_entry_operation",
            ),
        )
        constraints = (
            models.UniqueConstraint(fields=["external_id"], name="trax_entry_ref"),
            models.UniqueConstraint(
                fields=["manifest"],
                condition=Q(status="QUEUED", manifest__isnull=False),
                name="trax_entry_one_queued",
            ),
            exactly_when(
                Q(status="QUEUED"), Q(left_queue_at__isnull=True), name="trax_entry_left_time"
            ),
        )

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    def set_lane(self, group_id: int = 0, *, first: bool = False) -> None:
        rank = CANARY_RANK if first else self.priority
        self.lane = str(Lane(group_id, rank, self.train_name, self.queue))

    @property
    def is_canary(self) -> bool:
        return Lane.parse(self.lane).rank == CANARY_RANK
