import csv
import io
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
from operations.models import BulkOperation
from runs.models import QueueEntry
from tests.support.batches import HttpBatches, job
from tests.support.factories import GroupFactory, ManifestFactory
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
    filler = "".join(f"f{n},test.succeeds,\n" for n in range(600))
    rows = f"ref,train,depends_on\nparent,test.succeeds,\nbroken,nothing,\n{filler}"
    rows += "child,test.succeeds,parent\norphan,test.succeeds,broken\n"
    rows += "parent,test.succeeds,\nf0,test.fails,\n"

    output = load(rows)

    assert output.json["preview"] == {"created": 602, "changed": 0, "unchanged": 1, "invalid": 3}
    assert (output.json["changed"], output.json["done"], output.json["failed"]) == (602, 603, 3)
    assert "same ref" in failures(output)[607]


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


def test_importing_an_export_recreates_deleted_manifests(load, export):
    Manifest.objects.update(depends_on=None)
    Manifest.objects.all().delete()

    assert load(export).json["changed"] == 4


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


def test_the_failed_lines_can_be_retried_once_their_cause_is_gone(load):
    first = load("ref,train,depends_on\nchild,test.succeeds,parent\nparent,test.succeeds,\n")
    assert command("bulk", "failures", first.json["id"]).out.startswith("line,reason\n2,depends_on")

    assert command("bulk", "retry", first.json["id"], "--yes").code == 0
    assert Manifest.objects.get(external_id="child").depends_on.external_id == "parent"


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


def test_an_upload_with_an_unknown_column_is_refused(api):
    assert upload(api, "ref,colour\na,b\n").status_code == 422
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


def test_a_node_without_a_trains_code_leaves_the_import_to_another(load, monkeypatch):
    ManifestFactory(external_id="a")
    load("ref,input.n\na,5\n", "--detach")

    with monkeypatch.context() as elsewhere:
        elsewhere.delitem(definitions, "test.succeeds")
        run_operations()
    assert BulkOperation.objects.get().cursor == 0

    run_operations()
    assert BulkOperation.objects.get().changed == 1


def test_an_export_is_utf_8_in_any_locale(trax):
    ManifestFactory(external_id="José")

    exported = trax.run("export", "manifests", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")

    assert "\nJosé," in exported.stdout
