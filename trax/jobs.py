"""Actions on one job, which may have entries, runs and dead letters."""

from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from deadletters.models import AWAITING
from manifests.access import hidden_trains
from manifests.definitions import Definition
from manifests.refs import FORBIDDEN_TRAIN
from operations import sql
from operations.actions import GONE
from operations.actors import Actor
from operations.refusals import Refusal, Refused
from runs import queueing
from runs.filters import RUNS
from runs.items import QueueItem, queue_once
from runs.models import ACTIVE, EntryStatus, QueueEntry
from runs.models.entry import new_key
from trax.engine.bridging import outside_event_loop
from trax.holds import Activity

REQUEUE_RUN_PERMISSIONS = ("runs.change_run", "runs.add_queueentry")


def enqueue(
    definition: Definition,
    given: object,
    *,
    ref: str | None,
    run_at: datetime | None,
    priority: int,
    parent_id: int | None = None,
) -> int:
    fields = {"train": definition.name, "run_at": run_at, "priority": priority}
    item = QueueItem.parse({"ref": new_key() if ref is None else ref, **fields})
    stored = definition.accept(given)
    entry = item.entry_with(stored, stored.revealed())
    entry.parent_id = parent_id

    def store() -> int:
        if ref is None:
            queueing.enqueue([entry])
            return entry.pk
        try:
            with transaction.atomic():
                [result] = queue_once([entry])
        except IntegrityError:  # another caller has just committed the same ref
            [result] = queue_once([entry])
        return result.or_refuse().id or 0

    return outside_event_loop(store)


def requeue_run(run_id: int, actor: Actor, *, ask_afresh: bool = False) -> int:
    """Queue the job of an ended run again, and return the entry's id."""
    with transaction.atomic():
        actor.require(*REQUEUE_RUN_PERMISSIONS)
        run = RUNS.visible(actor).select_related("entry").filter(pk=run_id).first()
        if run is None:
            raise Refused(GONE, Refusal.NOT_FOUND)
        manifest = queueing.lock_manifests([run.manifest_id]).get(run.manifest_id)
        if manifest and manifest.train_name in hidden_trains(actor):
            raise Refused(FORBIDDEN_TRAIN)
        if manifest and (in_use := Activity.of([manifest.pk]).reason(manifest.pk)):
            raise Refused(f"Its manifest is in use. {in_use}", Refusal.WRONG_STATE)
        if not manifest and _is_in_hand(run.entry.job_key):
            message = "Its job is still queued, running, or awaiting as a dead letter."
            raise Refused(message, Refusal.WRONG_STATE)
        entry = queueing.another_attempt(
            run.entry, run.pk, manifest, timezone.now(), by_operator=True, ask_afresh=ask_afresh
        )
        queueing.enqueue([entry])
        return entry.pk


def _is_in_hand(job_key: str) -> bool:
    entries = QueueEntry.objects.filter(job_key=job_key)
    sql.lock(entries).values("pk").first()  # so that two requeues of one job take turns
    return entries.filter(
        Q(status=EntryStatus.QUEUED)
        | Q(run__state__in=ACTIVE)
        | Q(run__dead_letter__status=AWAITING)
    ).exists()
