"""Lets `async def` trains use the same plain calls as the others."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from asgiref.sync import AsyncToSync

from trax.core.db.connecting import without_waiting
from trax.core.db.sessions import drop_connections

T = TypeVar("T")


def outside_event_loop(query: Callable[[], T]) -> T:
    """Django refuses queries on an event loop, so hand this one to the thread that owns it."""
    if not is_on_event_loop():
        return query()
    # Where `sync_to_async` would run it: on the connection that the train's own queries use. The
    # loop is held up meanwhile, and with it the jobs whose connections this one might wait for.
    if owner := getattr(AsyncToSync.executors, "current", None):
        return owner.submit(without_waiting()(query)).result()  # type: ignore[no-any-return]
    return on_new_connection(query)  # the loop is the caller's own


def on_new_connection(query: Callable[[], T]) -> T:
    """Make a query on another thread, whatever state this thread's connection is in."""
    with ThreadPoolExecutor(1) as relay:
        answer = relay.submit(query)
        relay.submit(drop_connections)
    return answer.result()


def is_on_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
