import csv
import io
import json
import signal
from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from manifests.models import Manifest, ManifestGroup
from manifests.trains.registry import definitions
from operations.batches.items import REF_TAKEN
from operations.imports.intents import CHANGED_SINCE_PLAN
from operations.models import Batch, BulkOperation
from runs.models import QueueEntry
from tests.support.batches import HttpBatches, job
from tests.support.factories import EntryFactory, GroupFactory, ManifestFactory
from tests.support.interfaces import command, run_operations
from tests.support.processes import until


def jobs(count, prefix="r"):
    return "ref,train,input.n\n" + "".join(f"{prefix}{n},test.succeeds,{n}\n" for n in range(count))


def upload(api, content, query=""):
    return api.http.post(
        f"/v1/queue/import{query}", {"file": SimpleUploadedFile("jobs.csv", content.encode())}
    )


@pytest.fixture
def mixed_rows(db):
    """A file with one new, one unchanged, one changed and one invalid row."""
    ManifestFactory(external_id="same"), ManifestFactory(external_id="edited")
    return "ref,train,priority,group\nnew,test.succeeds,,fresh\nsame,,0,\nedited,,5,\nbad,,,\n"


def test_a_dry_run_counts_what_would_happen(load, mixed_rows):
    plan = load(mixed_rows, "--dry-run").json

    assert plan["preview"] == {"created": 1, "changed": 1, "unchanged": 1, "invalid": 1}


def test_a_dry_run_changes_nothing(load, mixed_rows, django_capture_on_commit_callbacks):
    before = list(Manifest.objects.values())

    with django_capture_on_commit_callbacks() as hooks:
        assert load(mixed_rows, "--dry-run").json["status"] == "PLANNED"

    assert list(Manifest.objects.values()) == before
    assert (ManifestGroup.objects.count(), hooks) == (1, [])


def test_a_dry_run_can_be_confirmed(load, mixed_rows):
    plan = load(mixed_rows, "--dry-run").json

    ended = command("bulk", "confirm", plan["id"], "--json").json

    assert (ended["kind"], ended["changed"], ended["done"], ended["failed"]) == ("IMPORT", 2, 3, 1)


def test_the_preview_is_right_across_batches(load, failures):
    filler = "".join(f"f{n},test.succeeds,\n" for n in range(1_100))
    rows = f"ref,train,depends_on\nparent,test.succeeds,\nbroken,nothing,\n{filler}"
    rows += "child,test.succeeds,parent\norphan,test.succeeds,broken\n"
    rows += "parent,test.succeeds,\nf0,test.fails,\n"

    output = load(rows)

    assert output.json["preview"] == {"created": 1_102, "changed": 0, "unchanged": 1, "invalid": 3}
    assert (output.json["changed"], output.json["done"], output.json["failed"]) == (1_102, 1_103, 3)
    assert "same ref" in failures(output)[1_107]


def stored_manifest(ref):
    return ManifestFactory(
        external_id=ref, priority=4, max_retries=9, version=2, input='{"n": 1, "padding": "p"}'
    )


def test_a_blank_cell_keeps_the_stored_value(load):
    kept = stored_manifest("kept")

    assert load("ref,version,priority,input.n\nkept,2,,5\n").code == 0

    kept = Manifest.objects.get(pk=kept.pk)
    assert (kept.priority, kept.max_retries) == (4, 9)
    assert kept.stored_input.masked() == {"n": 5, "folder": "", "padding": "p"}


def test_a_stale_version_fails_only_a_row_that_changes_something(load, failures):
    stored_manifest("stale")
    stored_manifest("stale but same")

    output = load("ref,version,priority,input.n\nstale,1,8,\nstale but same,1,4,\n")

    assert list(failures(output)) == [2]


@pytest.fixture
def export(api):
    """The export of four manifests whose values are awkward in a CSV file."""
    HttpBatches(api).create(
        [
            job("child"),
            job(
                "=SUM(A1)",
                train="test.signs_in",
                input={"customer_id": 1, "password": "hunter22"},
                group="@all",
            ),
            job(
                "'-quoted",
                cron="0 2,14 * * *",
                timezone="Europe/Paris",
                enabled=False,
                input={"padding": 'a "b"\nc'},
            ),
            job("007", run_at="2031-01-01T10:00:00.123456+02:00", timeout_seconds=5),
        ]
    )
    HttpBatches(api).update([{"ref": "child", "version": 1, "depends_on": "007"}])
    return command("export", "manifests").out


