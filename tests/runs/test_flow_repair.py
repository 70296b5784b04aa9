"""Operators redo, replay, signal and cancel flows, and can take back what has not started."""

import json
from collections import Counter

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from manifests.models import Restriction, Train
from operations.models import AuditEntry, BulkOperation
from runs import signalling
from runs.actions import JOB_WAITS
from runs.models import Checkpoint, Job, SentSignal, WaitingEntry
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS, QUEUE, counts, failures
from tests.support.factories import UserFactory
from tests.support.interfaces import Api, all_fields, command
from tests.support.jobs import finish, manifest, start_runs, stored_train
from trax.testing import drain
from trax.trains import get_job, train

pytestmark = pytest.mark.django_db

JOBS = {"jobs": {}}


class Shop:
    """A flow of three steps, which fails in the one that is `broken`."""

    def __init__(self):
        self.calls, self.keys, self.broken = Counter(), [], None

        @train(name="order", max_retries=0)
        def order(run):
            self.keys.append(run.idempotency_key)
            return [run.step(it, lambda it=it: self.call(it)) for it in ("charge", "pack", "ship")]

        self.order = order

    def call(self, step):
        assert step != self.broken
        self.calls[step] += 1
        return self.calls[step]

    def ended(self, broken=None):
        self.broken, job = broken, get_job(self.order.enqueue())
        drain()
        self.broken = None
        return job.refresh()


@pytest.fixture
def shop():
    return Shop()


@pytest.fixture
def approves():
    return stored_train(lambda run: run.wait_for("approval"), "approves", max_retries=0)


def waiting_job(approves):
    job = get_job(approves.enqueue())
    drain()
    return job.refresh()


def memory(job):
    """What a redo changes of a job."""
    key = Job.objects.get(pk=job.id).idempotency_key
    return key, [it.name for it in job.refresh().checkpoints]


def test_a_requeue_keeps_the_steps_that_its_plan_names(api, shop):
    jobs = [shop.ended("ship"), shop.ended("pack")]

    plan = bulk.plan(api, "REQUEUE", LETTERS)
    bulk.carry_out(api, plan)
    drain()

    assert "will not run again: “charge” (2 jobs), “pack” (1 job)." in plan["message"]
    assert "idempotency" not in plan["message"]
    assert [job.refresh().state for job in jobs] == ["COMPLETED"] * 2
    assert (shop.calls, len(set(shop.keys))) == ({"charge": 2, "pack": 2, "ship": 2}, 2)


def test_a_redo_runs_that_step_and_those_after_it_with_a_new_key(api, shop):
    stored, failed_in_it, too_early = map(shop.ended, ("ship", "pack", "charge"))
    shop.calls.clear()

    plan = bulk.plan(api, "REQUEUE", LETTERS, redo="pack")
    done = bulk.carry_out(api, plan)
    drain()

    assert plan["message"].startswith("2 of 3 would change.")
    assert "will not run again: “charge” (2 jobs)." in plan["message"]
    assert "will run again: “pack” (2 jobs), “ship” (1 job). Each job gets a new" in plan["message"]
    assert failures(done) == {too_early.dead_letter.pk: "Its job never reached the step “pack”."}
    assert stored.refresh().state == failed_in_it.refresh().state == "COMPLETED"
    assert (shop.calls, len(set(shop.keys))) == ({"pack": 2, "ship": 2}, 5)


def test_a_redo_of_a_step_that_raised_forgets_its_clean_up_and_no_earlier_step(api, shop):
    @train(name="tidy", max_retries=0)
    def tidy(run):
        run.step("reserve", lambda: shop.call("reserve"))
        try:
            run.step("charge", lambda: shop.call("charge"))
        finally:
            run.step("release", lambda: shop.call("release"))

    shop.broken = "charge"
    tidy.enqueue()
    drain()
    awaiting = {"deadLetters": {"status": "AWAITING_INTERVENTION"}}
    for step in ("charge", "reserve", "charge"):
        plan = bulk.plan(api, "REQUEUE", awaiting, redo=step)
        bulk.carry_out(api, plan)
        drain()

    assert "will run again: “charge” (1 job), “release” (1 job)." in plan["message"]
    assert shop.calls == {"reserve": 2, "release": 4}


