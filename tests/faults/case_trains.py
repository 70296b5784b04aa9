"""Trains for the tests of single faults. Only real processes load these, never the tests."""

import asyncio
import logging
import time
from itertools import count
from pathlib import Path

from django.contrib.auth.models import Group
from django_tasks import task

from tests.support.trains import Job, note, succeeds
from trax.trains import PermanentError, RetryLater, train

logger = logging.getLogger("shop")
_arrived, _calls = set(), count(1)

train(name="case.isolated", isolate=True)(succeeds.definition.function)


def _wait_for(job, file):
    """It never asks whether to stop, like a train that is in a long call."""
    while not Path(job.folder, file).exists():
        time.sleep(0.1)


@train(name="case.signs_everything", max_retries=5)
def signs_everything(run, job: Job):
    """Puts its job's number on all that a run can write, before and after a wait."""
    with run.junction(f"step of {job.n}"):
        logger.info("Before %s", job.n)
        run.decide("before", lambda: job.n)
        run.progress(job.n)
        note(job, f"run-{run.id}")
        note(job, "started")
        _wait_for(job, f"go-{job.padding}")
        logger.info("After %s", job.n)
        run.decide("after", lambda: job.n)
        run.enqueue(succeeds, Job(n=job.n))
        if job.n % 2:  # the others end without ever hearing that they should stop
            run.progress(job.n, of=job.n)
        if job.n % 3 == 0:
            raise PermanentError(f"Failure of {job.n}")
    return job.n


@train(name="case.queries", max_retries=0, timeout=120)
def queries(run, job: Job):
    Group.objects.count()
    note(job, "started")
    _wait_for(job, "go")


@train(name="case.decides", max_retries=0)
def decides(run, job: Job):
    queries.definition.function(run, job)
    return run.decide("number", lambda: job.n)


@train(name="case.returns_a_megabyte", max_retries=0)
def returns_a_megabyte(run, job: Job):
    note(job, "started")
    _wait_for(job, "go")
    return "x" * 1_000_000


@task
def queries_as_a_task(**job):
    queries.definition.function(None, Job(**job))


@train(name="case.waits_for_the_others", max_retries=0)
async def waits_for_the_others(run, job: Job):
    """Ends only once `job.n` jobs are running in this process."""
    _arrived.add(run.id)
    while len(_arrived) < job.n:
        await asyncio.sleep(0.5)


@train(name="case.postpones_itself")
def postpones_itself(run, job: Job):
    if next(_calls) <= job.n:
        raise RetryLater(0)
