"""Sends signals from a thread of their own, so that no receiver can hold up a node's work."""

from collections import deque
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Any
from weakref import WeakSet

from django.dispatch import Signal

from trax.core.db.sessions import drop_connections
from trax.core.db.watchdog import long_wait
from trax.core.threads import Loop, Wakeup

_IDLE_SECONDS = 1.0

_unsent: deque[Callable[[], Any]] = deque()
_wakeup = Wakeup()
_senders: "WeakSet[Sender]" = WeakSet()


def send(signal: Signal, sender: type, **arguments: Any) -> None:
    """Send a signal from the `Sender` thread, or from this one if none runs, as in tests."""
    if signal.has_listeners(sender):
        call_aside(partial(copy_context().run, signal.send_robust, sender, **arguments))


def call_aside(call: Callable[[], Any]) -> None:
    """Have the `Sender` make a call, which must not raise."""
    if any(each.is_alive() for each in _senders):
        _unsent.append(call)
        _wakeup.wake()
    else:
        call()


class Sender(Loop):
    query_wait = staticmethod(long_wait)  # its queries are the receivers'

    def __init__(self) -> None:
        super().__init__("signal sender", _send_next, _wakeup)
        _senders.add(self)

    def run(self) -> None:
        super().run()
        while not _send_next():  # it was stopped, and sends what is left first
            pass


def _send_next() -> float:
    try:
        call = _unsent.popleft()
    except IndexError:
        drop_connections()  # which a receiver may have opened
        return _IDLE_SECONDS
    call()
    return 0