def test_a_redo_counts_a_job_once_for_the_stored_wait_that_it_failed_in(api):
    @train(name="late", max_retries=0)
    def late(run):
        run.step("ask", lambda: None)
        run.wait_for("approval", timeout=0)

    late.enqueue()
    drain()

    plan = bulk.plan(api, "REQUEUE", LETTERS, redo="ask")

    assert "will run again: “ask” (1 job), “approval” (1 job)." in plan["message"]


@pytest.mark.parametrize(("kind", "rows"), [("REQUEUE", LETTERS), ("REPLAY", JOBS)])
@pytest.mark.parametrize("way", ["undo", "withdraw", "cancel"])
def test_taking_a_redo_back_restores_the_steps_and_the_key(api, shop, kind, rows, way):
    job = shop.ended("ship" if kind == "REQUEUE" else None)
    before, state = memory(job), job.state
    operation = bulk.run(api, kind, rows, redo="pack")
    redone = memory(job)

    if way == "withdraw":
        withdrawal = bulk.run(api, "WITHDRAW", {"workQueue": {"status": "QUEUED"}})
    else:
        assert job.cancel() if way == "cancel" else counts(bulk.undo(api, operation)) == (1, 1, 0)

    assert (redone[0] != before[0], redone[1]) == (True, ["charge"])
    assert (memory(job), job.state) == (before, state)
    if way == "withdraw":
        bulk.undo(api, withdrawal)
        assert memory(job) == redone


def test_an_undo_leaves_a_replay_that_has_started_and_an_earlier_redo(api, shop):
    job = shop.ended()
    first = bulk.run(api, "REPLAY", JOBS, redo="pack")
    drain()
    after_first = memory(job)

    assert counts(bulk.undo(api, first)) == (0, 0, 1)
    bulk.undo(api, bulk.run(api, "REPLAY", JOBS, fromStart=True))

    assert (memory(job), job.result) == (after_first, [1, 2, 2])
    assert Checkpoint.objects.exclude(forgotten_by=None).count() == 2


def test_the_command_replays_only_completed_jobs_and_needs_one_starting_point(shop):
    job, dead = shop.ended(), shop.ended("charge")
    replay = ("bulk", "replay", "--train-name", "order", "--yes")

    for neither_or_both in ((), ("--redo", "pack", "--from-start")):
        assert "Give either" in command(*replay, *neither_or_both).err
    output = command(*replay, "--from-start")
    drain()

    assert "“charge” (1 job), “pack” (1 job), “ship” (1 job)" in output.out
    assert "It is not completed, but dead-lettered." in output.out
    assert (job.refresh().result, dead.refresh().attempts) == ([2, 2, 2], 1)


def test_only_a_manifests_latest_job_is_replayed(api, shop):
    manifest(train="order", interval_seconds=None)
    for _ in range(2):
        bulk.run(api, "TRIGGER", {"manifests": {"trainName": "order"}})
        drain()

    plan = bulk.plan(api, "REPLAY", {"jobs": {"trainName": "order"}}, fromStart=True)

    assert (plan["actionable"], counts(bulk.carry_out(api, plan))[:2]) == (1, (1, 1))


def test_a_plan_to_replay_says_when_the_key_has_a_newer_job(api):
    @train(name="sync", key=lambda customer: customer)
    def sync(run, customer: str): ...

    older, *latest = sync.enqueue_many(["ada", "ada", "bob"])
    drain()

    def message(*ids):
        return bulk.plan(api, "REPLAY", {"jobs": {"ids": list(ids)}}, fromStart=True)["message"]

    assert "For 1 job, a newer job has the same key." in message(older, *latest)
    assert "newer" not in message(*latest)


def test_a_replayed_gather_queues_its_children_anew(api, shop):
    parent = train(name="parent")(lambda run: run.gather("all", [(shop.order, None)]))
    job = get_job(parent.enqueue())
    drain()

    plan = bulk.plan(api, "REPLAY", {"jobs": {"ids": [job.id]}}, redo="all")
    bulk.carry_out(api, plan)
    drain()

    assert "so it does not judge those children." in plan["message"]
    assert job.refresh().result == [[2, 2, 2]]


def test_requeueing_a_completed_flows_run_says_that_its_steps_are_kept(api, shop):
    answer = api.mutate(f"requeueExecution(id: {shop.ended().runs[0].pk}) {{ message }}")

    assert "It keeps 3 stored steps, which will not run again." in answer["message"]


