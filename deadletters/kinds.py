from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from deadletters import actions, undo
from deadletters.filters import DEAD_LETTERS
from deadletters.models import AWAITING
from operations.bulk.kinds import Kind, register, register_undo
from runs.actions import RunOptions, Withdrawn
from runs.job_counts import JOB_TRACKER
from runs.kinds import WITHDRAW
from runs.models import QueueEntry

_manifest_is_queued = Exists(QueueEntry.objects.queued().filter(manifest=OuterRef("manifest")))

REQUEUE = register(
    Kind(
        "REQUEUE",
        "Requeue",
        DEAD_LETTERS,
        actions.requeue,
        permissions=("deadletters.change_deadletter",),
        changeable=Q(~_manifest_is_queued, ~Q(run=None, manifest=None), status=AWAITING),
        options=RunOptions,
        tracker=JOB_TRACKER,
        in_one_statement=Q(manifest=None),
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
