"""The database is sound, and the node has few descriptors, a wrong clock or a restless job."""

from collections import Counter

import pytest

from runs.models import Run
from tests.faults.nodes import outcomes
from tests.support.unruly import queue

pytestmark = pytest.mark.slow

QUEUE_ASYNC_JOBS = """
from tests.faults.case_trains import Job, waits_for_the_others
waits_for_the_others.enqueue_many([Job(n=1_000)] * 1_000)
"""


def test_a_thousand_async_jobs_run_at_once_with_1024_descriptors(trax):
    assert trax.run("shell", "-c", QUEUE_ASYNC_JOBS).returncode == 0

    trax.start("work", "--threads", 1_000, MOST_DESCRIPTORS=1_024)

    assert Counter(outcomes("case.waits_for_the_others", 1_000)) == {"COMPLETED": 1_000}


@pytest.mark.postgresql  # since SQLite and its nodes share one machine's clock
def test_celery_runs_the_jobs_of_a_node_whose_clock_is_slow(trax, start_celery, tmp_path):
    queue("test.succeeds", tmp_path)

    trax.start("work", CLOCK_IS_SLOW_BY=60)
    start_celery()

    assert outcomes("test.succeeds", 1) == ["COMPLETED"]


def test_drain_waits_for_a_job_that_keeps_postponing_itself_by_no_time(trax, tmp_path):
    queue("case.postpones_itself", tmp_path, n=599)

    assert trax.run("work", "--drain").returncode == 0

    states = Run.objects.filter(train_name="case.postpones_itself").values_list("state", flat=True)
    assert Counter(states) == {"POSTPONED": 599, "COMPLETED": 1}