def test_a_canary_passes_once_its_jobs_wait(api):
    is_fixed = []

    @train(name="flaky", max_retries=0)
    def flaky(run):
        assert is_fixed
        run.wait_for("approval")

    flaky.enqueue_many([None] * 3)
    drain()
    is_fixed.append(True)

    operation = bulk.begin(api, "REQUEUE", LETTERS, canary=2)
    drain()

    fields = "status canaryResult { message } jobs { waiting suspended failed retrying }"
    assert api.query(f'bulkOperation(id: "{operation["id"]}") {{ {fields} }}') == {
        "status": "FINISHED",
        "canaryResult": {
            "message": "Passed: 0 of 2 jobs completed, and 2 reached a wait"
            " (later steps and children were not judged)."
        },
        "jobs": {"waiting": 0, "suspended": 3, "failed": 0, "retrying": 0},
    }
    assert "3 waiting at a step" in command("bulk", "show", operation["id"]).out


@pytest.mark.parametrize("interface", ["command", "graphql"])
def test_a_bulk_signal_reaches_its_jobs_and_shows_no_secret(api, approves, shop, interface):
    job, ended = waiting_job(approves), shop.ended()
    payload = {"by": "ada", "password": "hunter2-hunter2"}
    ids = [job.id, ended.id]

    if interface == "command":
        flags = ("--signal", "approval", "--payload", json.dumps(payload), "--yes", "--json")
        shown = command("bulk", "signal", "--ids", *ids, *flags)
    else:
        rows = {"jobs": {"ids": ids}}
        shown = bulk.run(api, "SIGNAL", rows, signal="approval", payload=json.dumps(payload))
    drain()

    operation = BulkOperation.objects.get()
    everywhere = [
        shown,
        api.query(f'bulkOperation(id: "{operation.pk}") {all_fields("BulkOperation")}'),
        api.query(f"job(id: {job.id}) {all_fields('Job')}"),
        command("bulk", "show", operation.pk, "--json"),
        command("job", job.id),
        api.http.get(f"/v1/jobs?ids={job.id}").json(),
    ]
    assert job.refresh().result == payload
    assert operation.failures.get().reason == signalling.HAS_ENDED
    assert all("ada" in str(each) for each in everywhere[1:])
    assert "hunter2" not in f"{everywhere} {list(AuditEntry.objects.values())}"


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({}, "needs the signal's name"),
        ({"signal": "go", "payload": "{"}, "not valid JSON"),
        ({"signal": "go", "payload": json.dumps("x" * 300_000)}, "larger than 256 KiB"),
    ],
    ids=["no name", "not JSON", "too large"],
)
def test_a_bad_bulk_signal_is_refused_before_it_is_planned(api, approves, options, error):
    approves.enqueue()

    assert error in bulk.start(api, "SIGNAL", JOBS, 1, **options)["message"]
    assert not BulkOperation.objects.exists()


def post_signal(api, **body):
    return api.http.post("/v1/jobs/signal", body, content_type="application/json")


def test_one_signal_from_each_interface_is_taken_in_order_and_audited(api):
    job = get_job(train(lambda run: [run.wait_for("go") for _ in range(4)]).enqueue(ref="order-7"))

    assert command("signal", job.id, "go", "1").code == 0
    assert api.mutate(f'signalJob(id: {job.id}, name: "go", payload: "2") {{ count }}')["count"]
    sent = [post_signal(api, id=job.id, name="go", payload=3, ref="hook").json() for _ in range(2)]
    post_signal(api, job_ref="order-7", name="go")
    drain()

    assert (sent, job.refresh().result) == ([{"sent": True}, {"sent": False}], [1, 2, 3, None])
    assert AuditEntry.objects.filter(name__icontains="signal", result="OK").count() == 5
    assert signalling.HAS_ENDED in command("signal", job.id, "go").err
    refused = [{"id": job.id}, {"id": job.id + 99}, {}]
    assert [post_signal(api, name="go", **it).status_code for it in refused] == [422, 404, 400]


def test_a_signal_needs_the_rights_of_an_edit(approves):
    job = waiting_job(approves)
    operator, viewer = (Api(UserFactory(role=role)) for role in ("Operators", "Viewers"))

    def status(api):
        return post_signal(api, id=job.id, name="approval").status_code

    assert status(viewer) == 403
    Train.objects.update(is_guarded=True)
    plan = bulk.plan(operator, "SIGNAL", JOBS, signal="approval")
    assert (status(operator), plan["actionable"]) == (422, 0)
    assert failures(bulk.carry_out(operator, plan)) == {job.id: signalling.GUARDED}
    Restriction.objects.create(
        train=Train.objects.get(name="approves"), group=Group.objects.create(name="Billing")
    )
    assert (status(operator), operator.query("jobs { totalCount }")["totalCount"]) == (404, 0)
    assert not SentSignal.objects.exists()


