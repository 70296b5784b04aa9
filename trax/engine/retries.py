"""What follows a run that failed or was postponed: another attempt, or a dead letter."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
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
from operations import clock, signals
from operations.db import many_rows, sql
from operations.logs import log_context
from operations.text import printable
from runs import queueing
from runs.conf import retry_delay
from runs.models import Lane, QueueEntry
from trax.engine.failures import RunFailure
from trax.engine.middleware import report_unseen
from trax.engine.started import StartedRun

logger = logging.getLogger("trax.runs")

_LONGEST_DELAY_SECONDS = 3_600
_JITTER = 0.2
_INHERITED = ("job_key", "retries_used", "postponements", "was_lost")
_MERGED = ("replay_of", "operation_id", "by_operator", "run_at")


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
    # A host that recovers another's runs may lack their code.
    options = definitions[train_name].options if train_name in definitions else TrainOptions()
    first, longest = options.retry_delay, options.max_retry_delay
    if longest is None:
        longest = max(_LONGEST_DELAY_SECONDS, first or 0)
    if first is None:
        first = retry_delay().total_seconds()
    seconds = min(first * 2.0 ** min(retry - 1, 64), longest)
    return timedelta(seconds=seconds * (1 - _JITTER * random.random()))


def retry_or_dead_letter(
    failed: Sequence[FailedRun],
    manifests: dict[int, Manifest],
    queued: dict[int | None, QueueEntry],
) -> None:
    """Queue a retry of each run, or leave a dead letter. `manifests` and `queued` are locked."""
    if not failed:
        return
    now = clock.now()
    if lost := [each.run.entry_id for each in failed if each.failure.was_lost]:
        # On the entry that ran, so that a requeue inherits it too.
        QueueEntry.objects.filter(sql.AnyOf("pk", lost)).update(was_lost=True)
    entries = QueueEntry.objects.filter(sql.AnyOf("pk", [each.run.entry_id for each in failed]))
    earlier = {entry.pk: entry for entry in entries}
    new, inheriting, letters = [], [], {}
    for each in failed:
        manifest = manifests.get(each.run.manifest_id or 0)
        entry = _next_attempt(each, earlier[each.run.entry_id], manifest, now)
        if entry is None:
            letters[each.run.id] = _dead_letter(each, now)
        elif waiting := queued.get(entry.manifest_id):
            inheriting.append(_inherit(waiting, entry, each.failure))
        else:
            new.append(entry)
    queueing.enqueue(new)
    many_rows.save_locked(inheriting, _INHERITED + _MERGED)
    is_heard = cause_opened.has_listeners(DeadLetter)
    opening = causes.opening(list(letters.values())) if is_heard else []
    DeadLetter.objects.bulk_create(letters.values())
    transaction.on_commit(lambda: _announce(failed, letters, opening))


def _next_attempt(
    failed: FailedRun, earlier: QueueEntry, manifest: Manifest | None, now: datetime
) -> QueueEntry | None:
    entry = queueing.next_attempt(
        earlier, failed.run.id, manifest, now, operation_id=earlier.operation_id
    )
    entry.postponements = earlier.postponements
    if (seconds := failed.failure.postponed_seconds) is not None:
        entry.postponements += 1
        entry.run_at = now + timedelta(seconds=seconds)
    if seconds is not None or failed.next_step is NextStep.RESTART:
        entry.retries_used, entry.by_operator = earlier.retries_used, earlier.by_operator
        entry.set_lane(Lane.parse(entry.lane).group_id, first=earlier.is_canary)
        return entry
    if failed.next_step is NextStep.DEAD_LETTER or earlier.retries_used >= entry.max_retries:
        return None
    entry.retries_used = earlier.retries_used + 1
    entry.run_at = now + delay_before(entry.retries_used, entry.train_name)
    return entry


def _inherit(waiting: QueueEntry, retry: QueueEntry, failure: RunFailure) -> QueueEntry:
    """A manifest has one queued entry, so the one that is waiting serves as the retry."""
    for name in _INHERITED:
        setattr(waiting, name, getattr(retry, name))
    waiting.replay_of = None if waiting.ask_afresh else retry.replay_of
    waiting.operation_id = waiting.operation_id or retry.operation_id
    waiting.by_operator |= retry.by_operator
    if failure.postponed_seconds is not None:
        waiting.run_at = max(waiting.run_at, retry.run_at)
    return waiting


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
        with log_context(operation=each.run.operation_id):
            if letter := letters.get(each.run.id):
                logger.error("dead_letter=%s run=%s of %s failed for good: %s", letter.pk, *line)
                signals.send(dead_lettered, DeadLetter, dead_letter=letter)
            elif each.failure.postponed_seconds is not None:
                logger.info("run=%s of %s is POSTPONED. %s", *line[:2], each.failure.reason)
            else:
                logger.warning("run=%s of %s failed, and will be tried again: %s", *line)
