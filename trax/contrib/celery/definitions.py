"""Makes a train of each Celery task."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from celery import Task
from celery.app.trace import build_tracer
from celery.local import Proxy

from manifests.trains.registry import Definition, define, definitions
from trax.contrib.celery.arguments import CeleryArguments
from trax.contrib.celery.options import options_of
from trax.contrib.celery.project import celery_app
from trax.contrib.celery.running import HOSTNAME, call_task
from trax.engine.context import RunContext

_MAPPERS = ("celery.map", "celery.starmap", "celery.chunks")


@dataclass(frozen=True, kw_only=True)
class CeleryDefinition(Definition):
    task: Task | None  # None if only another process has its code
    arguments: CeleryArguments

    @property
    def input_type(self) -> CeleryArguments:
        return self.arguments

    @property
    def task_time_limit(self) -> float | None:
        return self.task and self.task.time_limit

    @cached_property
    def soft_time_limit(self) -> float | None:
        return self.task and (self.task.soft_time_limit or celery_app().conf.task_soft_time_limit)

    @cached_property
    def tracer(self) -> Any:
        return build_tracer(self.name, self.task, hostname=HOSTNAME, app=celery_app())


class _Mapped(CeleryArguments):
    """Of a task that calls another, by position, with each item of its argument `it`."""

    def _secrets_in(self, given: Mapping[str, Any]) -> list[str]:
        with suppress(LookupError, TypeError):
            if given["it"] and definition_for(given["task"]["task"]).arguments.secrets_by_position:
                return ["it"]
        return []


def definition_for(name: str) -> CeleryDefinition:
    """For any name that is published, even one that no task here has."""
    if isinstance(known := definitions.get(name), CeleryDefinition):
        return known
    app = celery_app()
    task = app.tasks.get(name)
    options, function = options_of(app, name, task), task.run if task else _any_task
    if not task:  # a node that has the code works these out
        options = options.model_copy(update={"key": None, "fair_by": None})
    arguments = (_Mapped if name in _MAPPERS else CeleryArguments)(name, function, options.secrets)

    def call(run: RunContext, given: dict[str, Any]) -> Any:
        return call_task(definition, run)

    definition = CeleryDefinition(
        name,
        wraps(function, ("__module__", "__qualname__", "__doc__"), ())(call),
        arguments.with_defaults(options),
        task.__module__ if task else "",
        is_guarded=not options.public,
        task=task,
        arguments=arguments,
    )
    if task:
        define(definition)
    return definition


def definition_of_task(task: object) -> CeleryDefinition | None:
    """So that `gather`, `schedule` and `trax.testing` take a Celery task."""
    task = task._get_current_object() if isinstance(task, Proxy) else task
    return definition_for(task.name) if isinstance(task, Task) else None


def _any_task(**kwargs: Any) -> None:
    """With this signature, a call's positional arguments go under `BY_POSITION`."""
