"""The two packages that provide Django's tasks. A process may use both, with classes from each."""

import sys
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

Task = Any  # of either package. They share no base class, and either may be missing.
TaskResult = Any

# They differ only in where `normalize_json` is, and in the name of one exception.
_PACKAGES = {
    "django.tasks": ("django.utils.json", "InvalidTask"),
    "django_tasks": ("django_tasks.utils", "InvalidTaskError"),
}


@dataclass(frozen=True)
class Framework:
    backends: Any  # its `task_backends`
    base: Any  # the module of its Task, TaskResult and so on
    signals: Any
    base_backend: Any
    normalize_json: Any
    invalid_task: type[Exception]
    no_such_result: type[Exception]


def imported() -> list[Framework]:
    return [_load(package) for package in _PACKAGES if package in sys.modules]


def framework_of(task: object) -> Framework | None:
    return next((each for each in imported() if isinstance(task, each.base.Task)), None)


@cache
def _load(package: str) -> Framework:
    json_module, invalid_task = _PACKAGES[package]
    exceptions = import_module(f"{package}.exceptions")
    return Framework(
        import_module(package).task_backends,
        import_module(f"{package}.base"),
        import_module(f"{package}.signals"),
        import_module(f"{package}.backends.base").BaseTaskBackend,
        import_module(json_module).normalize_json,
        getattr(exceptions, invalid_task),
        exceptions.TaskResultDoesNotExist,
    )
