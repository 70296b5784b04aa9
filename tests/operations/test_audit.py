import pytest

from operations.models import AuditEntry
from tests.support import bulk
from tests.support.bulk import LETTERS, MANIFESTS, RUNS
from tests.support.factories import DeadLetterFactory, ManifestFactory, RunFactory, UserFactory
from tests.support.faults import column_missing
from tests.support.interfaces import Api, command


def audit_entries(*columns):
    return list(AuditEntry.objects.order_by("pk").values_list(*columns))


def test_an_operation_is_audited_from_start_to_end_with_its_actor(api):
    RunFactory()
    RunFactory(state="COMPLETED")

    operation = bulk.advanced(api, bulk.accepted(bulk.start(api, "CANCEL", RUNS, 2)))

    actor, about = f"apikey:{api.key_name}", {"id": operation["id"], "kind": "CANCEL"}
    counts = {"status": "FINISHED", "total": 2, "done": 1, "changed": 1, "failed": 1}
    assert operation["actor"] == actor
    assert audit_entries("name", "actor", "user", "details") == [
        ("startBulkOperation", actor, api.user.pk, about),
        ("bulkOperation", actor, api.user.pk, about | counts),
    ]


def test_each_control_is_audited_with_its_actor_and_result(api):
    ManifestFactory()
    operation = bulk.begin(api, "DISABLE", MANIFESTS)
    bulk.control(api, "resume", operation)
    command("bulk", "pause", operation["id"])
    command("bulk", "pause", operation["id"])
    bulk.control(api, "stop", operation)

    assert [(n, a.split(":")[0], r) for n, a, r in audit_entries("name", "actor", "result")] == [
        ("planBulkOperation", "apikey", "OK"),
        ("confirmBulkOperation", "apikey", "OK"),
        ("resumeBulkOperation", "apikey", "WRONG_STATE"),
        ("trax bulk pause", "cli", "OK"),
        ("trax bulk pause", "cli", "WRONG_STATE"),
        ("bulkOperation", "apikey", "OK"),
        ("stopBulkOperation", "apikey", "OK"),
    ]


def test_no_entry_holds_a_filter_or_a_note(api):
    DeadLetterFactory(reason="private")
    filter = {"deadLetters": {"reasonContains": "private"}}

    bulk.start(api, "ACKNOWLEDGE", filter, 9, note="private")
    bulk.run(api, "ACKNOWLEDGE", filter, note="private")
    command("bulk", "acknowledge", "--reason-contains", "private", "--note", "private", "--yes")

    assert len(audit_entries()) == 6
    assert "private" not in str(audit_entries())


def test_a_read_is_not_audited(db):
    Api(UserFactory(role="Viewers")).query("bulkOperations { id }")

    assert audit_entries() == []


def test_a_denied_mutation_is_audited(db):
    viewer = Api(UserFactory(role="Viewers"))

    viewer.post("mutation { operations { cancelExecutions(ids: [1]) { success } } }")

    assert audit_entries("name", "result") == [("cancelExecutions", "DENIED")]


def test_a_server_fault_is_recorded_as_an_error(api):
    with column_missing("trax_run", "state"):
        api.post("mutation { operations { cancelExecutions(ids: [1]) { success } } }")

    assert audit_entries("result") == [("ERROR",)]


def test_a_batch_rolls_back_if_its_audit_entry_cannot_be_written(api):
    letter = DeadLetterFactory()
    operation = bulk.begin(api, "REQUEUE", LETTERS)

    with column_missing("trax_audit_entry", "details"), pytest.raises(Exception, match="details"):
        bulk.advanced(api, operation)

    letter.refresh_from_db()
    assert (letter.resolved_at, bulk.read(api, operation)["status"]) == (None, "RUNNING")
