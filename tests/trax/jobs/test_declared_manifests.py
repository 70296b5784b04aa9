"""Only its `schedule()` call changes a declared manifest, whatever the interface."""

from datetime import UTC, datetime

import pytest
from pydantic import BaseModel, SecretStr

from manifests.models import Manifest
from manifests.writes.declared import OWNED_BY_CODE, SET_IN_CODE
from manifests.writes.items import ManifestItem
from operations.models import BulkFailure
from tests.support.interfaces import command
from tests.support.jobs import manifest
from tests.support.trains import Job, succeeds
from trax.jobs.schedule_sync import declarations
from trax.trains import schedule, train

EDITS = {
    "train": "test.fails",
    "input": {"n": 8},
    "group": "other",
    "cron": "0 3 * * *",
    "timezone": "Asia/Tokyo",
    "interval_seconds": 60,
    "run_at": "2100-01-01T00:00Z",
    "depends_on": "parent",
    "priority": 5,
    "max_retries": 9,
    "timeout_seconds": 5,
    "replay_decisions_on_retry": False,
    "hold_on_dead_letter": False,
}


@pytest.fixture(autouse=True)
def job(db):
    declarations.clear()
    schedule("job", succeeds, Job(n=7), cron="0 2 * * *")
    command("sync")
    return Manifest.objects.get()


@pytest.fixture
def load(tmp_path):
    def run(text, *options):
        (path := tmp_path / "upload.csv").write_text(text)
        return command("import", "manifests", path, "--json", *options)

    return run


def patch(api, **changes):
    item = {"ref": "job", "version": Manifest.objects.get(external_id="job").version, **changes}
    answer = api.http.patch("/v1/manifests/batch", {"items": [item]}, "application/json")
    return answer.json()["results"][0]


def everything():
    return list(Manifest.objects.order_by("pk").values())


def failures():
    return list(BulkFailure.objects.values_list("reason", flat=True))


def test_the_code_owns_every_field_but_enabled():
    assert OWNED_BY_CODE.keys() == EDITS.keys()
    assert ManifestItem.model_fields.keys() - EDITS.keys() == {"ref", "version", "enabled"}


@pytest.mark.parametrize("field", EDITS)
def test_a_batch_write_is_refused_with_the_fields_name(api, field):
    manifest("parent")
    before = everything()

    result = patch(api, **{field: EDITS[field]})

    assert (result["status"], result["error"]["fields"][field]) == (422, SET_IN_CODE)
    assert everything() == before


def test_graphql_is_refused(api, job):
    answer = api.mutate(
        f"updateManifest(id: {job.pk}, input: {{maxRetries: 9}}) {{ success message }}"
    )

    assert (answer["success"], SET_IN_CODE in answer["message"]) == (False, True)


def test_it_can_be_disabled_along_with_its_present_values(api, job):
    assert patch(api, enabled=False, cron="0 2 * * *", input={"n": 7})["status"] == 200

    disabled = Manifest.objects.get()
    assert (disabled.is_enabled, disabled.stored_input) == (False, job.stored_input)


def test_an_import_is_refused(load):
    load("ref,priority\njob,5\n", "--yes")

    assert failures() == [f"priority: {SET_IN_CODE}"]


def test_an_import_can_disable_it(load):
    load("ref,enabled,input.n\njob,false,7\n", "--yes")

    assert not Manifest.objects.get().is_enabled


def test_an_import_cannot_be_undone_over_a_later_declaration(load):
    manifest("later")
    imported = load("ref,priority\nlater,5\n", "--yes")
    schedule("later", succeeds, Job(), priority=5)
    command("sync")

    command("bulk", "undo", imported.json["id"], "--yes")

    assert failures() == [f"priority: {SET_IN_CODE}"]


class Login(BaseModel):
    user: str = "ada"
    password: SecretStr


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_unchanged_export_imports(tmp_path, suffix):
    @train
    def signs_in(run, login: Login): ...

    schedule("secret", signs_in, Login(password="hunter2"), depends_on="job")
    schedule("once", succeeds, run_at=datetime(2100, 1, 1, microsecond=5, tzinfo=UTC))
    schedule("weekend", succeeds, cron="0 9 * * SAT-SUN", timezone="Asia/Tokyo")
    command("sync")
    before, path = everything(), tmp_path / f"export.{suffix}"
    command("export", "manifests", "--output", path)

    assert command("import", "manifests", path, "--yes").code == 0
    assert (everything(), failures()) == (before, [])


@pytest.mark.parametrize("is_enabled", [True, False])
def test_pruning_makes_it_editable_once_its_call_is_gone(api, is_enabled):
    Manifest.objects.update(is_enabled=is_enabled)
    declarations.clear()

    command("sync", "--prune")

    assert patch(api, priority=5)["status"] == 200


def test_pruning_leaves_it_to_the_code_while_its_call_is_there(api):
    command("sync", "--prune")

    assert patch(api, priority=5)["status"] == 422
