from datetime import UTC, datetime
from itertools import islice
from typing import Self

from django.db import models
from django.db.models import F, Q

from manifests.rates import MAX_RATE_LENGTH
from manifests.schedules import Recurrence, ScheduleType
from trax.core import clock
from trax.core.db.constraints import exactly_when, index_where_set
from trax.core.inputs.stored import Input
from trax.core.values import MAX_NAME

MAX_PRIORITY = 100
MAX_QUEUE_NAME = 100
DEFAULT_GROUP = DEFAULT_QUEUE = "default"
_PRIORITY_IN_RANGE = Q(priority__range=(-MAX_PRIORITY, MAX_PRIORITY))


class Train(models.Model):
    """A train's stored settings. Other rows refer to it by name, so they outlive its code."""

    name = models.CharField(max_length=MAX_NAME, unique=True)
    input_schema = models.TextField(blank=True)
    module = models.TextField(blank=True)  # see `Definition.module`
    is_guarded = models.BooleanField(default=False, db_default=False)  # see `guarded_trains`
    queue = models.CharField(max_length=MAX_QUEUE_NAME, default=DEFAULT_QUEUE)
    expires = models.FloatField(null=True, blank=True)  # the option, for its manifests' jobs
    is_paused = models.BooleanField("paused", default=False)

    # The limit and the rate in force are the code's, unless an operator has overridden them.
    # Where the online hosts' code differs, `runs.declarations` stores the strictest.
    max_active_jobs = models.PositiveIntegerField(null=True, blank=True)
    limit_in_code = models.PositiveIntegerField(null=True, blank=True)
    limit_is_overridden = models.BooleanField(default=False)
    rate = models.CharField(max_length=MAX_RATE_LENGTH, blank=True)
    rate_in_code = models.CharField(max_length=MAX_RATE_LENGTH, blank=True)
    rate_is_overridden = models.BooleanField(default=False)
    next_start_at = models.DateTimeField(null=True, blank=True)  # the rate's next turn

    restricted_to = models.ManyToManyField(
        "auth.Group",
        blank=True,
        related_name="+",
        through="Restriction",
        help_text="With any group chosen, only their members see this train and its rows.",
    )

    class Meta:
        db_table = "trax_train"
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.name

    @property
    def in_words(self) -> str:
        limit = f"at most {self.max_active_jobs:,} at once" if self.max_active_jobs else "no limit"
        rate = f" and a rate of {self.rate}" if self.rate else ""
        return f"{self.name} is {'paused' if self.is_paused else 'not paused'}, with {limit}{rate}."


class Restriction(models.Model):
    train = models.ForeignKey(Train, models.CASCADE, related_name="+", db_index=False)
    # Deleting a train's last group would otherwise open the train to everyone.
    group = models.ForeignKey("auth.Group", models.PROTECT, related_name="+")

    class Meta:
        db_table = "trax_train_restriction"
        default_permissions = ()
        constraints = (models.UniqueConstraint(fields=["train", "group"], name="trax_restriction"),)

    def __str__(self) -> str:
        return f"The restriction of the train {self.train} to {self.group}"


class ManifestGroup(models.Model):
    name = models.CharField(max_length=MAX_NAME, unique=True)
    is_enabled = models.BooleanField("enabled", default=True)
    priority = models.SmallIntegerField(default=0)
    max_active_jobs = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        db_table = "trax_manifest_group"
        verbose_name = "group"
        default_permissions = ("view", "change")
        constraints = (
            models.CheckConstraint(condition=_PRIORITY_IN_RANGE, name="trax_group_priority"),
        )

    def __str__(self) -> str:
        return self.name


class JobSpec(models.Model):
    """The train, input and run settings of a job. A manifest copies them to each of its entries."""

    train_name = models.CharField("train", max_length=MAX_NAME)
    input = models.TextField(blank=True)
    secrets = models.TextField(blank=True, editable=False)
    fields_set = models.TextField(blank=True, editable=False, default="", db_default="")
    priority = models.SmallIntegerField(default=0)
    max_retries = models.PositiveSmallIntegerField()
    # Null means the train's own timeout.
    timeout_seconds = models.PositiveIntegerField(null=True, blank=True)

    INPUT = ("input", "secrets", "fields_set")
    SPEC_FIELDS = ("train_name", *INPUT, "priority", "max_retries", "timeout_seconds")

    class Meta:
        abstract = True

    @property
    def stored_input(self) -> Input:
        return Input(self.input, self.secrets, self.fields_set)

    @stored_input.setter
    def stored_input(self, stored: Input) -> None:
        self.input, self.secrets, self.fields_set = stored.text, stored.secrets, stored.fields_set


