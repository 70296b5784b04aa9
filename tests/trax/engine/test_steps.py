"""A step's result is stored, and no later attempt of its job calls it again."""

import asyncio
import errno
import json
import threading
from collections import Counter
from datetime import date

import pytest
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, SecretStr

from runs.models import Checkpoint
from tests.support.jobs import act_on_dead_letters, ended, start_runs, states, steps
from tests.support.trains import Job, succeeds
from trax import testing
from trax.engine import checkpoints
from trax.engine.attempt import Attempt
from trax.engine.execution import execute
from trax.engine.finish import finish_runs
from trax.engine.started import StartedRun
from trax.testing import drain
from trax.trains import get_job, train

pytestmark = pytest.mark.django_db


class Receipt(BaseModel):
    day: date
    token: SecretStr


@pytest.fixture(params=["drain", "node"])
def run_all(request):
    """Runs the queue until this many runs have ended."""
    if request.param == "drain":
        return lambda _: drain()
    nodes = request.getfixturevalue("nodes")
    return lambda count: nodes.start(threads=2) and ended(count)


@pytest.fixture
def calls():
    class Calls(Counter):
        def of(self, name, result=None):
            return lambda: self.update([name]) or result

    return Calls()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("atomic", [False, True])
def test_a_retry_goes_on_from_the_step_that_failed(run_all, calls, atomic):
    @train
    def flow(run):
        charge = run.step("charge", calls.of("charge", (7, "eur")), atomic=atomic)
        run.step("send", lambda: calls.of("send")() or 1 / (run.attempt - 1), atomic=atomic)
        return [charge, type(charge).__name__]

    flow.enqueue()
    first, second = run_all(2)

    assert (calls, second.output) == ({"charge": 1, "send": 2}, '[[7, "eur"], "list"]')
    assert steps(first) == [("charge", "COMPLETED"), ("send", "FAILED")]
    assert (first.failure_junction, steps(second)) == ("send", [("send", "COMPLETED")])


@pytest.mark.parametrize("options", ["", "askAfresh: true", 'set: ["n=2"]'])
def test_no_requeue_calls_a_stored_step_again(api, calls, options):
    @train(max_retries=0)
    def flow(run, job: Job):
        run.step("charge", calls.of("charge"))
        run.decide("channel", calls.of("channel"))
        raise ValueError

    flow.enqueue(Job(n=1))
    drain()
    act_on_dead_letters(api, "REQUEUE", options)

    assert (len(drain()), calls) == (1, {"charge": 1, "channel": 2 if options else 1})


def test_a_deploy_may_add_drop_and_reorder_steps(calls):
    @train
    def flow(run):
        names = ["a", "b", "a", "c"] if run.attempt == 1 else ["new", "c", "a", "a", "a"]
        results = [run.step(it, calls.of(it, f"{it}{calls[it]}")) for it in names]
        assert run.attempt == 2
        return results

    flow.enqueue()

    assert json.loads(drain()[-1].output) == ["new0", "c0", "a0", "a1", "a2"]
    assert calls == {"a": 3, "b": 1, "c": 1, "new": 1}


def test_a_step_that_raised_keeps_its_place_among_those_of_its_name():
    @train
    def flow(run):
        results = []
        for item in "abc":
            try:
                results.append(run.step("send", lambda it=item: {"b": 2, "c": 3}[it]))
            except KeyError:
                results.append(None)
        assert run.attempt == 2
        return results

    flow.enqueue()

    assert drain()[-1].output == "[null, 2, 3]"


def test_an_atomic_steps_writes_go_with_its_result():
    def write(run):
        Group.objects.create(name=f"attempt {run.attempt}")
        return 1 / (run.attempt - 1)

    train(lambda run: run.step("write", lambda: write(run), atomic=True)).enqueue()

    assert states(drain()) == ["FAILED", "COMPLETED"]
    assert [it.name for it in Group.objects.filter(name__startswith="attempt")] == ["attempt 2"]


