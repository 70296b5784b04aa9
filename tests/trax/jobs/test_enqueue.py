"""Queueing many jobs at once, and what queueing costs the caller's transaction."""

from datetime import UTC, datetime

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from runs.models import QueueEntry
from tests.support.faults import at_once
from tests.support.jobs import waiting
from tests.support.trains import Account, Job, signs_in, succeeds
from trax.jobs import enqueue
from trax.testing import drain, queued
from trax.trains import Invalid, Refused

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _in_several_statements(monkeypatch):
    monkeypatch.setattr(enqueue, "_JOBS_PER_STATEMENT", 2)


def jobs(*numbers):
    return [Job(n=n) for n in numbers]


def test_many_jobs_get_ids_in_order_and_run_in_order():
    ids = succeeds.enqueue_many(Job(n=n) for n in range(5))

    ran = [(run.entry_id, run.output) for run in drain()]
    assert ran == [(pk, f'{{"n": {n}}}') for n, pk in enumerate(ids)]


def test_they_share_a_time_and_a_priority():
    later = datetime(2090, 1, 1, 0, 0, 0, 5, tzinfo=UTC)

    succeeds.enqueue_many(jobs(1, 2), run_at=later, priority=7)

    assert [(job.run_at, job.priority) for job in queued()] == [(later, 7)] * 2


@pytest.mark.parametrize("text", ['it\'s "%s" \\ {}', "é✓\x00\n", "12", "null"])
def test_any_text_reaches_the_train(text):
    account = Account(customer_id=1, password=text, tags=[text])

    signs_in.enqueue_many([account], refs=[text.encode().hex()])

    assert [job.input for job in queued()] == [account]


def test_no_inputs_queue_nothing():
    assert (succeeds.enqueue_many([]), waiting()) == ([], [])


def test_a_ref_that_is_there_gives_its_earlier_id():
    earlier = succeeds.enqueue(Job(n=2), ref="b")

    a, b, again, c = succeeds.enqueue_many(jobs(1, 2, 1, 3), refs=["a", "b", "a", "c"])

    assert (b, again, [entry.pk for entry in waiting()]) == (earlier, a, [earlier, a, c])


@pytest.mark.parametrize("refs", [["a", "b", "taken"], ["a", "a", "c"], ["a", "b", "a"]])
def test_a_ref_with_other_values_queues_none(refs):
    taken = succeeds.enqueue(Job(n=9), ref="taken")

    with pytest.raises(Refused, match=r"Nothing was queued. Job \d, .*other values"):
        succeeds.enqueue_many(jobs(1, 2, 3), refs=refs)

    assert [entry.pk for entry in waiting()] == [taken]


@pytest.mark.parametrize(
    ("inputs", "refs", "field"),
    [
        ([*jobs(1, 2), {"n": "three"}], None, "2.input.n"),
        (jobs(1, 2), ["a", ""], "1.ref"),
        (jobs(1, 2), ["a"], "refs"),
        (jobs(1, 2), "ab", "refs"),
        (jobs(1, 2), {"a", "b"}, "refs"),
        (5, None, "inputs"),
        (Job(), None, "inputs"),
    ],
)
def test_a_bad_argument_is_named_and_queues_none(inputs, refs, field):
    with pytest.raises(Invalid) as refusal:
        succeeds.enqueue_many(inputs, refs=refs)

    assert (list(refusal.value.fields), waiting()) == ([field], [])


def test_they_are_part_of_the_callers_transaction():
    with transaction.atomic():
        succeeds.enqueue_many(jobs(1, 2, 3))
        transaction.set_rollback(True)

    assert waiting() == []


def test_a_ref_takes_no_savepoint_even_when_it_is_refused():
    with CaptureQueriesContext(connection) as queries:
        first = succeeds.enqueue(Job(n=1), ref="a")
        assert succeeds.enqueue(Job(n=1), ref="a") == first
        with pytest.raises(Refused):
            succeeds.enqueue(Job(n=2), ref="a")

    verbs = {query["sql"].split()[0] for query in queries}
    assert verbs - {"WITH", "INSERT"} == {"SELECT"}  # PostgreSQL inserts inside a WITH


@pytest.mark.django_db(transaction=True)
def test_callers_who_race_with_one_ref_get_one_job():
    def in_a_transaction():
        with transaction.atomic():
            return succeeds.enqueue(Job(), ref="a")

    assert set(at_once(*[in_a_transaction] * 4)) == {QueueEntry.objects.get().pk}


def test_jobs_run_in_the_order_given_whatever_their_refs(monkeypatch):
    monkeypatch.setattr(enqueue, "_JOBS_PER_STATEMENT", 2)

    ids = succeeds.enqueue_many(jobs(*range(5)), refs=list("edcba"))

    assert [run.entry_id for run in drain()] == ids == sorted(ids)


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_callers_who_give_the_same_refs_in_opposite_orders_do_not_deadlock(monkeypatch):
    monkeypatch.setattr(enqueue, "_JOBS_PER_STATEMENT", 2)

    def queue(numbers):
        return lambda: succeeds.enqueue_many(jobs(*numbers), refs=map(str, numbers))

    forwards, backwards = at_once(queue(range(100)), queue(range(99, -1, -1)))

    assert forwards == backwards[::-1]
