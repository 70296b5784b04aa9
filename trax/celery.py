"""Runs trains on Celery workers.

Set `TRAX_EXECUTOR=celery` and `TRAX_BROKER_URL` on every process, and start the workers with:

    celery -A trax.celery worker

A `trax work` or `trax serve` node is still needed, to schedule jobs and send them to the queue
`trax`. A message holds only a run's id, and the database remains the source of truth. A duplicate
message finds its run already started and does nothing, and the dispatcher resends a lost one.
"""

import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import django
from celery import Celery, current_app, signals
from celery.app.log import Logging
from celery.concurrency import prefork
from celery.utils.log import mlevel
from django.apps import apps

from trax import conf
from trax.core.conf import host_timeout

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trax.settings")
if not apps.ready:
    django.setup()  # which loads a host project's own Celery app, if it has one

_SEND_SECONDS = 5


class _Logging(Logging):  # type: ignore[misc]
    """Celery gives the root logger its `--loglevel`, whose default would empty most runs' logs."""

    def setup_logging_subsystem(self, loglevel: Any = None, *args: Any, **options: Any) -> Any:
        lowest = min(mlevel(loglevel or self.loglevel), logging.root.level or logging.DEBUG)
        return super().setup_logging_subsystem(lowest, *args, **options)


class _App(Celery):  # type: ignore[misc]
    """It names its broker each time, since CELERY_BROKER_URL would override a setting."""

    log_cls = _Logging

    def connection_for_read(self, url: str | None = None, **options: Any) -> Any:
        return super().connection_for_read(url or conf.broker_url(), **options)

    def connection_for_write(self, url: str | None = None, **options: Any) -> Any:
        # A frozen broker must not block a node. Redis reads the first name, and AMQP the others.
        limits = dict.fromkeys(("socket_timeout", "read_timeout", "write_timeout"), _SEND_SECONDS)
        options["transport_options"] = limits | (options.get("transport_options") or {})
        return super().connection_for_write(url or conf.broker_url(), **options)


# Trax has its own app and queue, so that it does not affect a host project's Celery. But Celery
# makes an app the default when it is created, and again in a worker, and a `shared_task` is sent
# through the default app. So the project's own is put back.
_restore_default_app = current_app.set_default
app = _App("trax", broker=conf.broker_url(), set_as_current=False)
_restore_default_app()
app.conf.update(
    task_default_queue="trax",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    broker_connection_max_retries=None,
    # Celery would close Django's connections around every task. Trains run on threads of their own,
    # so the connection of Celery's thread is used only by Trax, which reconnects if it must.
    CELERY_DB_REUSE_MAX=sys.maxsize,
)


def _fleet() -> Any:
    # Imported late, because it needs Django to be set up.
    return import_module("trax.engine.fleet")


def _run(run_id: int) -> None:
    _restore_default_app()
    _fleet().this_host().run(run_id)


run = app.task(_run, name="trax.run", shared=False)


def send(run_ids: Sequence[int]) -> None:
    """Send a message to the broker for each of these pending runs. The dispatcher calls this."""
    for run_id in run_ids:
        # The dispatcher resends a run within this time, so a broker may drop the older copy.
        # Celery's own `expires` would compare this machine's clock with the worker's.
        run.apply_async([run_id], expiration=host_timeout().total_seconds(), retry=False)


def _join(sender: Any = None, **_: Any) -> None:
    # A prefork pool's parent runs no trains. Each child process registers as its own host.
    if not isinstance(getattr(sender, "pool", None), prefork.TaskPool):
        _fleet().this_host()


def _leave(**_: Any) -> None:
    _fleet().leave()


for signal in (signals.worker_process_init, signals.worker_ready):
    signal.connect(_join)
for signal in (signals.worker_process_shutdown, signals.worker_shutdown):
    signal.connect(_leave)
