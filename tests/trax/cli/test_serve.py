"""`trax serve`."""

import signal

import pytest

from manifests.models import Manifest
from operations.models import BulkOperation
from runs.models import Host
from tests.support.factories import DeadLetterFactory
from tests.support.jobs import ended, states, waiting
from tests.support.processes import http, until
from tests.support.trains import Job, noted, waits


def mutate(server, api, field):
    body = {"query": f"mutation {{ operations {{ {field} }} }}"}
    status, answer = http(f"{server.url}/graphql", body, api.key)
    assert (status, answer.get("errors")) == (200, None)


@pytest.mark.parametrize("signum", [signal.SIGTERM, signal.SIGINT])
def test_it_runs_jobs_until_a_signal_stops_it(trax, api, tmp_path, signum):
    """The job that the signal interrupts is queued again without using a retry."""
    server = trax.serve("--shutdown-timeout", 0)
    mutate(server, api, 'workQueue { queueTrain(input: {trainName: "test.succeeds"}) { id } }')
    ended(1)
    waits.enqueue(Job(folder=str(tmp_path)))
    until(lambda: noted(tmp_path, "started"))

    server.signal_all(signum)  # as a terminal or a supervisor does

    assert server.wait() == 0
    assert states() == ["COMPLETED", "FAILED"]
    assert [(entry.train_name, entry.retries_used) for entry in waiting()] == [(waits.name, 0)]
    assert not Host.objects.exists()
    assert Manifest.objects.get().external_id == "trax.prune"


def test_with_no_jobs_it_runs_bulk_operations_and_nothing_else(trax, api):
    DeadLetterFactory()
    server = trax.serve("--no-jobs")

    mutate(server, api, "deadLetters { requeueAllDeadLetters { id } }")

    until(BulkOperation.objects.filter(status="FINISHED").exists)
    assert (len(waiting()), Host.objects.count(), Manifest.objects.count()) == (1, 0, 0)
