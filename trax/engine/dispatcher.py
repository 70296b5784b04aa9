"""Moves due work from the queue to whatever runs it: this node's threads, or a Celery fleet."""

import time
from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet

from runs.claims import sending_ahead
from runs.models import Host, Run
from trax.core import clock
from trax.core.conf import host_timeout
from trax.core.db import sql, sqlite_throttle
from trax.core.threads import Wakeup
from trax.engine import shortages
from trax.engine.finish import Finished
from trax.engine.heartbeat import Heartbeat
from trax.engine.isolation import ChildPool
from trax.engine.pending import start
from trax.engine.rounds import Round, Rounds
from trax.engine.started import StartedRun
from trax.engine.worker import WATCH_SECONDS, Worker

POLL_SECONDS = 0.5
_BUSY_FLEET_SECONDS, _SLOW_FLEET_SECONDS = 0.002, 0.05


def _stalled_after() -> timedelta:
    return host_timeout() / 3


class Dispatcher:
    def __init__(self, trains: Collection[str], queues: Collection[str]) -> None:
        self.trains, self._queues = trains, queues
        self.is_claiming = True
        self.wakeup = Wakeup()  # for its own results, which no other dispatcher cares about
        self._looked_for_stalled = float("-inf")

    @property
    def awaited(self) -> list[StartedRun]:
        """The runs that a shutdown waits for."""
        return []

    @property
    def hung_threads(self) -> int:
        return 0

    def step(self) -> float:
        raise NotImplementedError

    def serve(self, trains: Collection[str]) -> None:
        """Any thread may call this, as more trains are loaded."""
        self.trains = trains
        self.wakeup.wake()

    def close(self) -> None:
        """Hand back whatever is unfinished."""

    def pending(self) -> QuerySet[Run]:
        runs = Run.objects.pending().filter(train_name__in=self.trains)
        return runs.filter(job__queue__in=self._queues) if self._queues else runs

    @property
    def is_time_to_check_stalled(self) -> bool:
        return time.monotonic() - self._looked_for_stalled >= _stalled_after().total_seconds()

    def stalled(self, most: int) -> list[int]:
        """Runs that were handed over a while ago and have not started. A message may be lost."""
        old = self.pending().filter(started_at__lt=clock.now() - _stalled_after())
        ids = list(old.order_by("pk").values_list("pk", flat=True)[:most])
        if not ids or len(ids) < most:
            self._looked_for_stalled = time.monotonic()
        return ids


class ThreadDispatcher(Dispatcher):
    def __init__(
        self, trains: Collection[str], slots: int, heartbeat: Heartbeat, children: ChildPool
    ) -> None:
        super().__init__(trains, heartbeat.host.queues)
        self._heartbeat = heartbeat
        self._worker = Worker(slots, children, self.wakeup.wake)
        self._rounds = Rounds(trains, heartbeat.host, self._queues, prepare=True)
        self._served = trains

    @property
    def awaited(self) -> list[StartedRun]:
        return self._worker.awaited

    @property
    def hung_threads(self) -> int:
        return self._worker.hung_threads

    def step(self) -> float:
        if self._served is not (trains := self.trains):
            self._rounds.serve(trains)
            self._served = trains
        if not trains:
            return POLL_SECONDS
        if gathering := self._worker.seconds_to_gather:  # an earlier result may have woken it
            return gathering
        if self._worker.has_running_trains:
            sqlite_throttle.pause_briefly()
        if self.is_time_to_check_stalled:
            self._recover_orphaned_runs()
        try:
            self._worker.store_results(self._refill)
        except Exception:
            self._looked_for_stalled = float("-inf")  # the round may have committed all the same
            raise
        wait = POLL_SECONDS if self._worker.is_idle else WATCH_SECONDS
        if gathering := self._worker.seconds_to_gather:
            return gathering
        if self._worker.has_results:
            return 0
        return min(wait, self._rounds.seconds_to_wait) if self._room else wait

    @property
    def _room(self) -> int:
        # A host that others take for dead would have its runs recovered as it started them.
        may_claim = self.is_claiming and self._heartbeat.is_fresh and not shortages.is_short()
        return self._worker.free_slots if may_claim else 0

    def _refill(self, results: Sequence[Finished]) -> Round:
        return self._rounds.run(results, min(self._room, self._worker.most_at_once))

    def _recover_orphaned_runs(self) -> None:
        """Find the runs that no thread is working on.

        If the connection is lost during a round, the database may have started runs that this
        process never heard of, and a failover may take back the ends of others. No other host
        would recover them, since this one still beats, so it queues their jobs again itself. It
        also starts runs that a Celery fleet left pending.
        """
        self._worker.store_results()
        self._requeue_untracked_runs()
        if stalled := self.stalled(self._room):
            self._worker.take(partial(start, stalled, self.trains, self._heartbeat.host))

    def _requeue_untracked_runs(self) -> None:
        own = Run.objects.in_progress().filter(
            host=self._heartbeat.host.pk, train_name__in=self.trains
        )
        if untracked := set(own.values_list("pk", "started_at")) - self._worker.owned:
            ids = [pk for pk, _ in untracked]
            self._worker.hand_back(StartedRun.to_end(own.filter(sql.AnyOf("pk", ids))))

    def close(self) -> None:
        self._worker.abandon_running()
        self._requeue_untracked_runs()
        self._worker.store_results()
        self._worker.close()


class FleetDispatcher(Dispatcher):
    """Keeps at most `window` runs waiting at the broker, so that the queue's order, pauses and
    limits still decide what runs next."""

    def __init__(
        self,
        trains: Collection[str],
        queues: Collection[str],
        window: int,
        send: Callable[[Sequence[int]], None],
    ) -> None:
        super().__init__(trains, queues)
        self._window = window
        self._send = send
        self._rounds = Rounds(trains, None, queues, rates=sending_ahead, prepare=True)
        self._served, self._hosts_read_at = set(trains), float("-inf")
        self._pause, self._has_workers = _BUSY_FLEET_SECONDS, True

    def step(self) -> float:
        if not self.is_claiming:
            return POLL_SECONDS
        if self.is_time_to_check_stalled and (stalled := self.stalled(self._window)):
            if self._has_workers:  # or the broker would fill with copies
                self._send(stalled)
            with sql.background_transaction():
                Run.objects.filter(pk__in=stalled).mark_sent_again()
        waiting = self.pending().filter(train_name__in=self._follow_fleet()).count()
        room = self._window - waiting
        runs = self._rounds.run([], room).started if room > 0 else []
        self._send([run.id for run in runs])
        # Nothing tells the node when a worker starts a run, or frees a key or a limit. So it looks
        # again at once while the fleet keeps up, and less often while it does not.
        self._pause = _BUSY_FLEET_SECONDS if runs else min(2 * self._pause, _SLOW_FLEET_SECONDS)
        if waiting or runs or self._rounds.has_due_work:
            return self._pause
        return min(POLL_SECONDS, self._rounds.seconds_to_wait)

    def _follow_fleet(self) -> set[str]:
        """A train that the fleet lacks must not fill the window. With no worker yet, assume all."""
        if time.monotonic() - self._hosts_read_at >= _SLOW_FLEET_SECONDS:
            self._hosts_read_at, known = time.monotonic(), set(self.trains)
            self._has_workers = bool(offered := Host.objects.online().trains())
            if (trains := known & offered or known) != self._served:
                self._rounds.serve(trains)
                self._served = trains
        return self._served
