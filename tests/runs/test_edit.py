"""The kind EDIT, and a requeue with a corrected input."""

import json
import signal
from collections import Counter

import pytest
from pydantic import BaseModel, SecretStr, model_validator

from operations.models import BulkOperation
from runs.models import QueueEntry, Run, WaitingEntry
from tests.support import bulk
from tests.support.factories import EntryFactory, ManifestFactory, UserFactory
from tests.support.interfaces import Api, command
from tests.support.jobs import finish, inputs, start_runs, stored_train, waiting
from tests.support.processes import until
from tests.support.trains import Account, Job, signs_in, succeeds
from trax.testing import drain
from trax.trains import get_job

pytestmark = pytest.mark.django_db
BAD = {"workQueue": {"input": ["currency=XXX"]}}
FIX = {"set": ["currency=EUR"]}


class Payment(BaseModel):
    n: int
    currency: str

    @model_validator(mode="after")
    def _euros_are_never_negative(self):
        assert self.currency != "EUR" or self.n >= 0, "n is negative"
        return self


def pays(run, payment: Payment):
    assert payment.currency != "XXX"
    return [payment.currency, run.decide("rate", lambda: payment.currency)]


@pytest.fixture
def pay():
    return stored_train(pays, max_retries=0)


def bad(*numbers):
    return [Payment(n=n, currency="XXX") for n in numbers]


def currencies():
    return [each["currency"] for each in inputs(waiting())]


def test_only_the_matching_jobs_change_and_each_runs_once(api, pay):
    ids = pay.enqueue_many([*bad(1, 2), Payment(n=3, currency="USD")], refs=["a", "b", "c"])
    keys = [entry.job.idempotency_key for entry in waiting()]

    assert bulk.counts(bulk.run(api, "EDIT", BAD, **FIX)) == (2, 2, 0)

    assert [run.job.idempotency_key for run in drain()] == keys
    assert [get_job(pk).result[0] for pk in ids] == ["EUR", "EUR", "USD"]


def test_a_job_that_does_not_fit_fails_alone(api, pay):
    _, unfit = pay.enqueue_many(bad(1, -1))

    operation = bulk.run(api, "EDIT", BAD, **FIX)

    assert "n is negative" in bulk.failures(operation)[unfit]
    assert currencies() == ["EUR", "XXX"]


def test_the_plan_shows_before_and_after_and_changes_nothing(api, pay):
    fit, unfit = pay.enqueue_many(bad(1, -1))

    plan = bulk.plan(api, "EDIT", BAD, **FIX)

    fields = "preview { tried changing failing rows { key changes { field before after } } }"
    change = {"field": "input.currency", "before": '"XXX"', "after": '"EUR"'}
    assert api.query(f'bulkOperation(id: "{plan["id"]}") {{ actionable {fields} }}') == {
        "actionable": 1,
        "preview": {
            "tried": 2,
            "changing": 1,
            "failing": 1,
            "rows": [{"key": str(fit), "changes": [change]}, {"key": str(unfit), "changes": []}],
        },
    }
    assert currencies() == ["XXX"] * 2


def test_the_command_shows_the_plan_too(pay):
    pay.enqueue_many(bad(1, -1))

    output = command("bulk", "edit", "--all", "--set", "currency=EUR", "--dry-run").out

    assert "1 would change and 1 would fail" in output
    assert '"XXX"' in output


def test_undo_restores_every_column(api, pay):
    pay.enqueue_many(bad(1, 2), priority=3)
    before = bulk.every_row()
    later = {"setPriority": -5, "setRunAt": "2100-01-01T00:00:00Z"}
    operation = bulk.run(api, "EDIT", BAD, **FIX, **later)
    edited = WaitingEntry.objects.queued()
    assert [(it.lane.priority, it.run_at.year) for it in edited] == [(-5, 2100)] * 2

    assert bulk.counts(bulk.undo(api, operation)) == (2, 2, 0)

    assert bulk.every_row() == before


def test_undo_leaves_what_has_moved_on(api, pay):
    started, edited_again, _ = pay.enqueue_many(bad(1, 2, 3))
    operation = bulk.run(api, "EDIT", BAD, **FIX)
    start_runs(1)
    bulk.run(api, "EDIT", {"workQueue": {"ids": [edited_again]}}, set=["n=9"])

    assert list(bulk.failures(bulk.undo(api, operation))) == [started, edited_again]
    assert currencies() == ["EUR", "XXX"]


def test_a_job_that_started_first_says_so_and_keeps_its_input(api, pay):
    job_id = pay.enqueue(*bad(1))
    plan = bulk.plan(api, "EDIT", BAD, **FIX)
    start_runs()

    assert "as it was before" in bulk.failures(bulk.carry_out(api, plan))[job_id]
    assert get_job(job_id).input["currency"] == "XXX"


@pytest.mark.django_db(transaction=True)
def test_jobs_that_start_during_an_edit_run_as_their_outcomes_say(api, nodes):
    def echoes(run, payment: Payment):
        return payment.currency

    ids = stored_train(echoes).enqueue_many(bad(*range(300)))
    plan = bulk.plan(api, "EDIT", BAD, perSecond=400, **FIX)
    nodes.start(threads=2)
    until(Run.objects.exists, every=0.005)
    bulk.control(api, "confirm", plan)
    operation = until(lambda: BulkOperation.objects.filter(status="FINISHED").first())
    until(lambda: Run.objects.filter(state="COMPLETED").count() == len(ids))

    ran_as_before = Run.objects.filter(output='"XXX"').values_list("entry", flat=True)
    assert set(operation.failures.values_list("number", flat=True)) == set(ran_as_before)


