from collections.abc import Mapping
from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from manifests.models import Manifest
from runs.models import EndedJob, QueueEntry, Run
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.db.constraints import exactly_when, index_where_set
from trax.core.values import MAX_NAME


class DeadLetterStatus(models.TextChoices):
    AWAITING_INTERVENTION = "AWAITING_INTERVENTION", "Awaiting"
    RETRIED = "RETRIED", "Requeued"
    ACKNOWLEDGED = "ACKNOWLEDGED"


AWAITING = DeadLetterStatus.AWAITING_INTERVENTION


class DeadLetterQuerySet(models.QuerySet["DeadLetter"]):
    def awaiting(self) -> Self:
        return self.filter(status=AWAITING)

    def acknowledge(self, note: str, now: datetime) -> list[int]:
        """Acknowledge those that are awaiting, and return their ids."""
        status = DeadLetterStatus.ACKNOWLEDGED
        ids = sql.update_and_list(self.awaiting(), status=status, resolved_at=now, note=note)
        letters = DeadLetter.objects.filter(sql.AnyOf("pk", ids)).exclude(run=None)
        EndedJob.objects.note_runs(list(letters.values_list("run", flat=True)))
        return ids

    def reopen(self) -> int:
        """Have resolved dead letters, which the caller has locked, await again."""
        return self.exclude(status=AWAITING).update(status=AWAITING, resolved_at=None, note="")


class DeadLetterManager(models.Manager["DeadLetter"]):
    def mark_requeued(self, entry_ids: Mapping[int, int]) -> None:
        """Mark locked, awaiting dead letters as requeued, given the entry that serves each."""
        requeued = {"status": DeadLetterStatus.RETRIED, "resolved_at": clock.now()}
        entries = {pk: (entry_id,) for pk, entry_id in entry_ids.items()}
        many_rows.update_values(DeadLetter, ["requeued_as"], entries, **requeued)


class DeadLetter(models.Model):
    train_name = models.CharField("train", max_length=MAX_NAME)
    manifest = models.ForeignKey(
        Manifest,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="dead_letters",
        db_index=False,
    )
    run = models.OneToOneField(
        Run, models.PROTECT, null=True, blank=True, related_name="dead_letter"
    )
    reason = models.TextField()
    cause = models.CharField(max_length=12)
    retries_used = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField("dead-lettered at", default=timezone.now)

    status = models.CharField(max_length=21, choices=DeadLetterStatus, default=AWAITING)
    resolved_at = models.DateTimeField(null=True, blank=True)
    note = models.TextField(blank=True)
    # Kept if that entry is withdrawn, so that an undo of the withdrawal can find its way back.
    requeued_as = models.ForeignKey(
        QueueEntry,
        models.DO_NOTHING,
        db_constraint=False,
        null=True,
        blank=True,
        related_name="dead_letters",
        db_index=False,
    )

    objects = DeadLetterManager.from_queryset(DeadLetterQuerySet)()

    class Meta:
        db_table = "trax_dead_letter"
        default_permissions = ("view", "change")
        indexes = (
            models.Index(fields=["status", "id"], name="trax_letter_status"),
            models.Index(fields=["created_at"], name="trax_letter_created"),
            # Answers the list of causes without reading the table.
            models.Index(
                fields=["cause", "id", "train_name", "created_at"],
                condition=Q(status="AWAITING_INTERVENTION"),
                name="trax_letter_cause",
            ),
            # This index serves counts. It is tiny, as PostgreSQL stores a repeated value once.
            models.Index(
                fields=["train_name"],
                condition=Q(status="AWAITING_INTERVENTION"),
                name="trax_letter_train",
            ),
            index_where_set("manifest", "status", name="trax_letter_manifest"),
            index_where_set("requeued_as", name="trax_letter_entry"),
        )
        constraints = (
            exactly_when(
                Q(status="AWAITING_INTERVENTION"),
                Q(resolved_at__isnull=True),
                name="trax_letter_resolved_time",
            ),
        )

    def __str__(self) -> str:
        return f"Dead letter {self.pk}"
