from functools import partial

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now

import manifests.kinds  # noqa: F401 (interfaces list kinds as they were registered, so those go first)
from manifests.filters import MANIFESTS
from manifests.trains.registry import has_train
from operations.bulk.kinds import Kind, register, register_undo
from operations.bulk.rehearsal import Rehearser
from runs import actions, editing
from runs.corrections import REHEARSED_ROWS, trains_needed
from runs.filters import QUEUE, RUNS
from runs.job_counts import JOB_TRACKER, responses_to_cancel
from runs.models import EntryStatus, RunState, WaitingEntry
from runs.undo import undo_trigger

CANCEL = register(
    Kind(
        "CANCEL",
        "Cancel",
        RUNS,
        actions.cancel,
        permissions=("runs.change_run",),
        changeable=Q(state=RunState.PENDING)
        | Q(state=RunState.IN_PROGRESS, cancel_requested=False),
        quick_rows=Q(),
        caveat="A run in progress is only asked to stop, and may still complete.",
        asks="stop",
        responses=responses_to_cancel,
        job_labels={
            "cancelled": "stopped",
            "completed": "completed anyway",
            "running": "still running",
        },
    )
)

_already_triggered = WaitingEntry.objects.queued().filter(
    manifest=OuterRef("pk"), by_operator=True, run_at__lte=Now()
)
TRIGGER = register(
    Kind(
        "TRIGGER",
        "Trigger",
        MANIFESTS,
        actions.trigger,
        permissions=("manifests.change_manifest",),
        changeable=Q(~Exists(_already_triggered)),
        options=actions.RunOptions,
        tracker=JOB_TRACKER,
    )
)
register_undo(TRIGGER, actions.Triggered, undo_trigger)

# Its undo is in `deadletters`, since it checks the dead letters that were requeued as these.
WITHDRAW = register(
    Kind(
        "WITHDRAW",
        "Withdraw",
        QUEUE,
        actions.withdraw,
        permissions=("runs.change_queueentry",),
        changeable=Q(status=EntryStatus.QUEUED),
    )
)

EDIT = register(
    Kind(
        "EDIT",
        "Edit",
        QUEUE,
        editing.edit,
        permissions=("runs.change_queueentry",),
        changeable=Q(status=EntryStatus.QUEUED),
        options=editing.EditOptions,
        batch_size=1_000,
        sized_rows=editing.sized_rows,
        has_code=has_train,
        needs=trains_needed,
        rehearser=Rehearser(editing.try_edit, REHEARSED_ROWS, partial(editing.try_edit, skim=True)),
    )
)
register_undo(EDIT, editing.Edited, editing.undo_edit, sized_rows=editing.sized_rows)
