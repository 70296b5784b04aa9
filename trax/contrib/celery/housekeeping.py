"""Trains of Trax's own that do the work of Celery's worker, where the project's code is loaded."""

from collections.abc import Callable, Sequence
from typing import Any

from manifests.models import MAX_PRIORITY
from manifests.trains.options import TrainOptions
from manifests.trains.registry import Definition, define
from runs.items import JobOptions
from runs.models.job import new_keys
from runs.queueing import add_jobs

_trains: dict[str, Definition] = {}


def housekeeping(name: str, **options: Any) -> Callable[[Callable[..., None]], Definition]:
    """Its jobs go first, since others wait for them, and are retried for long."""
    given = TrainOptions(priority=MAX_PRIORITY, max_retries=20, retry_delay=1.0, **options)

    def keep(function: Callable[..., None]) -> Definition:
        _trains[name] = Definition(name, function, given, is_guarded=True)
        return _trains[name]

    return keep


def define_housekeeping() -> None:
    for definition in _trains.values():
        define(definition)


def queue_housekeeping(name: str, calls: Sequence[tuple[Any, str]]) -> None:
    """Each call is an input and a queue: that of the task concerned, which some node serves."""
    definition = _trains[name]
    add_jobs(
        [
            JobOptions(queue=queue).new_job(
                definition, definition.input_type.accept(given), ref, ""
            )
            for (given, queue), ref in zip(calls, new_keys(), strict=False)
        ]
    )
