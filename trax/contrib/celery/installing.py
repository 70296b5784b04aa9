"""Connects Trax to the Celery app that `TRAX_CELERY_APP` names."""

import threading
from functools import partial
from typing import Any

from celery import Celery, bootsteps, signals
from celery.app import backends
from django.core import checks
from django.core.exceptions import ImproperlyConfigured

from manifests.trains import registry
from runs.signals import entries_withdrawn, runs_cut_short
from trax import conf
from trax.contrib.celery import beat, ends, options, worker
from trax.contrib.celery.chords import Chords
from trax.contrib.celery.definitions import definition_for, definition_of_task
from trax.contrib.celery.housekeeping import define_housekeeping
from trax.contrib.celery.project import celery_app, is_broker
from trax.contrib.celery.transport import Unsupported
from trax.contrib.celery.waiting import refusing_to_hang
from trax.engine import lifecycle

_RECEIVERS = {
    entries_withdrawn: ends.on_entries_withdrawn,
    runs_cut_short: ends.on_runs_cut_short,
    lifecycle.node_starting: worker.on_node_starting,
    lifecycle.node_started: worker.on_node_started,
    lifecycle.node_stopping: worker.on_node_stopping,
    lifecycle.node_stopped: worker.on_node_stopped,
    lifecycle.child_started: worker.on_child_started,
    lifecycle.child_stopping: worker.on_child_stopping,
    signals.beat_init: beat.on_beat_init,
}


def install() -> None:
    app = celery_app()
    app.set_default()  # `current_app` is local to a thread, and a task may run on any
    app.backend_cls = partial(_make_backend, app.backend_cls)
    app.steps["worker"].add(_RefuseWorker)
    for signal, receiver in _RECEIVERS.items():
        signal.connect(receiver)
    registry.adapters.append(definition_of_task)
    registry.finders.append(_Finder(app))
    define_housekeeping()
    checks.register(_check_options, "trax")


def _make_backend(chosen: Any, app: Celery, url: None) -> Any:
    """Make the backend that the project chose, with Trax's chords and its guard on waiting."""
    kind, url = backends.by_url(chosen or app.conf.result_backend, app.loader)
    backend = kind(app=app, url=url)
    if is_broker(app):
        for name in Chords.METHODS:
            setattr(backend, name, getattr(Chords(backend), name))
        for name in ("wait_for_pending", "iter_native"):
            setattr(backend, name, refusing_to_hang(getattr(backend, name)))
    return backend


class _Finder:
    """Imports the tasks as Celery's worker does. That cannot be done while Django is loading."""

    def __init__(self, app: Celery) -> None:
        self._app, self._lock, self._has_begun = app, threading.RLock(), False

    def __call__(self, name: str) -> None:
        app = self._app
        with self._lock:
            is_first, self._has_begun = not self._has_begun, True
            if is_first:
                app.loader.import_default_modules()
            # Celery's own tasks, such as `celery.accumulate`, become trains once they are used.
            for each in list(app.tasks):
                if each == name or not each.startswith("celery."):
                    definition_for(each)
            if is_first:
                beat.declare_schedule(app)


class _RefuseWorker(bootsteps.Step):
    def __init__(self, worker: Any, **options: Any) -> None:
        if is_broker(worker.app):
            raise Unsupported("worker")


def _check_options(**_: Any) -> list[checks.CheckMessage]:
    given = conf.celery_tasks()
    try:
        if not (isinstance(given, dict) and all(isinstance(it, dict) for it in given.values())):
            raise ImproperlyConfigured(
                "TRAX_CELERY_TASKS must map each task's name to its options."
            )
        for name in given:
            options.parse(name, {})
    except ImproperlyConfigured as error:
        return [checks.Error(str(error), id="trax.E041")]
    return []
