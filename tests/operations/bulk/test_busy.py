"""A node runs one operation at full speed at a time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from operations.models import Batch, BulkOperation
from runs.models import QueueEntry
from tests.support import bulk
from tests.support.bulk import MANIFESTS, RUNS
from tests.support.factories import ManifestFactory, RunFactory, UserFactory, many
from tests.support.faults import at_once, just_before
from tests.support.interfaces import Api, run_operations

STORING_A_PLAN = 'INSERT INTO "trax_bulk_batch"'


@pytest.fixture(autouse=True)
def _rows(db):
    many(ManifestFactory, 3)
    RunFactory()


def cancel(api):
    return bulk.start(api, "CANCEL", RUNS, 1)


def test_a_busy_refusal_names_the_running_operation(api):
    running = bulk.begin(api, "TRIGGER", MANIFESTS)

    answer = cancel(api)

    assert (answer["refusal"], answer["operation"]["id"]) == ("BUSY", running["id"])
    assert BulkOperation.objects.count() == 1


def test_a_plan_made_while_busy_can_be_confirmed_afterwards(api):
    bulk.begin(api, "TRIGGER", MANIFESTS)
    plan = bulk.plan(api, "CANCEL", RUNS)

    assert bulk.control(api, "confirm", plan)["refusal"] == "BUSY"
    run_operations()
    assert bulk.carry_out(api, plan)["status"] == "FINISHED"


def test_a_busy_refusal_hides_an_operation_that_the_user_may_not_see(api):
    running = bulk.begin(api, "TRIGGER", MANIFESTS)

    answer = cancel(Api(UserFactory(permissions=["runs.change_run"])))

    assert (answer["refusal"], answer["operation"]) == ("BUSY", None)
    assert running["id"] not in answer["message"]


def test_a_paused_operation_does_not_block_a_start(api):
    bulk.control(api, "pause", bulk.begin(api, "TRIGGER", MANIFESTS))
    assert cancel(api)["success"]


def test_a_paced_operation_does_not_block_a_start(api):
    bulk.begin(api, "TRIGGER", MANIFESTS, perSecond=1)
    assert cancel(api)["success"]


def test_an_operation_waiting_for_its_canary_does_not_block_a_start(api):
    bulk.begin(api, "TRIGGER", MANIFESTS, canary=1)
    assert cancel(api)["refusal"] == "BUSY"
    run_operations()
    assert cancel(api)["success"]


def test_an_operation_idle_for_a_minute_does_not_block_a_start(api, time_machine):
    bulk.begin(api, "TRIGGER", MANIFESTS)
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    assert cancel(api)["success"]


def test_an_operation_on_another_node_does_not_block_a_start(api, settings):
    bulk.begin(api, "TRIGGER", MANIFESTS)
    settings.TRAX_NODE = "elsewhere"
    assert cancel(api)["success"]


@pytest.mark.django_db(transaction=True)
def test_only_one_of_two_concurrent_starts_runs(api):
    other = Api(api.user)

    answers = at_once(
        lambda: bulk.start(api, "TRIGGER", MANIFESTS, 3),
        lambda: bulk.start(other, "TRIGGER", MANIFESTS, 3),
    )

    assert {answer["refusal"] for answer in answers} == {None, "BUSY"}
    assert len({answer["operation"]["id"] for answer in answers}) == 1
    assert BulkOperation.objects.count() == Batch.objects.count() == 1


def test_a_start_is_refused_if_a_new_operation_ran_while_it_counted(api):
    with just_before(STORING_A_PLAN, lambda: bulk.run(api, "TRIGGER", MANIFESTS)):
        answer = bulk.start(api, "TRIGGER", MANIFESTS, 3)

    assert answer["refusal"] == "BUSY"
    assert "at the same moment" in answer["message"]
    assert (BulkOperation.objects.count(), QueueEntry.objects.queued().count()) == (1, 3)


def test_a_start_is_refused_if_an_older_operation_ended_while_it_counted(api):
    older = bulk.begin(api, "TRIGGER", MANIFESTS)
    bulk.control(api, "pause", older)

    def finish_older():
        bulk.control(api, "resume", older)
        run_operations()

    with just_before(STORING_A_PLAN, finish_older):
        answer = bulk.start(api, "TRIGGER", MANIFESTS, 3)

    assert answer["refusal"] == "BUSY"


def test_a_start_is_accepted_if_a_paced_operation_ran_while_it_counted(api):
    with just_before(STORING_A_PLAN, lambda: bulk.run(api, "TRIGGER", MANIFESTS, perSecond=100)):
        assert cancel(api)["success"]
