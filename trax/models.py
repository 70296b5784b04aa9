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
