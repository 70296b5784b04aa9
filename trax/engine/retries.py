"""What follows a run that failed or was postponed: another attempt, or a dead letter."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto

from django.db import transaction

from deadletters import causes
from deadletters.grouping import cause_of, chosen_cause
from deadletters.models import DeadLetter
from deadletters.signals import cause_opened, dead_lettered
from manifests.models import Manifest
from manifests.trains.options import TrainOptions
from manifests.trains.registry import definitions
from runs import queueing
from runs.conf import retry_delay
from runs.lanes import time_from
from runs.models import CheckpointKind, Job, NextAttempt, QueueEntry, WaitingEntry
from runs.waits import satisfied
from trax.core import clock, signals
from trax.core.db import many_rows, sql
from trax.core.logs import log_context
from trax.core.text import printable
from trax.engine.failures import RunFailure
from trax.engine.middleware import report_unseen
from trax.engine.started import StartedRun

logger = logging.getLogger("trax.runs")

_DEFAULTS = TrainOptions()
_LONGEST_DELAY_SECONDS = 3_600
_JITTER = 0.2
MAX_POSTPONEMENTS = 1_000
_MOST_RETRIES_COUNTED = 2**15 - 1


class NextStep(Enum):
    RETRY = auto()  # while any are left
    DEAD_LETTER = auto()
    RESTART = auto()  # at once, and without using a retry


@dataclass(frozen=True)
class FailedRun:
    run: StartedRun
    failure: RunFailure
    next_step: NextStep


def delay_before(retry: int, train_name: str) -> timedelta:
    """Doubles with each retry. The jitter spreads out jobs that failed together."""
    options = _options_of(train_name)
    first, longest = options.retry_delay, options.max_retry_delay
    if longest is None:
        longest = max(_LONGEST_DELAY_SECONDS, first or 0)
    if first is None:
        first = retry_delay().total_seconds()
    seconds = min(first * 2.0 ** min(retry - 1, 64), longest)
    return timedelta(seconds=seconds * (1 - _JITTER * random.random()))


def _options_of(train_name: str) -> TrainOptions:
    """A host that recovers another's runs may lack their code."""
    return definitions[train_name].options if train_name in definitions else _DEFAULTS


def retry_or_dead_letter(failed: Sequence[FailedRun]) -> None:
    """Queue a retry of each run, or leave a dead letter. The caller has locked their manifests."""
    if not failed:
        return
    now, manifests = clock.now(), queueing.lock_manifests([each.run.manifest_id for each in failed])
    if lost := [each.run.job_id for each in failed if each.failure.was_lost]:
        Job.objects.filter(sql.AnyOf("pk", lost)).update(was_lost=True)
    queued, attempts, letters = queueing.lock_queued(manifests), [], {}
    waits = {each.run.job_id: wait for each in failed if (wait := each.failure.wait)}
    over = satisfied(
        {pk: wait.checkpoint_id for pk, wait in waits.items() if wait.kind != CheckpointKind.SLEEP}
    )
    for each in failed:
        manifest = manifests.get(each.run.manifest_id or 0)
        if each.run.manifest_id and not manifest:  # it was deleted behind Trax's back
            alone = each.run._replace(manifest_id=None, lane=each.run.lane._replace(group_id=0))
            each = replace(each, run=alone)
        attempt = _next_attempt(each, (manifest or each.run).max_retries, now)
        if attempt and attempt.job_id in over:
            attempt = attempt._replace(run_at=now)
        if attempt is None:
            letters[each.run.id] = _dead_letter(each, now)
        elif waiting := queued.get(attempt.manifest_id):
            _take_over(waiting, attempt, each.failure, manifests)
        else:
            attempts.append(attempt)
    queueing.queue_again(attempts, manifests)
    is_heard = cause_opened.has_listeners(DeadLetter)
    opening = causes.opening(list(letters.values())) if is_heard else []
    many_rows.insert(list(letters.values()))
    transaction.on_commit(lambda: _announce(failed, letters, opening))


