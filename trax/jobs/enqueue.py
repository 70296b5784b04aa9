"""Actions on one job, which may have entries, runs and dead letters."""

from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from deadletters.models import AWAITING
from manifests.access import MANIFEST_RESTRICTED, forbidden_manifests
from manifests.trains.registry import Definition
from operations.actors import Actor
from operations.batches.items import REF_TAKEN
from operations.bulk.selection import GONE
from operations.db import sql
from operations.db.async_db import outside_event_loop
from operations.errors import Refusal, Refused
from runs import queueing
from runs.filters import RUNS
from runs.items import QueueItem, queue_once
from runs.models import ACTIVE, EntryStatus, QueueEntry, Run
from runs.models.entry import new_key
from trax.jobs.holds import Activity

REQUEUE_RUN_PERMISSIONS = ("runs.change_run", "runs.add_queueentry")


def enqueue(
    definition: Definition,
    given: object,
    *,
    ref: str | None,
    run_at: datetime | None,
    priority: int,
    parent: Run | None = None,
) -> int:
    fields = {"train": definition.name, "run_at": run_at, "priority": priority}
    item = QueueItem.parse({"ref": new_key() if ref is None else ref, **fields})
    input_type = definition.input_type
    value = input_type.validate(given)
    is_compared = ref is not None and given is not None
    entry = item.entry_with(input_type.store(value), is_compared and input_type.as_sent(value))
    entry.parent_id = parent.pk if parent else None

    def store() -> int:
        if ref is None:
            queueing.enqueue([entry])
            return entry.pk
        try:
            with transaction.atomic():
                [result] = queue_once([entry])
        except IntegrityError:  # another caller has just committed the same ref
            [result] = queue_once([entry])
        if result.title == REF_TAKEN and is_compared:
            # Rows that version 0.1.0 stored have the fingerprint of their sets in no sorted order.
            entry.fingerprint = item.fingerprint_with(input_type.as_sent(value, sort_sets=False))
            [result] = queue_once([entry])
        if parent and not result.succeeded and (earlier := _queued_by_earlier_attempt(ref, parent)):
            return earlier
        return result.raise_if_failed().id or 0

    return outside_event_loop(store)


def _queued_by_earlier_attempt(ref: str, parent: Run) -> int | None:
    """A retry may work out other values for its child, such as a later time. The first stands."""
    attempts = Run.objects.filter(entry__job_key=parent.entry.job_key).exclude(pk=parent.pk)
    children = QueueEntry.objects.filter(external_id=ref, parent_id__in=attempts.values("pk"))
    return children.values_list("pk", flat=True).first()


def requeue_run(run_id: int, actor: Actor, *, ask_afresh: bool = False) -> int:
    """Queue the job of an ended run again, and return the entry's id."""
    with transaction.atomic():
        actor.require(*REQUEUE_RUN_PERMISSIONS)
        run = RUNS.visible(actor).select_related("entry").filter(pk=run_id).first()
        if run is None:
            raise Refused(GONE, Refusal.NOT_FOUND)
        manifests = queueing.lock_manifests([run.manifest_id])
        if forbidden_manifests(manifests, actor):
            raise Refused(MANIFEST_RESTRICTED)
        manifest = manifests.get(run.manifest_id)
        if not manifest:  # so that two requeues of one job take turns
            sql.lock(QueueEntry.objects.filter(job_key=run.entry.job_key)).values("pk").first()
        if blocker := why_not_requeued(run):
            raise Refused(blocker, Refusal.WRONG_STATE)
        entry = queueing.next_attempt(
            run.entry, run.pk, manifest, timezone.now(), by_operator=True, ask_afresh=ask_afresh
        )
        queueing.enqueue([entry])
        return entry.pk


def why_not_requeued(run: Run) -> str:
    if run.manifest_id:
        in_use = Activity.of([run.manifest_id]).reason(run.manifest_id)
        return in_use and f"Its manifest is in use. {in_use}"
    in_hand = QueueEntry.objects.filter(
        Q(status=EntryStatus.QUEUED)
        | Q(run__state__in=ACTIVE)
        | Q(run__dead_letter__status=AWAITING),
        job_key=run.entry.job_key,
    )
    return (
        "Its job is still queued, running, or awaiting as a dead letter."
        if in_hand.exists()
        else ""
    )
