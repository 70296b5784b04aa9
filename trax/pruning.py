"""The built-in train that deletes old history."""

from collections.abc import Container, Iterator
from datetime import datetime, timedelta
from operator import itemgetter
from typing import Any

from django.db import transaction
from django.db.models import Exists, Min, Model, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from deadletters.models import AWAITING, DeadLetter
from manifests.trains.registry import PRUNE_TRAIN
from operations.bulk import plans
from operations.bulk.kinds import kinds
from operations.models import AuditEntry, BulkOperation, Status
from runs.models import Checkpoint, Child, Host, Job, QueueEntry, Run, SentSignal, WaitingEntry
from trax import conf
from trax.core import clock
from trax.core.db import sql, sqlite_throttle
from trax.core.db.sizes import StoredBytes, groups_by_size
from trax.models import CeleryResult, Chord
from trax.trains import RunContext, schedule, train

OFFLINE_HOSTS = timedelta(days=1)
_BATCH = 500
_RUN_BYTES = 4_000  # about what a run's other columns, its steps and its logs take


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
            plans.discard(operation)

    in_use = [pk for pair in live.values_list("pk", "follows") for pk in pair if pk]
    with run.junction("dead letters"):
        letters = DeadLetter.objects.filter(created_at__lt=cutoff, resolved_at__lt=cutoff)
        of_live = QueueEntry.objects.filter(operation__in=in_use)
        letters = letters.exclude(requeued_as__in=of_live.values("pk"))
        # A child outlasts its parent, and without its dead letter it would read as cancelled.
        of_child = Run.objects.filter(pk=OuterRef("run"), job__in=Child.objects.values("pk"))
        letters = letters.exclude(Exists(of_child))
        deleted["dead_letters"] = _delete_in_batches(run, letters, _planned(DeadLetter))
    with run.junction("jobs"):
        deleted["runs"], deleted["entries"] = _prune_jobs(run, cutoff, in_use)
    with run.junction("audit"):
        audit = AuditEntry.objects.filter(at__lt=now - conf.audit_kept())
        deleted["audit_entries"] = _delete_in_batches(run, audit)
    with run.junction("hosts"):
        hosts = Host.objects.filter(heartbeat_at__lt=now - OFFLINE_HOSTS)
        owners = Run.objects.in_progress().exclude(host=None).values("host")
        deleted["hosts"] = _delete_in_batches(run, hosts.exclude(pk__in=owners))
    if conf.celery_app():
        with run.junction("Celery's results"):
            results = CeleryResult.objects.filter(expires_at__lt=now)
            deleted["celery_results"] = _delete_in_batches(run, results)
            deleted["chords"] = _delete_in_batches(run, _finished_chords(cutoff))
    return deleted


schedule(PRUNE_TRAIN, prune, interval_seconds=3_600, group="trax", hold_on_dead_letter=False)


def _finished_chords(cutoff: datetime) -> QuerySet[Chord]:
    """A chord that has failed is kept for as long as a dead letter's requeue could mend it."""
    oldest = DeadLetter.objects.filter(status=AWAITING).aggregate(at=Min("run__job__created_at"))
    is_past_mending = Q(has_failed=True, changed_at__lt=oldest["at"] or cutoff)
    return Chord.objects.filter(Q(has_fired=True) | is_past_mending, changed_at__lt=cutoff)


def _planned(model: type[Model]) -> set[int]:
    """The rows that an unfinished operation has still to reach."""
    return {
        key
        for operation in BulkOperation.objects.unfinished()
        if (kind := kinds.get(operation.kind))
        and kind.listing.model is model
        and not kind.is_import
        for batch in plans.batches_of(operation)
        for key in batch.row_ids[max(0, operation.cursor - batch.start) :]
    }


