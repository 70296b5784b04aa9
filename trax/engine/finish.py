"""Stores the results of runs and steps. A failure commits with its retry or dead letter."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from operator import attrgetter
from typing import Any

from django.db import connection, transaction

from runs.models import FailureClass, Job, Progress, Run, RunState, Step, StepState
from runs.models.ended_job import joins_wakeup
from runs.models.job import statements
from runs.signals import runs_cut_short
from trax.core import clock
from trax.core.db import sql
from trax.core.db.round_trips import Call, RoundTrips
from trax.core.db.savepoints import Rejected, write_or_bisect
from trax.core.db.statements import as_json, db_time
from trax.core.inputs.stored import Input
from trax.core.logs import log_context
from trax.engine.failures import NO_RESULT, RunFailure
from trax.engine.journal import NOTHING_UNSAVED, Journal, calls_to_store
from trax.engine.records import Handed, call_to_store, ids_given
from trax.engine.retries import MAX_POSTPONEMENTS, FailedRun, NextStep, retry_or_dead_letter
from trax.engine.scheduler import scheduler_wakeup
from trax.engine.started import StartedRun, identities_in

logger = logging.getLogger("trax.runs")

_LATE = "run=%s had already ended, or a failover lost its start, so a late result was rejected."


@dataclass(slots=True)
class RunResult:
    """How a run went, until that is stored."""

    run: StartedRun
    journal: Journal | None = None  # none if the run's host is gone
    output: Input = NO_RESULT
    failure: RunFailure | None = None
    next_step: NextStep = NextStep.RETRY
    at: datetime = field(default_factory=clock.now)

    @property
    def is_postponed(self) -> bool:
        return self.failure is not None and self.failure.postponed_seconds is not None

    @property
    def size(self) -> int:
        """About how many bytes it adds to a statement."""
        size = len(self.output.text) + len(self.output.secrets)
        size += len(self.failure.stack_trace) + len(self.failure.reason) if self.failure else 0
        return size + (self.journal.size if self.journal else 0)


Finished = RunResult | Handed  # a run, or one of its steps


def finish_runs(results: Sequence[Finished], trips: RoundTrips | None = None) -> list[Finished]:
    """Store results in a transaction of their own, so that a bad one cannot hold up the rest.

    Returns those that must be tried again.
    """
    unwritten, write = list[Finished](), partial(_write_alone, trips or RoundTrips(statements))
    for (result, *_), written in write_or_bisect(results, write):
        if isinstance(written, Rejected):
            logger.error("run=%s could not have its end stored. %s", result.run.id, written.reason)
            failure = RunFailure("EndNotStored", written.reason, FailureClass.PERMANENT)
            bare = RunResult(result.run, failure=failure, next_step=NextStep.DEAD_LETTER)
            [(_, is_left)] = write_or_bisect([bare], write)
            # A step is tried again, and so learns that its run has ended.
            unwritten += [result] if is_left or isinstance(result, Handed) else []
        else:
            unwritten += written
    return unwritten


def _write_alone(trips: RoundTrips, results: Sequence[Finished]) -> list[Finished]:
    sql.limit_waits()
    ends = Ends(results, trips)
    return ends.follow_up(trips.run(ends.calls()))


class Ends:
    """The storing of some results. Run its `calls`, and hand their rows to `follow_up`.

    One thread stores the results of a whole node, so it never waits for a row: a result that needs
    a locked one is left for later. Another host may also have recovered a run since it started, and
    queued its retry. That run has ended already, so nothing at all is written for its result.
    """

    def __init__(self, finished: Sequence[Finished], trips: RoundTrips) -> None:
        self._steps = [each for each in finished if isinstance(each, Handed)]
        results = [each for each in finished if isinstance(each, RunResult)]
        self._trips, self._calls = trips, list[Call]()
        # After a failover two runs can have the same id. A statement takes one of them.
        by_id = {result.run.id: result for result in results}
        self._results = list(by_id.values())
        self._put_off: list[Finished] = [it for it in results if by_id[it.run.id] is not it]
        # This is read before the steps are, since an abandoned thread may close its step at any
        # time.
        self._cut_short = {
            pk for pk, it in by_id.items() if not it.journal or it.journal.is_in_step
        }
        # Whether `follow_up` may write, and so must share a transaction with the calls.
        self.has_sequel = bool(self._cut_short) or any(
            it.failure or it.run.manifest_id or (it.journal and it.journal.has_sequel)
            for it in results
        )

    def calls(self) -> list[Call]:
        if self.has_sequel:
            self._lock_manifests()
            self._lock_jobs_that_wait()
            self._explain_lost_cancels()
            self._results = list(map(_within_postponement_limit, self._results))
        ends, journals, to_db = {}, [], connection.ops.adapt_datetimefield_value
        records, relatives = [(each.run, each.record) for each in self._steps], []
        rows = defaultdict[str, list[Any]](list)
        for result in self._results:
            run, journal = result.run, result.journal
            unsaved = journal.unsaved() if journal else NOTHING_UNSAVED
            ends[run.id] = _as_end(result, to_db, unsaved.progress)
            if unsaved.steps or unsaved.lines:
                journals.append((run.id, result.at, unsaved))
            if journal and journal.records:
                records += [(run, record) for record in journal.records]
            for write, item, _ in journal.end_writes if journal else ():
                if isinstance(write, str):
                    rows[write].append((run.id, to_db(result.at), *item))
            if run.parent_id or result.failure:  # a child, or what may be a cancelled parent
                relatives.append(run.id)
        self._calls = [call_to_store(records)] if records else []
        if ends:
            self._calls += [("end_runs", {"ends": as_json(ends)}), *calls_to_store(journals)]
        self._calls += [(name, {"rows": as_json(own)}) for name, own in rows.items()]
        if relatives:
            self._calls.append(("note_ended_runs", {"ids": as_json(relatives)}))
        return self._calls

    def follow_up(self, rows: Sequence[Sequence[Any]]) -> list[Finished]:
        """Write what the accepted ends lead to, and return the results that must be tried again."""
        rows_of = {name: own for (name, _), own in zip(self._calls, rows, strict=True)}
        states: dict[int, str] = dict(rows_of.get("end_runs", ()))
        if self._steps:
            self._answer_steps(rows_of["store_checkpoints"])
        if rows_of.get("note_ended_runs"):
            transaction.on_commit(joins_wakeup.wake)
        accepted = [result for result in self._results if result.run.id in states]
        if len(accepted) < len(self._results):
            self._put_off += _still_to_end([it for it in self._results if it.run.id not in states])
        if self.has_sequel:
            self._write_sequel(accepted, states)
        if logger.isEnabledFor(logging.INFO):
            transaction.on_commit(partial(_log, accepted, states))
        return self._put_off

    def _answer_steps(self, rows: Sequence[Any]) -> None:
        ids = ids_given([(each.run, each.record) for each in self._steps], rows)
        for step, stored_as in zip(self._steps, ids, strict=True):
            if stored_as == 0:
                self._put_off.append(step)
            else:
                transaction.on_commit(partial(step.answer.put, stored_as))

    def _lock_manifests(self) -> None:
        if ids := {result.run.manifest_id for result in self._results} - {None}:
            [rows] = self._trips.run([("locked_manifests", {"ids": as_json(list(ids))})])
            held = {pk for (pk,) in rows}
            self._put_off += [it for it in self._results if it.run.manifest_id in held]
            self._results = [it for it in self._results if it.run.manifest_id not in held]

    def _lock_jobs_that_wait(self) -> None:
        """See `runs.waits` for why."""
        if ids := [it.run.job_id for it in self._results if it.failure and it.failure.wait]:
            held = set(ids) - sql.lock_free(Job.objects.filter(sql.AnyOf("pk", ids)))
            # A job that a failover has lost is not held, and its result will be rejected.
            held = set(Job.objects.filter(sql.AnyOf("pk", held)).values_list("pk", flat=True))
            self._put_off += [it for it in self._results if it.run.job_id in held]
            self._results = [it for it in self._results if it.run.job_id not in held]

    def _explain_lost_cancels(self) -> None:
        """A run that stopped for a cancel which a failover then lost fails, and must say why."""
        if ids := [it.run.id for it in self._results if it.failure and it.failure.was_cancelled]:
            unasked = Run.objects.filter(sql.AnyOf("pk", ids), cancel_requested=False)
            lost = set(unasked.values_list("pk", flat=True))
            failure = RunFailure("Interrupted", "It stopped for a cancel that a failover lost.")
            self._results = [
                replace(it, failure=failure) if it.run.id in lost else it for it in self._results
            ]

    def _write_sequel(self, accepted: Sequence[RunResult], states: Mapping[int, str]) -> None:
        if cut_short := self._cut_short.intersection(states):
            left_open = Step.objects.filter(
                sql.AnyOf("run", cut_short), state=StepState.IN_PROGRESS
            )
            left_open.update(state=StepState.FAILED, ended_at=clock.now())
        self._note_successes([result for result in accepted if not result.failure])
        standing = [it for it in accepted if states[it.run.id] != RunState.CANCELLED]
        retry_or_dead_letter(
            [FailedRun(it.run, it.failure, it.next_step) for it in standing if it.failure]
        )
        _make_end_writes([it.journal for it in standing if it.journal])
        dealt_with = {it.run.id for it in standing if not it.failure or it.failure.is_dealt_with}
        if ids := [it.run.id for it in accepted if it.run.id not in dealt_with]:
            runs_cut_short.send(Run, run_ids=ids)

    def _note_successes(self, results: Sequence[RunResult]) -> None:
        if times := {it.run.manifest_id: db_time(it.at) for it in results if it.run.manifest_id}:
            given = {
                "times": as_json(times),
                "ids": as_json(list(times)),
                "now": db_time(clock.now()),
            }
            _, due = self._trips.run([("note_successes", given), ("make_dependents_due", given)])
            if due:
                transaction.on_commit(scheduler_wakeup.wake)


def _make_end_writes(journals: Sequence[Journal]) -> None:
    items = defaultdict(list)
    for write, item, _ in (each for journal in journals for each in journal.end_writes):
        if callable(write):
            items[write].append(item)
    for write in sorted(items, key=attrgetter("__name__")):  # so that all nodes lock in one order
        write(items[write])


def _within_postponement_limit(result: RunResult) -> RunResult:
    """A job that is always postponed would otherwise never come to anyone's notice."""
    is_counted = result.failure and result.is_postponed and not result.failure.wait
    if not (is_counted and result.run.postponements >= MAX_POSTPONEMENTS - 1):
        return result
    failure = RunFailure("RetryLater", f"The job was postponed {MAX_POSTPONEMENTS:,} times.")
    return replace(result, failure=failure, next_step=NextStep.DEAD_LETTER)


