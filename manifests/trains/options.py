"""The options that a train is declared with, and the ranges that every interface shares."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from manifests.models import DEFAULT_QUEUE, MAX_PRIORITY, MAX_QUEUE_NAME
from manifests.rates import check_rate
from operations.batches.items import Item

YEAR = 366 * 86_400
MAX_LIMIT = 1_000_000
PRIORITY_HELP = f"From -{MAX_PRIORITY} to {MAX_PRIORITY}. Higher runs first."

_QUEUE_NAME = re.compile(rf"[\w.:/@-]{{1,{MAX_QUEUE_NAME}}}")


def check_queue(name: str) -> str:
    if not _QUEUE_NAME.fullmatch(name):
        raise ValueError(
            f"A queue's name is up to {MAX_QUEUE_NAME} letters, digits and any of _ - . : / @"
        )
    return name


def _in_seconds(value: object) -> object:
    return value.total_seconds() if isinstance(value, timedelta) else value


def _as_tuple(value: object) -> object:
    return tuple(value) if isinstance(value, list) else (value,) if callable(value) else value


Priority = Annotated[int, Field(ge=-MAX_PRIORITY, le=MAX_PRIORITY)]
MaxRetries = Annotated[int, Field(ge=0, le=1_000)]
QueueName = Annotated[str, AfterValidator(check_queue)]
Seconds = Annotated[float, Field(ge=0, le=YEAR), BeforeValidator(_in_seconds)]
SomeSeconds = Annotated[float, Field(gt=0, le=YEAR), BeforeValidator(_in_seconds)]


class TrainOptions(Item):
    """`trax.trains.train` documents each of these."""

    queue: QueueName = DEFAULT_QUEUE
    priority: Priority = 0
    max_retries: MaxRetries = 3
    retry_delay: Seconds | None = None
    max_retry_delay: Seconds | None = None
    timeout: float = Field(20 * 60, gt=0, allow_inf_nan=False)
    limit: Annotated[int, Field(ge=1, le=MAX_LIMIT)] | None = None
    rate: Annotated[str, AfterValidator(check_rate)] | None = None
    key: Callable[[Any], object] | None = None
    debounce: Seconds | None = None
    fair_by: Callable[[Any], object] | None = None
    expires: SomeSeconds | None = None
    retry_on: Annotated[tuple[type[Exception], ...], BeforeValidator(_as_tuple)] | None = None
    isolate: bool = False

    @property
    def is_safe_to_repeat(self) -> bool:
        """A train's author is told that it may run twice."""
        return True

    @property
    def holds_its_schedule(self) -> bool:
        """Whether a dead letter holds a manifest of this train, unless the manifest says."""
        return True

    @property
    def restarts_after(self) -> tuple[str, ...]:
        """The losses, such as `HostLost`, after which a job runs again without using a retry."""
        return ()

    @property
    def stops_when_asked(self) -> bool:
        """Whether it is worth waiting for it to stop by itself, before its process is killed."""
        return True

    @field_validator("debounce")
    @classmethod
    def _needs_a_key(cls, seconds: float | None, info: ValidationInfo) -> float | None:
        if seconds is not None and not info.data.get("key"):
            raise ValueError("It needs `key`, which says which jobs are the same.")
        return seconds
