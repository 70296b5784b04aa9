from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Self
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.utils import timezone

from manifests.models import Manifest
from operations import clock
from operations.db import sql
from operations.db.constraints import exactly_when
from operations.db.statements import Statements, as_json, db_time
from operations.values import MAX_NAME
from runs.models import QueueEntry, Run
from runs.models.entry import CANARY_RANK, new_key


class DeadLetterStatus(models.TextChoices):
    AWAITING_INTERVENTION = "AWAITING_INTERVENTION", "Awaiting"
    RETRIED = "RETRIED", "Requeued"
    ACKNOWLEDGED = "ACKNOWLEDGED"


AWAITING = DeadLetterStatus.AWAITING_INTERVENTION

_statements = Statements("deadletters")


class DeadLetterQuerySet(models.QuerySet["DeadLetter"]):
    def awaiting(self) -> Self:
        return self.filter(status=AWAITING)

    # The changes of state. Each changes only the rows that are in the state that it starts from.

    def acknowledge(self, note: str, now: datetime) -> list[int]:
        """AWAITING → ACKNOWLEDGED. Returns the ids that it changed."""
        status = DeadLetterStatus.ACKNOWLEDGED
        return sql.update_and_list(self.awaiting(), status=status, resolved_at=now, note=note)

    def reopen(self) -> int:
        """RETRIED or ACKNOWLEDGED → AWAITING, for dead letters that the caller has locked."""
        return self.exclude(status=AWAITING).update(status=AWAITING, resolved_at=None, note="")


class DeadLetterManager(models.Manager["DeadLetter"]):
    """The changes of state that are given their rows, and so cannot follow a filter."""

    def requeue_without_manifest(
        self, ids: Sequence[int], operation_id: UUID | None, *, ask_afresh: bool, is_canary: bool
    ) -> dict[int, int]:
        """AWAITING → RETRIED with a new entry each, for those with no manifest, on PostgreSQL.

        Returns the entry's id for each dead letter that it changed.
        """
        rows = _statements.run(
            "requeue_without_manifest",
            ids=as_json(ids),
            operation_id=operation_id,
            ask_afresh=ask_afresh,
            rank=CANARY_RANK if is_canary else None,
            ref_prefix=new_key()[:20],
            now=clock.now(),
        )
        return dict(rows)

    def mark_requeued(self, entry_ids: Mapping[int, int]) -> None:
        """AWAITING → RETRIED, for locked dead letters, given the entry that serves each."""
        if entry_ids:
            _statements.run("mark_requeued", entries=as_json(entry_ids), now=db_time(clock.now()))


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
        models.SET_NULL,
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
            # For counting. PostgreSQL stores a repeated value once, so it is tiny.
            models.Index(
                fields=["train_name"],
                condition=Q(status="AWAITING_INTERVENTION"),
                name="trax_letter_train",
            ),
            models.Index(
                fields=["manifest", "status"],
                condition=Q(manifest__isnull=False),
                name="trax_letter_manifest",
            ),
            models.Index(
                fields=["requeued_as"],
                condition=Q(requeued_as__isnull=False),
                name="trax_letter_entry",
            ),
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
