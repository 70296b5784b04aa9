"""A process of a worker fleet. It starts and ends runs with the same code as a node does."""

import logging
import os
import signal
import threading
from functools import partial

from manifests.trains.registry import definitions
from trax.core import clock, signals
from trax.core.threads import Backoff, Loop
from trax.engine.heartbeat import Heartbeat
from trax.engine.isolation import ChildPool
from trax.engine.loader import Loader, load_train_of
from trax.engine.pending import seconds_until_turn, start
from trax.engine.worker import MAX_HUNG_THREADS, TOO_MANY_HUNG, WATCH_SECONDS, Worker

logger = logging.getLogger("trax.loops")

_LAST_SIGNALS_SECONDS = 2
_LONGEST_WAIT_SECONDS = 1


class _Slot:
    """One for each thread that takes messages."""

    def __init__(self) -> None:
        self.ended = threading.Event()
        self.children = ChildPool(1)
        self.worker = Worker(1, self.children, self.ended.set)


class FleetHost:
    def __init__(self) -> None:
        clock.follow_database()
        self._at_work: set[Backoff] = set()  # one for each thread that has a message
        self._heartbeat = Heartbeat(definitions, None, (), self._seconds_stalled)
        self._beating = Loop("heartbeat", self._heartbeat.beat)
        loader = Loader(partial(self._heartbeat.announce, slots=None))
        self._loading, self._sender = Loop("loader", loader.step), signals.Sender()
        self._beating.start()
        self._sender.start()
        self._loading.start()
        self._slots: dict[int, _Slot] = {}  # by thread
        self._hung: dict[_Slot, Loop] = {}

    def run(self, run_id: int) -> None:
        """Returns once the run's end is stored, or at once if it is not this host's to start."""
        if (thread := threading.get_ident()) not in self._slots:
            self._slots[thread] = _Slot()
        slot, backoff, has_tried = self._slots[thread], Backoff("fleet worker"), False

        def step() -> float:
            nonlocal has_tried
            slot.ended.clear()
            slot.worker.store_results()
            if not has_tried and self._heartbeat.is_fresh:
                host, trips = self._heartbeat.host, slot.worker.trips
                slot.worker.take(partial(start, [run_id], definitions, host, trips))
                if slot.worker.is_idle and load_train_of(run_id):
                    return 0
                wait = seconds_until_turn(run_id, definitions) if slot.worker.is_idle else None
                # If its turn is far off, the run stays pending, and the dispatcher sends it again.
                if wait is not None and wait < _LONGEST_WAIT_SECONDS:
                    return wait
                has_tried = True
            return WATCH_SECONDS

        self._at_work.add(backoff)
        try:
            while True:
                wait = backoff.call(step)
                if has_tried and slot.worker.is_idle:
                    return None
                if slot.worker.hung_threads:
                    return self._set_aside(self._slots.pop(thread))
                slot.ended.wait(wait)
        finally:
            self._at_work.remove(backoff)

    def _seconds_stalled(self) -> float:
        return max((each.seconds_stalled for each in self._at_work.copy()), default=0)

    def close(self) -> None:
        for slot in list(self._slots.values()):
            slot.children.close()
        self._abandon_hung_runs()
        self._loading.stop()
        self._loading.join()  # or it might store the host's row again
        self._sender.stop()
        self._sender.join(_LAST_SIGNALS_SECONDS)
        self._beating.stop()
        self._beating.join()
        self._heartbeat.retire()

    def _set_aside(self, slot: _Slot) -> None:
        """Leave a hung run to a thread of its own, so that Celery's can take the next message."""

        def step() -> float:
            slot.worker.store_results()
            if slot.worker.is_idle:
                slot.worker.close()
                self._hung.pop(slot).stop()
            return WATCH_SECONDS

        self._hung[slot] = Loop("hung run", step)
        self._hung[slot].start()
        # Celery replaces a prefork child that exits. With another pool, the worker shuts down.
        if len(self._hung) == MAX_HUNG_THREADS:
            logger.error(TOO_MANY_HUNG)
            self._abandon_hung_runs()
            os.kill(os.getpid(), signal.SIGTERM)

    def _abandon_hung_runs(self) -> None:
        for slot, loop in list(self._hung.items()):
            loop.stop()
            loop.join()
            slot.worker.abandon_running()
            slot.worker.store_results()


_hosts: dict[int, FleetHost] = {}  # by process, since a fork inherits no threads
_lock = threading.Lock()


def this_host() -> FleetHost:
    with _lock:
        if os.getpid() not in _hosts:
            _hosts[os.getpid()] = FleetHost()
        return _hosts[os.getpid()]


def leave() -> None:
    if host := _hosts.pop(os.getpid(), None):
        host.close()
