from runs.models.entry import EntryStatus, Lane, QueueEntry
from runs.models.host import Host
from runs.models.journal import Decision, Step, StepState
from runs.models.run import ACTIVE, FailureClass, Run, RunState

__all__ = [
    "ACTIVE",
    "Decision",
    "EntryStatus",
    "FailureClass",
    "Host",
    "Lane",
    "QueueEntry",
    "Run",
    "RunState",
    "Step",
    "StepState",
]
