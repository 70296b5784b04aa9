from collections.abc import Collection
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from manifests.models import Manifest
from operations.db.constraints import exactly_when
from operations.db.sql import AnyOf
from operations.values import MAX_NAME
from runs.models.entry import QueueEntry
from runs.models.host import Host


class RunState(models.TextChoices):
    PENDING = "PENDING"
    IN_PROGRESS = "IN_PROGRESS", "In progress"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"


ACTIVE = ("PENDING", "IN_PROGRESS")


class FailureClass(models.TextChoices):
    UNCLASSIFIED = "UNCLASSIFIED"
    TRANSIENT = "TRANSIENT"
    CONFLICT = "CONFLICT"
    PERMANENT = "PERMANENT"


class RunQuerySet(models.QuerySet["Run"]):
    def active(self) -> Self:
        return self.filter(state__in=ACTIVE)

    def active_for(self, manifest_ids: Collection[int]) -> Self:
        """Worded like the unique constraint, whose index then answers it."""
        return self.filter(AnyOf("manifest", manifest_ids), ended_at=None)

    def pending(self) -> Self:
        return self.filter(state=RunState.PENDING)

    def in_progress(self) -> Self:
        return self.filter(state=RunState.IN_PROGRESS)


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
    started_at = models.DateTimeField(
        default=timezone.now
    )  # while PENDING, when it was handed over
    ended_at = models.DateTimeField(null=True, blank=True)

    output = models.TextField(blank=True)
    failure_class = models.CharField(
        max_length=12, choices=FailureClass, default=FailureClass.UNCLASSIFIED
    )
    failure_exception = models.CharField(max_length=MAX_NAME, blank=True)
    failure_junction = models.CharField(max_length=MAX_NAME, blank=True)
    failure_reason = models.TextField(blank=True)
    stack_trace = models.TextField(blank=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        db_table = "trax_run"
        default_permissions = ("view", "change")
        indexes = (
            models.Index(fields=["state", "id"], name="trax_run_state"),
            models.Index(fields=["train_name", "id"], name="trax_run_train"),
            models.Index(fields=["started_at"], name="trax_run_started"),
            models.Index(
                fields=["ended_at", "state"],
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
            exactly_when(Q(state__in=ACTIVE), Q(ended_at__isnull=True), name="trax_run_end_time"),
        )

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE
