from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from manifests.models import MAX_QUEUE_NAME, Manifest
from runs.models.attempt import AttemptFields
from runs.models.ended_job import EndedJob
from runs.models.host import Host
from runs.models.job import Job, statements
from runs.signals import runs_cut_short
from trax.core import clock
from trax.core.db import sql
from trax.core.db.constraints import exactly_when, index_where_set
from trax.core.db.statements import as_json, db_time
from trax.core.inputs.stored import Input
from trax.core.values import MAX_NAME


class RunState(models.TextChoices):
    PENDING = "PENDING"
    IN_PROGRESS = "IN_PROGRESS", "In progress"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"
    POSTPONED = "POSTPONED"


ACTIVE = ("PENDING", "IN_PROGRESS")


class FailureClass(models.TextChoices):
    UNCLASSIFIED = "UNCLASSIFIED"
    TRANSIENT = "TRANSIENT"
    CONFLICT = "CONFLICT"
    PERMANENT = "PERMANENT"


def failure_text(exception: str, reason: str) -> str:
    """An exception with no message has its name as its reason."""
    return reason if reason == exception else f"{exception}: {reason}"


class Progress(NamedTuple):
    """What a train last gave to `run.progress`."""

    done: int
    total: int | None = None

    @property
    def share(self) -> float | None:
        """From 0 to 1, if there is a total."""
        return min(self.done / self.total, 1) if self.total else None

    def __str__(self) -> str:
        return f"{self.done:,}" if self.total is None else f"{self.done:,} of {self.total:,}"


def of_attempt(column: str, to_run: str = "") -> Coalesce:
    """A column that a run has only where it differs from its job's, such as `input`.

    `to_run` leads from the query's rows to their runs, as `run__` does.
    """
    return Coalesce(F(f"{to_run}{column}"), F(f"{to_run}job__{column}"))


class RunQuerySet(models.QuerySet["Run"]):
    def active(self) -> Self:
        return self.filter(state__in=ACTIVE)

    def active_for(self, manifest_ids: Collection[int]) -> Self:
        """The condition is that of the unique constraint, so that its index is used."""
        return self.filter(sql.AnyOf("manifest", manifest_ids), ended_at=None)

    def pending(self) -> Self:
        return self.filter(state=RunState.PENDING)

    def in_progress(self) -> Self:
        return self.filter(state=RunState.IN_PROGRESS)

    def mark_sent_again(self) -> int:
        """Record that these pending runs were sent to the broker again. Skips locked runs."""
        ids = list(sql.lock(self.pending(), skip_locked=True).values_list("pk", flat=True))
        return Run.objects.filter(sql.AnyOf("pk", ids)).update(started_at=clock.now())


class RunManager(models.Manager["Run"]):
    def inputs_of(self, ids: Collection[int]) -> dict[int, tuple[str, Input]]:
        """Each run's train and input.

        It reads twice by key, as a join is slow on stale statistics.
        """
        own = self.filter(sql.AnyOf("pk", ids)).values_list("pk", "job", "train_name", *Job.INPUT)
        jobs = Job.objects.filter(sql.AnyOf("pk", [job_id for _, job_id, *_ in own]))
        of_job = {pk: stored for pk, *stored in jobs.values_list("pk", *Job.INPUT)}
        return {
            pk: (train_name, Input(*(of_job[job_id] if stored[0] is None else stored)))
            for pk, job_id, train_name, *stored in own
        }

    def cancel(self, ids: Sequence[int], asked_by: str) -> list[int]:
        """Cancel the pending runs, and ask those in progress to stop. Returns the ids of both."""
        now = db_time(clock.now())
        rows = statements.run("cancel_runs", ids=as_json(ids), asked_by=asked_by, now=now)
        EndedJob.objects.note_runs(asked := [pk for (pk,) in rows])
        runs_cut_short.send(Run, run_ids=asked)
        return asked


