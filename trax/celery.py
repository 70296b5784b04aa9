"""Runs trains on Celery workers.

Set `TRAX_EXECUTOR=celery` and `TRAX_BROKER_URL` on every process, and start the workers with:

    celery -A trax.celery worker

A `trax work` or `trax serve` node is still needed, to schedule jobs and send them to the queue
`trax`. A message holds only a run's id, and the database remains the source of truth. A duplicate
message finds its run already started and does nothing, and the dispatcher resends a lost one.
"""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from celery import Celery, signals
from celery.concurrency import prefork

from runs.conf import host_timeout
from trax import conf

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trax.settings")

# Trax has its own app and queue, so that it does not affect a host project's Celery.
app = Celery("trax", broker=conf.broker_url(), set_as_current=False)
app.conf.update(
    task_default_queue="trax",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    broker_connection_max_retries=None,
)


def _fleet() -> Any:
    # Imported late, because it needs Django, which Celery sets up after loading this module.
    return import_module("trax.engine.fleet")


def _run(run_id: int) -> None:
    _fleet().this_host().run(run_id)


run = app.task(_run, name="trax.run", shared=False)


def send(run_ids: Sequence[int]) -> None:
    """Send a message to the broker for each of these pending runs. The dispatcher calls this."""
    for run_id in run_ids:
        # The dispatcher resends a run before its message expires, so expiry loses nothing. It keeps
        # a broker with no workers from filling with copies.
        run.apply_async([run_id], expires=host_timeout().total_seconds())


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
