"""Signals and exits, for a process that runs other people's code."""

import os
import signal
import threading
from collections.abc import Callable, Collection
from typing import Any, TypeVar

T = TypeVar("T")

# Nodes need the signals, forks and process groups of POSIX. Windows has none of them.
IS_POSIX = hasattr(os, "register_at_fork")


def handle_signals(signals: Collection[signal.Signals], handler: Callable[..., Any]) -> None:
    """Set a handler for this process only.

    A fork inherits handlers, so a `multiprocessing.Process` would ignore `terminate()`. The signals
    are blocked during the fork, or one that came before the child's reset would be lost.
    """

    def unblock() -> None:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, signals)

    def reset() -> None:
        for each in signals:
            signal.signal(each, signal.SIG_DFL)
        unblock()

    for each in signals:
        signal.signal(each, handler)
    os.register_at_fork(
        before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, signals),
        after_in_parent=unblock,
        after_in_child=reset,
    )


def exit_after(seconds: float, code: int) -> threading.Timer:
    """End the process by then, whatever its threads wait for, unless the timer is cancelled."""
    timer = threading.Timer(seconds, os._exit, [code])
    timer.daemon = True
    timer.start()
    return timer


def once_per_process(start: Callable[[], T]) -> Callable[[], T]:
    """Cache the result of a function that starts a thread, which a fork would not inherit."""
    results: dict[int, T] = {}
    lock = threading.Lock()

    def started() -> T:
        if (process_id := os.getpid()) not in results:
            with lock:
                if process_id not in results:
                    results[process_id] = start()
        return results[process_id]

    return started
