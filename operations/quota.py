"""Charges each user by the item, so that batching cannot get round the limit."""

import math

from django.db import transaction
from django.utils import timezone

from operations.actors import Actor
from operations.conf import items_per_minute
from operations.models import QuotaUsage
from operations.refusals import Refused
from operations.sql import lock


class OverQuota(Refused):
    def __init__(self, usage: QuotaUsage, asked: int) -> None:
        self.until = usage.window_end
        self.retry_after = max(1, math.ceil((self.until - timezone.now()).total_seconds()))
        limit = items_per_minute()
        advice = "Send smaller batches." if asked > limit else f"Wait {self.retry_after} seconds."
        super().__init__(f"The quota is {limit:,} items a minute. {advice}")


def charge(actor: Actor, items: int, *, or_fewer: bool = False) -> int:
    """Take `items` from this minute's quota, and return how many were granted."""
    if actor.user is None:
        return items
    with transaction.atomic():
        usage, _ = lock(QuotaUsage.objects.all()).get_or_create(user=actor.user)
        if not usage.this_minute:
            usage.window_start, usage.in_window = timezone.now(), 0
        granted = min(items, items_per_minute() - usage.in_window)
        if granted < (1 if or_fewer else items):
            raise OverQuota(usage, items)
        usage.in_window += granted
        usage.total += granted
        usage.save(update_fields=["window_start", "in_window", "total"])
    return granted
