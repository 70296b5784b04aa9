"""A job is one thing across its attempts."""

import threading

import pytest
from django.db import transaction

from manifests.models import ManifestGroup
from manifests.trains.limits import update_train
from operations.actors import Actor
from runs.models import Run
from tests.support import bulk
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory
from tests.support.jobs import finish, host, manifest, start_runs, stored_train
from tests.support.processes import until
from tests.support.trains import Account, fails, signs_in, succeeds
from trax import testing
from trax.testing import drain
from trax.trains import RetryLater, current_run, get_job

pytestmark = pytest.mark.django_db


def fails_once(run, job):
    return 1 / (run.attempt - 1)


def test_a_job_that_succeeds_on_its_retry_is_completed():
    job_id = stored_train(fails_once).enqueue(ref="r")
    first, second = drain()

    for job in (get_job(job_id), get_job(ref="r"), get_job(second.entry_id)):
        assert (job.id, job.ref, job.state, job.attempts) == (job_id, "r", "COMPLETED", 2)
        assert (job.result, job.error, job.runs) == (1, None, [first, second])


def test_between_attempts_it_is_queued_with_its_error():
    job_id = stored_train(fails_once).enqueue()

    finish(*start_runs())

    job = get_job(job_id)
    assert (job.state, job.error) == ("QUEUED", "ZeroDivisionError: division by zero")
    assert job.waiting.reason == "RETRY_TIME"


def test_a_ref_in_a_filter_matches_every_attempt(api):
    stored_train(fails_once).enqueue(ref="r")
    succeeds.enqueue()
    drain()

    assert bulk.plan(api, "CANCEL", {"executions": {"externalId": "r"}})["total"] == 2


def test_its_state_follows_an_operators_actions(api):
    job = get_job(fails.enqueue())
    drain()
    seen = [job.refresh().state]

    requeue = bulk.run(api, "REQUEUE", bulk.LETTERS)
    seen.append(job.refresh().state)
    bulk.undo(api, requeue)
    seen.append(job.refresh().state)
    bulk.run(api, "ACKNOWLEDGE", bulk.LETTERS, note="Known.")

    assert [*seen, job.refresh().state] == ["DEAD_LETTERED", "QUEUED", *["DEAD_LETTERED"] * 2]


def test_an_id_that_was_folded_into_another_job_finds_that_one(api):
    older, newer = DeadLetterFactory.create_batch(2, manifest=ManifestFactory())

    bulk.run(api, "REQUEUE", bulk.LETTERS)

    assert get_job(older.run.entry_id).id == newer.run.entry_id


@pytest.mark.parametrize("unknown", [{"id": 404}, {"id": 2**70}, {"ref": "none"}, {"ref": "\0"}])
def test_an_unknown_job_is_none(unknown):
    assert get_job(**unknown) is None


def test_its_input_is_masked():
    job = get_job(signs_in.enqueue(Account(customer_id=7, password="hunter2")))

    assert (job.input["customer_id"], "hunter2" in str(job.input)) == (7, False)


def test_cancel_withdraws_a_queued_job():
    job = get_job(succeeds.enqueue())

    assert (job.cancel(), job.state, job.cancel()) == (True, "CANCELLED", False)


def test_cancel_reaches_a_job_that_has_started_since_it_was_read():
    job = get_job(succeeds.enqueue())
    start_runs()

    assert (job.cancel(), job.state, Run.objects.get().cancel_requested) == (True, "RUNNING", True)


def test_wait_returns_the_ended_job(nodes):
    nodes.start()

    assert get_job(succeeds.enqueue()).wait().result == {"n": 0}


@pytest.mark.django_db(transaction=True)
def test_wait_times_out_with_the_reason():
    with pytest.raises(TimeoutError, match="No online host knows"):
        get_job(succeeds.enqueue()).wait(timeout=0)


def test_wait_is_refused_in_a_transaction():
    with pytest.raises(transaction.TransactionManagementError):
        get_job(succeeds.enqueue()).wait()


def test_progress_shows_while_it_runs_and_after(nodes):
    go = threading.Event()

    def reports(run, job):
        run.progress(40, of=200)
        go.wait(60)
        run.progress(200, of=200)

    job = get_job(stored_train(reports).enqueue())
    nodes.start()

    assert until(lambda: job.refresh().progress) == (40, 200)
    go.set()
    assert job.wait().progress == (200, 200)


def test_current_run_is_set_only_inside_a_job():
    async def asks(run, job):
        return current_run() is run

    assert (testing.run(stored_train(asks)), current_run()) == (True, None)


def second_job(**options):
    declared = stored_train(**options)
    declared.enqueue()
    start_runs()
    return declared.enqueue()


def paused():
    job_id = stored_train().enqueue()
    update_train("it", Actor.command_line(), is_paused=True)
    return job_id


def postponed():
    def later(run, job):
        raise RetryLater(60)

    job_id = stored_train(later).enqueue()
    finish(*start_runs())
    return job_id


def of_manifest(*, running=None, group=None, **fields):
    stored_train()
    if running:
        EntryFactory(manifest=manifest(running, "it"))
        start_runs()
    entry = EntryFactory(manifest=manifest("own", "it", **fields))
    ManifestGroup.objects.update(**group or {"priority": 0})
    return entry.pk


WAITS = {
    "PAUSED": paused,
    "POSTPONED": postponed,
    "NOT_DUE": lambda: stored_train().enqueue(delay=60),
    "NO_HOST_FOR_TRAIN": lambda: succeeds.enqueue(),
    "NO_HOST_FOR_QUEUE": lambda: stored_train().enqueue(queue="slow"),
    "KEY": lambda: second_job(key=lambda _: 1),
    "LIMIT": lambda: second_job(limit=1),
    "RATE": lambda: second_job(rate="1/h"),
    "SLOT": second_job,
    "MANIFEST_DISABLED": lambda: of_manifest(enabled=False),
    "MANIFEST_RUNNING": lambda: of_manifest(running="own"),
    "GROUP_DISABLED": lambda: of_manifest(group={"is_enabled": False}),
    "GROUP_LIMIT": lambda: of_manifest(running="other", group={"max_active_jobs": 1}),
}


@pytest.mark.parametrize("reason", WAITS)
def test_a_queued_job_says_why_it_waits(reason):
    host(trains=["it"], queues=["default"])

    assert get_job(WAITS[reason]()).waiting.reason == reason
