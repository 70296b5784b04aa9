from enum import StrEnum
from typing import Self

from django.conf import settings
from django.db import models


class ApiKeyState(StrEnum):
    LIVE = "live"
    REVOKED = "revoked"
    USER_DEACTIVATED = "user deactivated"  # it works again if they are made active
    USER_DELETED = "user deleted"


class ApiKeyQuerySet(models.QuerySet["ApiKey"]):
    def live(self) -> Self:
        return self.filter(revoked_at=None, user__isnull=False)


class ApiKey(models.Model):
    """An API key, which acts as its user. Names are never reused, to keep the audit log clear."""

    name = models.CharField(max_length=100, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    objects = ApiKeyQuerySet.as_manager()

    class Meta:
        db_table = "trax_api_key"
        verbose_name = "API key"
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.name

    @property
    def state(self) -> ApiKeyState:
        if self.revoked_at:
            return ApiKeyState.REVOKED
        if self.user is None:
            return ApiKeyState.USER_DELETED
        return ApiKeyState.LIVE if self.user.is_active else ApiKeyState.USER_DEACTIVATED


class CeleryResult(models.Model):
    """A value of the result backend `trax://`: a task's state, a saved group, or a revocation."""

    key = models.TextField(unique=True)
    status = models.TextField()
    value = models.TextField()  # as Celery encodes it, in base64 if that is binary
    expires_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        db_table = "trax_celery_result"
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class Chord(models.Model):
    """Counts the members of a Celery chord as they return: see `trax.contrib.celery.chords`."""

    group_id = models.TextField(unique=True)
    size = models.IntegerField(null=True)  # known once its last member is about to be queued
    added = models.IntegerField(db_default=0)  # by `add_to_chord`
    returned = models.IntegerField(db_default=0)
    body = models.TextField(null=True)  # noqa: DJ001
    nesting = models.TextField(null=True)  # noqa: DJ001
    has_failed = models.BooleanField(db_default=False)  # its errbacks have been called
    has_fired = models.BooleanField(db_default=False)  # its body has been queued
    changed_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "trax_celery_chord"
        default_permissions = ()

    def __str__(self) -> str:
        return f"Chord {self.group_id}"


class ChordPart(models.Model):
    """What one member of a chord returned or raised. It is kept until the body is queued."""

    chord = models.ForeignKey(
        Chord, models.CASCADE, to_field="group_id", db_constraint=False, db_index=False
    )
    task_id = models.TextField()
    position = models.IntegerField(null=True)
    status = models.TextField()
    value = models.TextField()

    class Meta:
        db_table = "trax_celery_chord_part"
        default_permissions = ()
        indexes = (
            models.Index(
                fields=["chord"], condition=~models.Q(status="SUCCESS"), name="trax_chord_failure"
            ),
        )
        constraints = (
            models.UniqueConstraint(fields=["chord", "task_id"], name="trax_chord_member"),
        )

    def __str__(self) -> str:
        return self.task_id
