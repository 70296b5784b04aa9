"""A library's task trusts its arguments, and may be given credentials."""

import pytest
from celery import Celery
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from deadletters.models import DeadLetter
from manifests.access import INPUT_GUARDED, guarded_in_code
from manifests.models import Manifest, Train
from manifests.trains.registry import definitions
from operations.actors import Actor
from operations.bulk.apply import apply_now
from operations.bulk.kinds import kinds
from operations.models import BulkFailure, BulkOperation
from runs.models import QueueEntry, Run
from tests.support import bulk
from tests.support.batches import GraphQLBatches, HttpBatches
from tests.support.factories import ManifestFactory, UserFactory
from tests.support.interfaces import Api, run_operations
from tests.support.trains import succeeds
from tests.trax.console.support import MANIFESTS, Console, url
from trax.contrib.celery.definitions import definition_for
from trax.core.inputs.serialization import MASK
from trax.jobs.enqueue import enqueue
from trax.testing import drain
from trax.trains import Invalid, get_job

NAME, SECRET = f"{__name__}.delete_file", "hunter2-hunter2"
STORAGE = ["storages.S3", [], {"bucket_name": "media", "secret_key": SECRET}]
ITEM = {"ref": "mine", "train": NAME, "input": {"storage": [], "path": "b"}}


def delete_file(storage, path):
    raise ValueError(f"{storage} has no {path}.")


celery_app = Celery(set_as_current=False, fixups=[])
celery_app.task(delete_file, name=NAME, shared=False)


def queue_one(user):
    Api(user).post(
        "mutation ($name: String!, $input: String) { operations { workQueue {"
        " queueTrain(input: {trainName: $name, inputJson: $input}) { id } } } }",
        name=NAME,
        input='{"storage": [], "path": "b"}',
    )


def upload(user, target, row=f"mine,{NAME},[],b"):
    file = SimpleUploadedFile("rows.csv", f"ref,train,input.storage,input.path\n{row}\n".encode())
    assert Api(user).http.post(f"/v1/{target}/import", {"file": file}).status_code < 500


def save_form(user, manifest=None, **changes):
    console = Console(user)
    path = url(MANIFESTS, "edit", manifest) if manifest else url(MANIFESTS, "add")
    shown = {field.name: field.value() for field in console.get(path).context["form"]}
    values = shown | {"input": '{"storage": [], "path": "b"}', "train": NAME} | changes
    console.submit(path, **{k: v for k, v in values.items() if v is not None and v is not False})


def update(batches, ref):
    return lambda user: batches(Api(user)).update([ITEM | {"ref": ref, "version": 1}])


WAYS_IN = {
    "queueTrain": queue_one,
    "queueTrains": lambda user: GraphQLBatches(Api(user)).queue([ITEM]),
    "queue batch": lambda user: HttpBatches(Api(user)).queue([ITEM]),
    "createManifests": lambda user: GraphQLBatches(Api(user)).create([ITEM]),
    "manifest batch": lambda user: HttpBatches(Api(user)).create([ITEM]),
    "change of input": update(HttpBatches, "task"),
    "change of train": update(GraphQLBatches, "open"),
    "job form": lambda user: Console(user).submit(
        reverse("admin:runs_queueentry_add"), train=NAME, input='{"storage": [], "path": "b"}'
    ),
    "add form": lambda user: save_form(user, ref="mine"),
    "edit form": lambda user: save_form(user, Manifest.objects.get(external_id="task")),
    "queue import": lambda user: upload(user, "queue"),
    "manifest import": lambda user: upload(user, "manifests"),
    "import of a change": lambda user: upload(user, "manifests", f"task,{NAME},[],b"),
}


@pytest.fixture
def manifest(db):
    ManifestFactory(external_id="open")
    return ManifestFactory(
        external_id="task", train_name=NAME, input='{"storage": [], "path": "a"}'
    )


@pytest.fixture
def as_celery_task(settings):
    settings.TRAX_CELERY_APP = f"{__name__}.celery_app"
    return definition_for(NAME)


def was_supplied():
    run_operations()
    rows = (model.objects.filter(input__contains='"b"') for model in (QueueEntry, Manifest))
    return any(each.exists() for each in rows)


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize(
    ("is_superuser", "public"), [(False, False), (True, False), (False, True)], ids=str
)
def test_only_a_superuser_supplies_arguments_unless_it_is_public(
    declare, manifest, way, is_superuser, public
):
    declare(delete_file, public=public)

    WAYS_IN[way](UserFactory(role="Operators", is_superuser=is_superuser))

    assert was_supplied() == (is_superuser or public)
    assert Train.objects.filter(name=NAME).exists() >= was_supplied()


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize("is_superuser", [False, True])
def test_only_a_superuser_supplies_a_celery_tasks_arguments(
    as_celery_task, manifest, way, is_superuser
):
    WAYS_IN[way](UserFactory(role="Operators", is_superuser=is_superuser))

    assert was_supplied() == is_superuser