def _as_end(result: RunResult, to_db: Any, progress: Progress | None) -> tuple[Any, ...]:
    """The values that the statement `end_runs` reads by position."""
    failure, output = result.failure, result.output
    started_at, ended_at = to_db(result.run.started_at), to_db(result.at)
    state = "COMPLETED" if failure is None else "POSTPONED" if result.is_postponed else "FAILED"
    end = (started_at, state, ended_at, output.text, output.secrets or None, progress)
    # A run that stopped as it was asked to has no error to show.
    if failure is None or result.is_postponed or failure.was_cancelled:
        return end
    details = (failure.exception, failure.junction, failure.reason, failure.stack_trace)
    return (*end, (failure.failure_class, *details, failure.exception_path))


def _still_to_end(results: Sequence[RunResult]) -> list[RunResult]:
    """Of results that were not stored, those whose runs were only locked. The others came late."""
    active = identities_in(Run.objects.in_progress(), [it.run for it in results])
    for late in (it.run for it in results if it.run.identity not in active):
        logger.warning(_LATE, late.id)
    return [it for it in results if it.run.identity in active]


def _log(results: Sequence[RunResult], states: Mapping[int, str]) -> None:
    """A line for each run that completed or was cancelled.

    The rest are logged with their retries.
    """
    for result in results:
        run, seconds = result.run, (result.at - result.run.started_at).total_seconds()
        if (state := states[run.id]) in (RunState.COMPLETED, RunState.CANCELLED):
            with log_context(operation=run.operation_uuid):
                logger.info(
                    "run=%s of %s is %s after %.3f s.", run.id, run.train_name, state, seconds
                )
