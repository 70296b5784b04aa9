"""Tells other hosts that this one is alive."""

import threading
import time
from collections.abc import Collection
from contextlib import suppress
from importlib.metadata import version

from django.db import OperationalError
from django.db.models.functions import Now

from manifests.trains.registry import definitions
from operations.conf import node_name
from runs.conf import host_timeout
from runs.declarations import follow_online_hosts
from runs.models import Host, Run
from runs.queueing import dispatcher_wakeup
from trax.core import clock
from trax.jobs.schedule_sync import declarations

_BEATS_PER_TIMEOUT = 9
_OFFER = ("trains", "slots", "limits", "schedules")


class Heartbeat:
    def __init__(
        self, trains: Collection[str], slots: int | None, queues: Collection[str] = ()
    ) -> None:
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
        self._stored_offer: dict[str, object] = {}
        self._storing = threading.Lock()

    def beat(self) -> float:
        began, was_fresh = time.monotonic(), self.is_fresh
        try:
            clock.refresh()
            self._store()
        except Exception:
            self._steady_since = float("inf")
            raise
        if not self.is_fresh or self._steady_since > began:
            self._steady_since = time.monotonic()
        self._last_beat = began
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
        with self._storing:
            offer = {name: getattr(self.host, name) for name in _OFFER}
            changes = {} if offer == self._stored_offer else offer
            if not Host.objects.filter(pk=self.host.pk).update(heartbeat_at=Now(), **changes):
                self.host.heartbeat_at = Now()
                self.host.save(force_insert=True)
            self._stored_offer = offer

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
