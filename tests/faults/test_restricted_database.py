"""The database answers, but limits a statement's time, the number of connections, or writing."""

import time

import pytest
from django.db.models.functions import Length

from deadletters.models import DeadLetter
from runs.models import Run
from tests.faults.nodes import HOST_TIMEOUT, health, outcomes
from tests.support.processes import until
from tests.support.trains import noted
from tests.support.unruly import queue

pytestmark = [pytest.mark.postgresql, pytest.mark.slow]

QUEUE_TASKS = """
from tests.faults.case_trains import queries_as_a_task
for n in range(60):
    queries_as_a_task.enqueue(n=n, folder=".")
"""


def test_large_results_that_end_together_are_stored_under_a_statement_timeout(
    trax, alter_role, tmp_path
):
    train = "case.returns_a_megabyte"
    for n in range(100):
        queue(train, tmp_path, n)
    node = trax.start("work", "--threads", 100)
    until(lambda: len(noted(tmp_path, "started")) == 100)

    alter_role("SET statement_timeout = '1s'", disconnect=True)
    (tmp_path / "go").touch()
    queue("test.succeeds", tmp_path)

    assert outcomes(train, 100) == ["COMPLETED"] * 100
    sizes = Run.objects.filter(train_name=train).values_list(Length("output"), flat=True)
    assert set(sizes) == {1_000_002}
    assert outcomes("test.succeeds", 1) == ["COMPLETED"]
    assert "hit an error" not in node.output


@pytest.mark.parametrize("train", ["case.queries", "tests.faults.case_trains.queries_as_a_task"])
def test_a_shortage_of_connections_fails_no_job_and_is_reported(trax, alter_role, tmp_path, train):
    """Neither train has a retry, so one failure would leave a dead letter."""
    if train == "case.queries":
        for n in range(60):
            queue(train, tmp_path, n, max_retries=0)
    else:
        assert trax.run("shell", "-c", QUEUE_TASKS).returncode == 0
    alter_role("CONNECTION LIMIT 20")

    node = trax.start("work", "--threads", 40)

    said = until(lambda: "connection" in (said := health()) and said, every=0.2)
    assert said.startswith("Degraded")
    assert "alpha" in said
    assert "too many connections" in node.output
    assert 0 < len(until(lambda: noted(tmp_path, "started"))) < 20
    (tmp_path / "go").touch()
    assert outcomes(train, 60) == ["COMPLETED"] * 60
    assert sorted(noted(tmp_path, "started")) == list(range(60))
    assert not DeadLetter.objects.exists()


def test_nodes_wait_out_a_read_only_spell(trax, alter_role, tmp_path):
    """It outlasts the host timeout. The sessions that it opened stay read-only after it."""
    trax.env["TRAX_HOST_TIMEOUT"] = str(HOST_TIMEOUT)
    for n in range(4):
        queue("test.waits", tmp_path, n)
    nodes = [trax.start("work", "--threads", 1, TRAX_NODE=name) for name in ("alpha", "beta")]
    until(lambda: len(noted(tmp_path, "started")) == 2)

    alter_role("SET default_transaction_read_only = on", disconnect=True)
    (tmp_path / "go").touch()
    until(lambda: len(noted(tmp_path, "completed")) == 2)
    time.sleep(1.5 * HOST_TIMEOUT)
    assert not Run.objects.filter(train_name="test.waits").exclude(ended_at=None).exists()
    alter_role("RESET default_transaction_read_only")

    assert outcomes("test.waits", 4) == ["COMPLETED"] * 4
    assert sorted(noted(tmp_path, "completed")) == [0, 1, 2, 3]
    for node in nodes:
        assert node.popen.poll() is None
        assert "hit an error" not in node.output
