"""What a process keeps in memory of a run that it is running."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from manifests.trains.registry import definitions
from trax.core.inputs.results import with_repeats_masked
from trax.core.inputs.scrubbing import Scrubber
from trax.core.inputs.stored import Input
from trax.engine import shortages
from trax.engine.failures import (
    Cancelled,
    ConflictError,
    PermanentError,
    RunFailure,
    Stopped,
    Suspended,
    TimedOut,
    TransientError,
    encode_result,
    postponement_in,
)
from trax.engine.finish import RunResult
from trax.engine.journal import Journal
from trax.engine.records import Record
from trax.engine.retries import NextStep
from trax.engine.started import StartedRun

# It has a worker store a record, and waits for at most so many seconds. It returns the record's id,
# or 0 if the time ran out first, or None if the run has ended.
Keeper = Callable[["Attempt", Record, float | None], int | None]

_ALWAYS_RETRIED = (TransientError, ConflictError, Stopped)


class Attempt:
    """A run that has started, as the process that runs it sees it."""

    is_isolated = False
    suspension: Suspended | None = None  # once it is set, the run ends waiting, whatever follows
    _learned: Scrubber | None = None  # the secrets of its steps', signals' and children's values
    failure_details: Mapping[str, Any] = {}  # fields of a `RunFailure`, which its train may set
    may_reuse_process = True
    ignored_logger: str | None = None  # whose lines are left out of the run's log

    # These two are for `trax.testing`.
    skips_sleeps = False
    outer_transactions = 0  # that were open before the train was called

    def __init__(
        self, run: StartedRun, *, flags_read_at: float | None = None, keeper: Keeper | None = None
    ) -> None:
        """`flags_read_at` is when a cancel was last looked for, or None if no worker looks."""
        self.run, self.keeper = run, keeper
        self.definition = definitions[run.train_name]
        self.journal = Journal()
        self.timeout_seconds = run.timeout_seconds or self.definition.options.timeout
        self.began = time.monotonic()
        self.deadline = self.began + self.timeout_seconds
        self.stop: Stopped | None = None  # raised at the train's next junction
        self.is_watched = flags_read_at is not None
        self.flags_read_at = float("-inf") if flags_read_at is None else flags_read_at
        self.is_abandoned = False
        self.kill: Callable[[], None] | None = None  # set while it runs in a child process
        self.failure_seen_by: set[str] = set()  # middleware, by path
        self._blamed: tuple[BaseException | None, str] = (None, "")

    @property
    def seconds_overdue(self) -> float:
        return time.monotonic() - self.deadline

    @property
    def needs_isolation(self) -> bool:
        return self.definition.options.isolate or self.run.was_lost

    def move_deadline(self, deadline: float) -> None:
        self.deadline = deadline

    def extend_deadline(self, seconds_waited: float) -> None:
        """The time that a run waits for its host does not count towards its timeout."""
        self.move_deadline(self.deadline + seconds_waited)

    def learn_secrets(self, stored: Input) -> None:
        if stored.secrets:
            self._learned = self._learned or Scrubber()
            stored.add_secrets_to(self._learned)

    def scrub(self, text: str) -> str:
        """Mask every secret that the run has been given."""
        text = self.run.input.scrub(text)
        return self._learned.scrub(text) if self._learned else text

    def encode(self, result: object, of: str = "The train") -> Input:
        if isinstance(result, Input):  # the train has called this itself
            return result
        stored = encode_result(result, self.run.input, of)
        return with_repeats_masked(stored, self._learned) if self._learned else stored

    def keep_waiting(self, seconds_waited: float) -> bool:
        self.extend_deadline(seconds_waited)
        self.ask_worker_for_flags()
        return not self.stop

    def timed_out(self) -> TimedOut:
        return TimedOut(f"It ran past its timeout of {self.timeout_seconds:g} seconds.")

    def ask_worker_for_flags(self) -> None:
        """For an attempt in a child process, whose worker cannot write to its memory."""

    def is_failure(self, error: BaseException) -> bool:
        has_ended_otherwise = self.is_abandoned or isinstance(self.stop, Cancelled)
        return not (has_ended_otherwise or self.is_postponed_by(error))

    def is_postponed_by(self, error: BaseException) -> bool:
        return bool(self.suspension or postponement_in(error) or self._lacking(error))

    def may_retry_after(self, error: BaseException) -> bool:
        if isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
            return self.may_retry_after(error.exceptions[0])
        wanted = self.definition.options.retry_on
        retried = BaseException if wanted is None else (*wanted, *_ALWAYS_RETRIED)
        return isinstance(error, retried) and not isinstance(error, PermanentError)

    def _lacking(self, error: BaseException) -> str | None:
        """A shortage on the node uses none of a job's retries. In a child it is the job's own."""
        is_own = self.is_isolated or self.failure_details
        may_postpone = self.definition.options.is_safe_to_repeat and not is_own
        return shortages.lacking_in(error) if may_postpone else None

    def failed_with(self, error: BaseException) -> RunResult:
        while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]  # a task group wrapped it
        junction = self._junction_of(error)
        if self.stop and isinstance(error, BaseExceptionGroup):
            error = self.stop
        elif self.suspension:
            error = self.suspension
        elif lacking := self._lacking(error):
            error = shortages.note(lacking)
        failure = RunFailure.of(error, junction, self)
        failure = replace(failure, seen_by=frozenset(self.failure_seen_by), **self.failure_details)
        next_step = NextStep.RETRY if self.may_retry_after(error) else NextStep.DEAD_LETTER
        return RunResult(self.run, self.journal, failure=failure, next_step=next_step)

    def cut_short(self, exception: str, reason: str, **details: Any) -> RunResult:
        """The result of a run whose train never returned. `details` are a `RunFailure`'s."""
        failure = RunFailure(exception, reason, junction=self.journal.current_junction(), **details)
        return RunResult(self.run, self.journal, failure=failure)

    def abandon(self, exception: str, reason: str, next_step: NextStep) -> RunResult:
        """End the run without its thread, which is told to stop if it ever looks."""
        self.stop, self.is_abandoned = Stopped(reason), True
        if kill := self.kill:
            kill()
        return replace(self.cut_short(exception, reason), next_step=next_step)

    def blame(self, error: BaseException, junction: str) -> None:
        """Note a junction that an error passed through. The innermost comes first, and stays."""
        if not self._junction_of(error):
            self._blamed = (error, junction)

    def _junction_of(self, error: BaseException) -> str:
        blamed, junction = self._blamed
        grouped = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
        related = (error, error.__cause__, error.__context__, *grouped)
        return junction if any(each is blamed for each in related) else ""
