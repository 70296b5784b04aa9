"""Two jobs of one train and key never run at once, and nothing else is held up."""

import random
import threading
from typing import Annotated
from uuid import UUID

import pytest
from django.db import IntegrityError, connection
from pydantic import AfterValidator, SecretStr

from manifests.trains.limits import update_train
from manifests.trains.registry import definitions
from operations.actors import Actor
from runs.models import QueueEntry, Run, WaitingEntry
from tests.support import bulk
from tests.support.factories import RunFactory
from tests.support.jobs import (
    claim,
    ended,
    finish,
    host,
    inputs,
    manifest,
    start_runs,
    states,
    stored_train,
    waiting,
)
from tests.support.trains import Account
from trax.testing import drain
from trax.trains import Invalid, get_job

pytestmark = pytest.mark.django_db


def letter(job):
    """The input `a1` has the key `a`, and `-1` has none."""
    return job[0].strip("-") or None


@pytest.fixture
def keyed():
    return stored_train(key=letter)


def test_one_job_of_each_key_starts(keyed):
    keyed.enqueue_many(["a1", "a2", "b1", "a3", "c1", "b2"])

    assert inputs(start_runs()) == ["a1", "b1", "c1"]
    assert start_runs() == []


def test_a_keys_jobs_run_in_order_whatever_ends_them(keyed):
    keyed.enqueue_many(["a1", "a2"])
    [first] = start_runs()
    keyed.enqueue("a3")

    finish(first)
    finish(*start_runs())

    assert inputs(start_runs()) == ["a3"]


def test_priority_goes_before_age_within_a_key(keyed):
    keyed.enqueue_many(["a1", "a2"])
    [first] = start_runs()
    keyed.enqueue("a3", priority=1)
    assert start_runs() == []

    finish(first)

    assert inputs(start_runs()) == ["a3"]


def test_jobs_without_a_key_run_together(keyed):
    keyed.enqueue_many(["-1", "-2"])

    assert len(start_runs()) == 2


def test_two_trains_do_not_share_keys(keyed):
    keyed.enqueue("a1")
    stored_train(name="other", key=letter).enqueue("a2")

    assert len(start_runs()) == 2


def test_a_delayed_job_blocks_nothing(keyed):
    keyed.enqueue("a1", delay=60)
    keyed.enqueue("a2")

    assert inputs(start_runs()) == ["a2"]


def test_a_job_that_waits_for_its_retry_blocks_nothing():
    stored_train(lambda run, job: 1 / 0, key=letter).enqueue_many(["a1", "a2"])

    finish(*start_runs())

    assert inputs(start_runs()) == ["a2"]


def test_a_job_in_a_queue_that_nobody_serves_blocks_nothing(keyed):
    keyed.enqueue("a1", queue="elsewhere")
    keyed.enqueue("a2")

    assert inputs(start_runs(on=host(queues=["default"]))) == ["a2"]


def test_withdrawing_the_next_job_does_not_block_the_key(keyed):
    _, second, _ = keyed.enqueue_many(["a1", "a2", "a3"])
    [first] = start_runs()

    get_job(second).cancel()
    finish(first)

    assert inputs(start_runs()) == ["a3"]


def test_a_withdrawal_that_is_undone_keeps_its_place(keyed, api):
    keyed.enqueue_many(["a1", "a2", "a3"])
    [first] = start_runs()

    bulk.undo(api, bulk.run(api, "WITHDRAW", {"workQueue": {"status": "QUEUED"}}))
    finish(first)

    assert inputs(drain()) == ["a2", "a3"]


def test_cancelling_a_pending_run_frees_its_key(keyed):
    keyed.enqueue_many(["a1", "a2"])
    [pending] = claim([keyed.name], 5, None)

    Run.objects.cancel([pending.pk], "ada")

    assert inputs(start_runs()) == ["a2"]


def parked():
    return WaitingEntry.objects.queued().filter(is_parked=True).count()


def test_among_few_keys_a_backlog_is_hopped_over(keyed, django_assert_max_num_queries):
    keyed.enqueue_many([f"a{n}" for n in range(1_200)] + ["b1", "-1", "-2"])
    keyed.enqueue("c1", delay=60)

    with django_assert_max_num_queries(16):
        assert inputs(start_runs(8)) == ["a0", "b1", "-1", "-2"]
    assert parked() == 0


@pytest.fixture
def many_keys(keyed):
    """A backlog of the key `a`, ahead of 60 other keys."""
    keyed.enqueue_many([f"a{n}" for n in range(1_200)] + [chr(256 + n) for n in range(60)])
    return start_runs(3)


def test_among_many_keys_a_backlog_is_parked_once(many_keys, django_assert_max_num_queries):
    assert (inputs(many_keys), parked()) == (["a0", chr(256), chr(257)], 1_199)

    with django_assert_max_num_queries(16):
        assert inputs(start_runs(1)) == [chr(258)]


def test_a_parked_job_starts_in_its_turn_whatever_became_of_the_one_before(many_keys):
    get_job(waiting()[0].pk).cancel()

    finish(many_keys[0])

    assert inputs(start_runs(2)) == ["a2", chr(258)]


