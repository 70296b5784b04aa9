"""A job that sleeps or waits for a signal has no thread, and misses no wake-up."""

import asyncio
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from operations.actors import Actor
from runs.models import Checkpoint, SentSignal
from tests.support.jobs import (
    manifest,
    run_trains,
    start_runs,
    states,
    stored_train,
    waiting,
)
from tests.support.postgres import another_session
from tests.support.processes import database_url, until
from trax import testing
from trax.engine import finish
from trax.engine.finish import finish_runs
from trax.monitoring.backlog import oldest_not_held, queue_depths
from trax.monitoring.health import health
from trax.testing import drain
from trax.trains import Invalid, Refused, WaitTimedOut, get_job, train

pytestmark = pytest.mark.django_db


@pytest.fixture
def approves():
    @train(name="approves", max_retries=0)
    def approves(run):
        return run.wait_for("approval", timeout=timedelta(days=3))

    return get_job(approves.enqueue())


def work():
    if runs := start_runs():
        assert finish_runs(run_trains(runs)) == []


def test_a_sleep_frees_the_thread_until_its_time(time_machine, monkeypatch):
    monkeypatch.setattr(finish, "MAX_POSTPONEMENTS", 1)
    job = get_job(train(lambda run: run.sleep("cool off", 3_600) or run.attempt).enqueue())
    work()

    wait = job.refresh().waiting
    assert (job.state, job.has_ended, wait.reason, states()) == (
        "WAITING",
        False,
        "SLEEP",
        ["POSTPONED"],
    )
    assert (str(wait)[:29], start_runs()) == ("It sleeps at “cool off” until", [])

    time_machine.move_to(wait.until + timedelta(seconds=1))
    assert job.refresh().state == "QUEUED"
    work()
    assert (job.refresh().result, job.runs[-1].postponements) == (1, 0)


def test_a_time_that_has_passed_is_not_slept_for():
    train(lambda run: run.sleep("late", timezone.now() - timedelta(days=1))).enqueue()

    assert states(drain()) == ["COMPLETED"]


def test_drain_skips_sleeps_and_leaves_a_job_that_waits_for_a_signal(approves):
    sleeps = train(lambda run: [run.sleep("nap", 600) for _ in range(2)]).enqueue()

    drain()

    assert (get_job(sleeps).state, approves.refresh().state) == ("COMPLETED", "WAITING")
    assert approves.waiting.reason == "SIGNAL"
    assert approves.waiting.until < timezone.now() + timedelta(days=3)
    assert (drain(), testing.queued()) == ([], [])


def test_a_waiting_job_holds_no_key_or_limit_and_is_in_no_backlog():
    def waits(run, customer: int):
        run.wait_for("approval")

    stored_train(waits, limit=1, key=lambda customer: customer).enqueue_many([7, 7])
    work()
    work()

    actor = Actor.command_line()
    assert states() == ["POSTPONED"] * 2
    assert (health(actor).queue_depth, queue_depths(actor), oldest_not_held(actor)) == (0, [], {})


@pytest.mark.parametrize("moment", ["before", "during", "after"])
def test_no_signal_is_missed(approves, moment):
    def send(now):
        return now == moment and approves.signal("approval", {"by": "ada"})

    send("before")
    results = run_trains(start_runs())
    send("during")
    finish_runs(results)
    send("after")
    work()

    assert approves.refresh().result == {"by": "ada"}
    assert approves.attempts == (1 if moment == "before" else 2)


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_wait_is_not_stored_while_a_signal_is_uncommitted(approves):
    results = run_trains(start_runs())

    with another_session(database_url()) as sender:
        sender.execute("SELECT FROM trax_job WHERE id = %s FOR NO KEY UPDATE", [approves.id])
        sender.execute(
            "INSERT INTO trax_signal (job_id, name, payload, secrets, sent_at, sent_by)"
            " VALUES (%s, 'approval', '1', '', now(), 'test')",
            [approves.id],
        )
        assert finish_runs(results) == results
    finish_runs(results)
    work()

    assert approves.refresh().result == 1


def test_signals_of_one_name_are_taken_in_order_and_a_repeat_is_dropped():
    job = get_job(train(lambda run: [run.wait_for(name) for name in "aaba"]).enqueue())
    sent = [job.signal("a", n, ref=ref) for n, ref in ((1, "x"), (9, "x"), (2, None))]
    drain()
    job.signal("a", 3)
    assert (sent, drain()) == ([True, False, True], [])

    job.signal("b")
    drain()

    assert job.refresh().result == [1, 2, None, 3]
    assert job.signal("a", 1, ref="x") is False
    with pytest.raises(Refused, match="has ended"):
        job.signal("a")


def test_a_signal_goes_with_its_senders_rollback(approves):
    drain()
    with transaction.atomic():
        approves.signal("approval")
        transaction.set_rollback(True)

    assert (drain(), SentSignal.objects.count()) == ([], 0)


def test_a_timeout_stands_and_a_late_signal_goes_to_the_next_wait(time_machine):
    @train
    def reminds(run):
        with pytest.raises(WaitTimedOut, match="No signal 'answer' had come by"):
            run.wait_for("answer", timeout=60)
        answer = run.wait_for("answer")
        run.sleep("rest", 1)
        return answer

    job = get_job(reminds.enqueue())
    drain()
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    job.signal("answer", "yes")
    drain()

    assert job.refresh().result == "yes"


