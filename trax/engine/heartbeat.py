"""Tells other hosts that this one is alive."""

import time
from collections.abc import Collection
from importlib.metadata import version

from django.db.models.functions import Now

from operations import clock
from operations.conf import node_name
from operations.threads import Wakeup
from runs.conf import host_timeout
from runs.models import Host, Run
from runs.queueing import dispatcher_wakeup

_BEATS_PER_TIMEOUT = 9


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
            started_at=clock.now(),
        )
        self._timeout = host_timeout().total_seconds()
        self.interval = self._timeout / _BEATS_PER_TIMEOUT
        self._last_beat = self._steady_since = float("-inf")
        self._stored_offer: dict[str, object] = {}
        self.wakeup = Wakeup()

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
        return self.interval

    def announce(self, trains: Collection[str], slots: int | None) -> None:
        """Have the host's row say, at once, that it now runs these."""
        self.host.trains, self.host.slots = sorted(trains), slots
        self.wakeup.wake()

    def _store(self) -> None:
        offer = {"trains": self.host.trains, "slots": self.host.slots}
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
