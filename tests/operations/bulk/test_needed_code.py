"""A correction runs only where its trains' code is, and no other process waits for it for ever."""

from datetime import timedelta

import pytest

from manifests.trains.registry import definitions
from operations.bulk import runner
from operations.models import BulkOperation
from tests.support import bulk
from tests.support.interfaces import command
from tests.support.jobs import stored_train
from trax.bulk import Operation
from trax.core import clock
from trax.core.errors import Refused


def doubles(run, number: int):
    return 2 * number


@pytest.fixture
def operation(api):
    """A confirmed edit of a train whose code is only elsewhere."""
    stored_train(doubles, name="elsewhere").enqueue(1)
    started = bulk.begin(api, "EDIT", {"workQueue": {"status": "QUEUED"}}, set=["=2"])
    del definitions["elsewhere"]
    return started


def test_it_is_not_work_that_a_draining_node_waits_for(operation):
    assert (BulkOperation.objects.running().count(), runner.runnable().count()) == (1, 0)


def test_the_command_names_the_missing_code_once_no_node_has_taken_it(operation):
    BulkOperation.objects.update(due_at=clock.now() - timedelta(minutes=1))

    followed = command("bulk", "follow", operation["id"])

    assert (followed.code, "It needs the code of elsewhere" in followed.err) == (1, True)
    assert BulkOperation.objects.get().status == "RUNNING"


def test_waiting_in_python_names_the_missing_code_once_no_node_has_taken_it(operation):
    BulkOperation.objects.update(due_at=clock.now() - timedelta(minutes=1))

    with pytest.raises(Refused, match="It needs the code of elsewhere"):
        Operation(BulkOperation.objects.get()).wait(timeout=30)


def test_waiting_in_python_first_gives_a_node_time_to_take_it(operation):
    with pytest.raises(TimeoutError):
        Operation(BulkOperation.objects.get()).wait(timeout=0)
