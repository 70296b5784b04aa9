"""Runs trains on a Celery fleet: `celery -A trax.celery worker`.

A message holds only a run's id, and the database stays the truth. A duplicate finds its run already
started, and the dispatcher sends a lost one again.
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

# Its own app and queue, so that a host project's Celery is left as it is.
app = Celery("trax", broker=conf.broker_url(), set_as_current=False)
app.conf.update(
    task_default_queue="trax",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    broker_connection_max_retries=None,
)


def _fleet() -> Any:
    return import_module("trax.engine.fleet")  # once Celery has set Django up


def _run(run_id: int) -> None:
    _fleet().this_host().run(run_id)


run = app.task(_run, name="trax.run", shared=False)


def send(run_ids: Sequence[int]) -> None:
    for run_id in run_ids:
        # By then it has been sent again, so a broker with no workers does not fill with copies.
        run.apply_async([run_id], expires=host_timeout().total_seconds())


def _join(sender: Any = None, **_: Any) -> None:
    # A prefork pool's parent runs no trains; each of its children joins by itself.
    if not isinstance(getattr(sender, "pool", None), prefork.TaskPool):
        _fleet().this_host()


def _leave(**_: Any) -> None:
    _fleet().leave()


for signal in (signals.worker_process_init, signals.worker_ready):
    signal.connect(_join)
for signal in (signals.worker_process_shutdown, signals.worker_shutdown):
    signal.connect(_leave)
