"""The built-in train that deletes old history."""

from collections.abc import Callable, Container
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from deadletters.models import DeadLetter
from manifests.trains.registry import PRUNE_TRAIN
from operations import clock
from operations.bulk import plans
from operations.bulk.kinds import kinds
from operations.db import sql, sqlite_throttle
from operations.models import AuditEntry, BulkOperation, Status
from runs.models import EntryStatus, Host, QueueEntry, Run
from trax import conf
from trax.trains import RunContext, schedule, train

OFFLINE_HOSTS = timedelta(days=1)
_BATCH = 500


@train(name=PRUNE_TRAIN)
def prune(run: RunContext) -> dict[str, int]:
    now = clock.now()
    cutoff = now - conf.history_kept()
    deleted = {}
    live = BulkOperation.objects.unfinished()
    with run.junction("operations"):
        old = (
            BulkOperation.objects.filter(finished_at__lt=cutoff).exclude(followers__in=live)
            | BulkOperation.objects.expired_plans()
        )
        deleted["operations"] = len(operations := list(old))
        for operation in operations:
            as_found = BulkOperation.objects.filter(pk=operation.pk, status=operation.status)
            if operation.status == Status.FAILED and not as_found.update(status=Status.CANCELED):
                continue  # it has just been resumed
            queued = QueueEntry.objects.filter(operation=operation)
            _in_batches(run, queued, lambda rows: rows.update(operation=None))
            plans.discard(operation)

    in_use = [pk for pair in live.values_list("pk", "follows") for pk in pair if pk]
    with run.junction("dead letters"):
        letters = DeadLetter.objects.filter(created_at__lt=cutoff, resolved_at__lt=cutoff)
        letters = letters.exclude(requeued_as__operation__in=in_use)
        deleted["dead_letters"] = _in_batches(run, letters, QuerySet.delete, _planned(DeadLetter))
    with run.junction("jobs"):
        deleted["runs"], deleted["entries"] = _prune_jobs(run, cutoff, in_use)
    with run.junction("audit"):
        audit = AuditEntry.objects.filter(at__lt=now - conf.audit_kept())
        deleted["audit_entries"] = _in_batches(run, audit, QuerySet.delete)
    with run.junction("hosts"):
        hosts = Host.objects.filter(heartbeat_at__lt=now - OFFLINE_HOSTS)
        owners = Run.objects.in_progress().exclude(host=None).values("host")
        deleted["hosts"] = _in_batches(run, hosts.exclude(pk__in=owners), QuerySet.delete)
    return deleted


schedule(PRUNE_TRAIN, prune, interval_seconds=3_600, group="trax", hold_on_dead_letter=False)


def _planned(model: type[Model]) -> set[int]:
    """The rows that an unfinished operation has still to reach."""
    return {
        key
        for operation in BulkOperation.objects.unfinished()
        if (kind := kinds.get(operation.kind))
        and kind.listing.model is model
        and not kind.is_import
        for batch in plans.batches_of(operation)
        for key in batch.read()[0][max(0, operation.cursor - batch.start) :]
    }


def _prune_jobs(run: RunContext, cutoff: datetime, in_use: list[Any]) -> tuple[int, int]:
    """Delete each job whole, or not at all, since its first entry holds its id and its ref.

    Returns how many runs went, and how many entries that never ran.
    """
    ended = Q(run__ended_at__lt=cutoff, run__dead_letter=None)
    withdrawn = Q(status=EntryStatus.CANCELLED, left_queue_at__lt=cutoff, run=None)
    expired = QueueEntry.objects.filter(ended | withdrawn).exclude(operation__in=in_use)
    kept_attempts = QueueEntry.objects.filter(
        ~Exists(expired.filter(pk=OuterRef("pk"))), job_key=OuterRef("job_key")
    )
    planned_entries, planned_runs = _planned(QueueEntry), _planned(Run)
    runs = entries = 0
    old_runs = Run.objects.filter(ended_at__lt=cutoff, dead_letter=None)
    # Apart, and with the runs in a subquery, so that each search starts from its own index.
    for condition in (Q(pk__in=old_runs.values("entry")), withdrawn):
        candidates = QueueEntry.objects.filter(condition, ~Exists(kept_attempts))
        for found in list(sql.read_keys(candidates, _BATCH)):
            run.check_cancelled()
            with sqlite_throttle.throttled(), transaction.atomic():
                going = _lock_whole_jobs(found, expired, planned_entries, planned_runs)
                run_ids = [pk for pk in going.values() if pk]
                Run.objects.filter(sql.AnyOf("pk", run_ids)).only("pk").delete()
                QueueEntry.objects.filter(sql.AnyOf("pk", going)).only("pk").delete()
            runs += len(run_ids)
            entries += len(going) - len(run_ids)
    return runs, entries


def _lock_whole_jobs(
    found: list[int],
    expired: QuerySet[QueueEntry],
    planned_entries: set[int],
    planned_runs: set[int],
) -> dict[int, int | None]:
    """Of these entries' jobs, lock those that can go. Returns each of their entries' run ids."""
    job_keys = QueueEntry.objects.filter(sql.AnyOf("pk", found)).values_list("job_key", flat=True)
    of_these_jobs = sql.AnyOf("job_key", set(job_keys))
    free_entries = _lock_free(expired.filter(of_these_jobs))
    free_runs = _lock_free(Run.objects.filter(sql.AnyOf("entry", free_entries)))
    free_entries, free_runs = free_entries - planned_entries, free_runs - planned_runs
    # Read under the locks, since a requeue or an undo may have brought a job back.
    attempts = list(QueueEntry.objects.filter(of_these_jobs).values_list("job_key", "pk", "run"))
    kept = {
        job_key
        for job_key, entry_id, run_id in attempts
        if entry_id not in free_entries or (run_id and run_id not in free_runs)
    }
    return {entry_id: run_id for job_key, entry_id, run_id in attempts if job_key not in kept}


def _lock_free(rows: QuerySet[Any]) -> set[Any]:
    return set(sql.lock(rows, skip_locked=True).values_list("pk", flat=True))


def _in_batches(
    run: RunContext,
    rows: QuerySet[Any],
    remove: Callable[[QuerySet[Any]], object],
    keep: Container[Any] = (),
) -> int:
    count = 0
    for found in list(sql.read_keys(rows, _BATCH)):
        run.check_cancelled()
        with sqlite_throttle.throttled(), transaction.atomic():
            # Matched again under the lock, since an undo may have brought one back.
            batch = rows.filter(sql.AnyOf("pk", [pk for pk in found if pk not in keep]))
            ids = _lock_free(batch)
            remove(rows.model._default_manager.filter(sql.AnyOf("pk", ids)))
        count += len(ids)
    return count
