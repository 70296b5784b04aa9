"""Records the ends of runs. An end commits together with the retry or dead letter that follows."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from manifests.models import Manifest
from operations.db import sql
from operations.db.savepoints import Rejected, write_or_bisect
from operations.db.shortcuts import AnyOfSlot, Prepared
from operations.logs import log_context
from runs import queueing
from runs.models import FailureClass, Run, RunState, Step, StepState
from trax.engine.failures import RunFailure
from trax.engine.journal import Journal, save_decisions, save_steps
from trax.engine.retries import FailedRun, NextStep, retry_or_dead_letter
from trax.engine.scheduler import scheduler_wakeup

logger = logging.getLogger("trax.runs")

_LOCK_RUNS = Prepared(
    lambda: sql.lock(Run.objects.filter(AnyOfSlot("pk", "ids"))).values_list(
        "pk", "state", "host", "cancel_requested"
    )
)


@dataclass(frozen=True)
class RunResult:
    run: Run  # as it was when it started, with its entry and its owner
    journal: Journal | None = None  # none if the run's host is gone
    output: str = ""
    failure: RunFailure | None = None
    next_step: NextStep = NextStep.RETRY
    at: datetime = field(default_factory=timezone.now)


def finish_runs(results: Sequence[RunResult]) -> list[RunResult]:
    """Write the ends of runs that their hosts still own. Returns those that must be tried again."""
    unwritten = []
    for (result, *_), written in write_or_bisect(results, _write_alone):
        if isinstance(written, Rejected):
            logger.error("run=%s could not have its end stored. %s", result.run.pk, written.reason)
            failure = RunFailure("EndNotStored", written.reason, FailureClass.PERMANENT)
            bare = replace(
                result, journal=None, output="", failure=failure, next_step=NextStep.DEAD_LETTER
            )
            [(_, written)] = write_or_bisect([bare], _write_alone)
        if isinstance(written, Rejected):
            unwritten.append(result)
    return unwritten


def _write_alone(results: Sequence[RunResult]) -> None:
    sql.limit_waits()
    write_results(results)


def write_results(results: Sequence[RunResult]) -> None:
    """All or none, in the caller's transaction."""
    _lock_manifests(results)
    failing = {result.run.manifest_id for result in results if result.failure}
    manifests = queueing.lock_manifests(failing)
    queued = queueing.lock_queued(manifests)
    states = _final_states(results)
    accepted = [result for result in results if result.run.pk in states]

    completed = [result for result in accepted if not result.failure]
    others = [result for result in accepted if result.failure]
    for alike in (completed, others):
        sql.update_values(Run, [_columns(result, states[result.run.pk]) for result in alike])
    _write_journals(accepted)
    _note_successes(completed)
    failed = [
        FailedRun(result.run, result.failure, result.next_step)
        for result in others
        if result.failure and states[result.run.pk] == RunState.FAILED
    ]
    retry_or_dead_letter(failed, manifests, queued)
    if logger.isEnabledFor(logging.INFO):
        transaction.on_commit(lambda: _log_ends(accepted, states))


def _log_ends(results: Sequence[RunResult], states: dict[int, RunState]) -> None:
    for result in results:
        run, state = result.run, states[result.run.pk]
        if state != RunState.FAILED:  # which is logged with what follows it
            seconds = (result.at - run.started_at).total_seconds()
            with log_context(operation=run.entry.operation_id):
                logger.info(
                    "run=%s of %s is %s after %.3f s.", run.pk, run.train_name, state, seconds
                )


def _lock_manifests(results: Sequence[RunResult]) -> None:
    """With the dependents that a success will make due, all in one order."""
    own = {result.run.manifest_id for result in results} - {None}
    if own:
        related = Q(sql.AnyOf("pk", own)) | Q(sql.AnyOf("depends_on", own))
        list(sql.lock(Manifest.objects.filter(related)).values_list("pk"))


def _final_states(results: Sequence[RunResult]) -> dict[int, RunState]:
    """Lock the runs, and leave out each that has ended or changed hands."""
    rows = _LOCK_RUNS.tuples(ids=[result.run.pk for result in results])
    flags = {
        (pk, host_id): flagged
        for pk, state, host_id, flagged in rows
        if state == RunState.IN_PROGRESS
    }
    states = {}
    for result in results:
        flagged = flags.get((result.run.pk, result.run.host_id))
        if flagged is None:
            logger.warning(
                "run=%s had already ended, so a late result was rejected.", result.run.pk
            )
        elif result.failure:
            states[result.run.pk] = RunState.CANCELLED if flagged else RunState.FAILED
        else:
            states[result.run.pk] = RunState.COMPLETED
    return states


def _columns(result: RunResult, state: RunState) -> dict[str, Any]:
    columns = {"id": result.run.pk, "state": state, "ended_at": result.at}
    if not (failure := result.failure):
        return columns | {"output": result.output}
    if failure.was_cancelled and state == RunState.CANCELLED:
        failure = RunFailure("", "", FailureClass.UNCLASSIFIED)  # it did as it was asked
    return columns | {
        "failure_class": failure.failure_class,
        "failure_exception": failure.exception,
        "failure_junction": failure.junction,
        "failure_reason": failure.reason,
        "stack_trace": failure.stack_trace,
    }


def _write_journals(results: Sequence[RunResult]) -> None:
    # Before the steps are read, since an abandoned thread may close its step at any moment.
    cut_short = [e.run.pk for e in results if not e.journal or e.journal.current_junction()]
    journals = [result.journal for result in results if result.journal]
    save_steps([step for journal in journals for step in journal.unsaved_steps()])
    save_decisions([decision for journal in journals for decision in journal.decisions])
    if cut_short:
        left_open = Step.objects.filter(sql.AnyOf("run", cut_short), state=StepState.IN_PROGRESS)
        left_open.update(state=StepState.FAILED, ended_at=timezone.now())


def _note_successes(results: Sequence[RunResult]) -> None:
    if times := {result.run.manifest_id: result.at for result in results if result.run.manifest_id}:
        sql.update_values(Manifest, [{"id": pk, "last_success_at": at} for pk, at in times.items()])
        if Manifest.objects.filter(sql.AnyOf("depends_on", times)).update(
            next_run_at=timezone.now()
        ):
            transaction.on_commit(scheduler_wakeup.wake)
