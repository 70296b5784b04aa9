"""`trax bulk KIND`, with no terminal."""

import pytest

from deadletters.models import DeadLetter
from operations.models import BulkOperation
from runs.models import Run
from tests.support import bulk
from tests.support.factories import DeadLetterFactory, ManifestFactory, RunFactory, many
from tests.support.interfaces import command, run_operations
from trax.testing import drain

pytestmark = pytest.mark.django_db

DOCUMENTED_KEYS = {"id", "kind", "status", "total", "done", "failed", "failureReasons"}


def cancel_requests():
    return Run.objects.filter(cancel_requested=True).count()


@pytest.fixture
def cancel_output():
    many(RunFactory, 7, train_name="shop.export")
    return command("bulk", "cancel", "--train-state", "in_progress", "--yes")


def test_it_shows_the_plan_with_a_sample(cancel_output):
    lines = cancel_output.out.splitlines()

    assert lines[0] == "Cancel 7 runs where the state is in progress"
    assert lines[1].startswith("7 of 7 would change.")
    assert cancel_output.out.count("shop.export") == 5


def test_it_runs_the_batches_itself(cancel_output):
    assert (cancel_output.code, cancel_requests()) == (0, 7)
    assert cancel_output.out.splitlines()[-2:] == [
        "Finished: 7 of 7 asked to stop, 0 failed.",
        "Its jobs: 0 stopped, 0 completed anyway, 7 still running.",
    ]
    assert "7 of 7, " in cancel_output.err


@pytest.fixture
def partly_failed():
    """The output of a cancel of two runs, one of which had already ended."""
    RunFactory()
    RunFactory(state="FAILED")
    return command("bulk", "cancel", "--all", "--expect", 2, "--json")


def test_failures_exit_with_3_and_say_how_to_list_them(partly_failed):
    assert partly_failed.code == 3
    assert f"trax bulk failures {partly_failed.json['id']}" in partly_failed.err


def test_json_is_alone_on_standard_output(partly_failed):
    assert {key: partly_failed.json[key] for key in DOCUMENTED_KEYS} == {
        "id": str(BulkOperation.objects.get().pk),
        "kind": "CANCEL",
        "status": "FINISHED",
        "total": 2,
        "done": 1,
        "failed": 1,
        "failureReasons": [{"reason": "It had already ended (failed).", "count": 1}],
    }


@pytest.mark.parametrize("confirmation", [["--yes"], ["--expect", 0], ["--dry-run"]])
def test_matching_nothing_exits_with_0(confirmation):
    output = command("bulk", "cancel", "--all", "--json", *confirmation)

    assert (output.code, output.json["total"]) == (0, 0)
    assert output.json.keys() >= DOCUMENTED_KEYS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cancel", "--all"], "Give --expect N, or --yes."),
        (["cancel", "--all", "--yes", "--expect", 9], "It matches 2 runs now, not 9."),
        (["enable", "--all", "--expect", 9], "It matches 0 manifests now, not 9."),
        (["cancel", "--yes", "--train-name", ""], "--train-name: It is blank."),
        (["cancel", "--yes", "--all", "--ids", ""], "--ids: It is blank."),
        (["cancel", "--yes", "--ids", "1,x"], "--ids"),
        (["cancel", "--yes", "--train-state", "runing"], "--train-state: Input should be"),
        (["cancel", "--yes", "--started-after", "2026-04-03T09:00"], "has no offset"),
        (["cancel", "--yes", "--hide-admin-trains", "false"], "Give --all"),
        (["cancel", "--yes", "--all", "--canary", 1], "does not take the option “canary”"),
        (["cancel", "--yes", "--all", "--per-second", "nan"], "The pace must be"),
        (["acknowledge", "--yes", "--all"], "needs a note"),
    ],
)
def test_a_refusal_exits_with_1_and_changes_nothing(arguments, message):
    RunFactory()
    DeadLetterFactory()
    before = bulk.every_row()

    output = command("bulk", *arguments, "--json")

    assert output.code == 1
    assert message in output.err
    assert message in output.json["message"]
    assert output.json.keys() >= DOCUMENTED_KEYS
    assert bulk.every_row() == before
    assert not BulkOperation.objects.exists()


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["explode", "--all"],
        ["cancel", "--yes"],
        ["cancel", "--all", "--expect", "-1"],
        ["cancel", "--yes", "--train-name", "a", "--train-name", "b"],
        ["show", "not-an-id"],
    ],
)
def test_a_usage_error_exits_with_2(arguments):
    assert command("bulk", *arguments).code == 2


def test_a_busy_node_refuses_and_keeps_no_plan(api):
    RunFactory(manifest=ManifestFactory())
    other = bulk.begin(api, "DISABLE", bulk.MANIFESTS)

    output = command("bulk", "cancel", "--all", "--yes")

    assert (output.code, other["id"] in output.err) == (1, True)
    assert BulkOperation.objects.count() == 1


def test_a_dry_run_changes_nothing_until_it_is_confirmed():
    many(RunFactory, 2)

    dry = command("bulk", "cancel", "--all", "--dry-run", "--yes", "--json")
    assert (dry.code, dry.json["status"], dry.json["actionable"], cancel_requests()) == (
        0,
        "PLANNED",
        2,
        0,
    )
    assert f"trax bulk confirm {dry.json['id']}" in dry.err
    RunFactory()

    assert (command("bulk", "confirm", dry.json["id"]).code, cancel_requests()) == (0, 2)


def test_detach_leaves_the_batches_to_a_node():
    RunFactory()

    output = command("bulk", "CANCEL", "--all", "--yes", "--detach", "--json")

    assert (output.code, output.json["status"], cancel_requests()) == (0, "RUNNING", 0)
    run_operations()
    assert cancel_requests() == 1


def test_the_note_and_the_pace_reach_the_operation():
    DeadLetterFactory()

    command("bulk", "acknowledge", "--all", "--yes", "--note", "Known.", "--per-second", 2.5)

    assert (DeadLetter.objects.get().note, BulkOperation.objects.get().per_second) == (
        "Known.",
        2.5,
    )


def test_a_failed_canary_exits_with_1_and_says_how_to_resume():
    many(DeadLetterFactory, 2, train_name="test.fails")
    started = command("bulk", "requeue", "--all", "--yes", "--canary", 1, "--detach", "--json")
    drain()

    output = command("bulk", "follow", started.json["id"])

    assert (output.code, "The canary braked" in output.out) == (1, True)
    assert f"trax bulk resume {BulkOperation.objects.get().pk}" in output.err


def test_a_rows_text_is_never_read_as_markup_or_control_codes():
    DeadLetterFactory(reason="[bold]x[/oops] \x1b[2J")
    assert r"[bold]x[/oops] \x1b[2J" in command("bulk", "requeue", "--all", "--dry-run").out
