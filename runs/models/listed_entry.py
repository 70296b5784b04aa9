from typing import Self

from django.db import models

from manifests.models import JobSpec, Manifest
from runs.models.attempt import AttemptFields
from runs.models.job import Job
from runs.models.run import Run


class EntryStatus(models.TextChoices):
    QUEUED = "QUEUED"
    DISPATCHED = "DISPATCHED"
    CANCELLED = "CANCELLED", "Withdrawn"


class QueueEntryQuerySet(models.QuerySet["QueueEntry"]):
    def queued(self) -> Self:
        return self.filter(status=EntryStatus.QUEUED)


class QueueEntry(JobSpec, AttemptFields):
    """Every request for a run, as lists show it. It is a database view, and so is only read.

    A queued or withdrawn entry comes from a `WaitingEntry`, and a dispatched one from its `Run`.
    Both are joined to their `Job`. Filter it by its own columns, and do not join other tables' rows
    to it, which SQLite does by reading the whole view.
    """

    id = models.BigIntegerField(primary_key=True)
    job = models.ForeignKey(Job, models.DO_NOTHING, related_name="entries", db_constraint=False)
    run = models.OneToOneField(
        Run, models.DO_NOTHING, null=True, related_name="entry", db_constraint=False
    )
    manifest = models.ForeignKey(
        Manifest, models.DO_NOTHING, null=True, related_name="entries", db_constraint=False
    )
    external_id = models.CharField(max_length=200)
    status = models.CharField(max_length=10, choices=EntryStatus)
    fingerprint = models.CharField(max_length=32)  # on a job's first entry, if it was given its ref
    parent_id = models.BigIntegerField(null=True)
    queue = models.CharField(max_length=100)
    key = models.CharField(max_length=200, null=True)  # noqa: DJ001
    middleware_context = models.TextField()
    created_at = models.DateTimeField()
    run_at = models.DateTimeField()
    left_queue_at = models.DateTimeField(null=True)
    run_state = models.CharField(max_length=11, null=True)  # noqa: DJ001
    edited_at = models.DateTimeField(null=True)
    superseded_by = models.BigIntegerField(null=True)

    objects = QueueEntryQuerySet.as_manager()

    class Meta:
        managed = False
        db_table = "trax_queue_entry"
        verbose_name_plural = "queue entries"
        default_permissions = ("view", "add", "change")

    def __str__(self) -> str:
        return f"Entry {self.pk}"
