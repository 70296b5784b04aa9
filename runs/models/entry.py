from collections.abc import Collection, Container, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery, Value
from django.db.models.functions import Coalesce

from manifests.models import DEFAULT_QUEUE, MAX_QUEUE_NAME, Manifest
from runs.models.attempt import AttemptFields
from runs.models.checkpoint import Checkpoint
from runs.models.ended_job import EndedJob
from runs.models.job import Job, new_keys
from runs.models.job import new_key as new_key  # where the first migration looks for it
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.db.constraints import index_where_set
from trax.core.values import MAX_NAME


class Lane(NamedTuple):
    """Entries that are held, limited and ranked alike, and so run in order of age.

    The queue's index is sorted by lane, then by due time. To find work, a node reads only the first
    entries of each lane, and decides for the whole lane whether it may run and how urgent it is. A
    paused train or a full group therefore costs it one index probe, however many entries wait
    there.
    """

    train_name: str
    queue: str = DEFAULT_QUEUE
    group_id: int = 0  # 0 without a manifest, since an index cannot be searched past a null
    priority: int = 0
    is_canary: bool = False
    is_parked: bool = False  # see `runs.keys` and `runs.fairness`

    def is_served(self, trains: Container[str], queues: Collection[str]) -> bool:
        """A node that names no queues serves them all."""
        return self.train_name in trains and (not queues or self.queue in queues)


class NextAttempt(NamedTuple):
    """An entry to add for a job that has none: a retry or a postponement."""

    job_id: int
    lane: Lane
    key: str | None
    run_at: datetime
    manifest_id: int | None = None
    replay_of: int | None = None
    retries_used: int = 0
    postponements: int = 0
    by_operator: bool = False
    operation_id: UUID | str | None = None
    wait_id: int | None = None
    expires_at: datetime | None = None


def is_suspended() -> Q:
    return Q(wait__isnull=False, run_at__gt=clock.now())


def has_expired() -> Q:
    """It holds from that very moment, and still does once `runs.expiry` has withdrawn the entry."""
    until = Coalesce("withdrawn_at", Value(clock.now()))
    return Q(expires_at__isnull=False, expires_at__lte=until)


class WaitingEntryQuerySet(models.QuerySet["WaitingEntry"]):
    def queued(self) -> Self:
        return self.filter(withdrawn_at=None)

    def suspended(self) -> Self:
        """Those whose jobs are WAITING: asleep, or waiting for a signal or for children."""
        return self.queued().filter(is_suspended())

    def backlog(self) -> Self:
        """Those that count as the queue's depth."""
        return self.queued().exclude(is_suspended())

    def withdrawn(self) -> Self:
        return self.filter(withdrawn_at__isnull=False)

    def expired(self) -> Self:
        return self.filter(has_expired())

    def queued_for(self, manifest_ids: Collection[int]) -> Self:
        return self.queued().filter(sql.AnyOf("manifest", manifest_ids))

    def in_lane(self, lane: Lane) -> Self:
        return self.queued().filter(**lane._asdict())

    def of_enabled_manifests(self) -> Self:
        """Those of a manifest that neither it nor its group holds by being disabled."""
        is_enabled = Q(manifest__is_enabled=True) | Q(by_operator=True)
        return self.filter(is_enabled, manifest__group__is_enabled=True)

    def add_for_jobs(self, attempts: Sequence[NextAttempt]) -> None:
        ids, now = [pk for pk, _ in Job.objects.reserve_places(len(attempts))], clock.now()
        names = (
            "id",
            "external_id",
            "created_at",
            "job_id",
            *Lane._fields,
            *NextAttempt._fields[2:],
        )
        rows = (
            (pk, ref, now, attempt.job_id, *attempt.lane, *attempt[2:])
            for pk, ref, attempt in zip(ids, new_keys(), attempts, strict=False)
        )
        many_rows.insert_values(WaitingEntry, names, rows)

    def withdraw(self, now: datetime, **more: Any) -> list[int]:
        """Withdraw those that are queued, and return their ids."""
        ids = sql.update_and_list(self.queued(), withdrawn_at=now, **more)
        EndedJob.objects.note_entries(ids)
        WaitingEntry.objects.switch_redos(ids)
        return ids

    def restore(self) -> int:
        """Put withdrawn entries, which the caller has locked, back in the queue."""
        ids = sql.update_and_list(self.withdrawn(), withdrawn_at=None, input=None)
        WaitingEntry.objects.switch_redos(ids)
        # Nothing wakes a withdrawn entry, so its children may have ended unheard.
        gathered = Q(sql.AnyOf("pk", ids), wait__kind="CHILDREN", wait__ended_at__isnull=False)
        WaitingEntry.objects.filter(gathered).update(run_at=clock.now())
        return len(ids)

    def switch_redos(self, ids: Collection[int]) -> None:
        """Apply or take back the redos of locked entries, which were just queued or withdrawn."""
        redos = self.filter(sql.AnyOf("pk", ids), other_key__isnull=False)
        if not (rows := list(redos.values_list("pk", "job", "other_key", "job__idempotency_key"))):
            return
        many_rows.update_values(Job, ["idempotency_key"], {it[1]: it[2:3] for it in rows})
        many_rows.update_values(WaitingEntry, ["other_key"], {it[0]: it[3:] for it in rows})
        checkpoints = Checkpoint.objects.filter(sql.AnyOf("job", [it[1] for it in rows]))
        checkpoints.filter(sql.AnyOf("forgotten_by", ids)).update(forgotten_by=None)
        entry = self.queued().filter(job=OuterRef("job"), redoes_from__lte=OuterRef("pk"))
        checkpoints.kept().filter(Exists(entry)).update(forgotten_by=Subquery(entry.values("pk")))


