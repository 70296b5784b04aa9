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
from operations.db.savepoints import Rejected, isolate
from operations.db.shortcuts import AmongSlot, Prepared
from operations.logs import log_context
from runs import queueing
from runs.models import FailureClass, Run, RunState, Step, StepState
from trax.engine.failures import Cancelled, Failure
from trax.engine.journal import Journal, save_decisions, save_steps
from trax.engine.retries import FailedRun, Sequel, follow_up
from trax.engine.scheduler import scheduler_bell

logger = logging.getLogger("trax.runs")

_LOCK_RUNS = Prepared(
    lambda: sql.lock(Run.objects.filter(AmongSlot("pk", "ids"))).values_list(
        "pk", "state", "host", "cancel_requested"
    )
)


@dataclass(frozen=True)
class Ending:
    run: Run  # as it was when it started, with its entry and its owner
    journal: Journal | None = None  # none if the run's host is gone
    output: str = ""
    failure: Failure | None = None
    sequel: Sequel = Sequel.RETRY
    at: datetime = field(default_factory=timezone.now)


def record(endings: Sequence[Ending]) -> list[Ending]:
    """Write the ends of runs that their hosts still own. Returns those that must be tried again."""
    unwritten = []
    for (ending, *_), result in isolate(endings, _write_alone):
        if isinstance(result, Rejected):
            logger.error("run=%s could not have its end stored. %s", ending.run.pk, result.reason)
            failure = Failure("EndNotStored", result.reason, FailureClass.PERMANENT)
            bare = replace(
                ending, journal=None, output="", failure=failure, sequel=Sequel.DEAD_LETTER
            )
            [(_, result)] = isolate([bare], _write_alone)
        if isinstance(result, Rejected):
            unwritten.append(ending)
    return unwritten


def _write_alone(endings: Sequence[Ending]) -> None:
    sql.limit_waits()
    write_ends(endings)


def write_ends(endings: Sequence[Ending]) -> None:
    """All or none, in the caller's transaction."""
    _lock_manifests(endings)
    failing = {ending.run.manifest_id for ending in endings if ending.failure}
    manifests = queueing.lock_manifests(failing)
    queued = queueing.lock_queued(manifests)
    states = _final_states(endings)
    accepted = [ending for ending in endings if ending.run.pk in states]

    completed = [ending for ending in accepted if not ending.failure]
    others = [ending for ending in accepted if ending.failure]
    for alike in (completed, others):
        sql.update_values(Run, [_columns(ending, states[ending.run.pk]) for ending in alike])
    _write_journals(accepted)
    _note_successes(completed)
    failed = [
        FailedRun(ending.run, ending.failure, ending.sequel)
        for ending in others
        if ending.failure and states[ending.run.pk] == RunState.FAILED
    ]
    follow_up(failed, manifests, queued)
    if logger.isEnabledFor(logging.INFO):
        transaction.on_commit(lambda: _log_ends(accepted, states))


def _log_ends(endings: Sequence[Ending], states: dict[int, RunState]) -> None:
    for ending in endings:
        run, state = ending.run, states[ending.run.pk]
        if state != RunState.FAILED:  # which is logged with what follows it
            seconds = (ending.at - run.started_at).total_seconds()
            with log_context(operation=run.entry.operation_id):
                logger.info(
                    "run=%s of %s is %s after %.3f s.", run.pk, run.train_name, state, seconds
                )


def _lock_manifests(endings: Sequence[Ending]) -> None:
    """With the dependents that a success will make due, all in one order."""
    own = {ending.run.manifest_id for ending in endings} - {None}
    if own:
        related = Q(sql.Among("pk", own)) | Q(sql.Among("depends_on", own))
        list(sql.lock(Manifest.objects.filter(related)).values_list("pk"))


def _final_states(endings: Sequence[Ending]) -> dict[int, RunState]:
    """Lock the runs, and leave out each that has ended or changed hands."""
    rows = _LOCK_RUNS.tuples(ids=[ending.run.pk for ending in endings])
    flags = {
        (pk, host_id): flagged
        for pk, state, host_id, flagged in rows
        if state == RunState.IN_PROGRESS
    }
    states = {}
    for ending in endings:
        flagged = flags.get((ending.run.pk, ending.run.host_id))
        if flagged is None:
            logger.warning(
                "run=%s had already ended, so a late result was rejected.", ending.run.pk
            )
        elif ending.failure:
            states[ending.run.pk] = RunState.CANCELLED if flagged else RunState.FAILED
        else:
            states[ending.run.pk] = RunState.COMPLETED
    return states


def _columns(ending: Ending, state: RunState) -> dict[str, Any]:
    columns = {"id": ending.run.pk, "state": state, "ended_at": ending.at}
    if not (failure := ending.failure):
        return columns | {"output": ending.output}
    if failure.exception == Cancelled.__name__ and state == RunState.CANCELLED:
        failure = Failure("", "", FailureClass.UNCLASSIFIED)  # it did as it was asked
    return columns | {
        "failure_class": failure.failure_class,
        "failure_exception": failure.exception,
        "failure_junction": failure.junction,
        "failure_reason": failure.reason,
        "stack_trace": failure.stack_trace,
    }


def _write_journals(endings: Sequence[Ending]) -> None:
    # Before the steps are read, since an abandoned thread may close its step at any moment.
    cut_short = [e.run.pk for e in endings if not e.journal or e.journal.current_junction()]
    journals = [ending.journal for ending in endings if ending.journal]
    save_steps([step for journal in journals for step in journal.unsaved_steps()])
    save_decisions([decision for journal in journals for decision in journal.decisions])
    if cut_short:
        left_open = Step.objects.filter(sql.Among("run", cut_short), state=StepState.IN_PROGRESS)
        left_open.update(state=StepState.FAILED, ended_at=timezone.now())


def _note_successes(endings: Sequence[Ending]) -> None:
    if times := {ending.run.manifest_id: ending.at for ending in endings if ending.run.manifest_id}:
        sql.update_values(Manifest, [{"id": pk, "last_success_at": at} for pk, at in times.items()])
        if Manifest.objects.filter(sql.Among("depends_on", times)).update(
            next_run_at=timezone.now()
        ):
            transaction.on_commit(scheduler_bell.ring)
