from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from inspect import signature
from typing import Any

from asgiref.sync import sync_to_async
from django.apps import apps
from django.core import checks
from django.core.exceptions import ImproperlyConfigured

from trax import conf
from trax.tasks.declared import Declaration, declarations
from trax.tasks.frameworks import Framework, Task, TaskResult, imported


class Backend:
    """Runs Django's tasks as Trax jobs. Name it in the `TASKS` setting.

        TASKS = {
            "default": {
                "BACKEND": "trax.tasks.Backend",
                "OPTIONS": {"timeout": 300, "TASKS": {"shop.tasks.sync": {"rate": "10/s"}}},
            }
        }

    Each task is a train, named by its path. `OPTIONS` takes those of `trax.trains.train`, but for
    `name` and `queue`. It also takes `public`, which lets operators supply a task's arguments, and
    `secrets`, which names its secret arguments in place of the guess. The options under a task's
    path win over those in its `@task`, which win over those for all tasks.

    It has the interface of `BaseTaskBackend`. It is no subclass, because it serves two packages.
    """

    supports_defer = True
    supports_async_task = True
    supports_get_result = True
    supports_priority = True

    def __init__(self, alias: str, params: Mapping[str, Any]) -> None:
        self.alias = alias
        self.queues = set(params.get("QUEUES", ["default"]))
        self.options = params.get("OPTIONS", {})

    def task_class(self, **given: Any) -> Task:
        """Make the package's own `Task`, and keep Trax's options aside. `@task` calls this."""
        make = self._framework.base.Task
        own = {name: given.pop(name) for name in signature(make).parameters if name in given}
        task = make(**own)
        declarations[task.module_path] = Declaration(task, self._framework, given)
        if apps.models_ready:  # or else Trax defines it once it is ready itself
            _late("definitions").define_task(task.module_path)
        return task

    def validate_task(self, task: Task) -> None:
        """Raise the package's `InvalidTask` if the task breaks one of Django's rules."""
        self._framework.base_backend.validate_task(self, task)

    def enqueue(self, task: Task, args: Sequence[Any], kwargs: Mapping[str, Any]) -> TaskResult:
        """Queue a job in the caller's transaction, and return its `TaskResult`.

        Raises:
            TypeError: The arguments do not fit the function, or JSON cannot hold them.
            Invalid: They are too large, or give no usable key.
        """
        self.validate_task(task)
        result = _late("queueing").enqueue_task(task, args, kwargs)
        self._framework.signals.task_enqueued.send(type(self), task_result=result)
        return result

    async def aenqueue(
        self, task: Task, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> TaskResult:
        """The same as `enqueue`, for async code."""
        return await sync_to_async(self.enqueue)(task, args, kwargs)

    def get_result(self, result_id: str) -> TaskResult:
        """Return the `TaskResult` with this id, or raise `TaskResultDoesNotExist`."""
        if (result := _late("queueing").find_result(result_id)) is None:
            raise self._framework.no_such_result(result_id)
        return result

    async def aget_result(self, result_id: str) -> TaskResult:
        """The same as `get_result`, for async code."""
        return await sync_to_async(self.get_result)(result_id)

    def check(self, **kwargs: Any) -> Iterable[checks.CheckMessage]:
        """Report what is wrong with the set-up, for `manage.py check`."""
        try:
            _late("options").check_settings(self.options)
        except ImproperlyConfigured as error:
            yield checks.Error(str(error), id="trax.E020")

    @cached_property
    def _framework(self) -> Framework:
        """Each package makes an instance of its own, but does not tell it so."""
        frameworks = imported()
        makers = (it for it in frameworks if self in it.backends.all(initialized_only=True))
        return next(makers, frameworks[0])


def _late(module: str) -> Any:
    """Import a module that needs Django to be set up."""
    if not apps.is_installed("trax"):
        needed = ", ".join(("trax", *conf.APPS))
        raise ImproperlyConfigured(f"trax.tasks.Backend needs these in INSTALLED_APPS: {needed}.")
    return import_module(f"trax.tasks.{module}")
