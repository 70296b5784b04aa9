from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection, transaction

from runs.models import QueueEntry
from tests.support import bulk
from tests.support.interfaces import command
from tests.support.jobs import finish, inputs, start_runs, stored_train, waiting
from trax.testing import drain
from trax.trains import Invalid, get_job

pytestmark = pytest.mark.django_db


def declare(function=lambda run, job: job, **options):
    return stored_train(function, key=lambda job: job[0].strip("-") or None, debounce=60, **options)


@pytest.fixture
def debounced():
    return declare()


def fails_for_a1(run, job):
    assert job != "a1"


@pytest.mark.slow
def test_a_thousand_calls_run_the_last_input_once(debounced):
    ids = {debounced.enqueue(f"a{n}") for n in range(1_000)}

    assert (len(ids), inputs(drain())) == (1, ["a999"])


def test_it_starts_that_long_after_the_first_call(debounced):
    debounced.enqueue("a1")
    [first] = waiting()
    debounced.enqueue("a2")

    assert (first.run_at - first.created_at).total_seconds() == 60
    assert ([it.run_at for it in waiting()], start_runs()) == ([first.run_at], [])


def test_many_at_once_are_merged_by_key(debounced):
    earlier = debounced.enqueue("a0")

    a1, b1, a2, b2, none, other = debounced.enqueue_many(["a1", "b1", "a2", "b2", "-1", "-2"])

    assert (a1, a2, b1) == (earlier, earlier, b2)
    assert (none != other, inputs(waiting())) == (True, ["a2", "b2", "-1", "-2"])


@pytest.mark.parametrize("refs", [("one", None), (None, "two"), ("one", "two")])
def test_a_job_with_a_ref_is_never_merged(debounced, refs):
    for job, ref in zip(["a1", "a2"], refs, strict=True):
        debounced.enqueue(job, ref=ref)

    assert inputs(waiting()) == ["a1", "a2"]


def test_a_newer_input_never_jumps_ahead_of_an_older_one(debounced):
    debounced.enqueue("a1")
    debounced.enqueue("a2", ref="pinned")
    debounced.enqueue("a3")

    assert inputs(drain()) == ["a1", "a2", "a3"]


def test_a_job_that_is_running_keeps_its_input(debounced):
    debounced.enqueue("a1")
    runs = start_runs(skip_delays=True)

    debounced.enqueue("a2")

    assert (inputs(runs), inputs(waiting())) == (["a1"], ["a2"])


def test_an_older_jobs_retry_is_dropped():
    debounced = declare(fails_for_a1)
    older = debounced.enqueue("a1")
    finish(*start_runs(skip_delays=True))

    debounced.enqueue("a2")

    assert (inputs(drain()), get_job(older).state) == (["a2"], "CANCELLED")


def test_a_superseded_job_names_the_newer_one(api):
    debounced = declare(fails_for_a1)
    older = debounced.enqueue("a1")
    finish(*start_runs(skip_delays=True))
    newer = debounced.enqueue("a2")

    drain()

    assert [get_job(pk).superseded_by for pk in (older, newer)] == [newer, None]
    assert f"Job {newer}, of the same key, superseded it." in command("job", str(older)).out
    assert api.query(f"job(id: {older}) {{ supersededBy }}") == {"supersededBy": newer}


def test_a_retry_runs_if_the_newer_job_was_withdrawn():
    debounced = declare(fails_for_a1, max_retries=1)
    debounced.enqueue("a1")
    finish(*start_runs(skip_delays=True))

    get_job(debounced.enqueue("a2")).cancel()

    assert inputs(drain()) == ["a1"]


def test_an_operators_requeue_is_neither_dropped_nor_merged_into(api):
    debounced = declare(fails_for_a1, max_retries=0)
    debounced.enqueue("a1")
    drain()
    bulk.run(api, "REQUEUE", bulk.LETTERS)

    debounced.enqueue("a2")

    assert inputs(drain()) == ["a1", "a2"]


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_locked_entry_makes_a_second_job_without_a_wait(debounced):
    def elsewhere():
        debounced.enqueue("a3")
        connection.close()

    debounced.enqueue("a1")
    with transaction.atomic(), ThreadPoolExecutor() as pool:
        debounced.enqueue("a2")
        pool.submit(elsewhere).result(timeout=60)

    assert inputs(QueueEntry.objects.order_by("pk")) == ["a2", "a3"]


def test_it_needs_a_key():
    with pytest.raises(Invalid, match="debounce: It needs `key`"):
        stored_train(debounce=5)


TOMORROW = datetime.now(UTC) + timedelta(days=1)


@pytest.mark.parametrize(
    "other", [{"run_at": TOMORROW}, {"delay": 86_400}, {"priority": 5}, {"queue": "slow"}]
)
@pytest.mark.parametrize("is_first", [True, False])
def test_calls_merge_only_if_their_time_priority_and_queue_agree(debounced, other, is_first):
    one, two = ({}, other) if is_first else (other, {})

    ids = [debounced.enqueue("a1", **one), debounced.enqueue("a2", **two)]

    assert (len(set(ids)), inputs(waiting())) == (2, ["a1", "a2"])
    assert debounced.enqueue("a3", **two) == ids[1]


def test_a_job_for_tomorrow_neither_stops_todays_from_merging_nor_supersedes_its_retry():
    debounced = declare(fails_for_a1, max_retries=1)
    today = debounced.enqueue("a0")
    debounced.enqueue("a2", run_at=TOMORROW + timedelta(days=1))
    assert debounced.enqueue("a1") == today

    for _ in range(2):
        finish(*start_runs(skip_delays=True))

    assert get_job(today).state == "DEAD_LETTERED"


def test_a_plan_to_requeue_says_when_the_key_has_a_newer_job(api):
    debounced = declare(lambda run, job: 1 / (job == "a2"), max_retries=0)
    debounced.enqueue_many(["a1", "b1"])
    drain()
    assert "newer" not in bulk.plan(api, "REQUEUE", bulk.LETTERS)["message"]

    debounced.enqueue("a2")
    drain()

    message = bulk.plan(api, "REQUEUE", bulk.LETTERS)["message"]
    assert "For 1 dead letter, a newer job has the same key." in message
