from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support import bulk
from tests.support.bulk import MANIFESTS, RUNS
from tests.support.factories import ManifestFactory, RunFactory, UserFactory, many
from tests.support.interfaces import Api, run_operations

# Clients of the .NET Trax send these two, so they must run as they stand.
START = """mutation {
  operations {
    startBulkOperation(
      kind: CANCEL
      filter: { executions: { trainName: "MyApp.IImportTrain", trainState: IN_PROGRESS } }
      expectedCount: 312
    ) {
      success message matched
      operation { id status total }
    }
  }
}"""
READ = """{
  operations {
    bulkOperation(id: "0f8e2c1a-6d1b-4c3e-9a57-1b2d3c4e5f60") {
      status total done failed message
      failureReasons { reason count }
      failures(take: 100) { id reason }
    }
  }
}"""


def test_the_documents_of_existing_clients_run_unchanged(api):
    ended, *_ = many(RunFactory, 312, train_name="MyApp.IImportTrain")
    RunFactory()

    started = api.post(START)["data"]["operations"]["startBulkOperation"]
    operation_id = started["operation"].pop("id")
    assert (started["success"], started["matched"]) == (True, 312)
    assert started["operation"] == {"status": "RUNNING", "total": 312}
    assert api.post(READ) == {"data": {"operations": {"bulkOperation": None}}}

    ended.state, ended.ended_at = "COMPLETED", ended.started_at
    ended.save()
    run_operations()

    read = api.post(READ.replace("0f8e2c1a-6d1b-4c3e-9a57-1b2d3c4e5f60", operation_id))
    assert read["data"]["operations"]["bulkOperation"] == {
        "status": "FINISHED",
        "total": 312,
        "done": 311,
        "failed": 1,
        "message": "Finished: 311 of 312 asked to stop, 1 failed.",
        "failureReasons": [{"reason": "It had already ended (completed).", "count": 1}],
        "failures": [{"id": ended.pk, "reason": "It had already ended (completed)."}],
    }


def test_an_operation_shows_its_filter_unless_it_is_an_undo(api):
    run = RunFactory()
    ManifestFactory()
    given = {"trainState": "IN_PROGRESS", "startedAfter": "2020-01-01T00:00:00Z", "ids": [run.pk]}
    bulk.run(api, "CANCEL", {"executions": given})
    bulk.undo(api, bulk.run(api, "DISABLE", {"manifests": {"isEnabled": True}}))

    listed = api.query(
        """bulkOperations { filter {
            executions { trainState startedAfter ids } manifests { isEnabled }
        } }"""
    )

    assert [each["filter"] for each in listed] == [
        {"executions": None, "manifests": None},
        {"executions": None, "manifests": {"isEnabled": True}},
        {"executions": given, "manifests": None},
    ]


def test_operations_are_paged_newest_first(api):
    ManifestFactory()
    ids = [bulk.run(api, "DISABLE", MANIFESTS)["id"] for _ in range(3)]

    def page(arguments):
        return [each["id"] for each in api.query(f"bulkOperations({arguments}) {{ id }}")]

    assert page("take: 2") == [ids[2], ids[1]]
    assert page(f'take: 2, after: "{ids[1]}"') == [ids[0]]
    assert page("take: 0") == [ids[2]]
    assert page(f'after: "{uuid4()}"') == []


def test_failures_are_paged_in_id_order_alone_or_in_a_list(api):
    ids = [RunFactory(id=2**53 + n, state="FAILED").pk for n in range(4)]
    operation, _ = (bulk.run(api, "CANCEL", RUNS) for _ in range(2))
    fields = f"{{ failures(take: 2, afterId: {ids[0]}) {{ id }} }}"
    page = {"failures": [{"id": ids[1]}, {"id": ids[2]}]}

    assert api.query(f'bulkOperation(id: "{operation["id"]}") {fields}') == page
    assert api.query(f"bulkOperations {fields}") == [page, page]


def test_a_longer_list_of_operations_takes_no_more_queries(api):
    ManifestFactory()

    def queries_after(more):
        for _ in range(more):
            bulk.run(api, "TRIGGER", MANIFESTS)
        with CaptureQueriesContext(connection) as captured:
            api.query("bulkOperations { failureReasons { count } failures { id } jobs { failed } }")
        return len(captured)

    assert queries_after(2) == queries_after(3)


def test_other_users_operations_need_the_lists_view_permission(api):
    RunFactory(manifest=ManifestFactory())
    bulk.run(api, "CANCEL", RUNS)
    bulk.run(api, "DISABLE", MANIFESTS)

    def kinds_seen(**user_fields):
        return [
            each["kind"]
            for each in Api(UserFactory(**user_fields)).query("bulkOperations { kind }")
        ]

    assert kinds_seen(role="Viewers") == ["DISABLE", "CANCEL"]
    assert kinds_seen(permissions=["operations.view_bulkoperation", "runs.view_run"]) == ["CANCEL"]
    assert kinds_seen(permissions=["runs.change_run"]) == []
