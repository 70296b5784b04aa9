"""What a run knows of its job's checkpoints: those that it finds, and those that it stores."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from django.db import Error, connections
from django.db.models import Case, F, When
from django.db.models.lookups import LessThanOrEqual

from runs.models import Checkpoint, CheckpointKind, Run
from trax.core import clock
from trax.core.db import sql
from trax.core.db.async_db import outside_event_loop
from trax.core.db.sizes import StoredBytes
from trax.core.db.watchdog import Watch, long_wait
from trax.engine.attempt import Attempt
from trax.engine.failures import Cancelled, PermanentError
from trax.engine.outages import through_outages
from trax.engine.records import Record, store_here

T = TypeVar("T")
Key = tuple[str, str, int]  # a kind, a name, and how often the run has reached those before

MAX_CHECKPOINTS = 10_000
_SMALL_BYTES = 2_000  # a larger value is read by itself, so that no answer is huge
_DECISION_SECONDS = 2  # after which the train goes on, and the worker stores it when it can


def open_transactions() -> int:
    return sum(len(each.atomic_blocks) for each in connections.all(initialized_only=True))


def if_small(column: str, *together_with: str) -> Case:
    """The column's text, or null if it is too large to be read with thousands of others."""
    is_small = LessThanOrEqual(StoredBytes(column, *together_with), _SMALL_BYTES)
    return Case(When(is_small, then=F(column)))


class Checkpoints:
    def __init__(self, attempt: Attempt, check_cancelled: Callable[[], None]) -> None:
        self._attempt, self._check_cancelled = attempt, check_cancelled
        self._reached = Counter[tuple[str, str]]()
        self._count = 0

    def next_key(self, kind: CheckpointKind, name: str) -> Key:
        self._count += 1
        if self._count > MAX_CHECKPOINTS:
            raise PermanentError(
                f"A job can have at most {MAX_CHECKPOINTS:,} steps, decisions and waits. Split it"
                " with run.gather."
            )
        self._reached[kind, name] += 1
        return kind.value, name, self._reached[kind, name] - 1

    @cached_property
    def has_waited(self) -> bool:
        not_waits = (CheckpointKind.STEP, CheckpointKind.DECISION)
        return any(kind not in not_waits for kind, _, _ in self._kept)

    def find(self, key: Key) -> Record:
        """Return the checkpoint that an earlier attempt stored, or a new one, which has no id."""
        record = self._kept.get(key) or Record(*key, self._attempt.run.id, clock.now())
        if record.result is None:
            whole = Checkpoint.objects.values_list("result", "secrets")
            result, secrets = self.read(lambda: whole.get(pk=record.id))
            record = record._replace(result=result, secrets=secrets)
        return record

    def give_back(self, record: Record) -> None:
        """Have the next checkpoint of this name take the place of one that was never stored."""
        self._reached[record.kind, record.name] = record.occurrence

    def store(self, record: Record) -> Record:
        """Hand the record to the worker, and wait for the commit that it shares with others."""
        if self._attempt.keeper:
            return self._stored(record, self._hand_over(record, None))
        # Under `trax.testing`, whose transaction may yet be rolled back.
        self._attempt.journal.records.append(record)
        return outside_event_loop(lambda: self.store_in_transaction(record))

    def store_decision(self, record: Record) -> None:
        """Unlike a step, a decision may be inside a transaction, and never holds its train up."""
        attempt = self._attempt
        # SQLite has one writer, so there the worker would wait for the train's own transaction.
        if attempt.keeper and (sql.is_postgresql() or not outside_event_loop(open_transactions)):
            self._hand_over(record, _DECISION_SECONDS)
        elif attempt.run.id:
            attempt.journal.records.append(record)  # in case that transaction is rolled back
            with suppress(Error):
                outside_event_loop(lambda: store_here(attempt.run, record))

    def store_in_transaction(self, record: Record) -> Record:
        if not self._attempt.run.id:  # `trax.testing.run` stores nothing
            return record
        sql.limit_idle_time()  # from here to the commit, it holds the lock of its run
        with Watch(long_wait()):
            return self._stored(record, store_here(self._attempt.run, record))

    def read(self, query: Callable[[], T]) -> T:
        """The train cannot go on without the answer, so this waits out an outage."""
        return through_outages(query, self._check_cancelled)

    def _hand_over(self, record: Record, seconds: float | None) -> int | None:
        attempt, began = self._attempt, time.monotonic()
        stored_as = attempt.keeper and attempt.keeper(attempt, record, seconds)
        attempt.extend_deadline(time.monotonic() - began)
        return stored_as

    def _stored(self, record: Record, stored_as: int | None) -> Record:
        if stored_as is None:
            self._attempt.stop = self._attempt.stop or Cancelled("The run has ended elsewhere.")
            raise self._attempt.stop
        return record._replace(id=stored_as)

    @cached_property
    def _kept(self) -> dict[Key, Record]:
        run = self._attempt.run
        return {} if run.entry_id == run.job_id else self.read(self._load)  # a first has none

    def _load(self) -> dict[Key, Record]:
        small = {"result": if_small("result", "secrets"), "secrets": if_small("secrets", "result")}
        columns: list[Any] = [small.get(name, name) for name in Record._fields]
        own = Checkpoint.objects.kept().filter(job=self._attempt.run.job_id).order_by("pk")
        if self._attempt.run.manifest_id:  # which may have given the job another train since
            own = own.filter(run__train_name=self._attempt.run.train_name)
        records = list(map(Record._make, own.values_list(*columns)))
        decided_by = {it.run_id for it in records if it.kind == CheckpointKind.DECISION}
        void = decided_by - self._continued_runs() if decided_by else ()
        return {
            (it.kind, it.name, it.occurrence): it
            for it in records
            if not (it.kind == CheckpointKind.DECISION and it.run_id in void)
        }

    def _continued_runs(self) -> set[int]:
        """The runs whose decisions stand. A new input, or asking afresh, breaks this chain."""
        run, chain = self._attempt.run, set()
        replays = dict(Run.objects.filter(job=run.job_id).values_list("pk", "replay_of"))
        earlier = run.replay_of
        while earlier:
            chain.add(earlier)
            earlier = replays.get(earlier)
        return chain
