"""Works out a task's options, from its `@task` and from the `TASKS` setting."""

from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from manifests.trains.options import MaxRetries, TrainOptions
from trax.core.errors import Invalid
from trax.tasks.backend import Backend
from trax.tasks.declared import Declaration

_BY_PATH = "TASKS"

# Saving a page queues each of these several times, and two at once break a unique constraint. The
# key leaves out the model, since a page is indexed both as a `Page` and as its own class.
_FOR_LIBRARIES = {
    path: {"key": itemgetter("pk")}
    for path in (
        "modelsearch.tasks.insert_or_update_object_task",
        "wagtail.search.tasks.insert_or_update_object_task",
        "wagtail.tasks.update_reference_index_task",
    )
}


class TaskOptions(TrainOptions):
    max_retries: MaxRetries = 0  # its author may not have made it safe to repeat
    public: bool = False
    secrets: list[str] | tuple[str, ...] | None = None  # the secret arguments, or None to guess

    @property
    def is_safe_to_repeat(self) -> bool:
        return self.max_retries > 0

    @property
    def holds_its_schedule(self) -> bool:
        """With no retries, one passing fault would otherwise end the schedule."""
        return False


def backend_for(alias: str) -> tuple[str, type[Backend]] | None:
    """This alias if it is Trax's, or else the first that is, with its class."""
    configured = getattr(settings, "TASKS", {})
    for name in sorted(configured, key=lambda name: name != alias):
        if issubclass(backend := import_string(configured[name]["BACKEND"]), Backend):
            return name, backend
    return None


def options_of(declared: Declaration, configured: Mapping[str, Any]) -> TaskOptions:
    """`configured` is the backend's `OPTIONS`."""
    task, path = declared.task, declared.task.module_path
    own = declared.options | ({"priority": int(task.priority)} if task.priority else {})
    defaults = _for_all(configured) | _FOR_LIBRARIES.get(path, {})
    given = defaults | own | configured.get(_BY_PATH, {}).get(path, {})
    return _parse(given, f"The task {path}", task.queue_name)


def check_settings(configured: Mapping[str, Any]) -> None:
    by_path = configured.get(_BY_PATH, {})
    if not (isinstance(by_path, dict) and all(isinstance(it, dict) for it in by_path.values())):
        raise ImproperlyConfigured("OPTIONS['TASKS'] must map each task's path to its options.")
    for path, own in {"every task": {}, **by_path}.items():
        # The `key` that a `debounce` needs may be in the task's own declaration.
        _parse({"key": str} | _for_all(configured) | own, f"The TASKS setting for {path}")


def _for_all(configured: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in configured.items() if name != _BY_PATH}


def _parse(given: dict[str, Any], owner: str, queue: str = "default") -> TaskOptions:
    try:
        if "queue" in given:
            raise Invalid({"queue": "A task's queue is its `queue_name`."})
        return TaskOptions.parse(given | {"queue": queue})
    except Invalid as error:
        raise ImproperlyConfigured(f"{owner} has an invalid option. {error}") from None
