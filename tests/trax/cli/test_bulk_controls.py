"""The `trax bulk` actions on an existing operation."""

from uuid import uuid4

import pytest

from manifests.models import Manifest
from operations.models import BulkOperation
from tests.support.factories import DeadLetterFactory, ManifestFactory, RunFactory, many
from tests.support.interfaces import command
from trax.testing import drain

pytestmark = pytest.mark.django_db


def started(kind, *options):
    return command("bulk", kind, "--all", "--yes", "--json", *options).json["id"]


def test_list_says_when_there_are_no_operations():
    assert command("bulk", "list").err == "There are no operations.\n"


def test_list_shows_the_newest_first():
    ManifestFactory()
    _, second, third = started("disable"), started("enable"), started("trigger")

    listed = command("bulk", "list", "--limit", 2, "--json").json["operations"]

    assert [each["id"] for each in listed] == [third, second]
    first_row = command("bulk", "list").out.strip().splitlines()[1]
    assert first_row.split()[:6] == [third, "TRIGGER", "FINISHED", "1", "1", "0"]


def test_show_gives_the_failure_reasons_and_job_counts():
    DeadLetterFactory()
    DeadLetterFactory(train_name="test.fails")
    DeadLetterFactory(status="ACKNOWLEDGED")
    operation = started("requeue")
    drain()

    output = command("bulk", "show", operation)

    assert output.code == 0
    assert "0 queued, 0 running, 1 completed, 1 failed again" in output.out
    assert "It had already been acknowledged." in output.out
    assert command("bulk", "show", operation, "--json").json["jobs"]["completed"] == 1


def test_show_does_not_say_that_a_plan_has_started():
    DeadLetterFactory()

    shown = command("bulk", "show", started("requeue", "--dry-run")).out

    assert "PLANNED. Planned by cli:" in shown
    assert "1 of 1 would change." in shown
    assert "Its jobs" not in shown


def test_a_dry_run_that_would_change_nothing_offers_nothing_to_confirm():
    ManifestFactory()

    output = command("bulk", "enable", "--all", "--dry-run")

    assert (output.code, "bulk confirm" in output.out) == (0, False)
    assert "Nothing would change, so there is nothing to confirm." in output.out


def test_failures_writes_every_failed_id_as_csv():
    runs = many(RunFactory, 501, state="FAILED")

    lines = command("bulk", "failures", started("cancel")).out.splitlines()

    assert lines == ["id,reason", *(f"{run.pk},It had already ended (failed)." for run in runs)]


def test_follow_runs_a_detached_operation_to_its_end():
    RunFactory(state="FAILED")
    output = command("bulk", "follow", started("cancel", "--detach"), "--json")
    assert (output.code, output.json["status"]) == (3, "FINISHED")


def test_follow_does_not_start_a_plan():
    RunFactory()
    plan = started("cancel", "--dry-run")

    output = command("bulk", "follow", plan, "--json")

    assert (output.code, output.json["refusal"]) == (1, "WRONG_STATE")
    assert f"trax bulk confirm {plan}" in output.err


def test_a_paused_operation_is_resumed_at_another_pace():
    many(ManifestFactory, 3)
    operation = started("disable", "--detach", "--per-second", 0.01)

    assert command("bulk", "pause", operation, "--json").json["status"] == "PAUSED"
    assert command("bulk", "follow", operation).code == 1
    output = command("bulk", "resume", operation, "--per-second", 1_000, "--json")

    assert (output.code, output.json["done"]) == (0, 3)


def test_a_stopped_operation_cannot_be_resumed():
    RunFactory()
    operation = started("cancel", "--detach")

    assert command("bulk", "stop", operation).code == 0
    assert command("bulk", "follow", operation).code == 1
    output = command("bulk", "resume", operation)

    assert (output.code, output.err.startswith("The operation is stopped.")) == (1, True)


def test_retry_covers_the_failed_ids():
    RunFactory()
    RunFactory(state="FAILED")
    first = started("cancel")

    output = command("bulk", "retry", first, "--expect", 1, "--per-second", 5, "--json")

    assert (output.code, output.json["total"], output.json["follows"]) == (3, 1, first)


def test_undo_needs_confirmation_like_any_other_plan():
    many(ManifestFactory, 2)
    first = started("disable")

    assert command("bulk", "undo", first).code == 1
    assert command("bulk", "undo", first, "--expect", 3).code == 1
    assert command("bulk", "undo", first, "--expect", 3, "--dry-run").code == 1
    assert BulkOperation.objects.count() == 1
    assert command("bulk", "undo", first, "--expect", 2).code == 0

    assert Manifest.objects.filter(is_enabled=True).count() == 2


@pytest.mark.parametrize(
    "action",
    [
        "show",
        "follow",
        "failures",
        "confirm",
        "pause",
        "resume",
        "stop",
        "retry --yes",
        "undo --yes",
    ],
)
def test_an_unknown_operation_is_refused(action):
    unknown = uuid4()
    output = command("bulk", *action.split(), unknown)
    assert (output.code, output.out) == (1, "")
    assert output.err == f"There is no operation {unknown}, nor a plan of your own."
