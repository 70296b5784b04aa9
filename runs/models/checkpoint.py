from typing import Self

from django.db import models
from django.db.models import Q

from runs.models.job import Job
from runs.models.run import Run
from trax.core.values import MAX_NAME


class CheckpointKind(models.TextChoices):
    STEP = "STEP"
    DECISION = "DECISION"
    # A job can wait at these, and each is also a `WaitReason`.
    SLEEP = "SLEEP"
    SIGNAL = "SIGNAL"
    CHILDREN = "CHILDREN"


OPEN_GATHER = Q(kind="CHILDREN", ended_at__isnull=True)


class CheckpointQuerySet(models.QuerySet["Checkpoint"]):
    def decisions(self) -> Self:
        return self.filter(kind=CheckpointKind.DECISION)

    def of_flows(self) -> Self:
        """The steps and waits that stand."""
        return self.kept().exclude(kind=CheckpointKind.DECISION)

    def kept(self) -> Self:
        """Those that no operator has asked to have redone."""
        return self.filter(forgotten_by=None)


class Checkpoint(models.Model):
    """A step's result, a decision or a wait, which the job's later attempts are given again."""

    # With constraints, every insert would lock both rows. Pruning deletes them all together.
    job = models.ForeignKey(
        Job, models.DO_NOTHING, related_name="checkpoints", db_constraint=False, db_index=False
    )
    run = models.ForeignKey(  # the first that reached it
        Run, models.DO_NOTHING, related_name="checkpoints", db_constraint=False, db_index=False
    )
    kind = models.CharField(max_length=8, choices=CheckpointKind)
    name = models.CharField(max_length=MAX_NAME)
    occurrence = models.PositiveIntegerField()  # how often the run had reached that name before
    started_at = models.DateTimeField()
    # It is null while a signal or children are awaited. A sleep's end is known from the start.
    ended_at = models.DateTimeField(null=True, blank=True)
    # Stored as a job's result is: `result` is masked, and `secrets` is never shown.
    result = models.TextField(blank=True)
    secrets = models.TextField(blank=True, editable=False)
    # The step raised, and its train caught that and went on. `result` then describes the error.
    has_raised = models.BooleanField(default=False, db_default=False)
    # The entry that was queued to redo it, or whose run failed with its error.
    # The row stays, so that an undo can bring it back.
    forgotten_by = models.BigIntegerField(null=True, blank=True)

    # Each run lists its decisions, so one that was given an earlier answer stores a copy.
    replayed = models.BooleanField(default=False)
    times_out_at = models.DateTimeField(null=True, blank=True)
    signal_id = models.BigIntegerField(null=True, blank=True)  # none if the wait timed out
    children = models.PositiveIntegerField(null=True, blank=True)
    children_left = models.PositiveIntegerField(null=True, blank=True)
    returns_errors = models.BooleanField(default=False)

    objects = CheckpointQuerySet.as_manager()

    class Meta:
        db_table = "trax_checkpoint"
        default_permissions = ()
        indexes = (models.Index(fields=["job"], condition=OPEN_GATHER, name="trax_open_gather"),)
        constraints = (
            models.UniqueConstraint(
                fields=["job", "name", "occurrence", "kind", "run"], name="trax_checkpoint_name"
            ),
        )

    def __str__(self) -> str:
        return self.masked_name

    # A decision is found by its question as it was asked, and a correction may bring new secrets.
    # So the input's secrets are masked again as these are shown.

    @property
    def masked_name(self) -> str:
        return self.run.stored_input.scrub(self.name)

    @property
    def masked_result(self) -> str:
        return self.run.stored_input.scrub_json(self.result or "null")


class SentSignal(models.Model):
    """A message for a job. A wait of the same name takes it, and notes that in its checkpoint."""

    job = models.ForeignKey(
        Job, models.DO_NOTHING, related_name="signals", db_constraint=False, db_index=False
    )
    name = models.CharField(max_length=MAX_NAME)
    payload = models.TextField(blank=True)
    secrets = models.TextField(blank=True, editable=False)
    ref = models.CharField(max_length=MAX_NAME, null=True, blank=True)  # noqa: DJ001
    sent_at = models.DateTimeField()
    sent_by = models.TextField()

    class Meta:
        db_table = "trax_signal"
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["job", "name", "ref"], name="trax_signal_ref"),
        )

    def __str__(self) -> str:
        return self.name


class Child(models.Model):
    """A job that a `gather` queued. The children of one are in the order of their ids."""

    job = models.OneToOneField(
        Job,
        models.DO_NOTHING,
        primary_key=True,
        db_column="id",
        related_name="as_child",
        db_constraint=False,
    )
    gather = models.ForeignKey(
        Checkpoint, models.DO_NOTHING, related_name="gathered", db_constraint=False, db_index=False
    )
    # Its job's state and last run when it was counted, which happens once.
    outcome = models.CharField(max_length=13, null=True, blank=True)  # noqa: DJ001
    run = models.ForeignKey(
        Run, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )

    class Meta:
        db_table = "trax_child"
        verbose_name_plural = "children"
        default_permissions = ()
        indexes = (models.Index(fields=["gather", "job"], name="trax_child_gather"),)

    def __str__(self) -> str:
        return f"Job {self.pk}"
