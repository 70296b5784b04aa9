"""Fills a database for `make_dump.py`. It runs only against 0.2.0, and imports that code.

It plays the steps of `scenario.py`, and adds what was new in 0.2.0.
"""

import json
import time
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from django.contrib.auth.models import Group
from django.test import override_settings

from deadletters.models import DeadLetter
from manifests.trains.registry import definitions
from operations.bulk import plans, runner
from operations.bulk.kinds import kinds
from runs.models import Lane, QueueEntry
from tests.support import bulk, jobs
from tests.support.task_frameworks import tasks_setting
from tests.upgrade import questions, scenario
from tests.upgrade.scenario import api, batches, mutate, several, trax
from tests.upgrade.trains import FAR_OFF, gateway
from trax.api_keys import actor_of_key
from trax.engine.attempt import Attempt
from trax.engine.context import RunContext
from trax.engine.heartbeat import Heartbeat
from trax.engine.journal import save_journals
from trax.engine.recovery import recover
from trax.engine.started import StartedRun
from trax.trains import PermanentError, RetryLater, TransientError, get_job

override_settings(TASKS=tasks_setting()).enable()

from tests.upgrade import trains_2 as project  # noqa: E402 (`@task` reads that setting)

# The undo of an edit, and of an import of jobs, compares a hash that covers the job's time. The
# tests move every time but a far-off one, so a job whose undo they try must be given that.
FIXED_TIME = FAR_OFF.isoformat()
JOBS_FILE = """\
ref,train,input.name,run_at
{0}-1,upgrade.report,one,{1}
{0}-2,upgrade.report,two,{1}
{0}-3,upgrade.report,three,{1}
"""
MANIFESTS_FILE = """\
ref,train,input.name,priority
created-by-import,upgrade.report,created,
changed-by-import,upgrade.report,after,8
"""


def stop_inside_junction(run):
    context = RunContext(attempt := Attempt(StartedRun.of(run)))
    with context.junction("choose"):
        context.decide("channel", lambda: gateway.channel)
        save_journals({run.pk: attempt.journal.unsaved()})


release = SimpleNamespace(
    actor_of_key=actor_of_key,
    definitions=definitions,
    kinds=kinds,
    no_options={},
    plan_rows=plans.plan_rows,
    runner=runner,
    stop_inside_junction=stop_inside_junction,
)
node = SimpleNamespace(host=None)
operations = {}
# A job of `ship` outranks all that came before it, so its attempt is always the next to start.
priorities = count(1)


def play():
    """Returns the operations by name, and the release's answers about what it has stored."""
    plans.LARGE_BATCH = 2  # on PostgreSQL, this takes the place of some kinds' own size
    scenario.set_up(release)
    lose_a_host()
    node.host = scenario.run_jobs(release)
    scenario.queue_jobs()
    add_children()
    add_histories()
    add_manifest_histories()
    add_canaries()
    add_open_edits()
    add_debounced_jobs()
    add_held_jobs()
    add_causes()
    add_tasks()
    add_backfills()
    add_imports()
    return operations | scenario.add_operations(release), questions.ask_everything(api)


# Attempts


def start(train, slots=1, *, skip_delays=True):
    """Starts runs as a node does that has only this train."""
    name = getattr(train, "module_path", None) or train.name
    with patch.object(jobs, "definitions", {name: definitions[name]}):
        return jobs.start_runs(slots, on=node.host, skip_delays=skip_delays)


def end(run, error=None):
    with patch.object(project.carrier, "error", error):
        jobs.finish(run)


def attempt(train, error=None):
    [run] = start(train)
    end(run, error)
    return run


def shipping(error):
    def step(job):
        assert get_job(attempt(project.ship, error()).entry_id).id == get_job(job).id

    return step


succeed = shipping(lambda: None)
fail = shipping(lambda: TransientError("The carrier is busy."))
die = shipping(lambda: PermanentError("The carrier refused the parcel."))
postpone = shipping(lambda: RetryLater(seconds=1_800))


# What an operator does to a job. Each returns the operation.


def waiting(*ids):
    return {"workQueue": {"ids": [get_job(pk).entries[-1].pk for pk in ids]}}


def dead(*ids):
    return {"deadLetters": {"ids": [get_job(pk).dead_letter.pk for pk in ids]}}


def edit(job):
    return bulk.run(api, "EDIT", waiting(job), set=["weight=5"])


def edit_and_delay(job):
    return bulk.run(api, "EDIT", waiting(job), set=["weight=5"], setRunAt=FIXED_TIME)


def reschedule(job):
    return bulk.run(api, "EDIT", waiting(job), setPriority=-5, setRunAt=FIXED_TIME)


def withdraw(job):
    return bulk.run(api, "WITHDRAW", waiting(job))


def requeue(job):
    return bulk.run(api, "REQUEUE", dead(job))


def correct(job):
    return bulk.run(api, "REQUEUE", dead(job), set=["weight=7"])


def acknowledge(job):
    return bulk.run(api, "ACKNOWLEDGE", dead(job), note="Sent by hand.")


