from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from manifests.models import Manifest
from operations.bulk import plans, runner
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


def disabled_count():
    return Manifest.objects.filter(is_enabled=False).count()


def test_a_pause_holds_back_the_next_batch(api, halfway):
    bulk.control(api, "pause", halfway)

    paused = bulk.advanced(api, halfway)
    assert (paused["status"], paused["finishedAt"], disabled_count()) == ("PAUSED", None, 500)
    assert paused["message"] == (
        f"Paused by {api.user.username} (apikey:{api.key_name}). "
        "500 of 600 done, 0 failed, 100 untouched."
    )


def test_a_resume_finishes_a_paused_operation(api, halfway):
    bulk.control(api, "pause", halfway)
    run_operations()

    bulk.control(api, "resume", halfway)

    assert bulk.counts(bulk.advanced(api, halfway)) == (600, 600, 0)


def test_another_operator_can_stop_an_operation_from_another_node(halfway, settings):
    settings.TRAX_NODE = "elsewhere"
    other = Api(UserFactory(role="Operators"))

    bulk.control(other, "stop", halfway)

    stopped = bulk.advanced(other, halfway)
    assert (stopped["status"], stopped["done"], disabled_count()) == ("CANCELED", 500, 500)
    assert stopped["finishedAt"]


@pytest.fixture
def failed(api, halfway):
    """The operation after a server error in its second batch."""
    with column_missing("trax_manifest", "version"):
        return bulk.advanced(api, halfway)


def test_a_server_error_fails_the_operation_but_keeps_its_progress(failed):
    assert (failed["status"], failed["done"], disabled_count()) == ("FAILED", 500, 500)


def test_a_server_error_is_shown_only_as_a_log_reference(failed, caplog):
    reference = caplog.get_records("setup")[-1].args[0]

    assert "version" not in failed["message"]
    assert reference in failed["message"]


def test_a_failed_operation_can_be_resumed(api, failed):
    assert bulk.accepted(bulk.control(api, "resume", failed))["finishedAt"] is None
    assert bulk.counts(bulk.advanced(api, failed)) == (600, 600, 0)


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
    ("status", "refused_verbs"),
    [
        ("PLANNED", "pause resume stop retry undo"),
        ("RUNNING", "resume retry undo"),
        ("PAUSED", "pause retry undo"),
        ("FAILED", "pause"),
        ("FINISHED", "pause resume stop"),
        ("CANCELED", "pause resume stop"),
    ],
)
def test_a_control_in_the_wrong_state_is_refused(api, status, refused_verbs):
    operation = operation_that_is(status, api)
    state = "stopped" if status == "CANCELED" else status.lower()

    for verb in refused_verbs.split():
        answer = bulk.control(api, verb, operation)

        assert (answer["refusal"], answer["operation"]["status"]) == ("WRONG_STATE", status)
        assert answer["message"].startswith(f"The operation is {state}. Only ")


@pytest.mark.parametrize("status", ["RUNNING", "PAUSED", "FAILED"])
def test_an_unfinished_operation_can_be_stopped(api, status):
    stopped = bulk.accepted(bulk.control(api, "stop", operation_that_is(status, api)))
    assert stopped["status"] == "CANCELED"


def test_confirming_again_does_not_restart_a_stopped_operation(api):
    assert bulk.carry_out(api, operation_that_is("CANCELED", api))["status"] == "CANCELED"
    assert not disabled_count()


@pytest.mark.parametrize("verb", ["confirm", "pause", "resume", "stop", "retry", "undo"])
def test_a_control_of_an_unknown_operation_is_refused(api, verb):
    assert bulk.control(api, verb, {"id": str(uuid4())})["refusal"] == "NOT_FOUND"


def test_running_operations_alternate_batch_by_batch(api, halfway, settings):
    settings.TRAX_NODE = "elsewhere"
    many(RunFactory, plans.LARGE_BATCH + 1)
    bulk.control(api, "pause", halfway)
    long = bulk.begin(api, "CANCEL", RUNS)
    runner.advance()
    bulk.control(api, "resume", halfway)

    runner.advance()

    assert [bulk.read(api, each)["status"] for each in (halfway, long)] == ["FINISHED", "RUNNING"]


@pytest.fixture
def of_unknown_kind(api):
    operation = operation_that_is("RUNNING", api)
    BulkOperation.objects.update(kind="CUSTOM:shop.archive")
    return operation


def test_the_runner_skips_an_operation_of_an_unknown_kind(api, of_unknown_kind):
    assert bulk.advanced(api, of_unknown_kind)["status"] == "RUNNING"


def test_an_operation_of_an_unknown_kind_can_be_stopped(of_unknown_kind):
    assert command("bulk", "stop", of_unknown_kind["id"], "--json").json["status"] == "CANCELED"


def test_whoever_resumes_an_operation_that_lost_its_actor_takes_it_over(api):
    ManifestFactory()
    operation = bulk.begin(api, "DISABLE", MANIFESTS)
    command("apikey", "revoke", api.key_name)
    run_operations()

    ended = command("bulk", "resume", operation["id"], "--json").json

    assert ended["status"] == "FINISHED"
    assert BulkOperation.objects.get().runs_as.startswith("cli:")


def test_an_operation_that_no_node_runs_says_so(api, time_machine):
    ManifestFactory()
    operation = bulk.begin(api, "DISABLE", MANIFESTS)

    time_machine.move_to(timezone.now() + timedelta(minutes=1))

    assert bulk.read(api, operation)["message"].startswith("Waiting for a node")
