"""Queues the job of an ended run again."""

from django.db import transaction
from django.db.models import Q

from deadletters.models import AWAITING
from manifests.access import MANIFEST_RESTRICTED, forbidden_manifests
from operations import clock, touched
from operations.actors import Actor
from operations.bulk.selection import GONE
from operations.db import sql
from operations.errors import Refusal, Refused
from runs import queueing
from runs.filters import RUNS
from runs.models import ACTIVE, EntryStatus, QueueEntry, Run
from trax.jobs import holds

REQUEUE_RUN_PERMISSIONS = ("runs.change_run", "runs.add_queueentry")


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
        touched.note([run.train_name, manifest.train_name if manifest else None])
        # With no manifest to lock, lock the job's entries, so that two requeues take turns.
        if not manifest:
            sql.lock(QueueEntry.objects.filter(job_key=run.entry.job_key)).values("pk").first()
        if blocker := why_not_requeued(run):
            raise Refused(blocker, Refusal.WRONG_STATE)
        entry = queueing.next_attempt(
            run.entry, run.pk, manifest, clock.now(), by_operator=True, ask_afresh=ask_afresh
        )
        queueing.enqueue([entry])
        return entry.pk


def why_not_requeued(run: Run) -> str:
    if run.manifest_id:
        hold = holds.why_not_requeued([run.manifest_id]).get(run.manifest_id)
        return f"Its manifest is in use. {hold.value}" if hold else ""
    unfinished = QueueEntry.objects.filter(
        Q(status=EntryStatus.QUEUED)
        | Q(run__state__in=ACTIVE)
        | Q(run__dead_letter__status=AWAITING),
        job_key=run.entry.job_key,
    )
    return (
        "Its job is still queued, running, or awaiting as a dead letter."
        if unfinished.exists()
        else ""
    )
