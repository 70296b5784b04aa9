"""Tells other hosts that this one is alive, for as long as it can do its work."""

import logging
import os
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from importlib.metadata import version

from django.db import OperationalError
from django.db.models.functions import Now

from deadletters.models import DeadLetter
from manifests.models import Manifest, Train
from manifests.trains.registry import definitions
from operations.conf import node_name
from runs.declarations import follow_online_hosts
from runs.models import Checkpoint, Host, Job, LogLine, Run, Step, WaitingEntry
from runs.queueing import dispatcher_wakeup
from trax.core import clock, problems
from trax.core.conf import host_timeout
from trax.core.db import sql
from trax.core.problems import Problem
from trax.jobs.schedule_sync import declarations

logger = logging.getLogger("trax.loops")

_BEATS_PER_TIMEOUT = 9
_CHANGING = ("heartbeat_at", "trains", "slots", "limits", "schedules", "problems")
# While a migration has locked one of these, no other host could do better than a stalled one.
_TABLES_OF_A_ROUND = [
    Job,
    WaitingEntry,
    Run,
    Step,
    LogLine,
    Checkpoint,
    DeadLetter,
    Manifest,
    Train,
]
_STALLED = "This host is stalled: it could not start or end a run for %.0f seconds"


class Heartbeat:
    def __init__(
        self,
        trains: Collection[str],
        slots: int | None,
        queues: Collection[str] = (),
        seconds_stalled: Callable[[], float] = lambda: 0,
    ) -> None:
        """`seconds_stalled` says for how long the host has failed to start and end its runs."""
        self._seconds_stalled = seconds_stalled
        self.host = Host(
            name=node_name(),
            version=version("trax"),
            slots=slots,
            trains=sorted(trains),
            queues=sorted(queues),
            schedules=sorted(declarations),
            started_at=clock.now(),
        )
        self._timeout = host_timeout().total_seconds()
        self.interval = self._timeout / _BEATS_PER_TIMEOUT
        self._last_beat = self._steady_since = float("-inf")
        self._storing = threading.Lock()

    def beat(self) -> float:
        began, was_fresh = time.monotonic(), self.is_fresh
        try:
            clock.refresh()
            self.host.problems = self._problems()
            is_locked_out = self._is_stalled and not sql.may_write(_TABLES_OF_A_ROUND)
            self._store()
        except Exception:
            self._steady_since = float("inf")
            raise
        if not self.is_fresh or self._steady_since > began or is_locked_out:
            self._steady_since = time.monotonic()
        self._last_beat = began
        if self.is_steady and self._seconds_stalled() > self._timeout:
            self._exit()
        if not was_fresh:
            dispatcher_wakeup.wake()
        # A locked row is no reason to seem dead, and the next beat tries again.
        with suppress(OperationalError):
            follow_online_hosts()
        return self.interval

    def announce(self, trains: Collection[str], slots: int | None) -> None:
        """Say that this host now serves these trains, and put their limits and rates in force."""
        # A node with no slots only hands runs to a fleet, whose own hosts say what they can run.
        self.host.trains, self.host.slots = sorted(trains if slots != 0 else ()), slots
        options = {name: definitions[name].options for name in trains}
        self.host.limits = {
            name: [each.limit, each.rate]
            for name, each in options.items()
            if each.limit or each.rate
        }
        self.host.schedules = sorted(declarations)  # a task's module may have declared more
        self._store()
        follow_online_hosts()

    def _store(self) -> None:
        """All of the row is written each time, since a failover may have lost any earlier write."""
        with self._storing:
            self.host.heartbeat_at = Now()
            Host.objects.bulk_create(
                [self.host], update_conflicts=True, unique_fields=["id"], update_fields=_CHANGING
            )

    def _problems(self) -> list[Problem]:
        stall = [Problem(f"{_STALLED % self._seconds_stalled()}.")] if self._is_stalled else []
        return stall + problems.recent()

    @property
    def _is_stalled(self) -> bool:
        return self._seconds_stalled() > self._timeout / 3

    def _exit(self) -> None:
        """The database answers this thread, so other hosts can do the work that this one cannot.

        Its trains must not go on beside their retries, and threads cannot be killed.
        """
        logger.critical(f"{_STALLED}, so it is exiting.", self._seconds_stalled())
        try:
            Host.objects.filter(pk=self.host.pk).update(heartbeat_at=Now() - host_timeout())
        finally:
            os._exit(1)

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() - self._last_beat < self._timeout / 2

    @property
    def is_steady(self) -> bool:
        """Whether this host has beaten without a break for a whole timeout.

        Until then another host's silence proves nothing: the database may have been unreachable.
        """
        return self.is_fresh and self._last_beat - self._steady_since >= self._timeout

    def retire(self) -> None:
        """A host that still owns runs keeps its row, so that they are recovered."""
        if not Run.objects.in_progress().filter(host=self.host.pk).exists():
            Host.objects.filter(pk=self.host.pk).delete()