class Run(AttemptFields):
    """One attempt at a job. Once it has ended, what it shows never changes."""

    # With a constraint, every start would lock the job's row. Pruning deletes the two together.
    job = models.ForeignKey(Job, models.DO_NOTHING, related_name="runs", db_constraint=False)
    # The id of the entry that asked for it, unless that was the job's first, which has the job's
    # id.
    later_entry_id = models.BigIntegerField(null=True, blank=True, db_column="entry_id")
    # Each of these is the job's own while it is null: see `of_attempt`. The first two say when its
    # entry was queued and due. The rest are copied here if the job is changed after this run.
    created_at = models.DateTimeField(null=True, blank=True)
    run_at = models.DateTimeField(null=True, blank=True)
    input = models.TextField(null=True, blank=True)  # noqa: DJ001
    secrets = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001
    fields_set = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001
    priority = models.SmallIntegerField(null=True, blank=True)
    queue = models.CharField(max_length=MAX_QUEUE_NAME, null=True, blank=True)  # noqa: DJ001

    train_name = models.CharField("train", max_length=MAX_NAME)
    manifest = models.ForeignKey(
        Manifest, models.SET_NULL, null=True, blank=True, related_name="runs", db_index=False
    )
    parent_id = models.BigIntegerField(null=True, blank=True)
    # A run outlives its host's row, and keeps the name.
    host = models.ForeignKey(
        Host,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
    )
    host_name = models.CharField("host", max_length=255, blank=True)

    state = models.CharField(max_length=11, choices=RunState, default=RunState.PENDING)
    cancel_requested = models.BooleanField(default=False)
    cancel_requested_by = models.TextField(null=True, blank=True)  # noqa: DJ001
    # It did not stop after its timeout. It stays in progress for as long as its thread lives.
    is_overdue = models.BooleanField(default=False, db_default=False)
    key = models.CharField(max_length=MAX_NAME, null=True, blank=True)  # noqa: DJ001
    expires_at = models.DateTimeField(null=True, blank=True)  # its entry's, which a retry keeps
    progress_done = models.BigIntegerField(null=True, blank=True)
    progress_total = models.BigIntegerField(null=True, blank=True)
    # While it is PENDING, this is when it was handed to Celery.
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    # The result is stored as an input is: `output` is masked, and is all that may be shown.
    output = models.TextField(blank=True)
    output_secrets = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001
    failure_class = models.CharField(
        max_length=12, choices=FailureClass, default=FailureClass.UNCLASSIFIED
    )
    failure_exception = models.CharField(max_length=MAX_NAME, blank=True)
    # The dotted path of that class. It is null if nothing was raised, as when a host was lost.
    failure_exception_path = models.TextField(null=True, blank=True)  # noqa: DJ001
    failure_junction = models.CharField(max_length=MAX_NAME, blank=True)
    failure_reason = models.TextField(blank=True)
    stack_trace = models.TextField(blank=True)

    # The columns that can be large, which a list of runs leaves unread.
    LARGE = (*Job.INPUT, "output", "output_secrets", "stack_trace")

    objects = RunManager.from_queryset(RunQuerySet)()

    class Meta:
        db_table = "trax_run"
        default_permissions = ("view", "change")
        # Two end with the train, so that its figures are counted without reading the table.
        indexes = (
            models.Index(fields=["state", "id", "train_name"], name="trax_run_state"),
            models.Index(fields=["train_name", "id"], name="trax_run_train"),
            models.Index(fields=["started_at"], name="trax_run_started"),
            index_where_set("ended_at", "state", "train_name", "id", name="trax_run_ended"),
            index_where_set("manifest", "id", name="trax_run_manifest"),
            index_where_set("parent_id", "id", name="trax_run_parent"),
            # Each of these is empty until a job is retried, requeued or corrected.
            index_where_set("later_entry_id", name="trax_run_entry"),
            index_where_set("external_id", name="trax_run_ref"),
            index_where_set("operation", name="trax_run_operation"),
            models.Index(fields=["state"], condition=Q(is_overdue=True), name="trax_run_overdue"),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["manifest"],
                condition=Q(ended_at__isnull=True, manifest__isnull=False),
                name="trax_run_one_active",
            ),
            models.UniqueConstraint(
                fields=["key", "train_name"],
                condition=Q(ended_at__isnull=True, key__isnull=False),
                name="trax_run_one_per_key",
            ),
            exactly_when(Q(state__in=ACTIVE), Q(ended_at__isnull=True), name="trax_run_end_time"),
        )

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def entry_id(self) -> int:
        return self.later_entry_id or self.job_id

    @property
    def stored_input(self) -> Input:
        if self.input is None:
            return self.job.stored_input
        return Input(self.input, self.secrets or "", self.fields_set or "")

    @property
    def stored_result(self) -> Input:
        return Input(self.output, self.output_secrets or "")

    @property
    def decisions(self) -> models.QuerySet[Any]:
        return self.checkpoints.filter(job=self.job_id, kind="DECISION")  # the index is by job

    @property
    def progress(self) -> Progress | None:
        done = self.progress_done
        return None if done is None else Progress(done, self.progress_total)
