from functools import partial

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Now

import manifests.kinds  # noqa: F401 (interfaces list kinds as they were registered, so those go first)
from manifests.filters import MANIFESTS
from manifests.trains.registry import has_train
from operations.bulk.kinds import Kind, register, register_undo
from operations.bulk.rehearsal import Rehearser
from runs import actions, editing, redoing, replaying, signalling
from runs.corrections import REHEARSED_ROWS, trains_needed
from runs.filters import JOBS, QUEUE, RUNS
from runs.job_counts import CANCEL_LABELS, JOB_TRACKER, responses_to_cancel
from runs.models import EntryStatus, Run, RunState, WaitingEntry
from runs.undo import undo_replay, undo_trigger
from runs.waits import takes_signals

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
        job_labels=CANCEL_LABELS,
    )
)

_already_triggered_or_at_a_wait = WaitingEntry.objects.queued().filter(
    Q(by_operator=True, run_at__lte=Now()) | Q(wait__isnull=False, run_at__gt=Now()),
    manifest=OuterRef("pk"),
)
TRIGGER = register(
    Kind(
        "TRIGGER",
        "Trigger",
        MANIFESTS,
        actions.trigger,
        permissions=("manifests.change_manifest",),
        changeable=Q(~Exists(_already_triggered_or_at_a_wait)),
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

_has_newer_job = Q(replaying.newer_job_of_key("pk", "key"), replaying.REPLAYABLE, key__gt="")
REPLAY = register(
    Kind(
        "REPLAY",
        "Replay",
        JOBS,
        replaying.replay,
        permissions=replaying.REQUEUE_RUN_PERMISSIONS,
        changeable=replaying.REPLAYABLE,
        options=replaying.ReplayOptions,
        tracker=JOB_TRACKER,
        warnings=[(_has_newer_job, replaying.NEWER_JOB)],
        notes=redoing.describe_steps,
    )
)
register_undo(REPLAY, actions.Triggered, undo_replay)

SIGNAL = register(
    Kind(
        "SIGNAL",
        "Signal",
        JOBS,
        signalling.signal,
        permissions=signalling.SIGNAL_PERMISSIONS,
        changeable=takes_signals(),
        options=signalling.SignalOptions,
        caveat="A signal cannot be taken back. A job that is not at that wait keeps it for later.",
    )
)

_unasked_runs = Run.objects.filter(job=OuterRef("pk"), ended_at=None, cancel_requested=False)
CANCEL_JOBS = register(
    Kind(
        "CANCEL_JOBS",
        "Cancel",
        JOBS,
        actions.cancel_jobs,
        permissions=(*CANCEL.permissions, *WITHDRAW.permissions),
        changeable=Q(Exists(WaitingEntry.objects.queued().filter(job=OuterRef("pk"))))
        | Q(Exists(_unasked_runs)),
        caveat="A running job is only asked to stop, and may still complete. The children that a"
        " job waits for are cancelled too.",
        asks="stop",
        responses=responses_to_cancel,
        job_labels=CANCEL_LABELS,
    )
)
