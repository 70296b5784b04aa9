"""Charges each user by the item, so that batching cannot bypass the limit."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from operations.actors import Actor
from operations.conf import items_per_minute
from operations.models import QuotaUsage
from trax.core import clock
from trax.core.db.sql import lock
from trax.core.errors import Refused


class OverQuota(Refused):
    def __init__(self, usage: QuotaUsage, asked: int) -> None:
        self.until = usage.window_end
        self.retry_after = max(1, math.ceil((self.until - clock.now()).total_seconds()))
        limit = items_per_minute()
        advice = "Send smaller batches." if asked > limit else f"Wait {self.retry_after} seconds."
        super().__init__(f"The quota is {limit:,} items a minute. {advice}")


@dataclass
class Charge:
    items: int
    statuses: Counter[str] = field(default_factory=Counter)  # item counts by HTTP status


@contextmanager
def charging(actor: Actor, items: int, *, or_fewer: bool = False) -> Iterator[Charge]:
    """Take `items` from this minute's quota, inside the caller's transaction."""
    if actor.user is None:
        yield Charge(items)
        return
    usage, _ = lock(QuotaUsage.objects.all()).get_or_create(
        user=actor.user, defaults={"username": actor.username}
    )
    if not usage.this_minute:
        usage.window_start, usage.in_window = clock.now(), 0
    charge = Charge(min(items, items_per_minute() - usage.in_window))
    if charge.items < (1 if or_fewer else items):
        raise OverQuota(usage, items)
    yield charge
    usage.in_window += charge.items
    usage.total += charge.items
    usage.statuses = Counter(usage.statuses) + charge.statuses
    usage.save(force_update=True)


def charge(actor: Actor, items: int, *, or_fewer: bool = False) -> int:
    """Take `items` from the quota, and return how many were granted."""
    with charging(actor, items, or_fewer=or_fewer) as granted:
        return granted.items
