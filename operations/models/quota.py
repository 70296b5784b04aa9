from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

WINDOW = timedelta(minutes=1)


class QuotaUsage(models.Model):
    """The batch items that a user has sent, through every node and door."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    window_start = models.DateTimeField(default=timezone.now)
    in_window = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    statuses = models.JSONField(default=dict, blank=True)  # how many batch items got each

    class Meta:
        db_table = "trax_quota_usage"
        default_permissions = ("view",)
        verbose_name_plural = "quota usage"

    def __str__(self) -> str:
        return f"Batch items of {self.user}"

    @property
    def window_end(self) -> datetime:
        return self.window_start + WINDOW

    @property
    def this_minute(self) -> int:
        return self.in_window if timezone.now() < self.window_end else 0
