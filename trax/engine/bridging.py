"""Lets `async def` trains use the same plain calls as the others."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from asgiref.sync import async_to_sync, sync_to_async

T = TypeVar("T")


def awaited(awaitable: Awaitable[T]) -> T:
    async def wait() -> T:
        return await awaitable

    return async_to_sync(wait)()


def outside_event_loop(query: Callable[[], T]) -> T:
    """Django refuses queries on an event loop, so hand this one to the thread that owns it."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as relay:
            context = copy_context()  # which tells asgiref whose thread that is
            return relay.submit(lambda: context.run(asyncio.run, sync_to_async(query)())).result()
    return query()
