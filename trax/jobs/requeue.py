"""Queues the job of an ended run again."""

from django.db import transaction
from django.db.models import Exists, Q

from deadletters.models import AWAITING
from manifests.access import MANIFEST_RESTRICTED, forbidden_manifests
from operations import involved_trains
from operations.actors import Actor
from operations.bulk.selection import GONE
from runs import queueing
from runs.filters import RUNS
from runs.models import ACTIVE, Job, Run, WaitingEntry
from runs.replaying import REQUEUE_RUN_PERMISSIONS as REQUEUE_RUN_PERMISSIONS
from trax.core.db import sql
from trax.core.errors import Refusal, Refused
from trax.jobs import holds


def requeue_run(run_id: int, actor: Actor, *, ask_afresh: bool = False) -> int:
    """Queue the job of an ended run again, and return the entry's id."""
    with transaction.atomic():
        actor.require(*REQUEUE_RUN_PERMISSIONS)
        run = RUNS.visible(actor).filter(pk=run_id).first()
        if run is None:
            raise Refused(GONE, Refusal.NOT_FOUND)
        manifests = queueing.lock_manifests([run.manifest_id])
        if forbidden_manifests(manifests, actor):
            raise Refused(MANIFEST_RESTRICTED)
        manifest = manifests.get(run.manifest_id)
        involved_trains.note([run.train_name, manifest.train_name if manifest else None])
        # With no manifest to lock, lock the job, so that two requeues take turns.
        if not (manifest or sql.lock(Job.objects.filter(pk=run.job_id)).values("pk").first()):
            raise Refused(GONE, Refusal.NOT_FOUND)
        if blocker := why_not_requeued(run):
            raise Refused(blocker, Refusal.WRONG_STATE)
        request = queueing.OperatorRequest(ask_afresh=ask_afresh)
        return queueing.requeue_runs([run.pk], manifests, request)[run.pk]


def why_not_requeued(run: Run) -> str:
    if run.manifest_id:
        hold = holds.why_not_requeued([run.manifest_id]).get(run.manifest_id)
        return f"Its manifest is in use. {hold.value}" if hold else ""
    is_open = Q(state__in=ACTIVE) | Q(dead_letter__status=AWAITING)
    open_runs = Run.objects.filter(is_open, job=run.job_id)
    queued = WaitingEntry.objects.queued().filter(job=run.job_id)
    # In one query, or a job that has just started might be seen in neither.
    if Job.objects.filter(Exists(open_runs) | Exists(queued), pk=run.job_id).exists():
        return "Its job is still queued, running, or awaiting as a dead letter."
    return ""
