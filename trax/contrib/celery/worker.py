"""Readies a node and its child processes as Celery's worker does, and sends its signals."""

import logging
import os
from typing import Any

from celery import signals
from celery._state import _set_task_join_will_block
from celery.app.trace import setup_worker_optimizations
from celery.fixups.django import DjangoFixup

from manifests.trains.registry import discover
from trax import conf
from trax.contrib.celery.project import celery_app
from trax.contrib.celery.running import HOSTNAME

logger = logging.getLogger("trax.runs")


class _Worker:
    """What the signals' receivers are given in place of Celery's worker."""

    def __init__(self) -> None:
        self.app, self.hostname = celery_app(), HOSTNAME
        self.pool_cls = self.app.conf.worker_pool


def on_node_starting(**_: Any) -> None:
    app, worker = celery_app(), _Worker()
    # Celery's Django fix-up would close each connection around each task. Trax resets them instead.
    for fixup in app._fixups:
        if isinstance(fixup, DjangoFixup):
            signals.worker_init.disconnect(
                fixup.on_worker_init, dispatch_uid=getattr(fixup, "_worker_init_uid", None)
            )
    discover()
    setup_worker_optimizations(app, HOSTNAME)
    signals.celeryd_init.send(HOSTNAME, instance=worker, conf=app.conf, options={})
    app.loader.on_worker_init()
    signals.worker_init.send(worker)
    signals.celeryd_after_setup.send(HOSTNAME, instance=worker, conf=app.conf)


def on_node_started(**_: Any) -> None:
    for name in conf.celery_tasks().keys() - celery_app().tasks.keys():
        logger.warning("TRAX_CELERY_TASKS names %r, but this node has no such task.", name)
    signals.worker_ready.send(_Worker())


def on_node_stopping(**_: Any) -> None:
    signals.worker_shutting_down.send(HOSTNAME, sig="SIGTERM", how="Warm", exitcode=0)


def on_node_stopped(**_: Any) -> None:
    celery_app().loader.shutdown_worker()
    signals.worker_shutdown.send(_Worker())


def on_child_started(**_: Any) -> None:
    """Celery's children are forks, which inherit whatever a receiver of `worker_init` has set up.

    Trax's are new processes, so they send those signals again.
    """
    on_node_starting()
    _set_task_join_will_block(True)
    celery_app().loader.init_worker_process()
    signals.worker_process_init.send(None)


def on_child_stopping(**_: Any) -> None:
    signals.worker_process_shutdown.send(None, pid=os.getpid(), exitcode=0)
