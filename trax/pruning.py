"""The built-in train that deletes old history."""

from collections.abc import Callable, Container
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from deadletters.models import DeadLetter
from manifests.trains.registry import PRUNE_TRAIN
from operations import clock
from operations.bulk import plans
from operations.bulk.kinds import kinds
from operations.db import sql, sqlite_throttle
from operations.models import AuditEntry, BulkOperation, Status
from runs.models import EntryStatus, Host, QueueEntry, Run
from trax.trains import RunContext, schedule, train

HISTORY = timedelta(days=30)
AUDIT_HISTORY = timedelta(days=365)
OFFLINE_HOSTS = timedelta(days=1)
_BATCH = 500


@train(name=PRUNE_TRAIN)
def prune(run: RunContext) -> dict[str, int]:
    now = clock.now()
    cutoff = now - HISTORY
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
    with run.junction("runs"):
        runs = Run.objects.filter(ended_at__lt=cutoff, dead_letter=None)
        runs = runs.exclude(entry__operation__in=in_use)
        deleted["runs"] = _in_batches(run, runs, _delete_runs, _planned(Run))
    with run.junction("entries"):
        entries = QueueEntry.objects.filter(status=EntryStatus.CANCELLED, left_queue_at__lt=cutoff)
        entries = entries.exclude(operation__in=in_use)
        deleted["entries"] = _in_batches(run, entries, QuerySet.delete, _planned(QueueEntry))
    with run.junction("audit"):
        audit = AuditEntry.objects.filter(at__lt=now - AUDIT_HISTORY)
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


def _delete_runs(runs: QuerySet[Run]) -> None:
    entry_ids = list(runs.values_list("entry", flat=True))
    runs.only("pk").delete()
    QueueEntry.objects.filter(sql.AnyOf("pk", entry_ids)).only("pk").delete()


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
            ids = list(sql.lock(batch, skip_locked=True).values_list("pk", flat=True))
            remove(rows.model._default_manager.filter(sql.AnyOf("pk", ids)))
        count += len(ids)
    return count
