"""A run from its claim to its end: results, steps, children and cancels."""

import json
from datetime import date

import pytest
from pydantic import BaseModel

from deadletters.models import DeadLetter
from runs.models import Run
from tests.support.factories import EntryFactory, ManifestFactory
from tests.support.jobs import finish, fresh, start_runs, states, steps, waiting
from tests.support.trains import Job, succeeds
from trax.engine.journal import MAX_STEPS
from trax.testing import drain
from trax.trains import TransientError, train

pytestmark = pytest.mark.django_db


def cancel(api, run):
    assert api.mutate(f"cancelExecution(id: {run.id}) {{ success }}")["success"]


def test_a_completed_run_records_its_entry_result_and_times():
    entry_id = succeeds.enqueue(Job(n=7))

    [run] = drain()

    assert (run.state, run.entry_id, json.loads(run.output)) == ("COMPLETED", entry_id, {"n": 7})
    assert run.entry.status == "DISPATCHED"
    assert run.started_at <= run.ended_at


def test_a_result_may_be_a_model():
    class Receipt(BaseModel):
        on: date

    train(lambda run: Receipt(on=date(2026, 3, 8))).enqueue()

    assert [run.output for run in drain()] == ['{"on": "2026-03-08"}']


def test_a_manifest_remembers_its_last_success():
    manifest = EntryFactory(manifest=ManifestFactory()).manifest

    [run] = drain()

    assert fresh(manifest).last_success_at == run.ended_at


def run_that_fails_in_a_nested_junction():
    @train(max_retries=0)
    def nested(run):
        with run.junction("load"):
            pass
        with run.junction("outer"), run.junction("inner"):
            raise KeyError("id")

    nested.enqueue()
    [run] = drain()
    return run


def test_junctions_are_recorded_in_order():
    run = run_that_fails_in_a_nested_junction()

    assert steps(run) == [("load", "COMPLETED"), ("outer", "FAILED"), ("inner", "FAILED")]


def test_a_failure_names_the_innermost_junction():
    run = run_that_fails_in_a_nested_junction()

    assert run.failure_junction == "inner"


def test_a_failure_does_not_name_a_junction_whose_error_was_handled():
    @train(max_retries=0)
    def recovers(run):
        with pytest.raises(KeyError), run.junction("optional"):
            raise KeyError("id")
        raise ValueError("Later.")

    recovers.enqueue()

    assert [(run.failure_reason, run.failure_junction) for run in drain()] == [("Later.", "")]


def test_steps_beyond_the_limit_run_but_are_not_stored():
    @train
    def loops(run):
        for count in range(1, MAX_STEPS + 6):
            with run.junction("again"):
                last = count
        return last

    loops.enqueue()
    [run] = drain()

    assert (int(run.output), run.steps.count()) == (MAX_STEPS + 5, MAX_STEPS)


def test_a_child_is_a_separate_job_linked_to_its_parent():
    train(lambda run: run.enqueue(succeeds, Job(n=3))).enqueue()

    parent, child = drain()

    assert (child.parent_id, child.entry_id) == (parent.pk, int(parent.output))
    assert child.output == '{"n": 3}'
    assert child.job.idempotency_key != parent.job.idempotency_key


def test_a_ref_keeps_a_retry_from_queueing_its_child_again():
    @train(max_retries=2)
    def parent(run):
        run.enqueue(succeeds, Job(), ref=f"{run.idempotency_key}:child")
        raise TransientError

    parent.enqueue()

    assert [run.train_name for run in drain()].count(succeeds.name) == 1


def test_the_retry_of_a_child_has_the_same_parent():
    child = train(name="child", max_retries=1)(lambda run: 1 / 0)
    train(name="parent")(lambda run: run.enqueue(child)).enqueue()

    parent, *attempts = drain()

    assert [run.parent_id for run in attempts] == [parent.pk, parent.pk]


def test_a_cancel_stops_the_next_junction_despite_except_exception(api):
    @train
    def careless(run):
        with run.junction("first"):
            cancel(api, run)
        try:
            with run.junction("second"):
                return "went on"
        except Exception:
            return "caught it"

    careless.enqueue()
    [run] = drain()

    assert (run.state, run.output, run.failure_reason) == ("CANCELLED", "", "")
    assert steps(run) == [("first", "COMPLETED")]


def test_a_cancel_stops_a_loop_that_checks_for_it(api):
    @train
    def loops(run):
        with run.junction("loop"):
            cancel(api, run)
            while True:
                run.check_cancelled()

    loops.enqueue()
    [run] = drain()

    assert (run.state, steps(run)) == ("CANCELLED", [("loop", "CANCELLED")])


def test_a_run_that_fails_after_a_cancel_request_is_cancelled(api):
    EntryFactory(train_name="test.fails", max_retries=3)
    train(lambda run: 1 / 0).enqueue()
    runs = start_runs()
    for run in runs:
        cancel(api, run)

    finish(*runs)

    assert states() == ["CANCELLED", "CANCELLED"]
    assert (waiting(), DeadLetter.objects.count()) == ([], 0)


def test_a_run_that_succeeds_after_a_cancel_request_is_completed(api):
    succeeds.enqueue()
    [run] = start_runs()
    cancel(api, run)

    finish(run)

    assert (fresh(run).state, fresh(run).cancel_requested) == ("COMPLETED", True)


def test_an_ended_run_never_changes(caplog):
    succeeds.enqueue()
    [run] = start_runs()
    finish(run)
    before = Run.objects.values().get()

    finish(run)

    assert Run.objects.values().get() == before
    assert f"run={run.pk} had already ended" in caplog.text


def test_runs_that_end_together_share_their_queries(django_assert_max_num_queries):
    EntryFactory.create_batch(30)

    with django_assert_max_num_queries(15):
        finish(*start_runs())

    assert states() == ["COMPLETED"] * 30