def test_a_dead_letter_takes_signals_while_it_awaits(api, approves, time_machine):
    drain()
    time_machine.move_to(timezone.now() + timedelta(days=4))
    [run] = drain()
    assert (run.failure_exception, run.failure_junction) == ("WaitTimedOut", "approval")
    assert approves.signal("approval")

    letter = f'acknowledgeDeadLetter(id: {run.dead_letter.pk}, note: "Seen.") {{ success }}'
    api.post(f"mutation {{ operations {{ deadLetters {{ {letter} }} }} }}")

    with pytest.raises(Refused):
        approves.signal("approval")


@pytest.mark.parametrize(
    ("name", "payload", "field"),
    [("", None, "name"), ("a", object(), "payload"), ("a", "x" * 300_000, "payload")],
    ids=["no name", "not JSON", "too large"],
)
def test_a_bad_signal_is_refused(approves, name, payload, field):
    with pytest.raises(Invalid) as refused:
        approves.signal(name, payload)

    assert list(refused.value.fields) == [field]


def test_a_payloads_secret_is_masked(approves):
    approves.signal("approval", {"access_token": "hunter2-token"})
    [run] = drain()

    assert approves.refresh().result == {"access_token": "hunter2-token"}
    assert "hunter2" not in SentSignal.objects.get().payload + run.output


def test_a_waiting_job_holds_its_manifest_and_keeps_its_decisions(api):
    asked = []

    @train(name="waits")
    def waits(run):
        run.decide("channel", lambda: asked.append(1))
        run.wait_for("approval")

    manifest(train="waits", replay_decisions_on_retry=False)
    api.mutate('triggerManifest(externalId: "job") { success }')
    [first] = drain()
    assert [entry.manifest_id for entry in waiting()] == [first.manifest_id]

    get_job(first.job_id).signal("approval")

    assert (states(drain()), asked) == (["COMPLETED"], [1])


def test_debouncing_does_not_drop_a_job_that_goes_on():
    @train(key=lambda _: 1, debounce=1)
    def syncs(run, number: int):
        return run.wait_for("go")

    first = get_job(syncs.enqueue(1))
    drain()
    syncs.enqueue(2)
    first.signal("go", "done")
    drain()

    assert first.refresh().result == "done"


def test_a_waiting_job_can_be_cancelled(approves):
    drain()

    assert (approves.cancel(), approves.state) == (True, "CANCELLED")


def test_an_async_train_waits_on_a_node(nodes):
    @train
    async def waits(run):
        run.sleep("nap", 0.05)
        return run.wait_for("go")

    job = get_job(waits.enqueue())
    nodes.start()
    until(lambda: (wait := job.refresh().waiting) and wait.reason == "SIGNAL")
    job.signal("go", 7)

    assert job.wait(60).result == 7


@pytest.mark.parametrize("is_given_out_again", [False, True])
def test_a_job_does_not_wait_at_a_checkpoint_that_a_failover_lost(approves, is_given_out_again):
    results = run_trains(start_runs())
    if is_given_out_again:
        Checkpoint.objects.update(job=approves.id + 1, name="another")
    else:
        Checkpoint.objects.all().delete()
    assert finish_runs(results) == []

    approves.signal("approval", "yes")
    work()

    assert approves.refresh().result == "yes"


def test_a_step_in_finally_does_not_run_at_the_wait():
    calls = []

    @train
    def flow(run):
        run.step("reserve", lambda: calls.append("reserve"))
        try:
            run.wait_for("approval")
        finally:
            run.step("release", lambda: calls.append("release"))

    flow.enqueue()
    drain()
    assert calls == ["reserve"]


def test_a_wait_cannot_be_swallowed():
    shipped = []

    @train
    async def flow(run):
        async def approved(name):
            return run.wait_for(name)

        await asyncio.gather(approved("legal"), approved("finance"), return_exceptions=True)
        await run.astep("ship", lambda: shipped.append(1))

    job = get_job(flow.enqueue())
    drain()
    assert (job.refresh().state, shipped) == ("WAITING", [])


def test_decisions_in_a_loop_are_not_quadratic():
    @train
    def flow(run):
        for _ in range(30):
            run.decide("go on", lambda: True)
            run.sleep("poll", 60)

    flow.enqueue()
    drain()
    assert Checkpoint.objects.decisions().count() <= 60


def test_a_manifests_edit_does_not_change_a_flow_halfway(api):
    def flow(run, who: str):
        return [run.step("charge", lambda: who), run.wait_for("go"), who]

    stored_train(flow)
    manifest(train="it", input="ada")
    api.mutate('triggerManifest(externalId: "job") { success }')
    job = get_job(drain()[0].job_id)

    manifest(train="it", input="bob")
    job.signal("go")
    drain()

    assert job.refresh().result == ["ada", None, "ada"]


def test_a_wait_whose_name_no_signal_could_have_is_refused():
    train(lambda run: run.wait_for("x" * 300)).enqueue()

    assert "No signal can be named" in drain()[0].dead_letter.reason
