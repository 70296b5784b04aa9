"""Writes checkpoints, on a worker's connection for many runs at once, or on a train's own."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from queue import SimpleQueue
from typing import Any, NamedTuple

from django.db import connection

from runs.models import Run
from runs.models.job import statements
from trax.core.db.round_trips import Call
from trax.core.db.statements import as_json
from trax.core.inputs.stored import Input
from trax.engine.started import StartedRun, identities_in

_LOCKED_SECONDS = 0.01
_TIMES = ("started_at", "ended_at", "times_out_at")


class Record(NamedTuple):
    """A `Checkpoint` as a train has it."""

    kind: str
    name: str
    occurrence: int
    run_id: int
    started_at: datetime
    ended_at: datetime | None = None
    result: str = ""
    secrets: str = ""
    has_raised: bool = False
    forgotten_by: int | None = None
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
    # It gets the checkpoint's id after the commit, or None if the run has ended without it.
    answer: SimpleQueue[int | None] = field(default_factory=SimpleQueue)

    @property
    def size(self) -> int:
        return self.record.size


def _key(run: StartedRun, record: Record) -> tuple[Any, ...]:
    return run.job_id, record.kind, record.name, record.occurrence, record.run_id


def call_to_store(records: Sequence[tuple[StartedRun, Record]]) -> Call:
    to_db = connection.ops.adapt_datetimefield_value
    # A statement can write a row only once, so the last version of each record stands.
    latest = {(run.started_at, *_key(run, record)): (run, record) for run, record in records}
    rows = [
        record._asdict()
        | {name: to_db(getattr(record, name)) for name in _TIMES}
        | {"job_id": run.job_id, "writer_id": run.id, "writer_start": to_db(run.started_at)}
        for run, record in latest.values()
    ]
    return "store_checkpoints", {"checkpoints": as_json(rows)}


def ids_given(
    records: Sequence[tuple[StartedRun, Record]], rows: Sequence[Any]
) -> list[int | None]:
    """Each record's id, from the rows of its call. It is 0 if its run was locked, so that it must
    be tried again, and None if its run has ended."""
    stored = {tuple(key): pk for *key, pk in rows}
    ids = [stored.get(_key(run, record)) for run, record in records]
    unstored = [run for (run, _), pk in zip(records, ids, strict=True) if not pk]
    active = identities_in(Run.objects.in_progress(), unstored) if unstored else ()
    return [
        pk or (0 if run.identity in active else None)
        for (run, _), pk in zip(records, ids, strict=True)
    ]


def store_here(run: StartedRun, record: Record) -> int | None:
    """Store a record in this thread's transaction. Returns its id, or None if its run has ended."""
    name, values = call_to_store(own := [(run, record)])
    while (stored_as := ids_given(own, statements.run(name, **values))[0]) == 0:
        time.sleep(_LOCKED_SECONDS)
    return stored_as
