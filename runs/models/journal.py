from django.db import models

from runs.models.run import Run
from trax.core.values import MAX_NAME

MAX_LEVEL_NAME = 20


class StepState(models.TextChoices):
    IN_PROGRESS = "IN_PROGRESS", "In progress"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"
    POSTPONED = "POSTPONED"


class Step(models.Model):
    """A run's passage through one junction."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="steps", db_index=False)
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    state = models.CharField(max_length=11, choices=StepState, default=StepState.IN_PROGRESS)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        db_table = "trax_step"
        default_permissions = ()
        ordering = ("position",)
        constraints = (
            models.UniqueConstraint(fields=["run", "position"], name="trax_step_position"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def duration_ms(self) -> float | None:
        return (self.ended_at - self.started_at).total_seconds() * 1_000 if self.ended_at else None


class LogLine(models.Model):
    """A record that a run's train logged, with secrets masked."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="log_lines", db_index=False)
    number = models.BigIntegerField()  # from 1. It jumps where lines were left out
    slot = models.PositiveSmallIntegerField()  # past the cap, a line overwrites an earlier one's
    logged_at = models.DateTimeField()
    level = models.CharField(max_length=MAX_LEVEL_NAME)
    logger = models.CharField(max_length=MAX_NAME)
    message = models.TextField()

    class Meta:
        db_table = "trax_log_line"
        default_permissions = ()
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["run", "slot"], name="trax_log_line_slot"),)

    def __str__(self) -> str:
        return self.message