def undone(step):
    return lambda job: bulk.undo(api, step(job))


def cancel(job):
    [run] = start(project.ship)
    operation = bulk.run(api, "CANCEL", {"executions": {"ids": [run.pk]}})
    end(run)
    return operation


def run_again(job):
    mutate(f"requeueExecution(id: {get_job(job).runs[-1].id})")


# By the job's ref. If the last step is an operation, the ref is that operation's name too.
HISTORIES = {
    "shipped": [succeed],
    "retried": [fail, succeed],
    "retry-waits": [fail],
    "retries-spent": [fail, fail],
    "postponed": [postpone, postpone],
    "postponed-shipped": [postpone, fail, postpone, succeed],
    "edited": [edit_and_delay],
    "rescheduled": [reschedule],
    "retry-edited": [fail, edit_and_delay],
    "edit-undone": [fail, undone(edit)],
    "edited-shipped": [fail, edit, succeed],
    "corrected": [fail, fail, correct],
    "corrected-shipped": [die, correct, fail, edit, succeed],
    "correction-undone": [die, undone(correct)],
    "requeued-postponed": [fail, fail, requeue, postpone],
    "requeued-dead": [die, requeue, die],
    "requeued-twice": [die, undone(requeue), requeue, succeed],
    "requeue-withdrawn": [die, requeue, withdraw],
    "retry-withdrawn": [fail, withdraw],
    "restored": [undone(withdraw), succeed],
    "written-off": [fail, fail, acknowledge],
    "retry-cancelled": [fail, cancel],
    "run-again": [succeed, run_again],
}


def ship(ref):
    return project.ship.enqueue(project.parcel(ref), ref=ref, priority=next(priorities))


def add_histories():
    for ref, steps in HISTORIES.items():
        job = ship(ref)
        *_, operation = [step(job) for step in steps]
        if operation:
            operations[ref] = operation


def lose_a_host():
    """First of all, since recovery would also take the runs that the dump leaves in progress."""
    lost = Heartbeat(definitions, 8)
    lost.beat()
    node.host = lost.host
    project.ship.enqueue(project.parcel("lost"), ref="lost", priority=-1)
    stop_inside_junction(*start(project.ship))
    with override_settings(TRAX_HOST_TIMEOUT=0.5):
        survivor = Heartbeat((), 1)
        while get_job(ref="lost").state == "RUNNING":
            survivor.beat()
            time.sleep(recover(survivor))


def add_children():
    """The parent waits for a retry. Its children have completed, failed once, and not started."""
    project.split.enqueue(ref="split")
    attempt(project.split, TransientError("The carrier is busy."))
    succeed(get_job(ref="part-1").id)
    fail(get_job(ref="part-2").id)


def add_manifest_histories():
    def create(ref):
        given = {"name": ref, "token": f"token-of-{ref}"}
        item = {"ref": ref, "train": "upgrade.ship", "input": given, "priority": next(priorities)}
        return batches.create([item | {"hold_on_dead_letter": False}]).ids[0]

    def trigger(ref):
        mutate(f'triggerManifest(externalId: "{ref}")')
        return QueueEntry.objects.latest("pk").pk

    # Two dead letters of one manifest are requeued as one job.
    for ref in ("folded-shipped", "folded"):
        create(ref)
        die(older := trigger(ref))
        die(newer := trigger(ref))
        operations[ref] = bulk.run(api, "REQUEUE", dead(older, newer))
        if ref == "folded-shipped":
            succeed(newer)

    # The job that was queued during a run becomes that run's retry.
    create("became-retry")
    trigger("became-retry")
    [run] = start(project.ship)
    trigger("became-retry")
    end(run, TransientError("The carrier is busy."))

    create("deleted")
    fail(job := trigger("deleted"))
    succeed(job)
    assert batches.delete([{"ref": "deleted", "version": 1}]).statuses == [200]


def add_canaries():
    for name, first_attempt in (("canary-passed", succeed), ("canary-braked", die)):
        ids = []
        for ref in several(name, 2):
            die(job := ship(ref))
            ids.append(job)
        operation = bulk.run(api, "REQUEUE", dead(*ids), canary=1)
        first_attempt(ids[0])
        operations[name] = advanced_until_it_stops(operation)


def advanced_until_it_stops(operation):
    while (operation := bulk.advanced(api, operation))["status"] == "RUNNING":
        time.sleep(0.1)
    return operation


def add_open_edits():
    entries = waiting(*map(ship, several("half-edited", 3)))
    plan = bulk.plan(api, "EDIT", entries, set=["weight=5"], setRunAt=FIXED_TIME)
    operations["half-edited"] = scenario.pause_after_one_batch(release, plan)
    operations["edit-plan"] = bulk.plan(
        api, "EDIT", waiting(ship("edit-plan")), set=["weight=5"], setPriority=50
    )