@pytest.mark.parametrize("atomic", [False, True])
def test_a_run_that_was_recovered_stores_no_step_and_stops(atomic, calls):
    def frozen(run):
        Group.objects.create(name=f"attempt {run.attempt}")

    @train
    def flow(run):
        run.step("write", lambda: frozen(run), atomic=atomic)
        calls.of("after")()

    flow.enqueue()
    late = Attempt(StartedRun.of(start_runs()[0]), flags_read_at=float("inf"))
    late.outer_transactions = 1
    finish_runs([late.cut_short("HostLost", "It was frozen.")])

    assert execute(late).failure.was_cancelled
    assert (calls, Checkpoint.objects.count()) == ({}, 0)
    assert Group.objects.filter(name="attempt 1").exists() is not atomic


def test_a_result_keeps_its_secrets_apart_and_comes_back_as_its_type():
    got, receipt = [], Receipt(day=date(2027, 1, 2), token="hunter2-token")

    @train(max_retries=1)
    def flow(run):
        got.append(run.step("charge", lambda: receipt, returns=Receipt))
        token = got[-1].token.get_secret_value()
        if run.attempt == 1:
            raise ValueError(f"Refused {token}.")
        return f"Used {token}."

    job_id = flow.enqueue()
    first, second = drain()

    assert (got, get_job(job_id).result) == ([receipt] * 2, "Used hunter2-token.")
    shown = (
        Checkpoint.objects.get().result,
        first.failure_reason,
        first.stack_trace,
        second.output,
    )
    assert "hunter2" not in str(shown)


def test_a_large_result_is_kept_whole():
    @train
    def flow(run):
        text = run.step("render", lambda: "é" * 50_000)
        assert run.attempt == 2
        return len(text)

    flow.enqueue()

    assert drain()[-1].output == "50000"


def in_transaction(call):
    with transaction.atomic():
        call()


@pytest.mark.parametrize(
    ("misuse", "reason"),
    [
        (lambda run: run.step("a", lambda: run.step("b", int)), "'b' is inside the step 'a'"),
        (lambda run: run.step("a", lambda: run.sleep("b", 1)), "'b' is inside the step 'a'"),
        (lambda run: in_transaction(lambda: run.step("a", int)), "'a' is inside a transaction"),
        (lambda run: in_transaction(lambda: run.wait_for("a")), "'a' is inside a transaction"),
        (lambda run: run.step("a", object), "The step 'a' finished, but JSON cannot hold"),
        (lambda run: run.step("a", str, returns=int), "does not fit `returns`. it: Input should"),
        (lambda run: [run.step("a", int) for _ in range(4)], "at most 3 steps"),
        (lambda run: run.sleep("a", "soon"), "Give seconds, a timedelta or a datetime"),
        (lambda run: run.sleep("a", float("nan")), "Give seconds, a timedelta or a datetime"),
    ],
)
def test_misuse_is_refused_for_good(misuse, reason, monkeypatch):
    monkeypatch.setattr(checkpoints, "MAX_CHECKPOINTS", 3)
    train(name="misuse")(misuse).enqueue()

    [run] = drain()

    assert reason in run.dead_letter.reason


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("atomic", [False, True])
def test_an_async_train_awaits_its_steps(run_all, calls, atomic):
    async def create(name):
        calls.of(name)()
        return (await Group.objects.acreate(name=name)).name

    @train
    async def flow(run):
        both = [run.astep("make", lambda it=it: create(it), atomic=atomic) for it in "ab"]
        made = await asyncio.gather(*both)
        plain = await run.astep("plain", calls.of("plain", 3), atomic=atomic)
        assert run.attempt == 2
        return [made, plain]

    flow.enqueue()

    assert run_all(2)[-1].output == '[["a", "b"], 3]'
    assert calls == {"a": 1, "b": 1, "plain": 1}


def test_step_in_async_code_points_to_astep():
    @train
    async def flow(run):
        run.step("a", int)

    flow.enqueue()

    assert "await run.astep('a'" in drain()[0].dead_letter.reason


