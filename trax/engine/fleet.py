"""A process of a worker fleet. It starts and ends runs with the same code as a node does."""

import os
import threading

from manifests.trains.registry import definitions
from operations.threads import Backoff, Loop
from trax.engine.claiming import start
from trax.engine.heartbeat import Heartbeat
from trax.engine.worker import WATCH_SECONDS, Worker


class _Slot(threading.local):
    """One for each thread that takes messages."""

    def __init__(self) -> None:
        self.ended = threading.Event()
        self.worker = Worker(1, self.ended.set)


class FleetHost:
    def __init__(self) -> None:
        self._heartbeat = Heartbeat(definitions, None)
        self._beating = Loop("heartbeat", self._heartbeat.beat)
        self._beating.start()
        self._slot = _Slot()

    def run(self, run_id: int) -> None:
        """Returns once the run's end is stored, or at once if it is not this host's to start."""
        slot, backoff, has_tried = self._slot, Backoff("fleet worker"), False

        def step() -> float:
            nonlocal has_tried
            slot.ended.clear()
            slot.worker.settle()
            if not has_tried and self._heartbeat.is_fresh:
                slot.worker.take(lambda: start([run_id], definitions, self._heartbeat.host))
                has_tried = True
            return WATCH_SECONDS

        while True:
            wait = backoff.call(step)
            if has_tried and slot.worker.is_idle:
                return
            slot.ended.wait(wait)

    def close(self) -> None:
        self._beating.stop()
        self._beating.join()
        self._heartbeat.retire()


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
