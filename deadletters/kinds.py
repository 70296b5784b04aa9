from datetime import datetime
from functools import partial

from django.db.models import Exists, OuterRef, Q

from deadletters import actions, undo
from deadletters.filters import DEAD_LETTERS
from deadletters.models import AWAITING
from manifests.trains.registry import has_train
from operations.bulk.kinds import JOB_LABELS, Kind, register, register_undo
from operations.bulk.rehearsal import Rehearser
from runs.actions import Withdrawn
from runs.corrections import REHEARSED_ROWS, trains_needed
from runs.job_counts import JOB_TRACKER
from runs.kinds import WITHDRAW
from runs.models import Job, WaitingEntry
from runs.redoing import describe_steps
from runs.replaying import NEWER_JOB, newer_job_of_key

_manifest_is_queued = Exists(WaitingEntry.objects.queued().filter(manifest=OuterRef("manifest")))
_has_newer_job = Q(
    Exists(Job.objects.filter(key__gt="")),  # asked once, and without keys no run is then read
    newer_job_of_key("run__job", "run__key"),
    status=AWAITING,
    run__key__gt="",
)

REQUEUE = register(
    Kind(
        "REQUEUE",
        "Requeue",
        DEAD_LETTERS,
        actions.requeue,
        permissions=("deadletters.change_deadletter",),
        changeable=Q(~_manifest_is_queued, ~Q(run=None, manifest=None), status=AWAITING),
        options=actions.RequeueOptions,
        tracker=JOB_TRACKER,
        job_labels=JOB_LABELS | {"failed": "failed again"},
        warnings=[(_has_newer_job, NEWER_JOB)],
        notes=describe_steps,
        quick_rows=Q(manifest=None),
        sized_rows=actions.sized_rows,
        has_code=has_train,
        needs=trains_needed,
        rehearser=Rehearser(
            actions.try_requeue,
            REHEARSED_ROWS,
            skim=partial(actions.try_requeue, skim=True),
            applies_to=lambda options: bool(options.edit),
        ),
    )
)
ACKNOWLEDGE = register(
    Kind(
        "ACKNOWLEDGE",
        "Acknowledge",
        DEAD_LETTERS,
        actions.acknowledge,
        permissions=("deadletters.change_deadletter",),
        changeable=Q(status=AWAITING),
        options=actions.AcknowledgeOptions,
    )
)
register_undo(REQUEUE, int, undo.undo_requeue)
register_undo(ACKNOWLEDGE, datetime, undo.undo_acknowledge)
register_undo(WITHDRAW, Withdrawn, undo.undo_withdraw)