def test_an_export_shows_no_secret(export):
    assert "hunter22" not in export


def test_an_export_has_no_cell_that_starts_a_formula(export):
    cells = [cell for row in csv.reader(io.StringIO(export)) for cell in row]

    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_importing_an_export_changes_nothing(load, export):
    before = list(Manifest.objects.order_by("pk").values())

    preview = load(export).json["preview"]

    assert preview == {"created": 0, "changed": 0, "unchanged": 4, "invalid": 0}
    assert list(Manifest.objects.order_by("pk").values()) == before


def test_importing_an_edited_export_keeps_the_secrets(load, export):
    load(export.replace('""customer_id"": 1', '""customer_id"": 2'))

    edited = Manifest.objects.get(version=2, train_name="test.signs_in")
    assert edited.stored_input.revealed()["password"] == "hunter22"


def test_an_export_does_not_bring_back_a_deleted_manifest(load, export, failures):
    Manifest.objects.get(external_id="child").delete()

    [reason] = failures(load(export)).values()

    assert "has a version, but no manifest" in reason
    assert Manifest.objects.count() == 3


def test_an_export_without_its_versions_restores_deleted_manifests(load, export):
    Manifest.objects.update(depends_on=None)
    Manifest.objects.all().delete()

    assert load(export, "--skip-columns", "version").json["changed"] == 4


def test_a_respelled_ref_makes_no_second_schedule(load, failures):
    ManifestFactory(external_id="00417")

    output = load("ref,version,train,depends_on\n417,1,test.succeeds,\nchild,,test.succeeds,417\n")

    assert (list(failures(output)), Manifest.objects.count()) == ([2, 3], 1)


def test_disable_missing_touches_only_what_the_file_lacks_in_that_group(load):
    for ref in ("listed", "listed badly", "missing"):
        ManifestFactory(external_id=ref, group=GroupFactory(name="shop"))
    ManifestFactory(external_id="elsewhere")

    output = load("ref,enabled\nlisted,\nlisted badly,ture\n", "--disable-missing", "shop")

    assert "1 to disable since the file lacks them: missing" in output.err
    assert Manifest.objects.get(is_enabled=False).external_id == "missing"


def test_disable_missing_does_nothing_for_a_suspect_file_or_group(load):
    ManifestFactory(external_id="a")

    assert "Line 2 has no ref" in load("ref,priority\n,1\n", "--disable-missing", "default").err
    assert "No group" in load("ref\nb\n", "--disable-missing", "defualt").err
    assert "no rows" in load("ref\n", "--disable-missing", "default").json["message"]
    assert Manifest.objects.get().is_enabled


def confirm(plan):
    return command("bulk", "confirm", plan.json["id"], "--json")


def test_a_row_previewed_as_unchanged_does_not_enable_a_manifest_again(load, failures):
    ManifestFactory(external_id="a")
    plan = load("ref,enabled\na,true\n", "--dry-run")
    command("bulk", "disable", "--all", "--yes")

    assert failures(confirm(plan)) == {2: CHANGED_SINCE_PLAN}
    assert not Manifest.objects.get().is_enabled


def test_a_change_fails_if_the_manifest_was_made_again(load, failures):
    first = ManifestFactory(external_id="a")
    plan = load("ref,priority\na,5\n", "--dry-run")
    ManifestFactory(external_id="b"), first.delete(), ManifestFactory(external_id="a")

    assert failures(confirm(plan)) == {2: CHANGED_SINCE_PLAN}


def test_a_dependent_previewed_as_new_does_not_overwrite_a_manifest(load, failures):
    ManifestFactory(external_id="parent")
    plan = load("ref,train,depends_on\nchild,test.succeeds,parent\n", "--dry-run")
    ManifestFactory(external_id="child")

    assert failures(confirm(plan)) == {2: REF_TAKEN}
    assert Manifest.objects.get(external_id="child").depends_on is None


