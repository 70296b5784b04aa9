import uuid
from datetime import datetime, timedelta
from typing import Any, Self

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from operations.actors import Actor
from operations.models.attribution import Attributed
from trax.core import clock
from trax.core.db.constraints import exactly_when

PLAN_LIFETIME = timedelta(minutes=15)
IDLE_AFTER = timedelta(minutes=1)


class Status(models.TextChoices):
    DRAFT = "DRAFT"  # its batches are still being stored, so no interface ever shows it
    PLANNED = "PLANNED"
    RUNNING = "RUNNING"
    PAUSED = "PAUSED"
    FINISHED = "FINISHED"
    FAILED = "FAILED"
    CANCELED = "CANCELED", "Stopped"


UNCONFIRMED = (Status.DRAFT, Status.PLANNED)
ENDED = (Status.FINISHED, Status.FAILED, Status.CANCELED)


class Source(models.TextChoices):
    """Where an operation's rows come from."""

    FILTER = "FILTER"  # a filter on one of Trax's lists
    UNDO = "UNDO"  # what an earlier operation changed
    IMPORT = "IMPORT"  # a file
    CUSTOM = "CUSTOM"  # a host project's own action

    def api_kind(self, kind_name: str) -> str:
        """Return a kind's name in the API. Undos, imports and custom kinds go by their source."""
        return kind_name if self is Source.FILTER else self.value


# How the kinds of a host project's actions, and of their undos, are named.
_CUSTOM_PREFIXES = (f"{Source.CUSTOM}:", f"{Source.UNDO}:{Source.CUSTOM}:")


class CanaryState(models.TextChoices):
    TRYING = "TRYING"
    BRAKED = "BRAKED"
    PASSED = "PASSED"


class BulkOperationQuerySet(models.QuerySet["BulkOperation"]):
    def running(self) -> Self:
        return self.filter(status=Status.RUNNING)

    def unfinished(self) -> Self:
        """Filter to the operations that are running or can be resumed."""
        return self.filter(status__in=(Status.RUNNING, Status.PAUSED, Status.FAILED))

    def listed(self) -> Self:
        return self.exclude(status__in=UNCONFIRMED).order_by("-started_at", "-pk")

    def expired_plans(self) -> Self:
        # A draft expires later, since storing a large file can take a long time.
        now = clock.now()
        return self.filter(
            Q(status=Status.PLANNED, started_at__lt=now - PLAN_LIFETIME)
            | Q(status=Status.DRAFT, started_at__lt=now - timedelta(days=1))
        )

    def built_in(self) -> Self:
        """Leave out a host project's actions, and their undos."""
        action, undo = _CUSTOM_PREFIXES
        return self.exclude(kind__startswith=action).exclude(kind__startswith=undo)

    def unpaced(self) -> Self:
        """Filter to the operations with no pace. Imports are left out: the quota paces them."""
        return self.filter(per_second=None).exclude(source=Source.IMPORT)

    def at_full_speed(self) -> Self:
        """Filter to the operations that keep their node busy, and so block a new one.

        Paced and idle ones are left out, because a slow operation must not block an urgent one.
        """
        return (
            self.running()
            .unpaced()
            .filter(advanced_at__gt=clock.now() - IDLE_AFTER)
            .exclude(canary_state=CanaryState.TRYING, canary__lte=F("canary_queued"))
        )


