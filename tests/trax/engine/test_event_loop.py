"""All the async jobs of a process share one event loop."""

import asyncio
import sys
import threading
import time
from functools import cache

import aiohttp
import pytest
from aiohttp import web
from asgiref.sync import sync_to_async
from django.db import connection

from operations.actors import Actor
from runs.models import Run
from tests.support.jobs import ended, states
from tests.support.postgres import free_port
from tests.support.processes import until
from trax import testing
from trax.engine import event_loop
from trax.monitoring.health import health
from trax.trains import train


def test_jobs_can_share_a_modules_http_session(nodes):
    port, session = free_port(), cache(aiohttp.ClientSession)

    async def greet(_):
        return web.Response(text="Hello.")

    async def serve():
        await (runner := web.ServerRunner(web.Server(greet))).setup()
        await web.TCPSite(runner, "127.0.0.1", port).start()
        return runner

    @train
    async def fetches(run):
        async with session().get(f"http://127.0.0.1:{port}/") as response:
            return await response.text()

    server = event_loop.run_on_loop(serve)
    for _ in range(20):
        fetches.enqueue()
    nodes.start(threads=4)

    assert [run.output for run in ended(20)] == ['"Hello."'] * 20
    event_loop.run_on_loop(session().close)
    event_loop.run_on_loop(server.cleanup)


def test_each_jobs_orm_calls_have_a_thread_and_a_session_of_their_own(nodes):
    together = threading.Barrier(3, timeout=60)

    def session():
        connection.ensure_connection()
        together.wait()
        return threading.get_ident(), id(connection.connection)

    @train
    async def queries(run):
        first = await sync_to_async(session)()
        assert await asyncio.create_task(sync_to_async(session)()) == first
        return first

    for _ in range(3):
        queries.enqueue()
    nodes.start(threads=3)

    threads, sessions = zip(*(run.stored_result.masked() for run in ended(3)), strict=True)
    assert (len(set(threads)), len(set(sessions))) == (3, 3)


def test_jobs_do_not_queue_for_the_loops_threads_or_leave_a_session_on_one(nodes):
    together = threading.Barrier(40, timeout=60)

    def has_a_session():
        together.wait()
        had_one = connection.connection is not None
        if together.wait() == 0:
            connection.ensure_connection()
        return had_one

    @train
    async def fans_out(run):
        return any(await asyncio.gather(*(asyncio.to_thread(has_a_session) for _ in range(20))))

    for _ in range(4):
        fans_out.enqueue()
    nodes.start(threads=2)

    assert [run.output for run in ended(4)] == ["false"] * 4


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_the_loop_outlives_a_task_that_exits():
    @train
    async def exits_in_a_task(run):
        async def leave():
            sys.exit(3)

        await asyncio.create_task(leave())

    @train
    async def answers(run):
        return 42

    with pytest.raises(SystemExit):
        testing.run(exits_in_a_task)

    assert testing.run(answers) == 42


def test_a_job_that_blocks_the_loop_is_named_in_the_log_and_in_health(
    nodes, settings, monkeypatch, caplog
):
    settings.TRAX_HOST_TIMEOUT = 9
    monkeypatch.setattr(event_loop, "BLOCKED_SECONDS", 0.1)
    may_end = threading.Event()

    @train(name="blocks")
    async def blocks(run):
        async def part():
            may_end.wait(60)

        await asyncio.create_task(part())

    blocks.enqueue()
    nodes.start()
    named = f"run={until(Run.objects.first).pk} of blocks blocked the event loop"

    try:
        until(lambda: named in health(Actor.command_line()).description)
    finally:
        may_end.set()

    assert (states(ended(1)), named in caplog.text) == (["COMPLETED"], True)


def test_a_task_that_outlives_its_job_cannot_cancel_the_threads_next_job():
    left_running = []

    def cancelled():
        time.sleep(0.05)
        raise asyncio.CancelledError

    async def first():
        left_running.append(asyncio.create_task(sync_to_async(cancelled)()))
        await asyncio.sleep(0)
        # So that the task hears of its cancellation only once the next job has begun.
        asyncio.get_running_loop().call_soon(time.sleep, 0.3)

    async def second():
        await asyncio.wait(left_running)
        return left_running[0].cancelled()

    event_loop.run_on_loop(first)

    assert event_loop.run_on_loop(second)
