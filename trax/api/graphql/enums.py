import enum
from typing import Any

import graphene
from django.db.models import Choices

from deadletters import models as letters
from manifests import schedules
from operations.batches import writes
from operations.bulk.kinds import filter_kinds
from runs import models as runs
from runs import states
from trax.core import errors

_by_choices: dict[type, Any] = {}


def _enum(name: str, description: str, choices: type[enum.Enum] | None, /, **meanings: str) -> Any:
    values = {key: choices[key].value if choices else key for key in meanings}
    members = enum.StrEnum(name, values)  # type: ignore[misc]
    made = graphene.Enum.from_enum(
        members, description=lambda member: meanings[member.name] if member else description
    )
    if choices:
        _by_choices[choices] = made
    return made


def of(choices: type[Choices]) -> Any:
    """The GraphQL type of a filter's or an option's choices."""
    if choices not in _by_choices:
        meanings = {member.name: str(member.label) for member in choices}
        _enum(choices.__name__, choices.__doc__ or choices.__name__, choices, **meanings)
    return _by_choices[choices]


TrainState = _enum(
    "TrainState",
    "Where a run is.",
    runs.RunState,
    PENDING="Handed to a worker, and not started.",
    IN_PROGRESS="Its train is running.",
    COMPLETED="Its train returned.",
    FAILED="Its train raised, or its host was lost.",
    CANCELLED="An operator cancelled it.",
    POSTPONED="Its train asked to run again later.",
)
JobState = _enum(
    "JobState",
    "Where a job is.",
    states.JobState,
    QUEUED="It waits for its first attempt, or for its next.",
    RUNNING="Its train is running.",
    WAITING="It sleeps, or waits for a signal or for its children.",
    COMPLETED="Its train returned.",
    DEAD_LETTERED="Its last attempt failed. It stays so when its dead letter is acknowledged.",
    CANCELLED="It was withdrawn or cancelled.",
    EXPIRED="It, or its retry, had not started in time.",
)
FailureClass = _enum(
    "FailureClass",
    "What kind of failure a run had.",
    runs.FailureClass,
    UNCLASSIFIED="No failure, or an error of no known class.",
    TRANSIENT="Likely to succeed later.",
    CONFLICT="It lost a race with another change.",
    PERMANENT="No retry can help.",
)
JunctionRunState = _enum(
    "JunctionRunState",
    "Where a step is.",
    runs.StepState,
    IN_PROGRESS="The run is inside it.",
    COMPLETED="The run passed through it.",
    POSTPONED="The train asked to run again later, from inside it.",
    FAILED="The run failed inside it.",
    CANCELLED="The run was cancelled inside it.",
)
WorkQueueStatus = _enum(
    "WorkQueueStatus",
    "Where a queue entry is.",
    runs.EntryStatus,
    QUEUED="Waiting.",
    DISPATCHED="It has a run.",
    CANCELLED="Withdrawn.",
)
DeadLetterStatus = _enum(
    "DeadLetterStatus",
    "What has been done about a dead letter.",
    letters.DeadLetterStatus,
    AWAITING_INTERVENTION="Nothing yet.",
    RETRIED="Its job was requeued.",
    ACKNOWLEDGED="It was set aside, with a note.",
)
ScheduleType = _enum(
    "ScheduleType",
    "What makes a manifest due.",
    schedules.ScheduleType,
    CRON="A cron expression.",
    INTERVAL="A fixed interval.",
    ONCE="One time.",
    DEPENDENT="Its parent's success.",
    ON_DEMAND="Only a trigger.",
)
SortOrder = _enum(
    "SortOrder", "The order of a list.", None, NEWEST="Newest first.", OLDEST="Oldest first."
)
BulkOperationKind = _enum(
    "BulkOperationKind",
    "What an operation does to each id.",
    None,
    **{kind.name: kind.description for kind in filter_kinds()},
    UNDO="Reverses an earlier operation. It cannot be started from a filter.",
    IMPORT="Loads a file. It cannot be started from a filter.",
    CUSTOM="A host project's own action, or any other kind that this node has no code for.",
)
BulkOperationStatus = _enum(
    "BulkOperationStatus",
    "Where an operation is.",
    None,
    PLANNED="Not confirmed, so nothing has changed.",
    RUNNING="Its batches are being applied.",
    PAUSED="An operator or its canary paused it.",
    FINISHED="Every id has an outcome.",
    FAILED="A batch could not be applied. It can be resumed.",
    CANCELED="An operator stopped it.",
)
CanaryVerdict = _enum(
    "CanaryVerdict",
    "How a canary went.",
    None,
    TRYING="It is queueing its jobs, or waiting for them.",
    PASSED="At most one in ten of its jobs did not complete.",
    BRAKED="It paused the operation.",
    OVERRIDDEN="It braked, and an operator went on anyway.",
    FAILED="Too many of its jobs did not complete, but the operation had already ended.",
    UNDECIDED="The operation has ended, and there are too few ended jobs to judge by.",
)
DeadLetterRequeueJobStatus = _enum(
    "DeadLetterRequeueJobStatus",
    "Where a requeue of every dead letter is.",
    None,
    RUNNING="Running or paused.",
    SUCCEEDED="Every id has an outcome.",
    FAILED="A batch could not be applied.",
    CANCELED="An operator stopped it.",
)
Refusal = _enum(
    "Refusal",
    "Why nothing was done.",
    errors.Refusal,
    INVALID="An argument is wrong.",
    BUSY="Another operation is running on this node.",
    COUNT_MISMATCH="The filter matches another number of rows.",
    NOTHING_MATCHED="There is nothing to act on.",
    NOT_FOUND="There is no such operation.",
    EXPIRED="The plan is too old to confirm.",
    WRONG_STATE="The operation's state does not allow it.",
)
BatchMode = _enum(
    "BatchMode",
    "What a bad item does to the rest of its batch.",
    writes.Mode,
    PARTIAL="Nothing: the valid items are stored.",
    ATOMIC="It keeps all of them from being stored.",
)
