from runs.models.checkpoint import Checkpoint, CheckpointKind, Child, SentSignal
from runs.models.ended_job import EndedJob
from runs.models.entry import Lane, NextAttempt, WaitingEntry
from runs.models.host import Host
from runs.models.job import Job, JobSettings, NewJob
from runs.models.journal import LogLine, Step, StepState
from runs.models.listed_entry import EntryStatus, QueueEntry
from runs.models.run import ACTIVE, FailureClass, Progress, Run, RunState, failure_text, of_attempt

__all__ = [
    "ACTIVE",
    "Checkpoint",
    "CheckpointKind",
    "Child",
    "EndedJob",
    "EntryStatus",
    "FailureClass",
    "Host",
    "Job",
    "JobSettings",
    "Lane",
    "LogLine",
    "NewJob",
    "NextAttempt",
    "Progress",
    "QueueEntry",
    "Run",
    "RunState",
    "SentSignal",
    "Step",
    "StepState",
    "WaitingEntry",
    "failure_text",
    "of_attempt",
]
