"""Hosts the background threads of one process."""

import time
from collections.abc import Collection
from functools import partial
from importlib import import_module

from django.utils import timezone

from manifests.models import Manifest
from manifests.trains.registry import ADMIN_TRAINS, definitions
from operations.bulk import runner
from operations.bulk.lifecycle import runner_wakeup
from operations.db import sql
from operations.db.notifications import Listener
from operations.threads import Backoff, Loop
from runs.models import Run
from runs.queueing import dispatcher_wakeup, jobs_channel
from trax import conf
from trax.engine import scheduler
from trax.engine.claiming import has_ready
from trax.engine.dispatcher import Dispatcher, FleetDispatcher, ThreadDispatcher
from trax.engine.heartbeat import Heartbeat
from trax.engine.recovery import recover

LAST_WRITES_SECONDS = 10
_nodes: set["Node"] = set()


def dead_threads() -> list[str]:
    """The background threads of this process that should be running and are not."""
    return [loop.name for node in _nodes for loop in node.loops if loop.has_died]


class Node:
    """The bulk runner alone."""

    def __init__(self) -> None:
        self.loops = [Loop("bulk runner", runner.advance, runner_wakeup)]

    def start(self) -> None:
        _nodes.add(self)
        for loop in self.loops:
            loop.start()

    def stop_taking_work(self) -> None:
        """Safe to call from a signal handler."""

    def shut_down(self, timeout: float) -> None:
        _stop(self.loops)
        _nodes.discard(self)


class JobNode(Node):
    """The bulk runner and the job engine."""

    def __init__(self, threads: int, trains: Collection[str] = ()) -> None:
        super().__init__()
        self.trains = frozenset({*trains, *ADMIN_TRAINS} if trains else definitions)
        self._dispatcher: Dispatcher
        if conf.executor() == "celery":
            self._heartbeat = Heartbeat((), 0)  # the fleet's own hosts say what it can run
            self._dispatcher = FleetDispatcher(
                self.trains, threads, import_module("trax.celery").send
            )
        else:
            self._heartbeat = Heartbeat(self.trains, threads)
            self._dispatcher = ThreadDispatcher(self.trains, threads, self._heartbeat)
        self.loops += [
            Loop("scheduler", scheduler.tick, scheduler.scheduler_wakeup),
            Loop("recovery", partial(recover, self._heartbeat)),
        ]
        if sql.is_postgresql():
            listener = Listener(jobs_channel, dispatcher_wakeup.wake)
            self.loops.append(Loop("listener", listener.step))
        self._feeders = list(self.loops)
        self._dispatching = Loop("dispatcher", self._dispatcher.step, dispatcher_wakeup)
        self.loops += [self._dispatching, Loop("heartbeat", self._heartbeat.beat)]
        self._stopping_since: float | None = None

    @property
    def is_stopping(self) -> bool:
        return self._stopping_since is not None

    def stop_taking_work(self) -> None:
        self._dispatcher.is_claiming = False
        self._stopping_since = self._stopping_since or time.monotonic()

    def shut_down(self, timeout: float) -> None:
        """Let runs finish for `timeout` seconds, then queue the rest again."""
        self.stop_taking_work()
        deadline = (self._stopping_since or 0) + timeout
        _stop([*self._feeders, self._dispatching])  # this thread takes the dispatcher's place
        backoff = Backoff("shutdown")
        while not self._dispatcher.is_idle and time.monotonic() < deadline:
            time.sleep(min(backoff.call(self._dispatcher.step), 0.05) or 0.05)

        def leave() -> float:
            self._dispatcher.close()
            _stop(self.loops)
            self._heartbeat.retire()
            return 0

        deadline = time.monotonic() + LAST_WRITES_SECONDS
        while (wait := backoff.call(leave)) and time.monotonic() < deadline:
            time.sleep(wait)
        super().shut_down(timeout)

    def has_work(self) -> bool:
        """Whether anything that this node could do is due or running, here or elsewhere."""
        return (
            runner.runnable().exists()
            or Manifest.objects.due(timezone.now()).exists()
            or has_ready(self.trains)
            or Run.objects.active().filter(train_name__in=self.trains).exists()
        )


def _stop(loops: Collection[Loop]) -> None:
    for loop in loops:
        loop.stop()
    for loop in loops:
        loop.join()
