"""Stores the results of runs. A failure commits together with its retry or dead letter."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from manifests.inputs.stored import Input
from manifests.models import Manifest
from operations import clock
from operations.db import sql
from operations.db.savepoints import Rejected, write_or_bisect
from operations.logs import log_context
from runs import queueing
from runs.models import FailureClass, QueueEntry, Run, RunEnd, RunState, Step, StepState
from trax.engine.failures import NO_RESULT, RunFailure
from trax.engine.journal import Journal, save_decisions, save_journals
from trax.engine.retries import FailedRun, NextStep, retry_or_dead_letter
from trax.engine.scheduler import scheduler_wakeup
from trax.engine.started import StartedRun

logger = logging.getLogger("trax.runs")

MAX_POSTPONEMENTS = 1_000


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


def finish_runs(results: Sequence[RunResult]) -> list[RunResult]:
    """Store results in a transaction of their own, so that a bad one cannot hold up the rest.

    Returns those that must be tried again.
    """
    unwritten = []
    for (result, *_), written in write_or_bisect(results, _write_alone):
        if isinstance(written, Rejected):
            logger.error("run=%s could not have its end stored. %s", result.run.id, written.reason)
            failure = RunFailure("EndNotStored", written.reason, FailureClass.PERMANENT)
            bare = replace(
                result,
                journal=None,
                output=NO_RESULT,
                failure=failure,
                next_step=NextStep.DEAD_LETTER,
            )
            [(_, written)] = write_or_bisect([bare], _write_alone)
        unwritten += [result] if isinstance(written, Rejected) else written
    return unwritten


def _write_alone(results: Sequence[RunResult]) -> list[RunResult]:
    sql.limit_waits()
    return write_results(results)


def write_results(results: Sequence[RunResult]) -> list[RunResult]:
    """Store results in the caller's transaction, and return those that must wait for a lock.

    One thread stores the results of a whole node, so it must never wait for a row.
    """
    if not results:
        return []
    waiting = _lock_for(results)
    _write([each for each in results if each.run.id not in waiting])
    return [each for each in results if each.run.id in waiting]


def _write(results: Sequence[RunResult]) -> None:
    """Store results whose rows are locked.

    Another host may have recovered a run since it started, and queued its retry. The run has then
    ended, so `Run.objects.end` leaves it as it is, and nothing else is written for it either.
    """
    if not results:
        return
    manifests = queueing.lock_manifests({each.run.manifest_id for each in results if each.failure})
    queued = queueing.lock_queued(manifests)
    results = _within_postponement_limit(results)
    states = Run.objects.end({each.run.id: _as_end(each) for each in results})
    for late in (each for each in results if each.run.id not in states):
        logger.warning("run=%s had already ended, so a late result was rejected.", late.run.id)
    accepted = [each for each in results if each.run.id in states]

    _write_journals(accepted)
    _note_successes([each for each in accepted if not each.failure])
    failed = [
        FailedRun(each.run, each.failure, each.next_step)
        for each in accepted
        if each.failure and states[each.run.id] != RunState.CANCELLED
    ]
    retry_or_dead_letter(failed, manifests, queued)
    # The rest are logged with their next attempts or dead letters.
    others = [
        it for it in accepted if states[it.run.id] in (RunState.COMPLETED, RunState.CANCELLED)
    ]
    transaction.on_commit(lambda: log_results(others))


def _within_postponement_limit(results: Sequence[RunResult]) -> list[RunResult]:
    """A job that is always postponed would otherwise never come to anyone's notice."""
    postponed = [each.run.entry_id for each in results if each.is_postponed]
    entries = QueueEntry.objects.filter(sql.AnyOf("pk", postponed))
    spent = entries.filter(postponements__gte=MAX_POSTPONEMENTS - 1).values_list("pk", flat=True)
    failure = RunFailure("RetryLater", f"The job was postponed {MAX_POSTPONEMENTS:,} times.")
    return [
        replace(each, failure=failure, next_step=NextStep.DEAD_LETTER)
        if each.run.entry_id in spent
        else each
        for each in results
    ]


def log_results(results: Sequence[RunResult]) -> None:
    """A line for each run that completed or was cancelled."""
    if not logger.isEnabledFor(logging.INFO):
        return
    for result in results:
        run, seconds = result.run, (result.at - result.run.started_at).total_seconds()
        state = RunState.CANCELLED if result.failure else RunState.COMPLETED
        with log_context(operation=run.operation_id):
            logger.info("run=%s of %s is %s after %.3f s.", run.id, run.train_name, state, seconds)


def _lock_for(results: Sequence[RunResult]) -> set[int]:
    """Lock what the results will change. Returns the runs for which something is locked already.

    That is a run's own row, its manifest, that manifest's queued entry, which may have to serve as
    the retry, and the dependent manifests that a success makes due.
    """
    held: set[int | None] = set()
    if own := {each.run.manifest_id for each in results if each.run.manifest_id}:
        related = Manifest.objects.filter(Q(sql.AnyOf("pk", own)) | Q(sql.AnyOf("depends_on", own)))
        busy = sql.lock_or_list(related)
        dependents = Manifest.objects.filter(sql.AnyOf("pk", busy))
        held = busy.union(dependents.values_list("depends_on", flat=True))
        failing = {each.run.manifest_id or 0 for each in results if each.failure} & own - held
        busy = sql.lock_or_list(QueueEntry.objects.queued_for(failing))
        entries = QueueEntry.objects.filter(sql.AnyOf("pk", busy))
        held.update(entries.values_list("manifest", flat=True))
    waiting = {each.run.id for each in results if each.run.manifest_id in held - {None}}
    others = [each.run.id for each in results if each.run.id not in waiting]
    return waiting | sql.lock_or_list(Run.objects.filter(sql.AnyOf("pk", others)))


def _as_end(result: RunResult) -> RunEnd:
    host_id, failure = result.run.host_id, result.failure
    if failure is None:
        text, secrets = result.output.text, result.output.secrets or None
        return RunEnd(host_id, RunState.COMPLETED, result.at, text, output_secrets=secrets)
    if result.is_postponed:
        return RunEnd(host_id, RunState.POSTPONED, result.at)
    if failure.was_cancelled:  # it did as it was asked, so there is no error to show
        return RunEnd(host_id, RunState.FAILED, result.at)
    details = (failure.exception, failure.junction, failure.reason, failure.stack_trace)
    return RunEnd(host_id, RunState.FAILED, result.at, "", failure.failure_class, *details)


def _write_journals(results: Sequence[RunResult]) -> None:
    # This is read before the steps are, since an abandoned thread may close its step at any moment.
    cut_short = [it.run.id for it in results if not it.journal or it.journal.current_junction()]
    journals = {result.run.id: result.journal for result in results if result.journal}
    save_journals({pk: journal.unsaved() for pk, journal in journals.items()})
    save_decisions([decision for journal in journals.values() for decision in journal.decisions])
    if cut_short:
        left_open = Step.objects.filter(sql.AnyOf("run", cut_short), state=StepState.IN_PROGRESS)
        left_open.update(state=StepState.FAILED, ended_at=clock.now())


def _note_successes(results: Sequence[RunResult]) -> None:
    times = {each.run.manifest_id: each.at for each in results if each.run.manifest_id}
    if not times:
        return
    succeeded = [Manifest(pk=pk, last_success_at=at) for pk, at in times.items()]
    Manifest.objects.bulk_update(succeeded, ["last_success_at"])
    dependents = Manifest.objects.filter(sql.AnyOf("depends_on", times))
    if dependents.update(next_run_at=clock.now()):
        transaction.on_commit(scheduler_wakeup.wake)