def test_a_row_previewed_as_invalid_is_not_imported_once_its_parent_exists(load, failures):
    plan = load("ref,train,depends_on\nchild,test.succeeds,parent\n", "--dry-run")
    ManifestFactory(external_id="parent")

    assert list(failures(confirm(plan))) == [2]
    assert Manifest.objects.count() == 1


def test_a_retry_does_not_import_a_row_that_was_previewed_as_invalid(load):
    first = load("ref,train,depends_on\nchild,test.succeeds,parent\nparent,test.succeeds,\n")
    listed = command("bulk", "failures", first.json["id"]).out
    assert listed == "line,reason,ref\n2,depends_on: No manifest has this ref.,child\n"

    assert command("bulk", "retry", first.json["id"], "--yes", "--json").json["failed"] == 1
    assert Manifest.objects.get().external_id == "parent"


def test_a_row_whose_parent_was_deleted_can_be_retried_once_it_is_back(load, failures):
    parent = ManifestFactory(external_id="parent")
    plan = load("ref,train,depends_on\nchild,test.succeeds,parent\n", "--dry-run")
    parent.delete()
    assert failures(confirm(plan)) == {2: "depends_on: No manifest has this ref."}
    parent = ManifestFactory(external_id="parent")

    assert command("bulk", "retry", plan.json["id"], "--yes").code == 0
    assert Manifest.objects.get(external_id="child").depends_on == parent


def test_a_retry_of_a_row_from_0_1_applies_only_what_its_own_plan_showed(load):
    first = load("ref,train,depends_on\nchild,test.succeeds,parent\n").json["id"]
    as_0_1_stored_it = [{"ref": "child", "train": "test.succeeds", "depends_on": "parent"}]
    Batch.objects.update(payloads=json.dumps(as_0_1_stored_it))
    retry = command("bulk", "retry", first, "--dry-run", "--json")
    ManifestFactory(external_id="parent")

    assert confirm(retry).json["changed"] == 0


def test_a_cycle_made_since_the_plan_fails_the_row(load, failures):
    ManifestFactory(external_id="a"), ManifestFactory(external_id="b")
    plan = load("ref,depends_on\na,b\n", "--dry-run")
    load("ref,depends_on\nb,a\n")

    assert failures(confirm(plan)) == {2: "depends_on: This would make a cycle."}


def test_the_plan_knows_the_parents_that_earlier_batches_change(load):
    a = ManifestFactory(external_id="a")
    ManifestFactory(external_id="b", depends_on=a, schedule_type="DEPENDENT")
    filler = "".join(f"f{n},test.succeeds,\n" for n in range(1_000))

    assert load(f"ref,train,depends_on\nb,,<clear>\n{filler}a,,b\n").json["failed"] == 0


def test_a_repeat_of_an_invalid_row_is_invalid(load, failures):
    child = "child,test.succeeds,parent\n"

    output = load(f"ref,train,depends_on\n{child}parent,test.succeeds,\n{child}")

    assert (list(failures(output)), output.json["preview"]["invalid"]) == ([2, 4], 2)


def test_a_repeated_change_is_applied_once(load):
    ManifestFactory(external_id="a")

    assert load("ref,priority\na,5\na,5\n").json["done"] == 2
    assert Manifest.objects.get().version == 2


def test_a_job_previewed_as_queued_already_fails_if_it_was_withdrawn(load, failures):
    load(jobs(1), target="queue")
    plan = load(jobs(1), "--dry-run", target="queue")
    command("bulk", "withdraw", "--all", "--yes")

    assert failures(confirm(plan)) == {2: CHANGED_SINCE_PLAN}


def test_a_waiting_entry_follows_its_imported_manifest(load):
    EntryFactory(manifest=ManifestFactory(external_id="a"))

    load("ref,priority\na,7\n")

    assert QueueEntry.objects.get().priority == 7


def test_queries_grow_with_batches_and_not_with_rows(load):
    def queries(count, prefix):
        with CaptureQueriesContext(connection) as captured:
            assert load(jobs(count, prefix), target="queue").json["changed"] == count
        return len(captured)

    assert queries(10_000, "large") - queries(100, "small") < 19 * 35