@pytest.mark.parametrize("is_superuser", [False, True])
def test_only_a_superuser_changes_a_celery_tasks_arguments(db, as_celery_task, is_superuser):
    enqueue(as_celery_task, {"storage": [], "path": "a"}, None, {})
    actor = Actor.signed_in(UserFactory(role="Operators", is_superuser=is_superuser))

    apply_now(kinds["EDIT"], [QueueEntry.objects.get().pk], actor, set=["path=b"])

    assert was_supplied() == is_superuser


@pytest.mark.parametrize("target", ["queue", "manifests"])
def test_an_import_is_checked_again_as_it_is_applied(declare, target):
    declare(delete_file)
    user = UserFactory(role="Operators", is_superuser=True)
    upload(user, target)
    user.is_superuser = False
    user.save()

    assert not was_supplied()
    assert BulkFailure.objects.get(operation=BulkOperation.objects.get()).reason == INPUT_GUARDED


def test_the_rule_holds_in_a_process_that_lacks_the_task(declare, api):
    declare(delete_file).enqueue([], "a")
    del definitions[NAME]
    guarded_in_code.clear()

    [result] = HttpBatches(api).queue([ITEM]).results

    assert (result["status"], result["error"]["title"]) == (403, INPUT_GUARDED)


def test_an_operator_may_reschedule_and_trigger_a_tasks_manifest(declare, manifest, api):
    declare(delete_file)

    edit = HttpBatches(api).update([{"ref": "task", "version": 1, "interval_seconds": 60}])
    api.mutate('triggerManifest(externalId: "task") { success }')

    assert (edit.statuses, QueueEntry.objects.get().train_name) == ([200], NAME)


def test_an_operator_may_withdraw_a_task(declare, api):
    job = get_job(ref=declare(delete_file).enqueue([], "a").id)

    api.mutate(f"workQueue {{ cancelWorkQueueEntry(id: {job.id}) {{ success }} }}")

    assert job.refresh().state == "CANCELLED"


def test_a_result_is_found_by_neither_a_chosen_ref_nor_a_trains(declare, tasks):
    declare(delete_file)
    HttpBatches(Api(UserFactory(is_superuser=True))).queue([ITEM])
    refs = [get_job(ref="mine").ref, get_job(succeeds.enqueue()).ref]

    for ref in refs:
        with pytest.raises(tasks.exceptions.TaskResultDoesNotExist):
            tasks.default_task_backend.get_result(ref)


def test_credentials_reach_the_task_and_show_nowhere(declare, api, caplog):
    result = declare(delete_file).enqueue(STORAGE, "a")
    drain()
    result.refresh()
    run = Run.objects.get()

    shown = [
        str(api.query(f"executionDetail(id: {run.pk}) {{ input failureReason stackTrace }}")),
        str(get_job(ref=result.id).input),
        result.errors[0].traceback,
        caplog.text,
    ]

    assert result.task.get_result(result.id).args == [STORAGE, "a"]
    assert [(SECRET in text, MASK in text) for text in shown] == [(False, True)] * 4


def test_a_correction_takes_no_value_for_a_name_that_is_secret(declare):
    declare(delete_file).enqueue([], "a")
    api = Api(UserFactory(is_superuser=True))

    answer = bulk.start(api, "EDIT", bulk.QUEUE, 1, set=[f'storage=[{{"token": "{SECRET}"}}]'])

    assert ("secret" in answer["message"], BulkOperation.objects.count()) == (True, 0)


def test_a_secret_cannot_be_a_key(declare):
    with pytest.raises(Invalid, match="secret"):
        declare(delete_file, key=lambda given: given["storage"]).enqueue(STORAGE, "a")


@pytest.mark.parametrize("is_superuser", [False, True])
@pytest.mark.parametrize("kind", ["EDIT", "REQUEUE"])
def test_only_a_superuser_corrects_a_tasks_arguments(declare, kind, is_superuser):
    declare(delete_file).enqueue(STORAGE, "a")
    if kind == "REQUEUE":
        drain()
    actor = Actor.signed_in(UserFactory(role="Operators", is_superuser=is_superuser))
    ids = (QueueEntry if kind == "EDIT" else DeadLetter).objects.values_list("pk", flat=True)

    apply_now(kinds[kind], list(ids), actor, set=["path=b"])

    assert was_supplied() == is_superuser


@pytest.mark.parametrize(("is_superuser", "path"), [(False, "b"), (True, "a")])
def test_only_a_superuser_undoes_an_edit_of_a_tasks_arguments(declare, is_superuser, path):
    job = get_job(ref=declare(delete_file).enqueue(STORAGE, "a").id)
    edit = bulk.run(Api(UserFactory(is_superuser=True)), "EDIT", bulk.QUEUE, set=["path=b"])

    undo = bulk.undo(Api(UserFactory(role="Operators", is_superuser=is_superuser)), edit)

    assert job.refresh().input["path"] == path
    assert bulk.failures(undo) == ({} if is_superuser else {job.id: INPUT_GUARDED})


def test_an_operator_may_change_a_tasks_priority_and_undo_that(declare, api):
    declare(delete_file).enqueue(STORAGE, "a")

    undo = bulk.undo(api, bulk.run(api, "EDIT", bulk.QUEUE, setPriority=9))

    assert (bulk.counts(undo), QueueEntry.objects.get().priority) == ((1, 1, 0), 0)
