from functools import partial
from typing import Any, Self

from django.db import models, transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from manifests.models import JobSpec, Manifest
from runs.models.attempt import AttemptFields
from runs.models.entry import WaitingEntry
from runs.models.job import Job, statements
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

    def _save_table(self, raw: bool = False, *args: Any, **kwargs: Any) -> bool:
        """`dumpdata` writes a view's rows too.

        `loaddata` must skip them, as their tables hold them.
        """
        return raw or super()._save_table(raw, *args, **kwargs)  # type: ignore[misc]


@receiver(post_save, sender=WaitingEntry)
@receiver(post_save, sender=Run)
def keep_ids_rising(instance: WaitingEntry | Run, raw: bool, **_: Any) -> None:
    """`loaddata` ends by setting the jobs' sequence to their highest id, but entries draw on it
    too."""
    if raw and instance.external_id:  # which only an attempt after the first has
        transaction.on_commit(partial(statements.run, "raise_sequence"))
