from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from manifests.models import Manifest
from operations.bulk import runner
from operations.models import BulkOperation
from tests.support import bulk
from tests.support.bulk import MANIFESTS, RUNS
from tests.support.factories import ManifestFactory, RunFactory, UserFactory, many
from tests.support.faults import column_missing
from tests.support.interfaces import Api, command, run_operations


@pytest.fixture
def halfway(api):
    """One of two batches has been applied."""
    many(ManifestFactory, 600)
    operation = bulk.begin(api, "DISABLE", MANIFESTS)
    runner.advance()
    return operation


def disabled():
    return Manifest.objects.filter(is_enabled=False).count()


def test_a_pause_holds_the_next_batch_until_a_resume(api, halfway):
    bulk.control(api, "pause", halfway)

    paused = bulk.advanced(api, halfway)
    assert (paused["status"], paused["finishedAt"], disabled()) == ("PAUSED", None, 500)
    assert paused["message"] == (
        f"Paused by {api.user.username} (apikey:{api.key_name}). "
        "500 of 600 done, 0 failed, 100 untouched."
    )

    bulk.control(api, "resume", halfway)
    assert bulk.counts(bulk.advanced(api, halfway)) == (600, 600, 0)


def test_another_operator_on_another_node_can_stop_it_and_what_was_applied_stays(halfway, settings):
    settings.TRAX_NODE = "elsewhere"
    other = Api(UserFactory(role="Operators"))

    bulk.control(other, "stop", halfway)

    stopped = bulk.advanced(other, halfway)
    assert (stopped["status"], stopped["done"], disabled()) == ("CANCELED", 500, 500)
    assert stopped["finishedAt"]


def test_a_server_fault_fails_it_with_its_cursor_intact_and_a_resume_goes_on(api, halfway, caplog):
    with column_missing("trax_manifest", "version"):
        failed = bulk.advanced(api, halfway)

    assert (failed["status"], failed["done"], disabled()) == ("FAILED", 500, 500)
    assert "version" not in failed["message"]
    assert caplog.records[-1].args[0] in failed["message"]  # the log's reference

    assert bulk.accepted(bulk.control(api, "resume", halfway))["finishedAt"] is None
    assert bulk.counts(bulk.advanced(api, halfway)) == (600, 600, 0)


def operation_that_is(status, api):
    ManifestFactory()
    operation = bulk.plan(api, "DISABLE", MANIFESTS)
    if status != "PLANNED":
        bulk.control(api, "confirm", operation)
    if verb := {"PAUSED": "pause", "CANCELED": "stop"}.get(status):
        bulk.control(api, verb, operation)
    if status == "FAILED":
        with column_missing("trax_manifest", "version"):
            runner.advance()
    if status == "FINISHED":
        runner.advance()
    return operation


@pytest.mark.parametrize(
    ("status", "wrong"),
    [
        ("PLANNED", "pause resume stop retry undo"),
        ("RUNNING", "resume retry undo"),
        ("PAUSED", "pause retry undo"),
        ("FAILED", "pause"),
        ("FINISHED", "pause resume stop"),
        ("CANCELED", "pause resume stop"),
    ],
)
def test_a_control_in_the_wrong_state_is_refused_and_says_which(api, status, wrong):
    operation = operation_that_is(status, api)
    state = "stopped" if status == "CANCELED" else status.lower()

    for verb in wrong.split():
        answer = bulk.control(api, verb, operation)

        assert (answer["refusal"], answer["operation"]["status"]) == ("WRONG_STATE", status)
        assert answer["message"].startswith(f"The operation is {state}. Only ")


@pytest.mark.parametrize("status", ["RUNNING", "PAUSED", "FAILED"])
def test_an_operation_that_could_go_on_can_be_stopped(api, status):
    stopped = bulk.accepted(bulk.control(api, "stop", operation_that_is(status, api)))
    assert stopped["status"] == "CANCELED"


def test_confirming_again_does_not_restart_a_stopped_operation(api):
    assert bulk.carry_out(api, operation_that_is("CANCELED", api))["status"] == "CANCELED"
    assert not disabled()


@pytest.mark.parametrize("verb", ["confirm", "pause", "resume", "stop", "retry", "undo"])
def test_a_control_of_an_unknown_operation_is_refused(api, verb):
    assert bulk.control(api, verb, {"id": str(uuid4())})["refusal"] == "NOT_FOUND"


def test_running_operations_take_turns_a_batch_each(api, halfway, settings):
    settings.TRAX_NODE = "elsewhere"
    many(RunFactory, 501)
    bulk.control(api, "pause", halfway)
    long = bulk.begin(api, "CANCEL", RUNS)
    runner.advance()
    bulk.control(api, "resume", halfway)

    runner.advance()

    assert [bulk.read(api, each)["status"] for each in (halfway, long)] == ["FINISHED", "RUNNING"]


def test_an_operation_whose_code_is_gone_is_left_alone_and_can_be_stopped(api):
    operation = operation_that_is("RUNNING", api)
    BulkOperation.objects.update(kind="CUSTOM:shop.archive")

    assert bulk.advanced(api, operation)["status"] == "RUNNING"
    assert command("bulk", "stop", operation["id"], "--json").json["status"] == "CANCELED"


def test_whoever_resumes_an_operation_that_lost_its_actor_takes_it_over(api):
    ManifestFactory()
    operation = bulk.begin(api, "DISABLE", MANIFESTS)
    command("apikey", "revoke", api.key_name)
    run_operations()

    ended = command("bulk", "resume", operation["id"], "--json").json

    assert (ended["status"], ended["actor"].partition(":")[0]) == ("FINISHED", "cli")


def test_an_operation_that_no_node_runs_says_so(api, time_machine):
    ManifestFactory()
    operation = bulk.begin(api, "DISABLE", MANIFESTS)

    time_machine.move_to(timezone.now() + timedelta(minutes=1))

    assert bulk.read(api, operation)["message"].startswith("Waiting for a node")