def test_a_step_is_stored_before_its_train_goes_on_and_needs_no_connection(nodes):
    together = threading.Barrier(4, timeout=60)

    @train
    def flow(run):
        run.step("a", together.wait)
        has_connected = connection.connection is not None
        return [has_connected, Checkpoint.objects.filter(job=run.job_id).count()]

    flow.enqueue_many([None] * 4)
    nodes.start(threads=4)

    assert [run.output for run in ended(4)] == ["[false, 1]"] * 4


def test_testing_run_calls_steps_and_skips_sleeps():
    @train
    def flow(run):
        run.sleep("rest", 3_600)
        return run.step("a", lambda: (1,))

    assert testing.run(flow) == [1]
    with pytest.raises(RuntimeError, match=r"Use testing\.drain"):
        testing.run(train(lambda run: run.wait_for("a")))


def test_tasks_that_share_a_steps_name_are_refused_before_either_acts_twice():
    @train
    async def flow(run):
        async def one(who):
            return await run.astep("charge", lambda: who)

        await asyncio.gather(one("ada"), one("bob"))

    flow.enqueue()

    assert "Give each a name of its own" in drain()[0].dead_letter.reason


def test_a_step_under_way_is_stored_before_its_run_ends_and_no_other_starts(calls):
    @train
    async def flow(run):
        has_begun, has_failed = asyncio.Event(), asyncio.Event()

        async def charge():
            has_begun.set()
            await has_failed.wait()
            await asyncio.sleep(0.05)
            calls.of("charge")()

        async def pay():
            await run.astep("charge", charge)
            await run.astep("record", calls.of(f"record in attempt {run.attempt}"))

        async def mail():
            if run.attempt == 1:
                await has_begun.wait()
                has_failed.set()
                raise ValueError

        await asyncio.gather(pay(), mail())

    flow.enqueue()

    assert states(drain()) == ["FAILED", "COMPLETED"]
    assert calls == {"charge": 1, "record in attempt 2": 1}


class Declined(Exception):
    def __init__(self, code, response):
        super().__init__(f"Declined with {code}.")
        self.code, self.response = code, response


def declines_once(calls):
    calls.of("card")()
    if calls["card"] == 1:
        raise Declined(51, object())


def test_a_caught_error_is_raised_again_so_that_a_fallback_stands(calls):
    @train
    def flow(run):
        try:
            run.step("card", lambda: declines_once(calls))
        except Declined as error:
            run.step("wallet", calls.of("wallet"))
            run.sleep("cool off", 60)
            run.step("mail", lambda: 1 / (run.attempt - 1))
            return [error.code, str(error)]

    flow.enqueue()

    assert drain()[-1].output == '[51, "Declined with 51."]'
    assert calls == {"card": 1, "wallet": 1}


def test_a_step_whose_error_is_raised_after_a_clean_up_is_tried_again(calls):
    @train
    def flow(run):
        try:
            run.step("card", lambda: declines_once(calls))
        except Declined:
            run.step("release", calls.of("release"))
            raise

    flow.enqueue()

    assert (states(drain()), calls) == (["FAILED", "COMPLETED"], {"card": 2, "release": 1})


@pytest.mark.django_db(transaction=True)
def test_an_atomic_async_step_does_not_need_the_shared_loop(nodes):
    @train(timeout=60)
    async def flow(run):
        has_begun = threading.Event()

        async def write():
            has_begun.set()
            await asyncio.sleep(0.1)
            await Group.objects.acreate(name="written")

        async def queue_meanwhile():
            await asyncio.to_thread(has_begun.wait)
            run.enqueue(succeeds)

        await asyncio.gather(run.astep("write", write, atomic=True), queue_meanwhile())

    flow.enqueue()
    nodes.start()

    assert states(ended(2)) == ["COMPLETED"] * 2


def test_the_secrets_of_many_steps_are_all_masked_later():
    @train(max_retries=0)
    def flow(run):
        tokens = [
            run.step("log in", lambda n=n: {"access_token": f"{'t' * (60 - n)}-{n}"})[
                "access_token"
            ]
            for n in range(50)
        ]
        run.step(f"use {tokens[0]}", int)
        raise ValueError("\n".join(tokens))

    flow.enqueue()

    assert "tt" not in drain()[0].failure_reason + Checkpoint.objects.latest("pk").name


