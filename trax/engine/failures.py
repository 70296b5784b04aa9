"""Turns whatever a train raises or returns into text that can be stored."""

import traceback
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol, Self

from deadletters.chains import Link, chain_of
from manifests.trains.options import YEAR
from runs.models import FailureClass, failure_text
from trax.core.db.json_text import dump_json
from trax.core.db.sizes import in_units
from trax.core.inputs.results import dump_result, stored_result
from trax.core.inputs.stored import MAX_INPUT_BYTES, Input
from trax.core.text import storable
from trax.core.values import MAX_NAME

MAX_RESULT_BYTES = MAX_INPUT_BYTES
NO_RESULT = Input()
MAX_MESSAGE = 2_000
MAX_TRACE = 20_000


class TransientError(Exception):
    """Raise this from a train when the same job is likely to succeed later.

    The job is retried, as for any other exception, and the run's failure class is TRANSIENT.
    """


class ConflictError(Exception):
    """Raise this from a train that lost a race with another change.

    The job is retried, as for any other exception, and the run's failure class is CONFLICT.
    """


class PermanentError(Exception):
    """Raise this from a train when no retry can help. The job becomes a dead letter at once."""


class WaitTimedOut(PermanentError):
    """`run.wait_for` raises this if no signal has come in time. Every later attempt gets it too."""


class ChildFailed(PermanentError):
    """`run.gather` raises or returns this for a child that will give no result.

    Attributes:
        index: The child's place in the list, from 0.
        job_id: Its id, for `get_job`.
        error: Its last failure, as `ExceptionName: message`, or None if it was given up first.
    """

    def __init__(self, name: str, index: int, job_id: int, error: str | None) -> None:
        super().__init__(name, index, job_id, error)
        self.index, self.job_id, self.error = index, job_id, error

    def __str__(self) -> str:
        how = f"failed: {self.error}" if self.error else "was cancelled, or expired."
        return f"Job {self.job_id}, a child of {self.args[0]!r}, {how}"


class Stopped(BaseException):
    """Unwinds a train. It is not an `Exception`, so that the train's own handlers let it pass."""


class Cancelled(Stopped):
    """The run was cancelled, or another host has recovered it."""


class TimedOut(Stopped):
    """The run is past its timeout."""


class RetryLater(Stopped):
    """Raise this from a train to have the job run again later, without using a retry.

        if response.status_code == 429:
            raise RetryLater(seconds=int(response.headers["Retry-After"]))

    It is not a failure: the run ends POSTPONED. `except Exception` does not catch it. A job's
    1,000th postponement leaves a dead letter.

    Args:
        seconds: How long to wait, as a number or a `timedelta`, up to a year. A negative time, as
            from a date that has just passed, means at once.
    """

    def __init__(self, seconds: float | timedelta) -> None:
        if isinstance(seconds, timedelta):
            seconds = seconds.total_seconds()
        if not (isinstance(seconds, int | float) and seconds <= YEAR):
            raise ValueError(
                f"RetryLater takes a number of seconds, up to a year, not {seconds!r}."
            )
        self.seconds = max(0, seconds)
        super().__init__(self.seconds)

    def __str__(self) -> str:
        return f"The train asked to run again in {self.seconds:g} seconds."


class Wait(NamedTuple):
    """What a job is to wait at."""

    checkpoint_id: int
    kind: str
    until: datetime


class Suspended(RetryLater):
    """Leaves a train that must wait. Unlike other postponements, these are not counted."""

    def __init__(self, checkpoint_id: int, kind: str, until: datetime) -> None:
        super().__init__(0)
        self.wait = Wait(checkpoint_id, kind, until)

    def __str__(self) -> str:
        return "The job waits."


def postponement_in(error: BaseException) -> RetryLater | None:
    """A task group may wrap several. If it holds nothing else, the longest stands for them."""
    if not isinstance(error, BaseExceptionGroup):
        return error if isinstance(error, RetryLater) else None
    found = [each for each in map(postponement_in, error.exceptions) if each]
    is_only = len(found) == len(error.exceptions)
    return max(found, key=lambda each: each.seconds) if is_only else None