def _next_attempt(failed: FailedRun, max_retries: int, now: datetime) -> NextAttempt | None:
    run = failed.run
    again = NextAttempt(
        run.job_id,
        run.lane._replace(is_parked=False),
        run.concurrency_key,
        now,
        run.manifest_id,
        run.id,
        run.retries_used,
        run.postponements,
        bool(run.by_operator),
        operation_id=run.operation_id,
        # A flow that has begun to wait is under way, and must not be dropped in silence.
        expires_at=time_from(run.expires_at)
        if run.expires_at and not failed.failure.wait
        else None,
    )
    if wait := failed.failure.wait:
        lane = again.lane._replace(is_canary=False)
        return again._replace(lane=lane, run_at=wait.until, wait_id=wait.checkpoint_id)
    if (seconds := failed.failure.postponed_seconds) is not None:
        run_at = now + timedelta(seconds=seconds)
        return again._replace(run_at=run_at, postponements=run.postponements + 1)
    if failed.next_step is NextStep.RESTART:
        return again
    restarts = failed.failure.exception in _options_of(run.train_name).restarts_after
    if restarts and not failed.failure.exception_path and run.postponements < MAX_POSTPONEMENTS:
        return again._replace(postponements=run.postponements + 1)
    is_final = failed.next_step is NextStep.DEAD_LETTER or run.retries_used >= max_retries
    if is_final and not failed.failure.retry_at:
        return None
    return again._replace(
        lane=again.lane._replace(is_canary=False),
        run_at=failed.failure.retry_at or now + delay_before(run.retries_used + 1, run.train_name),
        retries_used=min(run.retries_used + 1, _MOST_RETRIES_COUNTED),
        by_operator=False,
    )


def _take_over(
    waiting: WaitingEntry, retry: NextAttempt, failure: RunFailure, manifests: dict[int, Manifest]
) -> None:
    """A manifest has one queued entry, so the one that is waiting serves as the retry."""
    if waiting.other_key:  # its redo was for the job that it now leaves
        WaitingEntry.objects.filter(pk=waiting.pk).update(redoes_from=None)
        WaitingEntry.objects.switch_redos([waiting.pk])
        waiting.other_key = waiting.redoes_from = None
    waiting.external_id = waiting.external_id or waiting.job.external_id
    replaced_job, waiting.job_id = waiting.job_id, retry.job_id
    waiting.retries_used, waiting.postponements = retry.retries_used, retry.postponements
    waiting.replay_of = None if waiting.ask_afresh else retry.replay_of
    if not waiting.operation_id:
        waiting.operation_id = retry.operation_id
    waiting.by_operator |= retry.by_operator
    waiting.wait_id = retry.wait_id
    if failure.postponed_seconds is not None:
        waiting.run_at = max(waiting.run_at, retry.run_at)
    waiting.save()
    queueing.update_from_manifests([waiting], manifests)
    if not QueueEntry.objects.filter(job=replaced_job).exists():
        Job.objects.filter(pk=replaced_job).delete()


def _dead_letter(failed: FailedRun, now: datetime) -> DeadLetter:
    run, failure = failed.run, failed.failure
    return DeadLetter(
        train_name=run.train_name,
        manifest_id=run.manifest_id,
        run_id=run.id,
        reason=str(failure),
        cause=_cause(run.train_name, failure),
        retries_used=run.retries_used,
        created_at=now,
    )


def _cause(train_name: str, failure: RunFailure) -> str:
    if failure.cause_name:
        return chosen_cause(train_name, failure.cause_name)
    stored = (failure.exception, failure.junction, failure.reason, failure.stack_trace)
    return cause_of(train_name, *stored, failure.chain)


def _announce(
    failed: Sequence[FailedRun], letters: dict[int, DeadLetter], opening: Sequence[DeadLetter]
) -> None:
    for first in opening:
        signals.send(cause_opened, DeadLetter, cause=first.cause, dead_letter=first)
    for each in failed:
        report_unseen(each.run, each.failure)
        line = (each.run.id, each.run.train_name, printable(str(each.failure)))
        with log_context(operation=each.run.operation_uuid):
            if letter := letters.get(each.run.id):
                logger.error("dead_letter=%s run=%s of %s failed for good: %s", letter.pk, *line)
                signals.send(dead_lettered, DeadLetter, dead_letter=letter)
            elif each.failure.postponed_seconds is not None:
                logger.info("run=%s of %s is POSTPONED. %s", *line[:2], each.failure.reason)
            else:
                logger.warning("run=%s of %s failed, and will be tried again: %s", *line)