def with_attributes(error, **attributes):
    vars(error).update(attributes)
    return error


def in_a_cycle():
    items = [1]
    items.append(items)
    return with_attributes(ValueError(), items=items)


@pytest.mark.parametrize(
    ("error", "read"),
    [
        (KeyError("sku"), lambda it: it.args),
        (OSError(errno.ENOENT, "Gone", "a.csv"), lambda it: (it.errno, it.filename, it.args)),
        (ValidationError("Over %(n)d.", "big", {"n": 3, "row": object()}), lambda it: it.messages),
        (ValidationError(["One.", gettext_lazy("Two.")]), lambda it: it.messages),
        (ValidationError({"name": ["Too long."]}), lambda it: it.message_dict),
        (with_attributes(ValueError(), wait=1.5, body={"codes": [1]}), vars),
        (with_attributes(ValueError(object), ratio=float("nan"), body=["x" * 10**7]), type),
        (in_a_cycle(), lambda it: it.items[0]),
    ],
)
def test_a_caught_error_reads_the_same_in_a_later_attempt(error, read):
    seen = []

    def work():
        raise error

    @train
    def flow(run):
        try:
            run.step("work", work)
        except type(error) as caught:
            seen.append((caught is error, str(caught), read(caught)))
        run.sleep("rest", 60)

    flow.enqueue()
    drain()

    assert seen == [(is_first, str(error), read(error)) for is_first in (True, False)]


def hangs_once(calls):
    async def work():
        calls.of("card")()
        await asyncio.sleep(60 if calls["card"] == 1 else 0)

    return work


async def with_timeout(run, step):
    async with asyncio.timeout(0.5):
        await step


async def with_wait_for(run, step):
    await asyncio.wait_for(step, 0.5)


async def with_shared_timeout(run, step):
    async with asyncio.timeout(2):
        await run.astep("slow", lambda: asyncio.sleep(1.5))
        await step


async def in_a_failing_group(run, step):
    async def fail():
        await asyncio.sleep(0.5)
        raise TimeoutError

    async with asyncio.TaskGroup() as group:
        group.create_task(step)
        group.create_task(asyncio.sleep(0) if run.attempt > 1 else run.astep("other", fail))


CANCELLERS = [with_timeout, with_wait_for, with_shared_timeout, in_a_failing_group]


@pytest.mark.parametrize("cancels", CANCELLERS)
def test_a_cancelled_step_is_cancelled_again_so_that_a_fallback_stands(calls, cancels):
    branches = []

    @train
    async def flow(run):
        try:
            await cancels(run, run.astep("card", hangs_once(calls)))
        except* TimeoutError:
            branches.append(await run.astep("wallet", calls.of("wallet", "wallet")))
        run.sleep("cool off", 60)

    flow.enqueue()

    assert states(drain()) == ["POSTPONED", "COMPLETED"]
    assert (calls, branches) == ({"card": 1, "wallet": 1}, ["wallet"] * 2)


@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize("cancels", [with_timeout, with_wait_for, in_a_failing_group])
def test_a_cancelled_step_that_fails_its_run_is_tried_again(calls, cancels, waits):
    @train
    async def flow(run):
        try:
            await cancels(run, run.astep("card", hangs_once(calls)))
        except* TimeoutError:
            await run.astep("release", calls.of("release"))
            if waits:
                run.sleep("cool off", 60)
            raise

    flow.enqueue()

    assert states(drain())[waits:] == ["FAILED", "COMPLETED"]
    assert calls == {"card": 2, "release": 1}


def test_a_step_that_the_runs_own_timeout_cancelled_is_not_stored(calls):
    @train(timeout=1)
    async def flow(run):
        try:
            await run.astep("card", hangs_once(calls))
        finally:
            await run.astep("release", int)

    flow.enqueue()

    assert (states(drain()), calls) == (["FAILED", "COMPLETED"], {"card": 2})
    assert not Checkpoint.objects.filter(has_raised=True).exists()