_CLASSES: dict[type[BaseException], FailureClass] = {
    PermanentError: FailureClass.PERMANENT,
    ConflictError: FailureClass.CONFLICT,
    TransientError: FailureClass.TRANSIENT,
    TimedOut: FailureClass.TRANSIENT,
}


class HasSecrets(Protocol):
    def scrub(self, text: str, /) -> str: ...


@dataclass(frozen=True)
class RunFailure:
    exception: str
    reason: str
    failure_class: FailureClass = FailureClass.TRANSIENT
    junction: str = ""
    stack_trace: str = ""
    was_cancelled: bool = False  # the train stopped because it was asked to
    was_lost: bool = False  # its host went silent
    postponed_seconds: float | None = None  # it raised `RetryLater`, and so has not failed
    wait: Wait | None = None  # it was postponed to wait at this
    retry_at: datetime | None = None  # its train chose this, whatever retries the job has left
    is_dealt_with: bool = False  # its train has told whoever waits for it: see `runs_cut_short`
    seen_by: frozenset[str] = frozenset()  # the middleware whose `around` it was raised through
    cause_name: str = ""  # the exception's `trax_cause`
    chain: tuple[Link, ...] = ()  # what it and the exceptions behind it hold, if one was raised
    exception_path: str | None = None  # the dotted path of its class, if one was raised

    @classmethod
    def of(cls, error: BaseException, junction: str, given: HasSecrets) -> Self:
        def clean(text: str) -> str:
            return storable(given.scrub(text), MAX_MESSAGE)

        if later := postponement_in(error):
            wait = later.wait if isinstance(later, Suspended) else None
            return cls(
                "RetryLater",
                str(later),
                junction=junction,
                postponed_seconds=later.seconds,
                wait=wait,
            )
        name = storable(type(error).__name__, MAX_NAME)
        message, trace = name, ""
        with suppress(Exception):  # an error's own `__str__` can raise
            message = str(error) or name
        with suppress(Exception):
            trace = "".join(map(clean, _trace_from_the_train(error)))
        cause_name = ""
        with suppress(Exception):  # it may be a property
            if isinstance(chosen := getattr(error, "trax_cause", None), str):
                cause_name = clean(chosen.strip())
        classes = (found for kind, found in _CLASSES.items() if isinstance(error, kind))
        failure_class = next(classes, FailureClass.UNCLASSIFIED)
        return cls(
            name,
            clean(message),
            failure_class,
            junction,
            trace[-MAX_TRACE:],
            isinstance(error, Cancelled),
            cause_name=cause_name,
            chain=chain_of(error, given.scrub, MAX_MESSAGE),
            exception_path=storable(class_path(type(error)), MAX_MESSAGE),
        )

    def __str__(self) -> str:
        return failure_text(self.exception, self.reason)


def class_path(kind: type[BaseException]) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


def _trace_from_the_train(error: BaseException) -> list[str]:
    """Without the frames that called the train, which are the same every time."""
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    return traceback.format_exception(type(error), error, frames)


def encode_result(result: object, given: Input, of: str = "The train") -> Input:
    """Return the result of a job with this input, as it is stored.

    The work is done, so a failure here must not repeat it.
    """
    if result is None:
        return NO_RESULT
    try:
        dump, text = dump_result(result)
        size = len(text.encode()) + sum(len(dump_json(it).encode()) for _, it in dump.secrets)
        if size <= MAX_RESULT_BYTES:
            return stored_result(dump, text, given)
    except Exception as error:
        raise PermanentError(f"{of} finished, but JSON cannot hold its result: {error}") from None
    limit = in_units(MAX_RESULT_BYTES)
    raise PermanentError(f"{of} finished, but its result is larger than {limit}.")
