"""What a train is handed while it runs."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any, Protocol, TypeVar

from django.db import Error, connection
from django.utils import timezone

from manifests.inputs.stored import MAX_INPUT_BYTES
from manifests.trains.registry import Definition
from operations.db.async_db import outside_event_loop
from operations.text import storable
from operations.values import MAX_NAME
from runs.models import Decision, Run, RunState, StepState
from trax.engine.attempt import Attempt
from trax.engine.failures import Cancelled, PermanentError, TimedOut
from trax.engine.journal import Question, replayable, save_decisions
from trax.jobs import enqueue

T = TypeVar("T")
InputT = TypeVar("InputT", contravariant=True)

_POLL_SECONDS = 0.1  # a tight loop must not become a flood of queries


class Queueable(Protocol[InputT]):
    """What `@train` returns."""

    definition: Definition

    def __call__(self, run: "RunContext", *input: InputT) -> Any: ...


class RunContext:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._run = attempt.run
        self._journal = attempt.journal
        self._polled_at = float("-inf")

    @property
    def id(self) -> int:
        return self._run.pk or 0

    @property
    def idempotency_key(self) -> str:
        """The same for every retry and requeue of this job."""
        return self._run.entry.job_key

    @property
    def attempt(self) -> int:
        """1 for the first attempt, and again after a requeue."""
        return self._run.entry.retries_used + 1

    @contextmanager
    def junction(self, name: str) -> Iterator[None]:
        """Record the block as a step. A cancel or a timeout takes effect on entry."""
        self._stop_if_asked(poll=True)
        step = self._journal.open_step(storable(name, MAX_NAME))
        try:
            yield
        except BaseException as error:
            self._attempt.blame(error, step.name)
            cancelled = isinstance(error, Cancelled)
            self._journal.close_step(step, StepState.CANCELLED if cancelled else StepState.FAILED)
            raise
        self._journal.close_step(step, StepState.COMPLETED)

    def check_cancelled(self) -> None:
        """Stop here if the run was cancelled or has timed out. Cheap enough for any loop."""
        self._stop_if_asked(poll=time.monotonic() - self._polled_at >= _POLL_SECONDS)

    def decide(self, question: str, ask: Callable[[], T]) -> T:
        """Call `ask` and record its answer, or give the answer that an earlier attempt recorded."""
        question = storable(question, MAX_NAME)
        occurrence = self._journal.next_occurrence(question)
        earlier = self._replayable.get((question, occurrence))
        decision = Decision(
            run_id=self._run.pk,
            question=question,
            occurrence=occurrence,
            answer=earlier.answer if earlier else _encode_answer(question, ask()),
            replayed=earlier is not None,
            decided_at=earlier.decided_at if earlier else timezone.now(),
        )
        self._journal.add_decision(decision)
        self._query(lambda: self._save_now(decision))
        return json.loads(decision.answer)  # type: ignore[no-any-return]

    def enqueue(
        self,
        train: Queueable[T],
        input: T | None = None,
        *,
        ref: str | None = None,
        run_at: datetime | None = None,
        priority: int = 0,
    ) -> int:
        """Queue a child run, and return its entry's id. A `ref` keeps a retry from repeating it."""
        return enqueue.enqueue(
            train.definition,
            input,
            ref=ref,
            run_at=run_at,
            priority=priority,
            parent=self._run,
        )

    @cached_property
    def _replayable(self) -> dict[Question, Decision]:
        return (
            outside_event_loop(lambda: replayable(self._run)) if self._run.entry.replay_of else {}
        )

    def _stop_if_asked(self, *, poll: bool) -> None:
        attempt = self._attempt
        if poll and not attempt.stop:
            self._polled_at = time.monotonic()
            self._query(self._poll)
        if not attempt.stop and attempt.seconds_overdue > 0:
            attempt.stop = TimedOut(
                f"It ran past its timeout of {attempt.timeout_seconds:g} seconds."
            )
        if attempt.stop:
            raise attempt.stop

    def _poll(self) -> None:
        own = Run.objects.filter(pk=self._run.pk, host=self._run.host_id)
        standing = next(iter(own.values_list("state", "cancel_requested")), None)
        # Under `trax.testing.drain`, only the test's own connection sees the run.
        if standing and standing != (RunState.IN_PROGRESS, False):  # cancelled, or recovered
            self._attempt.stop = Cancelled("The run was cancelled.")

    def _save_now(self, decision: Decision) -> None:
        """Before the train acts on it, so that a crash cannot lose it."""
        if Run.objects.filter(pk=self._run.pk, ended_at=None).exists():
            save_decisions([decision])

    def _query(self, query: Callable[[], None]) -> None:
        """Trax's own bookkeeping never fails a train: the run's end makes up for what is missed."""

        def attempt() -> None:
            try:
                query()
            except Error:
                if not connection.in_atomic_block:
                    connection.close()

        if self._run.pk:  # `trax.testing.run` stores no run
            outside_event_loop(attempt)


def _encode_answer(question: str, answer: Any) -> str:
    try:
        text = json.dumps(answer, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise PermanentError(
            f"The answer to {question!r} must be plain JSON data: {error}"
        ) from None
    if len(text) > MAX_INPUT_BYTES:
        raise PermanentError(
            f"The answer to {question!r} is larger than {MAX_INPUT_BYTES // 1024} KiB."
        )
    return text