def test_a_job_shows_its_wait_and_leaves_out_a_large_result(api):
    flow = train(lambda run: [run.step("fetch", lambda: "x" * 3_000), run.wait_for("approval")])
    job = waiting_job(flow)

    [shown] = api.http.get(f"/v1/jobs?ids={job.id}").json()["data"]

    assert (shown["state"], shown["waiting"]["reason"]) == ("WAITING", "SIGNAL")
    assert [
        (it["kind"], it["result"], it["is_result_left_out"]) for it in shown["checkpoints"]
    ] == [
        ("STEP", None, True),
        ("SIGNAL", None, False),
    ]
    assert api.query(f"job(id: {job.id}) {{ state waiting {{ until }} }}") == {
        "state": "WAITING",
        "waiting": {"until": None},
    }


def test_cancel_jobs_stops_them_wherever_they_are_and_says_how_each_ended(api, approves, shop):
    ended, waiting = shop.ended(), waiting_job(approves)
    running = get_job(stored_train(lambda run: None, "plain").enqueue())
    [run] = start_runs()
    queued = get_job(approves.enqueue())
    ids = [it.id for it in (ended, waiting, running, queued)]

    output = command("bulk", "cancel-jobs", "--ids", *ids, "--yes")
    again = bulk.run(api, "CANCEL_JOBS", {"jobs": {"ids": [running.id]}})

    assert "3 of 4 would change" in output.out
    assert "Its jobs: 2 stopped, 0 completed anyway, 1 still running." in output.out
    assert "It had already ended (completed)." in output.out
    assert counts(again) == (1, 0, 0)
    assert running.refresh().cancel_requested_by.startswith("cli:")
    finish(run)
    assert {waiting.refresh().state, queued.refresh().state} == {"CANCELLED"}


def test_an_edit_moves_jobs_to_another_queue_and_back(api, shop):
    job = shop.ended("ship")
    bulk.run(api, "REQUEUE", LETTERS)
    queued = {"workQueue": {"status": "QUEUED"}}

    def queues():
        return job.refresh().queue, Job.objects.get(pk=job.id).queue, job.entries[0].queue

    moved = bulk.run(api, "EDIT", queued, setQueue="slow")
    assert queues() == ("slow", "slow", "default")
    assert counts(bulk.undo(api, moved)) == (1, 1, 0)
    assert queues() == ("default",) * 3

    moved = bulk.run(api, "EDIT", queued, setQueue="slow")
    assert command("bulk", "edit", "--status", "queued", "--set-queue", "fast", "--yes").code == 0
    assert (counts(bulk.undo(api, moved)), job.refresh().queue) == ((0, 0, 1), "fast")


def test_neither_an_edit_nor_a_trigger_sets_the_time_of_a_job_that_waits(api, approves):
    manifest(train="approves")
    bulk.run(api, "TRIGGER", MANIFESTS)
    drain()
    entry = WaitingEntry.objects.suspended().get()

    trigger = bulk.plan(api, "TRIGGER", {"manifests": {"trainName": "approves"}})
    edit = bulk.run(api, "EDIT", QUEUE, setRunAt=timezone.now().isoformat())

    assert trigger["actionable"] == 0
    assert list(failures(bulk.carry_out(api, trigger)).values()) == [JOB_WAITS]
    assert "that sets its time" in failures(edit)[entry.pk]
    assert WaitingEntry.objects.suspended().get().run_at == entry.run_at


@pytest.mark.parametrize("children_had_ended", [False, True])
def test_undoing_a_parents_withdrawal_wakes_it_or_says_why_not(api, approves, children_had_ended):
    job = waiting_job(train(name="parent")(lambda run: run.gather("all", [(approves, None)])))
    if children_had_ended:  # but they have not been counted yet
        get_job(Job.objects.get(train_name="approves").pk).signal("approval", 7)
        finish(*start_runs())
    withdrawal = bulk.run(api, "WITHDRAW", {"workQueue": {"ids": [job.entries[-1].pk]}})
    drain()

    undone = bulk.undo(api, withdrawal)
    drain()

    if children_had_ended:
        assert job.refresh().result == [7]
    else:
        assert "have been cancelled" in failures(undone)[job.entries[-1].pk]
        assert job.refresh().state == "CANCELLED"
