"""Processes learn of a task at different times, and may run different versions of the code."""

import pytest

from manifests.models import Train
from manifests.trains.registry import definitions
from tests.support.jobs import claim, states
from trax.engine import fleet
from trax.engine.loader import Loader


def add(a, b=1):
    return a + b


def echo(value):
    return value


def test_a_tasks_first_job_keeps_the_rate_that_newer_code_gave_another(tasks):
    tasks.task(echo).enqueue(1)
    newer = Train.objects.filter(name=f"{__name__}.echo")
    newer.update(rate="5/s", rate_in_code="5/s")

    tasks.task(add).enqueue(1)

    assert newer.get().rate == "5/s"


@pytest.mark.django_db(transaction=True)
def test_a_fleets_worker_runs_a_task_that_its_loader_has_not_seen_yet(tasks, monkeypatch):
    monkeypatch.setattr(Loader, "step", lambda self: 60)
    monkeypatch.setitem(globals(), "echo", tasks.task(echo))
    echo.enqueue(1)
    [run] = claim(definitions, 1, None)
    del definitions[run.train_name]

    try:
        fleet.this_host().run(run.pk)
    finally:
        fleet.leave()

    assert states() == ["COMPLETED"]