def test_the_key_follows_the_input(api):
    stored_train(pays, key=lambda it: it.currency).enqueue_many(bad(1, 2))

    bulk.run(api, "EDIT", {"workQueue": {"input": ["n=2"]}}, **FIX)

    assert [run.key for run in start_runs()] == ["XXX", "EUR"]


def test_the_ref_is_still_compared_with_what_was_first_sent(api, pay):
    job_id = pay.enqueue(*bad(1), ref="r")

    bulk.run(api, "EDIT", BAD, **FIX)

    assert pay.enqueue(*bad(1), ref="r") == job_id


def test_a_manifests_job_takes_a_priority_but_no_input(api):
    entry = EntryFactory(manifest=ManifestFactory())

    refused = bulk.run(api, "EDIT", bulk.QUEUE, set=["n=1"])
    moved = bulk.run(api, "EDIT", bulk.QUEUE, setPriority=9)

    assert ("Edit the manifest" in bulk.failures(refused)[entry.pk], moved["changed"]) == (True, 1)


def test_an_edit_that_changes_nothing_is_refused(api):
    assert "something to change" in bulk.start(api, "EDIT", bulk.QUEUE, 0)["message"]


def test_changing_an_input_needs_the_permission_to_queue(pay):
    pay.enqueue(*bad(1))
    api = Api(UserFactory(permissions=["runs.view_queueentry", "runs.change_queueentry"]))
    call = 'planBulkOperation(kind: EDIT, filter: {workQueue: {}}, set: ["n=2"]) { success }'

    assert "errors" in api.post(f"mutation {{ operations {{ {call} }} }}")
    assert bulk.run(api, "EDIT", bulk.QUEUE, setPriority=1)["changed"] == 1


def test_no_secret_reaches_the_operation(api):
    signs_in.enqueue(Account(customer_id=1, password=SecretStr("hunter2")))

    bulk.run(api, "EDIT", bulk.QUEUE, set=["customer_id=2"])

    stored = BulkOperation.objects.values("rehearsal", "batches__changes")
    assert "hunter2" not in json.dumps(list(stored))
    assert [run.output for run in drain()] == ['{"length": 7}']


def test_a_requeue_corrects_the_new_attempt_only(api, pay):
    job_id = pay.enqueue(*bad(1))
    drain()

    bulk.run(api, "REQUEUE", bulk.LETTERS, note="Wrong currency.", **FIX)
    drain()

    job = get_job(job_id)
    assert (job.state, [it["currency"] for it in inputs(job.runs)]) == ("COMPLETED", ["XXX", "EUR"])


def test_a_corrected_requeue_has_a_plan_a_canary_and_an_undo(api, pay):
    pay.enqueue_many(bad(1, 2, -1))
    drain()
    plan = bulk.plan(api, "REQUEUE", bulk.LETTERS, canary=1, **FIX)
    operation = bulk.carry_out(api, plan)
    assert (plan["actionable"], currencies()) == (2, ["EUR"])

    finish(*start_runs())
    BulkOperation.objects.update(due_at=BulkOperation.objects.get().started_at)

    assert bulk.counts(operation := bulk.advanced(api, operation)) == (2, 2, 1)
    assert bulk.counts(bulk.undo(api, operation)) == (1, 1, 1)


def decides_then_fails(run, payment: Payment):
    rate = run.decide("rate", lambda: payment.currency)
    run.enqueue(succeeds, Job(padding=payment.currency), ref=f"child-{payment.n}")
    assert payment.currency != "XXX"
    return rate


@pytest.mark.parametrize(("kind", "retries"), [("EDIT", 1), ("REQUEUE", 0)])
def test_a_changed_input_replays_no_decision(api, kind, retries):
    job_id = stored_train(decides_then_fails, max_retries=retries).enqueue(*bad(1))
    finish(*start_runs(1))

    bulk.run(api, kind, BAD if kind == "EDIT" else bulk.LETTERS, set=["currency=EUR", "n=2"])
    drain()

    assert get_job(job_id).result == "EUR"


def test_a_child_that_an_earlier_attempt_queued_with_the_bad_input_is_refused(api):
    job_id = stored_train(decides_then_fails, max_retries=0).enqueue(*bad(1))
    drain()

    bulk.run(api, "REQUEUE", bulk.LETTERS, **FIX)
    drain()

    assert get_job(job_id).error.startswith("Refused: The ref already exists")


def test_twenty_thousand_are_edited_once_across_a_kill_and_undone(trax):
    """The edit is not idempotent, so a row that changed twice would show."""
    good = succeeds.enqueue_many([Job(n=n, folder="good") for n in range(20)], queue="held")
    succeeds.enqueue_many((Job(n=n, padding="bad") for n in range(20_000)), queue="held")
    before = list(QueueEntry.objects.order_by("pk").values())
    edit = "--input", "padding=bad", "--rename", "padding=folder", "--set", "padding=fixed"
    process = trax.start("bulk", "edit", *edit, "--expect", 20_000)
    until(lambda: BulkOperation.objects.filter(done__gt=0).exists(), every=0.01)
    process.signal(signal.SIGKILL)
    process.wait()
    operation = BulkOperation.objects.get()
    assert operation.done < 20_000

    assert trax.run("work", "--drain", "--queues", "none").returncode == 0

    operation.refresh_from_db()
    assert (operation.status, operation.changed) == ("FINISHED", 20_000)
    edited = QueueEntry.objects.filter(train_name=succeeds.name).exclude(pk__in=good)
    assert Counter((it["folder"], it["padding"]) for it in inputs(edited)) == {
        ("bad", "fixed"): 20_000
    }
    assert trax.run("bulk", "undo", operation.pk, "--yes").returncode == 0
    assert list(QueueEntry.objects.filter(queue="held").order_by("pk").values()) == before