def _prune_jobs(run: RunContext, cutoff: datetime, in_use: list[Any]) -> tuple[int, int]:
    """Delete each job whole, or not at all.

    Returns how many runs went, and how many entries that never ran.
    """
    not_in_use = ~Q(operation__in=in_use)
    old_run = Q(not_in_use, ended_at__lt=cutoff, dead_letter=None)
    old_entry = Q(not_in_use, withdrawn_at__lt=cutoff)
    own_runs = Run.objects.filter(job=OuterRef("pk"))
    own_entries = WaitingEntry.objects.filter(job=OuterRef("pk"))
    expired = Job.objects.filter(
        ~Exists(own_runs.exclude(old_run)),
        ~Exists(own_entries.queued()),
        # Its parent reads its result at every attempt, and so must go first.
        ~Exists(Child.objects.filter(pk=OuterRef("pk"))),
        ~Exists(own_entries.withdrawn().exclude(old_entry)),
    )
    # A job has the id of its first entry.
    planned_entries, planned_runs = _planned(QueueEntry) | _planned(Job), _planned(Run)
    runs = entries = 0
    # Apart, so that each search starts from its own index.
    with_old_runs = Q(pk__in=Run.objects.filter(old_run).values("job"))
    with_old_entries = Q(pk__in=WaitingEntry.objects.withdrawn().filter(old_entry).values("job"))
    for candidates in (with_old_runs, with_old_entries):
        for found in list(_in_batches(expired.filter(candidates))):
            run.check_cancelled()
            with sqlite_throttle.throttled(), transaction.atomic():
                free = _lock_whole_jobs(found, planned_entries, planned_runs)
                # Matched again under the locks, since a requeue or an undo may have brought one
                # back.
                going = list(expired.filter(sql.AnyOf("pk", free)).values_list("pk", flat=True))
                of_these = sql.AnyOf("job", going)
                checkpoints = Checkpoint.objects.filter(of_these)
                _delete(Child.objects.filter(gather__in=checkpoints))
                _delete(checkpoints)
                _delete(SentSignal.objects.filter(of_these))
                runs += _delete(Run.objects.filter(of_these))
                entries += _delete(WaitingEntry.objects.withdrawn().filter(of_these))
                _delete(Job.objects.filter(sql.AnyOf("pk", going)))
    return runs, entries


def _in_batches(jobs: QuerySet[Job]) -> Iterator[list[int]]:
    """Their ids, fewer at a time where they have large inputs or results, or many attempts."""
    runs = Run.objects.filter(job=OuterRef("pk")).values("job")
    of_runs = runs.annotate(size=Sum(StoredBytes(*Run.LARGE) + _RUN_BYTES)).values("size")
    sized = jobs.annotate(size=StoredBytes(*Job.INPUT) + Coalesce(Subquery(of_runs), 0))
    for chunk in sql.read_columns(sized, _BATCH, "size"):
        yield from ([pk for pk, _ in group] for group in groups_by_size(chunk, itemgetter(1)))


def _lock_whole_jobs(ids: list[int], planned_entries: set[int], planned_runs: set[int]) -> set[int]:
    """Lock these jobs with all their attempts. Leaves out each that is partly locked or planned."""
    jobs = sql.lock_free(Job.objects.filter(sql.AnyOf("pk", ids)))
    of_these = sql.AnyOf("job", jobs)
    entries = sql.lock_free(WaitingEntry.objects.withdrawn().filter(of_these))
    runs = sql.lock_free(Run.objects.filter(of_these)) - planned_runs
    attempts = QueueEntry.objects.filter(of_these).values_list("job", "pk", "run")
    return jobs - {
        job_id
        for job_id, entry_id, run_id in attempts
        if entry_id in planned_entries or not (run_id in runs or entry_id in entries)
    }


def _delete(rows: QuerySet[Any]) -> int:
    return rows.only("pk").delete()[1].get(rows.model._meta.label, 0)


def _delete_in_batches(
    run: RunContext,
    rows: QuerySet[Any],
    keep: Container[Any] = (),
) -> int:
    count = 0
    for found in list(sql.read_ids(rows, _BATCH)):
        run.check_cancelled()
        with sqlite_throttle.throttled(), transaction.atomic():
            # Matched again under the lock, since an undo may have brought one back.
            batch = rows.filter(sql.AnyOf("pk", [pk for pk in found if pk not in keep]))
            ids = sql.lock_free(batch)
            rows.model._default_manager.filter(sql.AnyOf("pk", ids)).delete()
        count += len(ids)
    return count
