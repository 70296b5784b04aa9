"""Takes the jobs that have expired out of the queue, whatever holds them there.

A claim never starts such a job, and its state is EXPIRED at once, so this only has to tidy up. It
skips every row that is locked.
"""

from django.db.models import Q

from manifests.models import Manifest
from runs.actions import withdraw_entries
from runs.models import Lane, NextAttempt, Run, WaitingEntry
from trax.core import clock
from trax.core.db import sql, sqlite_throttle

BATCH = 2_000


def expire_jobs() -> int:
    """Withdraw one batch of expired entries, and return how many."""
    now = clock.now()
    entries = WaitingEntry.objects.queued().filter(expires_at__isnull=False, expires_at__lte=now)
    pending = Run.objects.pending().filter(expires_at__lte=now)
    if not entries.values("pk").union(pending.values("pk"), all=True).exists():
        return 0
    with sqlite_throttle.throttled(), sql.background_transaction():
        _take_back(list(pending.filter(sql.AnyOf("pk", sql.lock_free(pending)))))
        found = dict(entries.values_list("pk", "manifest")[:BATCH])
        manifests = Manifest.objects.filter(sql.AnyOf("pk", set(found.values()) - {None}))
        is_free = Q(sql.AnyOf("manifest", sql.lock_free(manifests))) | Q(manifest=None)
        free = sql.lock_free(entries.filter(is_free, sql.AnyOf("pk", found)))
        return len(withdraw_entries(free))


def _take_back(pending: list[Run]) -> None:
    """A run that still waits at a Celery fleet is cancelled. Its job gets an entry, to expire."""
    if pending:
        Run.objects.cancel([run.pk for run in pending], "its expiry")
        WaitingEntry.objects.add_for_jobs(
            [
                NextAttempt(
                    run.job_id,
                    Lane(run.train_name),
                    None,
                    run.started_at,
                    expires_at=run.expires_at,
                )
                for run in pending
            ]
        )
