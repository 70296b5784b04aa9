"""Flows for real nodes. Each step notes its call in a file, where Trax cannot take it back."""

import asyncio
import os
import random
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.contrib.auth.models import Group
from django.db import transaction
from django_tasks import task

from runs.models import Checkpoint, SentSignal
from tests.support.trains import Job, note
from trax.trains import PermanentError, current_run, get_job, train

CHILDREN, SLEEP_SECONDS, RACES = 3, 0.2, 10


def _call(run, job, step):
    """A step's work. Its result says which run did it."""
    with Path(job.folder, f"calls-{os.getpid()}").open("a") as file:
        file.write(f"{run.job_id} {step} {run.id}\n")
    if os.environ.get("HOLD_IN_STEP") == step:
        note(job, "held")
        while not Path(job.folder, "go").exists():
            time.sleep(0.05)
    return run.id


def _charge(run, job):
    result = _call(run, job, "charge")
    time.sleep(random.uniform(0, 0.1))  # so that faults come between an effect and its storing
    return result


def _record(run, job):
    """The row's name has the run in it, so that a second write would be a second row."""
    Group.objects.bulk_create([Group(name=f"receipt {run.job_id} {run.id}")])
    return _call(run, job, "record")


def _parcels(job):
    return [Job(n=job.n * CHILDREN + index, folder=job.folder) for index in range(CHILDREN)]


@train(name="flow.label", max_retries=100)
def label(run, job: Job):
    if job.n % 10 == 0 and Path(job.folder, "broken").exists():
        raise PermanentError(f"The printer refused parcel {job.n}.")
    return job.n


@task
def label_as_a_task(n):
    return n


def _fulfil(run, job, children):
    try:
        charge = run.step("charge", partial(_charge, run, job))
        record = run.step("record", partial(_record, run, job), atomic=True)
    finally:
        note(job, f"left-{os.getpid()}")
    labels = run.gather("labels", children)
    approval = run.wait_for("approval")
    run.sleep("cool off", SLEEP_SECONDS)
    return {"charge": charge, "record": record, "labels": labels, "approval": approval}


@train(name="flow.fulfil", max_retries=100)
def fulfil(run, job: Job):
    return _fulfil(run, job, [(label, parcel) for parcel in _parcels(job)])


isolated = train(name="flow.isolated", isolate=True)(fulfil.definition.function)


@task
def fulfil_as_a_task(**given):
    job = Job(**given)
    return _fulfil(current_run(), job, [(label_as_a_task, {"n": it.n}) for it in _parcels(job)])


@train(name="flow.asynchronous")
async def asynchronous(run, job: Job):
    charge = await run.astep("charge", partial(asyncio.to_thread, _charge, run, job))
    record = await run.astep("record", partial(_record, run, job), atomic=True)
    labels = run.gather("labels", [(label, parcel) for parcel in _parcels(job)])
    approval = run.wait_for("approval")
    run.sleep("cool off", SLEEP_SECONDS)
    return {"charge": charge, "record": record, "labels": labels, "approval": approval}


@train(name="flow.only_gathers")
def only_gathers(run, job: Job):
    return run.gather("labels", [(label, parcel) for parcel in _parcels(job)])


@train(name="flow.changes")
def changes(run, job: Job):
    """The second release drops its first step, adds another, and swaps the other two."""
    is_new = os.environ.get("RELEASE") == "2"
    names = ["screen", "invoice", "charge"] if is_new else ["reserve", "charge", "invoice"]
    done = {name: run.step(name, partial(_call, run, job, name)) for name in names}
    return done | {"approval": run.wait_for("approval")}


@train(name="flow.dawdles")
def dawdles(run, seconds: float):
    time.sleep(seconds)
    return seconds


@train(name="flow.sends", max_retries=100)
def sends(run, order: tuple[int, int, float, float]):
    job_id, number, before, until_commit = order
    time.sleep(before)
    with transaction.atomic():
        get_job(job_id).signal("go", number, ref=str(number))
        time.sleep(until_commit)


@contextmanager
def _lingering(seconds, has_come):
    """Delays a run between its decision to wait and the storing of its end.

    With no seconds, it stays until the very thing that it has decided to wait for has come.
    """
    try:
        yield
    except BaseException:
        time.sleep(seconds or 0)
        while seconds is None and not has_come():
            time.sleep(0.02)
        raise


@train(name="flow.races")
def races(run, job: Job):
    """Each of its waits is ended by other jobs, at about the time that it is stored."""
    draw, taken = partial(random.Random(job.n).uniform, 0), []
    open_gathers = Checkpoint.objects.filter(job=run.job_id, kind="CHILDREN", ended_at=None)
    for number in range(RACES):
        is_staged = number % 5 == 0
        send = partial(run.enqueue, sends, (run.job_id, number, draw(0.1), draw(0.02)))
        run.step("ask", send, atomic=True)
        signal = SentSignal.objects.filter(job=run.job_id, ref=str(number))
        with _lingering(None if is_staged else draw(0.1), signal.exists):
            taken.append(run.wait_for("go"))
        delays = [draw(0.03), draw(0.03)]
        with _lingering(None if is_staged else draw(0.3), lambda: not open_gathers.exists()):
            assert run.gather("children", [(dawdles, each) for each in delays]) == delays
    return taken
