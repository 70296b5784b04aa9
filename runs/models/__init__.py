from runs.models.entry import EntryStatus, Lane, NewJob, QueueEntry
from runs.models.host import Host
from runs.models.journal import Decision, LogLine, Step, StepState
from runs.models.run import ACTIVE, FailureClass, Progress, Run, RunEnd, RunState, failure_text

__all__ = [
    "ACTIVE",
    "Decision",
    "EntryStatus",
    "FailureClass",
    "Host",
    "Lane",
    "LogLine",
    "NewJob",
    "Progress",
    "QueueEntry",
    "Run",
    "RunEnd",
    "RunState",
    "Step",
    "StepState",
    "failure_text",
]
