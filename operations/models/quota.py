from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from operations.models.attribution import Attributed
from trax.core import clock

WINDOW = timedelta(minutes=1)


class QuotaUsage(Attributed):
    """The batch items that a user has sent, through every node and interface."""

    # The row outlives its user, since a counter in the metrics is the sum of all rows.
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    window_start = models.DateTimeField(default=timezone.now)
    in_window = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    statuses = models.JSONField(default=dict, blank=True)  # item counts by HTTP status

    class Meta:
        db_table = "trax_quota_usage"
        default_permissions = ("view",)
        verbose_name_plural = "quota usage"

    def __str__(self) -> str:
        return f"Batch items of {self.get_username()}"

    @property
    def window_end(self) -> datetime:
        return self.window_start + WINDOW

    @property
    def this_minute(self) -> int:
        return self.in_window if clock.now() < self.window_end else 0
