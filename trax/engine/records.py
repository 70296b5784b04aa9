"""Writes checkpoints, on a worker's connection for many runs at once, or on a train's own."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db import connection

from runs.models import Run
from runs.models.job import statements
from trax.core.db.round_trips import Call, RoundTrips
from trax.core.db.statements import as_json
from trax.core.inputs.stored import Input
from trax.engine.started import StartedRun, identities_in

_LOCKED_SECONDS = 0.01


class Record(NamedTuple):
    """A `Checkpoint` as a train has it. Up to `id`, it is in the order of `given_checkpoints`."""

    kind: str
    name: str
    occurrence: int
    run_id: int
    started_at: datetime
    ended_at: datetime | None = None
    result: str = ""
    secrets: str = ""
    replayed: bool = False
    times_out_at: datetime | None = None
    signal_id: int | None = None
    children: int | None = None
    returns_errors: bool = False
    id: int = 0  # until it is stored

    @property
    def stored_result(self) -> Input:
        return Input(self.result, self.secrets)

    @property
    def size(self) -> int:
        return len(self.result) + len(self.secrets)


@dataclass(slots=True)
class Handed:
    """A record that a train's thread is waiting to have stored."""

    run: StartedRun
    record: Record
    is_done: threading.Event = field(default_factory=threading.Event)
    id: int | None = 0  # None if it cannot be stored, since its run has ended

    @property
    def size(self) -> int:
        return self.record.size


def call_to_store(records: Sequence[tuple[StartedRun, Record]]) -> Call:
    to_db = connection.ops.adapt_datetimefield_value
    rows = [
        [
            to_db(value) if isinstance(value, datetime) else value
            for value in (run.id, run.started_at, run.job_id, *record[:-1])
        ]
        for run, record in records
    ]
    return "store_checkpoints", {"checkpoints": as_json(rows)}


def store_handed(handed: Sequence[Handed], trips: RoundTrips) -> list[Handed]:
    """Store records in one statement. Returns those to try again, since their runs are locked."""
    [rows] = trips.run([call_to_store([(each.run, each.record) for each in handed])])
    ids = {tuple(key): pk for *key, pk in rows}
    for each in handed:
        each.id = ids.get((each.run.job_id, *each.record[:4]), 0)
    unstored = [each.run for each in handed if not each.id]
    active = identities_in(Run.objects.in_progress(), unstored) if unstored else ()
    for each in handed:
        if each.id or each.run.identity not in active:
            each.id = each.id or None
            each.is_done.set()
    return [each for each in handed if not each.is_done.is_set()]


def store_here(run: StartedRun, record: Record) -> int | None:
    """Store a record in this thread's transaction. Returns its id, or None if its run has ended."""
    handed = Handed(run, record)
    while store_handed([handed], RoundTrips(statements)):
        time.sleep(_LOCKED_SECONDS)
    return handed.id