def test_an_upload_is_accepted_and_polled_to_its_end(api):
    accepted = upload(api, jobs(3) + "bad,nothing,\n")
    assert (accepted.status_code, accepted.json()["status"]) == (202, "RUNNING")

    run_operations()

    ended = api.http.get(accepted["Location"]).json()
    assert (ended["status"], ended["done"]) == ("FINISHED", 3)
    assert ended["failures"] == [{"id": 5, "reason": "train: No such train is loaded."}]


def test_an_upload_can_be_a_dry_run(api):
    plan = upload(api, jobs(3), "?dry_run=true").json()
    run_operations()

    assert (plan["status"], plan["preview"]["created"]) == ("PLANNED", 3)
    assert not QueueEntry.objects.exists()


def test_dry_run_as_a_form_field_is_refused(api):
    response = api.http.post(
        "/v1/queue/import", {"file": SimpleUploadedFile("a", jobs(1).encode()), "dry_run": "true"}
    )
    run_operations()

    assert response.status_code == 400
    assert not QueueEntry.objects.exists()


def test_an_upload_with_a_misspelt_column_is_refused(api):
    assert upload(api, "ref,priorty\na,b\n").status_code == 422
    assert not QueueEntry.objects.exists()


def test_the_quota_slows_an_import_without_refusing_it(api, settings):
    settings.TRAX_ITEMS_PER_MINUTE = 10
    upload(api, jobs(25))

    queued = []
    for minute in range(3):
        with time_machine.travel(timezone.now() + timedelta(seconds=61 * minute)):
            run_operations()
        queued.append(QueueEntry.objects.count())

    assert (queued, BulkOperation.objects.get().status) == ([10, 20, 25], "FINISHED")


def test_another_node_finishes_an_import_whose_process_and_file_are_gone(trax, tmp_path):
    (tmp_path / "jobs.csv").write_text(jobs(700))
    importer = trax.start("import", "queue", "jobs.csv", "--yes", "--per-second", 100)
    until(QueueEntry.objects.exists)
    importer.signal(signal.SIGKILL)
    importer.wait()
    (tmp_path / "jobs.csv").unlink()
    operation = BulkOperation.objects.get(status="RUNNING")

    command("bulk", "pause", operation.pk)
    ended = command("bulk", "resume", operation.pk, "--per-second", 100_000, "--json").json

    assert (ended["status"], ended["changed"], QueueEntry.objects.count()) == ("FINISHED", 700, 700)


def test_a_planned_row_never_overwrites_a_manifest_made_since(load, failures):
    rows = "ref,train,cron,run_at\ntaken,test.succeeds,,\nhourly,test.succeeds,0 * * * *,\n"
    plan = load(rows + "once,test.succeeds,,2040-01-01T00:00Z\n", "--dry-run").json
    ManifestFactory(external_id="taken", priority=9)

    ended = command("bulk", "confirm", plan["id"], "--json")

    assert failures(ended) == {2: "The ref already exists with other values."}
    due = dict(Manifest.objects.values_list("external_id", "next_run_at"))
    assert (due["taken"], due["hourly"].minute, due["once"].year) == (None, 0, 2040)


def test_a_node_without_a_trains_code_applies_an_import(load, monkeypatch):
    ManifestFactory(external_id="a")
    load("ref,train,input.n\na,,5\nb,test.succeeds,6\n", "--detach")
    monkeypatch.delitem(definitions, "test.succeeds")

    run_operations()

    assert [each.stored_input.masked()["n"] for each in Manifest.objects.order_by("pk")] == [5, 6]


def test_an_export_is_utf_8_in_any_locale(trax):
    ManifestFactory(external_id="José")

    exported = trax.run("export", "manifests", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")

    assert "\nJosé," in exported.stdout


def test_graphql_shows_the_ignored_columns_and_the_ref_of_each_failed_row(api):
    content = "ref,train,Remarks\ngood,test.succeeds,\nbad,nothing,Ask Ann\n,test.succeeds,\n"
    operation = upload(api, content).json()
    run_operations()

    found = api.query(
        f'bulkOperation(id: "{operation["id"]}") {{ ignoredColumns failures {{ id ref }} }}'
    )

    assert found == {
        "ignoredColumns": ["Remarks"],
        "failures": [{"id": 3, "ref": "bad"}, {"id": 4, "ref": None}],
    }