def test_a_job_from_before_the_train_had_a_key_gets_one():
    stored_train().enqueue_many(["a1", "a2"])
    stored_train(key=letter)

    assert [run.key for run in start_runs()] == ["a"]


def test_jobs_run_together_once_the_key_is_removed(keyed):
    keyed.enqueue_many(["a1", "a2", "a3"])
    start_runs()
    stored_train()

    assert inputs(start_runs()) == ["a2", "a3"]


def test_manifests_share_keys_with_other_jobs(keyed, api):
    manifest("one", keyed.name, input="a1"), manifest("two", keyed.name, input="b1")
    keyed.enqueue("a0")
    bulk.run(api, "TRIGGER", bulk.MANIFESTS)

    assert inputs(start_runs()) == ["a0", "b1"]


def test_editing_a_manifest_gives_its_waiting_entry_the_new_key(keyed, api):
    keyed.enqueue("a0")
    manifest("one", keyed.name, input="a1")
    bulk.run(api, "TRIGGER", bulk.MANIFESTS)
    start_runs()

    manifest("one", keyed.name, input="b1")

    assert [run.key for run in start_runs()] == ["b"]


def test_a_requeue_keeps_its_key_and_queue(api):
    stored_train(lambda run, job: 1 / 0, key=letter, max_retries=0).enqueue("a1", queue="crm")
    drain()

    bulk.run(api, "REQUEUE", bulk.LETTERS)

    assert [(it.key, it.queue, it.job.queue) for it in waiting()] == [("a", "crm", "crm")]


def test_a_limit_applies_across_keys(keyed):
    update_train(keyed.name, Actor.command_line(), max_active_jobs=2)
    keyed.enqueue_many(["a1", "a2", "b1", "c1"])

    assert inputs(start_runs()) == ["a1", "b1"]


def test_a_job_whose_key_cannot_be_worked_out_does_not_run():
    stored_train(lambda run, job: pytest.fail("It ran.")).enqueue("")
    stored_train(lambda run, job: pytest.fail("It ran."), key=letter)

    [run] = drain()

    assert "key: It could not be worked out" in run.dead_letter.reason


def test_a_job_whose_key_failed_gets_one_once_the_code_is_fixed(api):
    stored_train().enqueue_many(["a1", "a2"])
    stored_train(key=lambda job: 1 / 0)
    drain()

    stored_train(key=letter)
    bulk.run(api, "REQUEUE", bulk.LETTERS)

    assert [run.key for run in start_runs()] == ["a"]


def test_a_validators_bug_stops_no_claim():
    def validated(run, job: Annotated[str, AfterValidator(lambda job: {"b1": job}[job])]): ...

    stored_train(max_retries=0).enqueue_many(["a1", "b1"])
    del definitions["it"]
    stored_train(validated, key=letter)

    assert states(drain()) == ["FAILED", "COMPLETED"]


def test_a_key_functions_failed_query_stops_no_claim():
    def from_the_database(job):
        return letter(job) if job == "b1" else connection.cursor().execute("SELECT missing")

    stored_train().enqueue_many(["a1", "b1"])
    stored_train(key=from_the_database)

    assert [run.key for run in start_runs()] == [None, "b"]


@pytest.mark.parametrize(
    ("key", "text"),
    [(7, "7"), ("7", "7"), ("", '""'), (("a", 1), '["a", 1]'), (UUID(int=1), str(UUID(int=1)))],
)
def test_a_key_is_stored_as_text(key, text):
    stored_train(key=lambda _: key).enqueue()

    assert QueueEntry.objects.get().key == text


@pytest.mark.parametrize(
    ("key", "message"),
    [
        (lambda it: it.password, "cannot hold a secret"),
        (lambda it: (1, it.password), "cannot hold a secret"),
        (lambda it: f"user-{it.password.get_secret_value()}", "cannot hold a secret"),
        (lambda it: int(it.password.get_secret_value()), "ValueError"),
        (lambda it: "x" * 201, "at most 200"),
        (lambda it: object(), "could not be worked out"),
    ],
)
def test_a_bad_key_is_refused_when_the_job_is_queued(key, message):
    def signs_in(run, account: Account): ...

    with pytest.raises(Invalid, match=message) as refusal:
        stored_train(signs_in, key=key).enqueue(
            Account(customer_id=1, password=SecretStr("hunter2"))
        )

    assert "hunter2" not in str(refusal.value)


def test_the_database_refuses_a_second_active_run_of_a_key():
    RunFactory(key="a")

    with pytest.raises(IntegrityError):
        RunFactory(key="a")


def test_three_nodes_run_each_keys_jobs_in_order_and_never_together(nodes):
    busy, order = {name: threading.Lock() for name in "abc"}, []

    def works(run, job):
        assert busy[job[0]].acquire(blocking=False)
        order.append(job)
        threading.Event().wait(0.003)
        busy[job[0]].release()

    jobs = [f"{key}{n:02}" for n, key in enumerate(random.Random(1).choices("aaabc", k=40))]
    stored_train(works, key=letter, max_retries=0).enqueue_many(jobs)
    for _ in range(3):
        nodes.start(threads=3)

    assert states(ended(40)) == ["COMPLETED"] * 40
    assert sorted(order, key=letter) == sorted(jobs)
