"""Queues the manifests that are due. It reads them from an index, and never scans the rest."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models.functions import Coalesce

from manifests.models import Manifest
from runs import queueing
from trax.core import clock
from trax.core.db import many_rows, sql, sqlite_throttle
from trax.core.db.savepoints import Rejected, write_or_bisect
from trax.core.threads import Wakeup
from trax.jobs.holds import why_not_scheduled

logger = logging.getLogger("trax.scheduler")
scheduler_wakeup = Wakeup()

POLL_SECONDS = 1.0
_BATCH = 500
_TAKEN_SECONDS = 0.05
_SOON, _LATER = timedelta(seconds=1), timedelta(minutes=1)


def tick() -> float:
    """Queue one batch, and return the seconds to wait."""
    now = clock.now()
    upcoming = Manifest.objects.due(now + timedelta(seconds=POLL_SECONDS)).order_by("next_run_at")
    first = upcoming.values_list("next_run_at", flat=True).first()
    if first is None or first > now:
        return (first - now).total_seconds() if first else POLL_SECONDS
    with sqlite_throttle.throttled(), sql.background_transaction():
        locked = sql.lock(Manifest.objects.due(now), skip_locked=True)
        due = list(locked.order_by("next_run_at")[:_BATCH])
        if due:
            _fire(due, now)
    return 0 if due else _TAKEN_SECONDS


def _fire(due: Sequence[Manifest], now: datetime) -> None:
    held = why_not_scheduled([manifest.pk for manifest in due])
    due_since = _due_since([m for m in due if m.pk in held and not m.recurrence])
    firing = []
    for manifest in due:
        try:
            manifest.skip_missed_slots(now)
        except Exception:  # such as a time zone that this machine lacks
            logger.exception("manifest=%s has a schedule that cannot be read.", manifest.pk)
            manifest.next_run_at = now + _LATER
            continue
        if manifest.pk not in held:
            firing.append(manifest)
        if manifest.pk in due_since:
            # It stays due. The longer it has been held, the less often it is looked at.
            waited = now - (due_since[manifest.pk] or now)
            manifest.next_run_at = now + min(max(waited / 10, _SOON), _LATER)
        elif not manifest.recurrence:
            manifest.next_run_at = None

    for manifests, result in write_or_bisect(firing, queueing.queue_manifests) if firing else ():
        if isinstance(result, Rejected):
            logger.error("manifest=%s could not be queued. %s", manifests[0].pk, result.reason)
            manifests[0].next_run_at = now + _LATER
    many_rows.save_locked(due, ["next_run_at"])


def _due_since(manifests: Sequence[Manifest]) -> dict[int, datetime | None]:
    rows = Manifest.objects.filter(sql.AnyOf("pk", [manifest.pk for manifest in manifests]))
    return dict(rows.values_list("pk", Coalesce("run_at", "depends_on__last_success_at")))