class ManifestQuerySet(models.QuerySet["Manifest"]):
    def due(self, now: datetime) -> Self:
        return self.filter(is_enabled=True, is_dropped_from_code=False, next_run_at__lte=now)

    def unfit(self) -> Self:
        """Filter to the manifests whose input is no longer valid for their train."""
        return self.exclude(input_problem="")


class Manifest(JobSpec):
    external_id = models.CharField(max_length=MAX_NAME)
    group = models.ForeignKey(ManifestGroup, models.PROTECT, related_name="manifests")
    is_enabled = models.BooleanField("enabled", default=True)
    replay_decisions_on_retry = models.BooleanField(default=True)
    hold_on_dead_letter = models.BooleanField(default=True)

    schedule_type = models.CharField(
        max_length=9, choices=ScheduleType, default=ScheduleType.ON_DEMAND
    )
    cron = models.CharField(max_length=MAX_NAME, blank=True)
    timezone = models.CharField(max_length=64, default="UTC")
    interval_seconds = models.PositiveIntegerField(null=True, blank=True)
    run_at = models.DateTimeField(null=True, blank=True)
    depends_on = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="dependents", db_index=False
    )

    next_run_at = models.DateTimeField(null=True, blank=True)  # null if no run is scheduled
    last_success_at = models.DateTimeField(null=True, blank=True)
    version = models.PositiveIntegerField(default=1)
    # The fingerprint of the item that created it, to recognise a repeated create.
    fingerprint = models.CharField(max_length=32, blank=True)
    # The user who gave each secret, as JSON. Secrets from code or the command line have no user.
    secret_senders = models.TextField(blank=True, editable=False, default="", db_default="")
    is_declared = models.BooleanField(default=False)  # whether a `schedule()` call declares it
    is_dropped_from_code = models.BooleanField(default=False, db_default=False)  # on every host
    # Why its input no longer fits its train, as of the last change to the train's input type.
    input_problem = models.TextField(blank=True, editable=False, default="", db_default="")

    objects = ManifestQuerySet.as_manager()

    class Meta:
        db_table = "trax_manifest"
        indexes = (
            models.Index(
                fields=["next_run_at"],
                condition=Q(is_enabled=True, next_run_at__isnull=False),
                name="trax_manifest_due",
            ),
            index_where_set("depends_on", name="trax_manifest_parent"),
            models.Index(fields=["id"], condition=~Q(input_problem=""), name="trax_manifest_unfit"),
            models.Index(
                fields=["id"], condition=Q(is_declared=True), name="trax_manifest_declared"
            ),
        )
        constraints = (
            models.UniqueConstraint(fields=["external_id"], name="trax_manifest_ref"),
            models.CheckConstraint(condition=_PRIORITY_IN_RANGE, name="trax_manifest_priority"),
            models.CheckConstraint(
                condition=~Q(depends_on=F("id")), name="trax_manifest_not_own_parent"
            ),
            exactly_when(Q(schedule_type="CRON"), ~Q(cron=""), name="trax_manifest_cron"),
            exactly_when(
                Q(schedule_type="INTERVAL"),
                Q(interval_seconds__isnull=False),
                name="trax_manifest_interval",
            ),
            exactly_when(
                Q(schedule_type="ONCE"), Q(run_at__isnull=False), name="trax_manifest_once"
            ),
        )

    def __str__(self) -> str:
        return self.external_id

    def __copy__(self) -> Self:
        """Many times quicker than `copy` by way of pickling, or than `Manifest()`."""
        twin, state = object.__new__(type(self)), type(self._state)()
        state.db, state.adding = self._state.db, self._state.adding
        twin.__dict__ = vars(self) | {"_state": state}
        return twin

    @property
    def recurrence(self) -> Recurrence | None:
        if not (self.cron or self.interval_seconds):
            return None
        return Recurrence(self.cron, self.timezone, self.interval_seconds)

    @property
    def schedule_text(self) -> str:
        if recurrence := self.recurrence:
            return recurrence.in_words()
        if self.run_at:
            return f"Once, at {self.run_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
        if self.depends_on_id:
            return f"After manifest {self.depends_on_id} succeeds"
        return "On demand"

    def next_runs(self, count: int) -> list[datetime]:
        if self.is_dropped_from_code or not (self.is_enabled and self.next_run_at):
            return []
        if not (recurrence := self.recurrence):
            return [self.next_run_at][:count]
        now = clock.now()
        first = self.next_run_at
        if first < now:
            first = recurrence.following(now, first) or first
        return list(islice(recurrence.slots_from(first), count))

    def skip_missed_slots(self, now: datetime) -> None:
        if (recurrence := self.recurrence) and (not self.next_run_at or self.next_run_at <= now):
            self.next_run_at = recurrence.following(now, self.next_run_at)