class BulkOperation(Attributed):
    """One kind of action over a frozen set of row ids. A runner claims it by locking its row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=255)
    # Copied from its kind, so that a process without that kind's code can still show it.
    source = models.CharField(max_length=6, choices=Source, default=Source.FILTER)
    filter = models.JSONField(default=dict, blank=True)  # {list name: {field: value}}
    description = models.TextField(blank=True)  # how the rows were chosen, in words
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="followers"
    )
    actor = models.CharField(max_length=255)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # These three are null with no default, so that adding them rewrites no row.
    resumed_by = models.JSONField(null=True, blank=True)  # names, in order of their first resume
    # The actor who resumed it once the one before had lost access, and whose rights it now has.
    successor = models.CharField(max_length=255, null=True, blank=True)  # noqa: DJ001
    successor_user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
    )
    node = models.CharField(max_length=255, blank=True)
    # See `operations.involved_trains`. Null with no default, so that adding it rewrites no row.
    trains = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001

    options = models.JSONField(default=dict, blank=True)  # the values of its kind's options
    per_second = models.FloatField(null=True, blank=True)
    canary = models.PositiveIntegerField(null=True, blank=True)

    status = models.CharField(max_length=8, choices=Status, default=Status.DRAFT)
    canary_state = models.CharField(max_length=6, choices=CanaryState, blank=True)
    canary_queued = models.PositiveIntegerField(default=0)  # how many jobs it has queued
    canary_detail = models.TextField(blank=True)  # why it passed or braked
    canary_overridden_by = models.TextField(blank=True)
    canary_restarted_at = models.DateTimeField(null=True, blank=True)  # after a brake
    halt_reason = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(default=timezone.now)  # no batch runs before this
    advanced_at = models.DateTimeField(default=timezone.now)
    # The rate is measured from the last start or resume, so that a pause does not lower it.
    resumed_at = models.DateTimeField(default=timezone.now)
    resumed_from = models.PositiveIntegerField(default=0)
    stalls = models.PositiveSmallIntegerField(default=0)  # failed tries in a row

    total = models.PositiveIntegerField(default=0)
    actionable = models.PositiveIntegerField(default=0)
    # An import's row counts: created, changed, unchanged and invalid.
    preview = models.JSONField(default=dict, blank=True)
    # An import's first invalid lines, as [line, reason] pairs.
    problems = models.JSONField(default=list, blank=True)
    rehearsal = models.JSONField(default=dict, blank=True)  # see `operations.bulk.rehearsal`
    effects = models.JSONField(null=True, blank=True)  # a `Summary` of the values it has changed
    reading = models.JSONField(null=True, blank=True)  # how an import's file was read
    needs = models.JSONField(default=list, blank=True)  # code that a node must have to run it
    done = models.PositiveIntegerField(default=0)
    changed = models.PositiveIntegerField(default=0)
    failed = models.PositiveIntegerField(default=0)

    objects = BulkOperationQuerySet.as_manager()

    class Meta:
        db_table = "trax_bulk_operation"
        default_permissions = ("view",)
        indexes = (
            models.Index(fields=["status"], name="trax_operation_status"),
            models.Index(fields=["started_at"], name="trax_operation_started"),
        )
        constraints = (
            models.CheckConstraint(
                condition=Q(total__gte=F("done") + F("failed"), changed__lte=F("done")),
                name="trax_operation_counts_fit",
            ),
            models.CheckConstraint(
                condition=~Q(status=Status.FINISHED) | Q(total=F("done") + F("failed")),
                name="trax_operation_finished_whole",
            ),
            exactly_when(
                Q(status__in=ENDED), Q(finished_at__isnull=False), name="trax_operation_end_time"
            ),
        )

    def __str__(self) -> str:
        return f"{self.kind} {self.total:,}"

    def current_actor(self) -> Actor:
        """Return the actor that the operation runs as, with their current permissions."""
        actor = Actor.stored(self.runs_as)
        user_id = self.successor_user_id if self.successor else self.user_id
        # A mismatch means that the user was deleted, and a new user was given the same id.
        if actor.user is not None and actor.user.pk != user_id:
            raise PermissionDenied(f"{self.runs_as} can no longer sign in.")
        return actor

    @property
    def runs_as(self) -> str:
        return self.successor or self.actor

    @property
    def started_by(self) -> str:
        name = self.get_username()
        return f"{name} ({self.actor})" if name else self.actor

    @property
    def api_kind(self) -> str:
        return Source(self.source).api_kind(self.kind)

    @property
    def is_import(self) -> bool:
        return self.source == Source.IMPORT

    @property
    def is_custom(self) -> bool:
        """Whether it runs a host project's action, or undoes one."""
        return self.kind.startswith(_CUSTOM_PREFIXES)

    @property
    def shown_options(self) -> dict[str, Any]:
        """The options without the secrets of a signal or of a host project's action."""
        return {name: it for name, it in self.options.items() if not name.endswith("_secrets")}

    @property
    def all_options(self) -> dict[str, Any]:
        """The kind's options and the engine's, as they would be given to start this operation."""
        return {**self.options, "per_second": self.per_second, "canary": self.canary}

    @property
    def is_counted_exactly(self) -> bool:
        """Whether `actionable` comes from checking every row. Otherwise it is an estimate."""
        checked = self.rehearsal.get("tried", 0) + self.rehearsal.get("left_alone", 0)
        return bool(self.preview) or checked == self.total

    @property
    def would_change_nothing(self) -> bool:
        return self.is_counted_exactly and not self.actionable

    @property
    def cursor(self) -> int:
        """How many ids have an outcome, which is also the position of the next."""
        return self.done + self.failed

    @property
    def has_ended(self) -> bool:
        return self.status in ENDED

    @property
    def expires_at(self) -> datetime:
        return self.started_at + PLAN_LIFETIME

    @property
    def has_expired(self) -> bool:
        return self.status == Status.PLANNED and self.expires_at < clock.now()

    @property
    def is_trying_canary(self) -> bool:
        return self.canary_state == CanaryState.TRYING

    @property
    def awaits_canary(self) -> bool:
        return self.is_trying_canary and self.canary_queued >= (self.canary or 0)

    @property
    def is_braked(self) -> bool:
        """Whether its canary paused it, and nobody has yet decided what to do."""
        is_held = self.canary_state == CanaryState.BRAKED and not self.canary_overridden_by
        return is_held and self.status == Status.PAUSED


class NodeLock(models.Model):
    """A row for each node's name, locked while that node starts an operation."""

    name = models.CharField(primary_key=True, max_length=255)

    class Meta:
        db_table = "trax_node_lock"
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
