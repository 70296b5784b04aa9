"""Hosts the background threads of one process."""

import logging
import os
import signal
import time
from collections.abc import Callable, Collection
from functools import partial
from importlib import import_module

from django.db.models import Max

from manifests.models import Manifest
from manifests.trains.registry import ADMIN_TRAINS, definitions
from operations.bulk import runner
from operations.bulk.lifecycle import runner_wakeup
from runs import joins
from runs.expiry import expire_jobs
from runs.models import EndedJob, Run
from runs.models.ended_job import joins_wakeup
from runs.queueing import dispatcher_wakeup, jobs_channel
from runs.waiting import has_ready
from trax import conf
from trax.core import clock, signals
from trax.core.conf import host_timeout
from trax.core.db import sql
from trax.core.db.notifications import Listener
from trax.core.threads import Backoff, Loop
from trax.engine import lifecycle, scheduler
from trax.engine.dispatcher import Dispatcher, FleetDispatcher, ThreadDispatcher
from trax.engine.heartbeat import Heartbeat
from trax.engine.isolation import ChildPool
from trax.engine.loader import Loader
from trax.engine.recovery import recover
from trax.engine.started import StartedRun
from trax.engine.worker import MAX_HUNG_THREADS, TOO_MANY_HUNG

logger = logging.getLogger("trax.loops")

DEFAULT_PROCESSES = 4
LAST_WRITES_SECONDS = 10
_RETRY_SECONDS = 0.05
_SECONDS_PER_CHILD, _LONGEST_JOIN_REST = 0.01, 0.2
_MAIN, _ISOLATED = "dispatcher", "dispatcher of isolated jobs"
_nodes: set["Node"] = set()


def problems() -> list[str]:
    """What is wrong with the background threads of this process."""
    return [problem for node in list(_nodes) for problem in node.problems()]


class Node:
    """The bulk runner alone."""

    def __init__(self) -> None:
        self.loops = [Loop("bulk runner", _advance_operations, runner_wakeup)]
        self.on_give_up: Callable[[], None] = lambda: None  # should shut it down, and exit
        self.why_it_gave_up = ""
        self._interrupts = 0

    @property
    def connections_needed(self) -> int:
        return len(self.loops)

    def start(self) -> None:
        _nodes.add(self)
        for loop in self.loops:
            loop.start()

    def problems(self) -> list[str]:
        found = [self.why_it_gave_up] if self.why_it_gave_up else []
        for loop in self.loops:
            if loop.has_died:
                found.append(f"The {loop.name} thread has died.")
            elif (seconds := loop.seconds_stalled) > host_timeout().total_seconds():
                found.append(f"The {loop.name} has made no progress for {seconds:.0f} seconds.")
        return found

    def stop_taking_work(self) -> None:
        """Safe to call from a signal handler."""

    def on_signal(self, number: int, *_: object) -> None:
        """Stop taking work. A second Ctrl-C cuts the wait for runs short, and a third exits."""
        self.stop_taking_work()
        self._interrupts += number == signal.SIGINT
        if self._interrupts > 2:
            os._exit(1)

    @property
    def awaited(self) -> list[StartedRun]:
        """The runs that a shutdown would wait for."""
        return []

    def shut_down(self, timeout: float) -> None:
        _stop(self.loops)
        _nodes.discard(self)


