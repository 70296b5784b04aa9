import pytest

from operations.models import AuditEntry, Batch, BulkOperation
from runs.models import Run
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS, QUEUE, RUNS
from tests.support.factories import DeadLetterFactory, ManifestFactory, RunFactory, many


def test_a_start_answers_before_any_row_is_touched(api):
    many(RunFactory, 3)

    answer = bulk.start(api, "CANCEL", RUNS, 3)

    assert (answer["success"], answer["matched"], answer["refusal"]) == (True, 3, None)
    assert (answer["operation"]["status"], answer["operation"]["finishedAt"]) == ("RUNNING", None)
    assert not Run.objects.filter(cancel_requested=True).exists()


def test_a_started_operation_runs_to_its_end(api):
    many(RunFactory, 3)
    answer = bulk.start(api, "CANCEL", RUNS, 3)

    ended = bulk.advanced(api, answer["operation"])

    assert (ended["status"], ended["message"]) == (
        "FINISHED",
        "Finished: 3 of 3 asked to stop, 0 failed.",
    )
    assert ended["finishedAt"] >= ended["startedAt"]


@pytest.mark.parametrize(
    ("kind", "filter", "expected", "options", "message"),
    [
        ("CANCEL", {}, 1, {}, "Filter exactly one list"),
        ("CANCEL", {"executions": None}, 1, {}, "Filter exactly one list"),
        ("CANCEL", RUNS | LETTERS, 1, {}, "Filter exactly one list"),
        ("CANCEL", LETTERS, 1, {}, "CANCEL acts on executions, not on deadLetters."),
        ("REQUEUE", RUNS, 1, {}, "REQUEUE acts on deadLetters, not on executions."),
        ("TRIGGER", QUEUE, 1, {}, "TRIGGER acts on manifests, not on workQueue."),
        ("WITHDRAW", MANIFESTS, 1, {}, "WITHDRAW acts on workQueue, not on manifests."),
        ("UNDO", RUNS, 1, {}, "UNDO cannot be started from a filter."),
        ("IMPORT", MANIFESTS, 1, {}, "IMPORT cannot be started from a filter."),
        ("CANCEL", {"executions": {"trainName": ""}}, 1, {}, "trainName: It is blank."),
        ("CANCEL", {"executions": {"hostName": " \t"}}, 1, {}, "hostName: It is blank."),
        ("CANCEL", {"executions": {"ids": []}}, 1, {}, "ids: It is blank."),
        ("CANCEL", {"executions": {"ids": list(range(1_001))}}, 1, {}, "at most 1000"),
        ("CANCEL", RUNS, -1, {}, "cannot be negative"),
        ("CANCEL", RUNS, 1, {"askAfresh": True}, "does not take the option “ask afresh”"),
        ("REQUEUE", LETTERS, 1, {"setPriority": 0}, "does not take the option “set priority”"),
        ("DISABLE", MANIFESTS, 1, {"canary": 1}, "does not take the option “canary”"),
        ("REQUEUE", LETTERS, 1, {"canary": 0}, "The canary must be from 1"),
        ("REQUEUE", LETTERS, 1, {"perSecond": 0}, "The pace must be from"),
        ("REQUEUE", LETTERS, 1, {"perSecond": -5}, "The pace must be from"),
        ("ACKNOWLEDGE", LETTERS, 1, {}, "needs a note"),
        ("ACKNOWLEDGE", LETTERS, 1, {"note": " \n"}, "needs a note"),
        ("ACKNOWLEDGE", LETTERS, 1, {"note": "x" * 1_001}, "Keep it to 1,000 characters."),
    ],
)
def test_a_bad_request_leaves_only_an_audit_entry(api, kind, filter, expected, options, message):
    DeadLetterFactory(manifest=ManifestFactory())
    before = bulk.every_row()

    answer = bulk.start(api, kind, filter, expected, **options)

    assert message in answer.pop("message")
    assert answer == {"success": False, "refusal": "INVALID", "matched": None, "operation": None}
    assert bulk.every_row() == before
    assert not BulkOperation.objects.exists()
    assert AuditEntry.objects.get().result == "INVALID"


def test_refusals_come_in_a_fixed_order(api):
    DeadLetterFactory(manifest=ManifestFactory())
    other = bulk.begin(api, "DISABLE", MANIFESTS)
    request = {"filter": RUNS, "expected": -1, "askAfresh": True}

    def message_after(**repair):
        request.update(repair)
        return bulk.start(api, "ACKNOWLEDGE", **request)["message"]

    assert "not on executions" in message_after()
    assert "negative" in message_after(filter=LETTERS)
    assert "ask afresh" in message_after(expected=7)
    assert "needs a note" in message_after(askAfresh=False)
    assert f"{other['id']} is running" in message_after(note="x" * 1_000)
    bulk.control(api, "stop", other)
    assert "matches 1 dead letter now, not 7" in message_after()
    assert message_after(expected=1).startswith("Running")


@pytest.mark.parametrize("expected", [0, 2, 4])
def test_a_wrong_expected_count_is_refused_with_the_actual_count(api, expected):
    many(RunFactory, 3)

    answer = bulk.start(api, "CANCEL", RUNS, expected)

    assert (answer["refusal"], answer["matched"]) == ("COUNT_MISMATCH", 3)
    assert not BulkOperation.objects.exists()
    assert not Batch.objects.exists()


def test_a_start_that_expects_no_rows_finishes_at_once(api):
    operation = bulk.accepted(bulk.start(api, "CANCEL", RUNS, 0))

    assert (operation["status"], operation["total"]) == ("FINISHED", 0)
    assert operation["message"] == "Nothing matched, so nothing changed."


def test_no_row_is_skipped_when_the_action_changes_the_filtered_column(api):
    many(ManifestFactory, 2_001)

    operation = bulk.run(api, "DISABLE", {"manifests": {"isEnabled": True}})

    assert bulk.counts(operation) == (2_001, 2_001, 0)
    assert api.query("manifests(isEnabled: true) { totalCount }") == {"totalCount": 0}
