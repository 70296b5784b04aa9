"""An `async def` train uses the same calls as any other, on a real worker thread."""

import asyncio
import sys

import pytest

from runs.models import Run
from tests.support.jobs import ended, states, steps
from tests.support.processes import until
from tests.support.trains import Job, succeeds
from trax import testing
from trax.testing import drain
from trax.trains import PermanentError, train


def test_an_async_train_can_use_the_whole_run_api(nodes):
    """End to end: junctions, a replayed decision, a child job and the async ORM."""

    @train
    async def does_it_all(run, job: Job):
        with run.junction("decide"):
            await asyncio.sleep(0)
            answer = run.decide("attempt", lambda: run.attempt)
        assert run.attempt == 2
        with run.junction("queue"):
            run.enqueue(succeeds, job)
        return [answer, await Run.objects.filter(pk=run.id).acount()]

    does_it_all.enqueue(Job(n=4))
    nodes.start()

    _, second, child = ended(3)
    assert second.output == "[1, 1]"
    assert steps(second) == [("decide", "COMPLETED"), ("queue", "COMPLETED")]
    assert (child.parent_id, child.output) == (second.pk, '{"n": 4}')


def test_a_cancel_stops_all_the_tasks_of_a_group(nodes, api):
    @train
    async def fans_out(run):
        async def loop():
            while True:
                run.check_cancelled()
                await asyncio.sleep(0.01)

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(loop())
            tasks.create_task(loop())

    fans_out.enqueue()
    nodes.start()
    run = until(Run.objects.first)

    api.mutate(f"cancelExecution(id: {run.pk}) {{ success }}")

    assert [(run.state, run.failure_reason) for run in ended(1)] == [("CANCELLED", "")]


@pytest.mark.django_db
def test_concurrent_tasks_can_mix_junctions_with_queries():
    @train
    async def gathers(run):
        async def part(number):
            with run.junction(f"part {number}"):
                return await Run.objects.acount()

        return await asyncio.gather(*map(part, range(5)))

    gathers.enqueue()
    [run] = drain()

    assert (run.output, run.steps.count()) == ("[1, 1, 1, 1, 1]", 5)


@pytest.mark.django_db
def test_a_task_groups_only_error_is_the_runs_failure():
    @train
    async def fans_out(run):
        async def part():
            with run.junction("part"):
                raise PermanentError("No such customer.")

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(part())

    fans_out.enqueue()
    [run] = drain()

    assert run.dead_letter.reason == "PermanentError: No such customer."
    assert run.failure_junction == "part"


@pytest.mark.django_db
def test_an_exit_or_a_cancelled_task_fails_only_its_run():
    @train(max_retries=0)
    async def exits(run):
        sys.exit("Goodbye.")

    @train(max_retries=0)
    async def cancels_itself(run):
        asyncio.current_task().cancel()
        await asyncio.sleep(1)

    for each in (exits, cancels_itself, succeeds):
        each.enqueue()

    assert states(drain()) == ["FAILED", "FAILED", "COMPLETED"]


@pytest.mark.django_db
def test_a_plain_train_may_run_an_event_loop_of_its_own():
    @train
    def hosts_a_loop(run):
        async def main():
            with run.junction("inside"):
                return run.decide("answer", lambda: 42)

        return asyncio.run(main())

    hosts_a_loop.enqueue()

    assert [(run.output, steps(run)) for run in drain()] == [("42", [("inside", "COMPLETED")])]


def test_async_code_outside_a_train_can_queue_one(transactional_db):
    async def view():
        return succeeds.enqueue(Job(n=1), ref="from-a-view")

    entry_id = asyncio.run(view())

    assert [run.entry_id for run in drain()] == [entry_id]


def test_an_async_train_is_cancelled_at_its_timeout_and_retried(nodes):
    unwound = []

    @train(timeout=0.05, max_retries=1)
    async def awaits_for_ever(run):
        with run.junction("wait"):
            try:
                await asyncio.Event().wait()
            finally:
                unwound.append(run.attempt)

    awaits_for_ever.enqueue()
    nodes.start()

    failures = {(r.failure_class, r.failure_junction, r.failure_reason) for r in ended(2)}

    assert failures == {("TRANSIENT", "wait", "It ran past its timeout of 0.05 seconds.")}
    assert unwound == [1, 2]


def test_an_async_trains_own_timeout_is_an_ordinary_error():
    @train
    async def gives_up(run):
        await asyncio.wait_for(asyncio.Event().wait(), 0)

    with pytest.raises(TimeoutError):
        testing.run(gives_up)