class WaitingEntry(AttemptFields):
    """A job's request for its next run. The claim that starts the run deletes it.

    It is narrow, and its table holds only the backlog. A withdrawn entry stays, out of the indexes
    that claims read, so that it is still listed and an undo can bring it back.
    """

    id = models.BigIntegerField(primary_key=True)  # from the jobs' sequence
    # With a constraint, every insert would lock the job's row. Pruning deletes the two together.
    job = models.ForeignKey(
        Job, models.DO_NOTHING, related_name="waiting_entries", db_constraint=False, db_index=False
    )
    manifest = models.ForeignKey(
        Manifest, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    # Its `Lane`, with `is_canary`.
    train_name = models.CharField(max_length=MAX_NAME)
    queue = models.CharField(max_length=MAX_QUEUE_NAME, default=DEFAULT_QUEUE)
    group_id = models.BigIntegerField(default=0)
    priority = models.SmallIntegerField(default=0)
    is_parked = models.BooleanField(default=False, db_default=False)

    key = models.CharField(max_length=MAX_NAME, null=True, blank=True)  # noqa: DJ001
    # What its train's `fair_by` gives. It is set when the entry is parked, and counts only then.
    fair_value = models.CharField(max_length=MAX_NAME, null=True, blank=True)  # noqa: DJ001
    created_at = models.DateTimeField()
    run_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True, blank=True)  # it must start before this
    # What its job waits at. It is due when that times out, or at the end of time, until it is
    # woken by being made due.
    wait = models.ForeignKey(
        Checkpoint,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
    )
    # For a redo, which lasts only while the entry is not withdrawn: the first checkpoint that it
    # forgets, and whichever of the old and the new idempotency key its job does not have now.
    redoes_from = models.BigIntegerField(null=True, blank=True)
    other_key = models.CharField(max_length=32, null=True, blank=True)  # noqa: DJ001
    # An undo of whatever queued this entry must not throw an operator's later edit away.
    edited_at = models.DateTimeField(null=True, blank=True)

    withdrawn_at = models.DateTimeField(null=True, blank=True)
    # The newer job for which this retry was withdrawn: see `runs.debounce`.
    superseded_by = models.BigIntegerField(null=True, blank=True)
    # The masked input that it was withdrawn with, once its job has been given another.
    input = models.TextField(null=True, blank=True)  # noqa: DJ001

    objects = WaitingEntryQuerySet.as_manager()

    class Meta:
        db_table = "trax_waiting_entry"
        verbose_name_plural = "waiting entries"
        default_permissions = ()  # those of `QueueEntry` apply
        indexes = (
            models.Index(
                fields=[*Lane._fields, "run_at", "id"],
                condition=Q(withdrawn_at__isnull=True),
                name="trax_waiting_lane",
            ),
            models.Index(
                fields=[*Lane._fields, "key", "run_at", "id"],
                condition=Q(withdrawn_at__isnull=True, key__isnull=False),
                name="trax_waiting_lane_key",
            ),
            models.Index(
                fields=[*Lane._fields, "fair_value", "run_at", "id"],
                condition=Q(withdrawn_at__isnull=True, fair_value__isnull=False),
                name="trax_waiting_lane_value",
            ),
            models.Index(
                fields=["withdrawn_at", "expires_at", "train_name"],
                condition=Q(expires_at__isnull=False),
                name="trax_waiting_expiry",
            ),
            models.Index(
                fields=["job"],
                condition=Q(withdrawn_at__isnull=False),
                name="trax_waiting_withdrawn",
            ),
            models.Index(
                fields=["job", "run_at", "wait"],
                condition=Q(withdrawn_at__isnull=True, wait__isnull=False),
                name="trax_waiting_at_step",
            ),
            index_where_set("operation", name="trax_waiting_operation"),
            index_where_set("external_id", name="trax_waiting_ref"),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["job"],
                condition=Q(withdrawn_at__isnull=True),
                name="trax_waiting_one_per_job",
            ),
            models.UniqueConstraint(
                fields=["manifest"],
                condition=Q(withdrawn_at__isnull=True, manifest__isnull=False),
                name="trax_waiting_one_per_manifest",
            ),
        )

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def lane(self) -> Lane:
        return Lane._make(getattr(self, name) for name in Lane._fields)
