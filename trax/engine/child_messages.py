"""What a worker and its child process say to each other. A journal's entries go as they are."""

import select
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import NamedTuple

from trax import conf
from trax.core.inputs.stored import Input
from trax.engine.failures import RunFailure, Stopped
from trax.engine.journal import EndWrite
from trax.engine.records import Record
from trax.engine.retries import NextStep
from trax.engine.started import StartedRun

IDLE_SECONDS = 60  # after which a child is given no more jobs


def keeps_children() -> bool:
    """Celery's tasks all run in children, so those start with their node and last as long."""
    return bool(conf.celery_app())


def waiter_for(pipe: Connection) -> Callable[[float | None], bool]:
    """The same as `pipe.poll`, which sets up a selector at every call."""
    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    return lambda seconds: bool(poller.poll(None if seconds is None else seconds * 1_000))


class Job(NamedTuple):
    """To the child."""

    run: StartedRun
    module: str  # which defines the train
    flags_read_at: float  # by the monotonic clock, which all of a machine's processes share
    clock_offset: float
    deadline: float | None  # which the worker assumes, if the child has run this train before


class Deadline(NamedTuple):
    """From the child, once it has loaded the train or has had to wait."""

    deadline: float


class FlagsWanted(NamedTuple):
    """From the child, which waits for `Flags`."""


class Flags(NamedTuple):
    read_at: float
    stop: Stopped | None


class Keep(NamedTuple):
    """From the child, which waits for what the worker's `Keeper` returns."""

    record: Record
    seconds: float | None


class Ended(NamedTuple):
    """From the child. The worker has the steps already."""

    output: Input
    failure: RunFailure | None
    next_step: NextStep
    records: list[Record]
    end_writes: list[EndWrite]
    is_reusable: bool