def add_debounced_jobs():
    busy = TransientError("The index is busy.")
    project.index.enqueue("a1", ref="superseded")
    attempt(project.index, busy)
    project.index.enqueue("a2", ref="superseding")
    attempt(project.index)
    assert start(project.index) == []
    assert get_job(ref="superseded").superseded_by

    project.index.enqueue("b1", ref="to-be-superseded")
    attempt(project.index, busy)
    project.index.enqueue("b2", ref="to-supersede")
    assert project.index.enqueue("c1") == project.index.enqueue("c2")


def add_held_jobs():
    """By a key, a rate and a limit. The runs of a1 and resize-1 are left in progress."""
    entries = ["a1", "a2", "a3", "b1", "b2", "c1", "d1", "e1", "d2", "f1"]
    project.post.enqueue_many(entries, refs=entries)
    with patch("runs.keys._FEW_KEYS", 3):  # so that a handful of keys is enough to park entries
        _, *others = start(project.post, 3, skip_delays=False)
    jobs.finish(*others)
    parked = [it.external_id for it in jobs.waiting() if Lane.parse(it.lane).is_parked]
    assert parked == ["a2", "a3", "b2"], parked
    trax("train", "rate", "upgrade.post", "1000/s")

    project.poll.enqueue_many([None, None], refs=several("poll", 2))
    jobs.finish(*start(project.poll, skip_delays=False))

    project.resize.enqueue_many([None, None], refs=several("resize", 2))
    start(project.resize)
    project.resize.enqueue(ref="resize-3", queue="overnight")


def add_causes():
    errors = {
        # 0.2.0 gives these two one cause, and each of the next three its own.
        "upload-503": RuntimeError("Upload failed: <Response [503]>"),
        "upload-401": RuntimeError("Upload failed: <Response [401]>"),
        "session-1": RuntimeError("Session qzkfhwbxnvtrplmd has expired"),
        "session-2": RuntimeError("Session XvbTqLmzRkwPdHsn has expired"),
        "session-resolved": RuntimeError("Session jwpxgcnzhtkqfbvr has expired"),
        "upload-resolved": RuntimeError("Upload failed: <Response [503]>"),
        "carrier-1": project.CarrierError("The depot is closed."),
        "carrier-2": project.CarrierError("No van is free."),
        "carrier-resolved": project.CarrierError("The road is flooded."),
    }
    ids = {}
    for ref, error in errors.items():
        ids[ref] = project.upload.enqueue(ref=ref)
        attempt(project.upload, error)
    causes = dict(DeadLetter.objects.values_list("run__entry__external_id", "cause"))
    assert causes["upload-503"] == causes["upload-401"]
    assert causes["session-1"] != causes["session-2"]
    resolved = [pk for ref, pk in ids.items() if ref.endswith("-resolved")]
    operations["causes"] = bulk.run(api, "ACKNOWLEDGE", dead(*resolved), note="Known.")


def add_tasks():
    project.add.enqueue(2, b=3)
    attempt(project.add)
    project.add.enqueue(4)
    attempt(project.add, project.CarrierError("The depot is closed."))
    get_job(ref=project.add.enqueue(5).id).cancel()
    project.add.using(priority=10, queue_name="mail", run_after=FAR_OFF).enqueue(6, 7)

    project.count_attempts.enqueue("retried")
    attempt(project.count_attempts, ValueError("Not yet."))
    attempt(project.count_attempts)
    project.count_attempts.enqueue("retry-waits")
    attempt(project.count_attempts, ValueError("Not yet."))

    project.sign_in.enqueue("ada", password="password-of-ada")
    attempt(project.sign_in)
    project.sign_in.enqueue("bob", password="password-of-bob")
    attempt(project.sign_in, ValueError("The directory refused password-of-bob."))
    project.sign_in.enqueue("eve", "password-of-eve")

    project.refresh.enqueue("ada")
    attempt(project.refresh)
    project.issue_pass.enqueue(ref="pass")
    attempt(project.issue_pass)


def add_backfills():
    def plan(prefix):
        for name in several(prefix, 3):
            Group.objects.create(name=name)
        options = {"suffix": "-renamed", "password": project.DIRECTORY_PASSWORD}
        field = f"""planBulkAction(
            action: "auth.group.rename", where: ["name__startswith={prefix}"], options: $options
        ) {{ success message operation {{ id }} }}"""
        return bulk.accepted(api.mutate(field, options=("String", json.dumps(options))))

    operations["backfill"] = bulk.carry_out(api, plan("team"))
    operations["half-backfilled"] = scenario.pause_after_one_batch(release, plan("crew"))


def add_imports():
    def imported(target, text):
        operation = bulk.carry_out(api, scenario.plan_import(target, text))
        assert (operation["status"], operation["failed"]) == ("FINISHED", 0), operation
        return operation

    item = {"ref": "changed-by-import", "train": "upgrade.report", "input": {"name": "before"}}
    assert batches.create([item]).statuses == [201]
    operations["imported-manifests"] = imported("manifests", MANIFESTS_FILE)
    operations["imported-jobs"] = imported("queue", JOBS_FILE.format("imported", FIXED_TIME))
    bulk.undo(api, imported("queue", JOBS_FILE.format("unimported", "")))
