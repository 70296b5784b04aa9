"""The project's Celery app, and what the run of one of its tasks knows of itself."""

import json
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from celery import Celery, Task
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from trax import conf
from trax.contrib.celery import SCHEME
from trax.core.db.async_db import outside_event_loop
from trax.engine.attempt import Attempt
from trax.engine.context import current_run
from trax.engine.outages import through_outages

T = TypeVar("T")


def celery_app() -> Celery:
    return _load(conf.celery_app())


@lru_cache
def _load(path: str) -> Celery:
    try:
        app = import_string(path.replace(":", "."))
        app.send_task  # noqa: B018  (so that a module or a task is refused)
        return app
    except (ImportError, AttributeError) as error:
        raise ImproperlyConfigured(
            f'TRAX_CELERY_APP must be the path of a Celery app, such as "shop.celery.app". {error}'
        ) from error


def is_broker(app: Celery) -> bool:
    """A worker that drains the old broker has the same code, and must be left as it was."""
    return str(app.conf.broker_write_url).startswith(f"{SCHEME}:")


@dataclass
class Running:
    attempt: Attempt
    task: Task
    request: dict[str, Any]
    retry: Any = None  # the `Message` that `self.retry` has published

    def __post_init__(self) -> None:
        # Read now, since Celery may take the next task out of the chain as it publishes it.
        later = [self.request.get("chain"), self.request.get("callbacks")]
        self._canvas = json.dumps(later, default=str, skipkeys=True)

    def is_followed_by(self, task_id: str) -> bool:
        """Whether that task is in the rest of this one's chain, or among its callbacks."""
        return task_id in self._canvas


running: ContextVar[Running | None] = ContextVar("trax_celery_task", default=None)


def running_as(task_id: str) -> Running | None:
    """The current run, if it is this task's own and a worker will store its end."""
    own = running.get()
    return own if own and own.request["id"] == task_id and own.attempt.run.id else None


def patiently(query: Callable[[], T]) -> T:
    """In a task's run, wait out an outage, which Celery would take for a failure of the task."""
    if running.get() and (run := current_run()):
        return through_outages(query, run.check_cancelled)
    return outside_event_loop(query)
