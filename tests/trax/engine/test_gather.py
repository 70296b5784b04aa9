"""`run.gather` queues its children once, and its job goes on when the last has ended."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from deadletters.models import DeadLetter
from runs import joins
from runs.models import Checkpoint, Child, EndedJob, Job, SentSignal, WaitingEntry
from tests.support.jobs import act_on_dead_letters, run_trains, start_runs
from tests.support.postgres import another_session
from tests.support.processes import database_url
from trax import testing
from trax.engine import gathering
from trax.engine.finish import finish_runs
from trax.pruning import prune
from trax.testing import drain
from trax.trains import ChildFailed, get_job, train

pytestmark = pytest.mark.django_db


@pytest.fixture
def broken():
    """The numbers for which `double` fails."""
    return set()


@pytest.fixture
def double(broken):
    @train(name="double", max_retries=0)
    def double(run, number: int):
        if number in broken:
            raise ValueError(f"No {number}.")
        return 2 * number

    return double


@pytest.fixture
def parent(double):
    @train(name="parent")
    def parent(run, count: int):
        return run.gather("doubles", ((double, number) for number in range(count)))

    return parent


def children():
    return list(Child.objects.order_by("pk").values_list("pk", flat=True))


@pytest.mark.parametrize("count", [0, 1, 5])
def test_results_come_in_order(parent, count, monkeypatch):
    monkeypatch.setattr(gathering, "_PAGE", 2)
    job = get_job(parent.enqueue(count))

    drain()

    assert job.refresh().result == [2 * number for number in range(count)]
    assert (job.attempts, EndedJob.objects.count()) == (2 if count else 1, 0)


def test_children_are_queued_once_and_may_be_of_any_sort(double):
    large = train(name="large")(lambda run: {"text": "x" * 5_000, "password": "hunter2-word"})
    debounced = train(name="debounced", key=lambda _: 1, debounce=1)(lambda run, n: n)

    @train
    def parent(run):
        found = run.gather("all", [large, (double, 2), (debounced, 1), (debounced, 2)])
        assert run.attempt == 2
        return [len(found[0]["text"]), f"Saw {found[0]['password']}.", *found[1:]]

    job = get_job(parent.enqueue())
    drain()

    assert job.refresh().result == [5_000, "Saw hunter2-word.", 4, 1, 2]
    assert (Job.objects.count(), "hunter2" in job.runs[-1].output) == (5, False)


@pytest.mark.parametrize("is_counted_first", [False, True])
def test_the_last_child_may_end_before_the_wait_is_stored(parent, is_counted_first):
    job = get_job(parent.enqueue(2))
    waiting = run_trains(start_runs())
    finish_runs(run_trains(start_runs()))
    if is_counted_first:
        joins.settle()
    finish_runs(waiting)
    joins.settle()

    assert job.refresh().state == "QUEUED"
    drain()
    assert job.refresh().result == [0, 2]


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("table", ["trax_job WHERE id", "trax_waiting_entry WHERE job_id"])
def test_a_child_of_a_locked_parent_is_counted_later(parent, table):
    job = get_job(parent.enqueue(1))
    for _ in range(2):
        finish_runs(run_trains(start_runs()))

    with another_session(database_url()) as other:
        other.execute(f"SELECT FROM {table} = %s FOR UPDATE", [job.id])
        joins.settle()
        assert job.refresh().state == "WAITING"
    joins.settle()

    assert job.refresh().state == "QUEUED"


def test_one_requeue_of_the_failed_children_completes_every_flow(api, parent, broken):
    broken.add(3)
    jobs = [get_job(pk) for pk in parent.enqueue_many([10] * 3)]
    drain()
    assert {str(job.refresh().waiting) for job in jobs} == {
        "It waits for 1 of its 10 children at “doubles”."
    }
    act_on_dead_letters(api, "REQUEUE")
    drain()  # they fail again, and are still not counted

    broken.clear()
    act_on_dead_letters(api, "REQUEUE")
    drain()

    assert [sum(job.refresh().result) for job in jobs] == [90] * 3


def test_a_child_that_completes_twice_is_counted_once(api, parent, broken):
    broken.add(1)
    job = get_job(parent.enqueue(2))
    completed = drain()[1]

    api.mutate(f"requeueExecution(id: {completed.pk}) {{ success }}")

    assert (len(drain()), job.refresh().state) == (1, "WAITING")


def test_an_acknowledged_child_fails_its_parent(api, parent, broken):
    broken.add(1)
    job = get_job(parent.enqueue(3))
    drain()

    act_on_dead_letters(api, "ACKNOWLEDGE", 'note: "Gone."')
    [run] = drain()

    reason = f"Job {children()[1]}, a child of 'doubles', failed: ValueError: No 1."
    assert (job.refresh().error, run.failure_junction) == (f"ChildFailed: {reason}", "doubles")
    assert job.state == "DEAD_LETTERED"


def test_a_cancelled_child_fails_its_parent_at_once(parent):
    job = get_job(parent.enqueue(3))
    finish_runs(run_trains(start_runs()))

    get_job(children()[2]).cancel()
    joins.settle()

    assert job.refresh().state == "QUEUED"
    drain()
    assert job.refresh().error.endswith("was cancelled, or expired.")


def test_return_errors_waits_for_no_operator(double, broken):
    broken.add(1)

    @train
    def parent(run):
        zero, error, four = run.gather("all", [(double, n) for n in range(3)], return_errors=True)
        assert isinstance(error, ChildFailed)
        return [zero, four, error.index, error.error, get_job(error.job_id).state]

    job = get_job(parent.enqueue())
    drain()

    assert job.refresh().result == [0, 4, 1, "ValueError: No 1.", "DEAD_LETTERED"]
    assert DeadLetter.objects.awaiting().count() == 1


@pytest.mark.parametrize("is_running", [False, True])
def test_cancelling_a_parent_cancels_its_children_and_theirs(parent, is_running):
    job = get_job(train(lambda run: run.gather("all", [(parent, 2), (parent, 1)])).enqueue())
    own_end = run_trains(start_runs())
    finish_runs(run_trains(start_runs()))
    [grandchild] = start_runs(1)
    if not is_running:
        finish_runs(own_end)

    job.cancel()
    finish_runs(own_end)
    while joins.settle():
        pass

    found = [get_job(pk) for pk in children()]
    assert [it.state for it in found] == ["CANCELLED"] * 2 + ["RUNNING"] + ["CANCELLED"] * 2
    assert get_job(grandchild.job_id).cancel_requested_by.endswith(f"parent, job {found[0].id}")


@pytest.mark.parametrize(
    ("inputs", "reason"), [([1, "two"], "1.input: "), ([1, 2, 3, 4], "has over 3 children")]
)
def test_bad_children_are_refused_and_none_is_queued(double, inputs, reason, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_CHILDREN", 3)
    train(lambda run: run.gather("all", [(double, each) for each in inputs])).enqueue()

    assert (reason in drain()[-1].failure_reason, Job.objects.count()) == (True, 1)


def test_children_are_pruned_only_after_their_parent(double, time_machine):
    @train
    def parent(run):
        found = run.gather("all", [(double, 2)])
        return [found, run.wait_for("go")]

    def prune_a_year_later():
        time_machine.move_to(timezone.now() + timedelta(days=365))
        testing.run(prune)

    job = get_job(parent.enqueue())
    drain()
    prune_a_year_later()
    job.signal("go")
    drain()
    assert job.refresh().result == [[4], None]

    prune_a_year_later()
    prune_a_year_later()

    assert [it.objects.count() for it in (Job, Checkpoint, Child, SentSignal)] == [0] * 4


def test_a_child_keeps_its_old_dead_letter_while_its_parent_waits(time_machine):
    fails = train(name="fails", max_retries=0)(lambda run: 1 / 0)

    @train
    def parent(run):
        with suppress(ChildFailed):
            run.gather("all", [(fails, None)])
        run.wait_for("go")

    parent.enqueue()
    drain()
    DeadLetter.objects.acknowledge("", timezone.now())
    drain()
    time_machine.move_to(timezone.now() + timedelta(days=365))

    testing.run(prune)

    assert get_job(Child.objects.get().pk).state == "DEAD_LETTERED"


def test_flows_with_children_complete_on_one_thread(nodes, parent):
    jobs = [get_job(pk) for pk in parent.enqueue_many([3] * 20)]
    nodes.start(threads=1)

    assert [job.wait(120).result for job in jobs] == [[0, 2, 4]] * 20


def test_a_cancel_reaches_more_children_than_a_batch_and_its_undo_wakes_the_parent(
    parent, monkeypatch
):
    monkeypatch.setattr(joins, "BATCH", 5)
    job = get_job(parent.enqueue(30))
    finish_runs(run_trains(start_runs()))

    job.cancel()
    assert drain() == []

    WaitingEntry.objects.filter(job=job.id).restore()
    assert [run.failure_exception for run in drain()] == ["ChildFailed"]


def test_debouncing_does_not_drop_a_childs_retry():
    @train(key=lambda _: 1, debounce=1)
    def child(run, number: int):
        assert (number, run.attempt) != (1, 1)
        return number

    job = get_job(train(lambda run: run.gather("all", [(child, 1), (child, 2)])).enqueue())
    drain()

    assert job.refresh().result == [1, 2]
