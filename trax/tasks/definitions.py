"""Makes a train of each task."""

from dataclasses import dataclass, replace
from functools import wraps
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.signals import setting_changed
from django.dispatch import receiver

from manifests.trains import registry
from manifests.trains.recorded import import_recorded
from manifests.trains.registry import Definition, define, definitions
from trax import conf
from trax.core.values import MAX_NAME
from trax.engine.context import RunContext
from trax.tasks.arguments import Arguments
from trax.tasks.declared import Declaration, declarations
from trax.tasks.frameworks import Task, framework_of
from trax.tasks.options import backend_for, options_of
from trax.tasks.running import TaskCall


@dataclass(frozen=True, kw_only=True)
class TaskDefinition(Definition):
    declared: Declaration
    arguments: Arguments

    @property
    def input_type(self) -> Arguments:
        return self.arguments


def define_task(path: str) -> TaskDefinition:
    declared = declarations[path]
    task = declared.task
    if (backend := backend_for(task.backend)) is None:
        raise ImproperlyConfigured(f"Trax can run {path} only if TASKS names trax.tasks.Backend.")
    if len(path) > MAX_NAME:
        raise declared.framework.invalid_task(f"A task's path is at most {MAX_NAME} characters.")
    alias, sender = backend
    configured: Any = getattr(settings, "TASKS", {})[alias].get("OPTIONS", {})
    options = options_of(declared, configured)
    arguments = Arguments(
        path,
        task.func,
        options.secrets,
        declared.framework.normalize_json,
        takes_context=task.takes_context,
    )

    @wraps(task.func)
    def call(run: RunContext, given: dict[str, Any]) -> Any:
        return TaskCall(declared, arguments, sender, run, given).make()

    definition = TaskDefinition(
        path,
        call,
        arguments.with_defaults(options),
        task.func.__module__,
        is_guarded=not options.public,
        declared=declared,
        arguments=arguments,
    )
    define(definition)
    return definition


def definition_of_task(task: Task) -> TaskDefinition | None:
    """With the priority and queue that `using()` gave it. None if it is not a task."""
    if (framework := framework_of(task)) is None:
        return None
    path = task.module_path
    if path not in declarations:  # it was declared for another backend
        original = getattr(import_module(task.func.__module__), task.name, None)
        is_original = getattr(original, "func", None) is task.func
        declarations[path] = Declaration(original if is_original else task, framework, {})
    known = definitions.get(path)
    definition = known if isinstance(known, TaskDefinition) else define_task(path)
    changes = {}
    if task.priority != definition.declared.task.priority:
        changes["priority"] = int(task.priority)
    if task.queue_name != definition.options.queue:
        changes["queue"] = task.queue_name
    if not changes:
        return definition
    return replace(definition, options=definition.options.model_copy(update=changes))


def _load_recorded(name: str) -> None:
    if conf.serves_tasks():
        import_recorded(name)


def define_declared() -> None:
    for path in list(declarations):
        define_task(path)


@receiver(setting_changed)
def _follow_overridden_settings(setting: str, **_: Any) -> None:
    if setting == "TASKS" and backend_for("default"):
        define_declared()


registry.adapters.append(definition_of_task)
registry.loaders.append(_load_recorded)
