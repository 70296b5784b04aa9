from collections.abc import Collection, Container, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.utils import timezone

from manifests.inputs.stored import Input
from manifests.models import Manifest
from operations import clock
from operations.db import sql
from operations.db.constraints import exactly_when
from operations.db.sql import AnyOf
from operations.db.statements import as_json, db_time
from operations.values import MAX_NAME
from runs.models.entry import QueueEntry, statements
from runs.models.host import Host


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


class RunEnd(NamedTuple):
    """How a run ended. The statement `end_runs` reads it by position."""

    host_id: UUID | None  # the host that started it
    state: RunState  # COMPLETED, FAILED or POSTPONED
    ended_at: datetime
    output: str = ""
    failure_class: FailureClass = FailureClass.UNCLASSIFIED
    failure_exception: str = ""
    failure_junction: str = ""
    failure_reason: str = ""
    stack_trace: str = ""
    output_secrets: str | None = None


class RunQuerySet(models.QuerySet["Run"]):
    def active(self) -> Self:
        return self.filter(state__in=ACTIVE)

    def active_for(self, manifest_ids: Collection[int]) -> Self:
        """The condition is that of the unique constraint, so that its index is used."""
        return self.filter(AnyOf("manifest", manifest_ids), ended_at=None)

    def pending(self) -> Self:
        return self.filter(state=RunState.PENDING)

    def in_progress(self) -> Self:
        return self.filter(state=RunState.IN_PROGRESS)

    # The changes of state. Each changes only the rows that are in the state that it starts from.

    def start(self, host: Host) -> list["Run"]:
        """PENDING → IN_PROGRESS. Of several callers, only one gets each run."""
        started = sql.update_and_list(self.pending(), **_started_on(host, clock.now()))
        return list(Run.objects.filter(AnyOf("pk", started)).select_related("entry").order_by("pk"))

    def mark_sent_again(self) -> int:
        """PENDING → PENDING, as of now, for the runs that are not locked."""
        ids = list(sql.lock(self.pending(), skip_locked=True).values_list("pk", flat=True))
        return Run.objects.filter(AnyOf("pk", ids)).update(started_at=clock.now())


class RunManager(models.Manager["Run"]):
    """The changes of state that are given their rows, and so cannot follow a filter."""

    def create_for(
        self, entries: Sequence[QueueEntry], host: Host | None, keyed_trains: Container[str] = ()
    ) -> list["Run"]:
        """Dispatch locked entries: → IN_PROGRESS on a host, or with none → PENDING, for Celery."""
        now = clock.now()
        runs = [
            Run(
                entry=entry,
                train_name=entry.train_name,
                manifest_id=entry.manifest_id,
                parent_id=entry.parent_id,
                key=entry.key or None if entry.train_name in keyed_trains else None,
                **(_started_on(host, now) if host else {"started_at": now}),
            )
            for entry in entries
        ]
        store = _dispatch_in_one_statement if sql.is_postgresql() else _dispatch
        if store(runs, now) != len(entries):
            raise RuntimeError("An entry has left the queue. Lock entries before dispatching them.")
        return runs

    def end(self, ends: Mapping[int, RunEnd]) -> dict[int, str]:
        """IN_PROGRESS on the same host → its end's state, or CANCELLED if it was asked to stop.

        Returns the new state of each run that it changed.
        """
        rows = {
            pk: (end.host_id and end.host_id.hex, end.state, db_time(end.ended_at), *end[3:])
            for pk, end in ends.items()
        }
        return dict(statements.run("end_runs", ends=as_json(rows)))

    def cancel(self, ids: Sequence[int], asked_by: str) -> list[int]:
        """PENDING → CANCELLED, and IN_PROGRESS is asked to stop. Returns the changed ids."""
        rows = statements.run(
            "cancel_runs", ids=as_json(ids), asked_by=asked_by, now=db_time(clock.now())
        )
        return [pk for (pk,) in rows]


def _dispatch(runs: Sequence["Run"], now: datetime) -> int:
    Run.objects.bulk_create(runs)
    return QueueEntry.objects.filter(AnyOf("pk", [run.entry_id for run in runs])).dispatch(now)


def _dispatch_in_one_statement(runs: Sequence["Run"], now: datetime) -> int:
    """The ORM's two statements were a third of the time of a claim under a limit."""
    rows = statements.run(
        "dispatch_entries",
        ids=[run.entry_id for run in runs],
        keys=as_json({run.entry_id: run.key for run in runs}),
        host_id=runs[0].host_id,
        host_name=runs[0].host_name,
        state=runs[0].state,
        now=now,
    )
    ids = dict(rows)
    for run in runs:
        run.pk, run._state.adding = ids.get(run.entry_id), False
    return len(ids)


def _started_on(host: Host, now: datetime) -> dict[str, Any]:
    return {
        "state": RunState.IN_PROGRESS,
        "host_id": host.pk,
        "host_name": host.name,
        "started_at": now,
    }


class Run(models.Model):
    """One attempt at a job. Once it has ended, it never changes."""

    entry = models.OneToOneField(QueueEntry, models.PROTECT, related_name="run")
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
    failure_junction = models.CharField(max_length=MAX_NAME, blank=True)
    failure_reason = models.TextField(blank=True)
    stack_trace = models.TextField(blank=True)

    objects = RunManager.from_queryset(RunQuerySet)()

    class Meta:
        db_table = "trax_run"
        default_permissions = ("view", "change")
        # Two end with the train, so that its figures are counted without reading the table.
        indexes = (
            models.Index(fields=["state", "id", "train_name"], name="trax_run_state"),
            models.Index(fields=["train_name", "id"], name="trax_run_train"),
            models.Index(fields=["started_at"], name="trax_run_started"),
            models.Index(
                fields=["ended_at", "state", "train_name", "id"],
                condition=Q(ended_at__isnull=False),
                name="trax_run_ended",
            ),
            models.Index(
                fields=["manifest", "id"],
                condition=Q(manifest__isnull=False),
                name="trax_run_manifest",
            ),
            models.Index(
                fields=["parent_id", "id"],
                condition=Q(parent_id__isnull=False),
                name="trax_run_parent",
            ),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["manifest"],
                condition=Q(ended_at__isnull=True, manifest__isnull=False),
                name="trax_run_one_active",
            ),
            models.UniqueConstraint(
                fields=["train_name", "key"],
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
    def stored_result(self) -> Input:
        return Input(self.output, self.output_secrets or "")

    @property
    def progress(self) -> Progress | None:
        done = self.progress_done
        return None if done is None else Progress(done, self.progress_total)