class JobNode(Node):
    """The bulk runner and the job engine."""

    def __init__(
        self,
        threads: int,
        trains: Collection[str] = (),
        processes: int = DEFAULT_PROCESSES,
        queues: Collection[str] = (),
    ) -> None:
        """With no `trains` it runs all that are loaded, and with no `queues` it serves all."""
        super().__init__()
        self._chosen = frozenset({*trains, *ADMIN_TRAINS} if trains else ())
        self.trains: frozenset[str] = frozenset()  # until the loader's first step
        self._queues, self._processes = queues, processes
        self._children = ChildPool(processes)
        self._dispatchers: dict[str, Dispatcher]
        self._uses_fleet = conf.executor() == "celery"
        self._train_threads = 0 if self._uses_fleet else threads
        self._heartbeat = Heartbeat((), self._train_threads, queues, self._seconds_stalled)
        if self._uses_fleet:
            send = import_module("trax.celery").send
            self._dispatchers = {_MAIN: FleetDispatcher((), queues, threads, send)}
        else:
            # Isolated trains have slots of their own, so that none is claimed only to wait.
            self._dispatchers = {
                name: ThreadDispatcher((), slots, self._heartbeat, self._children)
                for name, slots in ((_MAIN, threads), (_ISOLATED, processes))
            }
        self._loader = Loader(self._serve)
        self.loops += [
            Loop("loader", self._loader.step),
            Loop("scheduler", self._schedule, scheduler.scheduler_wakeup, joins_wakeup),
            Loop("recovery", partial(recover, self._heartbeat)),
        ]
        if sql.is_postgresql():
            listener = Listener(jobs_channel, dispatcher_wakeup.wake)
            self.loops.append(Loop("listener", listener.step))
        self._dispatching = [
            Loop(name, partial(self._dispatch, each), dispatcher_wakeup, each.wakeup)
            for name, each in self._dispatchers.items()
        ]
        self.loops += self._dispatching
        self._feeders = list(self.loops)
        self._beating = Loop("heartbeat", self._heartbeat.beat)
        self._sender = signals.Sender()
        self.loops += [self._beating, self._sender]
        self._stopping_since: float | None = None

    def start(self) -> None:
        lifecycle.node_starting.send_robust(None)
        super().start()
        lifecycle.node_started.send_robust(None)

    def _serve(self, loaded: frozenset[str]) -> None:
        trains = loaded & self._chosen if self._chosen else loaded
        isolated = {name for name in trains if definitions[name].options.isolate}
        slots = self._train_threads + (self._processes if isolated and not self._uses_fleet else 0)
        self._heartbeat.announce(trains, slots)  # first, so that no job starts past its limit
        self.trains = trains
        if self._uses_fleet:
            self._dispatchers[_MAIN].serve(trains)
        else:
            if isolated:
                self._children.start_children()
            self._dispatchers[_MAIN].serve(trains - isolated)
            self._dispatchers[_ISOLATED].serve(isolated)
        scheduler.scheduler_wakeup.wake()

    def _seconds_stalled(self) -> float:
        """A node that only feeds a fleet owns no runs, and waits for its broker to come back."""
        return 0 if self._uses_fleet else max(loop.seconds_stalled for loop in self._dispatching)

    def _schedule(self) -> float:
        """Not before this host has announced itself, which holds any dropped schedule."""
        wait = scheduler.tick() if self.trains else scheduler.POLL_SECONDS
        wait = 0 if expire_jobs() else wait
        if not (settled := joins.settle()):
            return wait
        if settled < joins.BATCH:  # a batch costs much the same for one child as for hundreds
            time.sleep(min(settled * _SECONDS_PER_CHILD, _LONGEST_JOIN_REST))
        return 0

    @property
    def connections_needed(self) -> int:
        return super().connections_needed + self._train_threads

    @property
    def is_stopping(self) -> bool:
        return self._stopping_since is not None

    def stop_taking_work(self) -> None:
        for dispatcher in self._dispatchers.values():
            dispatcher.is_claiming = False
        self._stopping_since = self._stopping_since or time.monotonic()

    def shut_down(self, timeout: float) -> None:
        """Let runs finish for `timeout` seconds, then queue the rest again."""
        self.stop_taking_work()
        lifecycle.node_stopping.send_robust(None)
        deadline = (self._stopping_since or 0) + timeout
        _stop(self._feeders)  # this thread takes the dispatchers' place
        backoff = Backoff("shutdown")
        while self.awaited and time.monotonic() < deadline and self._interrupts < 2:
            for dispatcher in self._dispatchers.values():
                backoff.call(dispatcher.step)
            time.sleep(_RETRY_SECONDS)

        deadline = time.monotonic() + LAST_WRITES_SECONDS
        while (wait := backoff.call(self._leave)) and time.monotonic() < deadline:
            time.sleep(wait)
        self._children.close()
        _stop([self._beating])
        self._sender.stop()
        self._sender.join(max(0, deadline - time.monotonic()))  # a receiver may never return
        lifecycle.node_stopped.send_robust(None)
        _nodes.discard(self)

    def has_work(self) -> bool:
        """Whether anything that this node could do is due or running, here or elsewhere.

        Work moves on between these queries, so they follow it: a run's end makes a manifest due or
        queues a job, and a job that has left the queue since has made a new run.
        """
        runs = Run.objects.filter(train_name__in=self.trains)
        runs = runs.filter(job__queue__in=self._queues) if self._queues else runs
        newest = Run.objects.aggregate(newest=Max("pk", default=0))["newest"]
        return (
            not self._loader.is_up_to_date
            or runs.active().filter(is_overdue=False).exists()
            or runner.runnable().exists()
            or EndedJob.objects.exists()
            or Manifest.objects.due(clock.now()).exists()
            or has_ready(self.trains, self._queues)
            or runs.filter(pk__gt=newest).exists()
        )

    def _dispatch(self, dispatcher: Dispatcher) -> float:
        if dispatcher.hung_threads >= MAX_HUNG_THREADS and not self.is_stopping:
            logger.error(TOO_MANY_HUNG)
            self.why_it_gave_up = TOO_MANY_HUNG
            self.stop_taking_work()
            self.on_give_up()
        return dispatcher.step()

    @property
    def awaited(self) -> list[StartedRun]:
        return [run for dispatcher in self._dispatchers.values() for run in dispatcher.awaited]

    def _leave(self) -> float:
        for dispatcher in self._dispatchers.values():
            dispatcher.close()
        if self.awaited:  # an end waits for a row that someone has locked
            return _RETRY_SECONDS
        _stop([self._beating])
        self._heartbeat.retire()
        return 0


def _advance_operations() -> float:
    clock.refresh()  # here, because every node has this loop
    return runner.advance()


def _stop(loops: Collection[Loop]) -> None:
    for loop in loops:
        loop.stop()
    for loop in loops:
        loop.join()
