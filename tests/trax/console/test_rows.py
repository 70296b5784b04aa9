"""The page of one row, and its buttons."""

import re

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from deadletters.models import DeadLetter
from manifests.models import Manifest, ManifestGroup, Train
from runs.models import QueueEntry, Run
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
)
from tests.support.interfaces import Api
from tests.trax.console.support import (
    AUDIT,
    GROUPS,
    IMPORT,
    KEYS,
    LETTERS,
    MANIFESTS,
    QUOTA,
    RUNS,
    TRAINS,
    last_audit,
    links,
    row_url,
    text,
    url,
)
from trax import testing
from trax.api_keys import actor_of_api_key
from trax.models import ApiKey


@pytest.fixture
def attempts(db):
    """Both runs of a job that failed twice."""
    EntryFactory(train_name="test.fails", max_retries=1)
    testing.drain()
    return list(Run.objects.order_by("pk"))


def test_a_run_shows_its_steps_and_failure(viewer, attempts):
    page = viewer.get(row_url(attempts[-1]))

    assert re.search(r"Steps call Failed \d+ ms TimeoutError in “call”.*Traceback", text(page))


def test_a_run_links_to_its_attempts_children_and_dead_letter(viewer, attempts):
    first, last = attempts
    child = RunFactory(parent_id=last.pk)
    page = viewer.get(row_url(last))

    assert {row_url(first), row_url(child), row_url(last.dead_letter)} <= set(links(page))


def test_a_row_has_buttons_only_for_what_would_change_it(operator):
    assert list(operator.get(row_url(ManifestFactory())).context["actions"]) == [
        "disable",
        "trigger",
    ]
    assert not operator.get(row_url(RunFactory(state="COMPLETED"))).context["actions"]


def test_acknowledging_a_dead_letter_needs_a_note(operator):
    operator.submit(url(LETTERS, "act", DeadLetterFactory()), action="acknowledge")
    assert last_audit() == ("console act", "INVALID")


def test_one_dead_letter_is_acknowledged_without_a_plan(operator):
    operator.submit(url(LETTERS, "act", DeadLetterFactory()), action="acknowledge", note="Known.")
    assert DeadLetter.objects.get().note == "Known."


def test_an_acknowledged_dead_letter_cannot_be_requeued(operator):
    path = url(LETTERS, "act", DeadLetterFactory())
    operator.submit(path, action="acknowledge", note="Known.")
    assert "It had already been acknowledged." in text(operator.submit(path, action="requeue"))


def test_a_viewer_cannot_requeue_a_run(viewer):
    path = url(RUNS, "requeue", RunFactory(state="FAILED"))
    assert viewer.submit(path).status_code == 403
    assert not QueueEntry.objects.queued().exists()


def test_a_requeue_can_ask_afresh(operator):
    path = url(RUNS, "requeue", RunFactory(state="FAILED"))
    assert operator.submit(path, ask_afresh="on").context["row"].ask_afresh


def test_an_ended_run_is_requeued_only_once(operator):
    path = url(RUNS, "requeue", RunFactory(state="FAILED"))
    operator.submit(path)
    assert "Its job is still queued" in text(operator.submit(path))
    assert QueueEntry.objects.queued().count() == 1


def press(console, name, **data):
    """Presses a button on the only train's page, and returns its pause flag and its limit."""
    console.submit(url(TRAINS, name, Train.objects.get()), **data)
    return Train.objects.values_list("is_paused", "max_active_jobs").get()


def test_a_viewer_cannot_pause_a_train(viewer):
    Train.objects.create(name="mine")
    assert press(viewer, "pause") == (False, None)


def test_a_train_can_be_paused(operator):
    Train.objects.create(name="mine")
    assert press(operator, "pause") == (True, None)


def test_a_train_can_be_resumed(operator):
    Train.objects.create(name="mine", is_paused=True)
    assert press(operator, "resume") == (False, None)


def test_a_train_can_be_limited(operator):
    Train.objects.create(name="mine", is_paused=True)
    assert press(operator, "limit", max_active_jobs=4) == (True, 4)


def test_a_limit_of_zero_is_refused(operator):
    Train.objects.create(name="mine", is_paused=True, max_active_jobs=4)
    assert press(operator, "limit", max_active_jobs=0) == (True, 4)


def test_a_blank_limit_lifts_it(operator):
    Train.objects.create(name="mine", is_paused=True, max_active_jobs=4)
    assert press(operator, "limit", max_active_jobs="") == (True, None)


def test_only_a_superuser_restricts_a_train(operator, administrator):
    train, group = Train.objects.create(name="mine"), Group.objects.create(name="Finance")
    path = url(TRAINS, "restrict", train)
    assert operator.submit(path, restricted_to=group.pk).status_code == 403
    assert last_audit() == ("console train restrict", "DENIED")
    assert not train.restricted_to.exists()
    administrator.submit(path, restricted_to=group.pk)
    assert train.restricted_to.get() == group


def test_a_viewer_cannot_edit_a_group(viewer):
    path = url(GROUPS, "edit", GroupFactory())
    assert viewer.submit(path, priority=1).status_code == 403


def test_a_groups_priority_must_be_in_range(operator):
    path = url(GROUPS, "edit", GroupFactory())
    assert "It must be from -100 to 100." in text(operator.submit(path, priority=101))


def test_an_edit_of_a_group_saves_only_the_changed_fields(operator):
    path = url(GROUPS, "edit", GroupFactory())
    shown = {"is_enabled": "on", "initial-is_enabled": "True", "initial-priority": 0}
    ManifestGroup.objects.update(is_enabled=False)  # by a colleague, since the page was opened
    operator.submit(path, priority=3, max_active_jobs=2, **shown)
    stored = ManifestGroup.objects.values_list("is_enabled", "priority", "max_active_jobs")
    assert stored.get() == (False, 3, 2)


@pytest.fixture
def key(operator, administrator):
    """A key that a superuser created for the operator."""
    page = administrator.submit(url(KEYS, "add"), name="deploy", user=operator.user.username)
    return page.context["key"]


def test_only_a_superuser_creates_a_key(operator):
    asked = {"name": "deploy", "user": operator.user.username}
    assert operator.submit(url(KEYS, "add"), **asked).status_code == 403
    assert not ApiKey.objects.exists()


def test_a_key_for_an_unknown_user_is_refused(administrator):
    assert "no such user" in text(administrator.submit(url(KEYS, "add"), name="x", user="nobody"))
    assert not ApiKey.objects.exists()


def test_a_new_key_acts_as_its_user(operator, key):
    assert actor_of_api_key(key).user == operator.user


def test_a_key_is_not_shown_again(administrator, key):
    assert key not in administrator.get(row_url(ApiKey.objects.get())).text


def test_only_a_superuser_revokes_a_key(operator, administrator, key):
    stored = ApiKey.objects.get()
    assert operator.submit(url(KEYS, "revoke", stored)).status_code == 403
    administrator.submit(url(KEYS, "revoke", stored))
    assert actor_of_api_key(key) is None


def test_a_user_who_has_a_key_can_still_be_deleted(operator, administrator):
    Api(operator.user)
    administrator.submit(reverse("admin:auth_user_delete", args=[operator.user.pk]), post="yes")
    assert ApiKey.objects.get().user is None


def test_the_quota_list_shows_the_items_that_a_user_has_sent(operator):
    items = [{"ref": str(n), "train": "test.succeeds"} for n in range(3)]
    Api(operator.user).http.post("/v1/queue/batch", {"items": items}, "application/json")
    assert f"{operator.user.username} 3 299,997 3" in text(operator.get(url(QUOTA)))


def test_the_audit_log_is_exported_as_filtered(operator, viewer):
    viewer.plan(RUNS, "cancel")
    operator.plan(RUNS, "cancel")
    _, line = b"".join(viewer.get(url(AUDIT, "export", result="denied"))).decode().splitlines()
    assert f"user:{viewer.user.pk},console plan,DENIED" in line


def upload(console, content, target="manifests"):
    file = SimpleUploadedFile("jobs.csv", content.encode())
    return console.submit(url(IMPORT), target=target, file=file)


def test_an_upload_is_previewed_before_anything_is_written(operator):
    page = upload(operator, "ref,train\none,test.succeeds\ntwo,no.such\n")
    assert "Created 1 Changed 0 Unchanged 0 Invalid 1" in text(page)
    assert "3 two train: No such train is loaded." in text(page)
    assert not Manifest.objects.exists()

    operation = operator.confirm(page)
    assert Manifest.objects.get().external_id == "one"
    assert "Line Ref Reason 3 two train:" in text(operator.get(row_url(operation)))


def test_an_upload_is_refused_with_its_cause(operator):
    page = upload(operator, "ref,train,priorty\none,test.succeeds,1\n")
    assert "unknown column: “priorty”" in text(page)
    assert last_audit() == ("console import", "INVALID")


def test_a_viewer_cannot_upload(viewer):
    assert upload(viewer, "ref,train\none,test.succeeds\n", "queue").status_code == 403


def test_a_filtered_export_imports_unchanged(operator):
    ManifestFactory(external_id="wanted")
    ManifestFactory()
    exported = b"".join(operator.get(url(MANIFESTS, "export", external_id_contains="want")))
    assert "Created 0 Changed 0 Unchanged 1 Invalid 0" in text(upload(operator, exported.decode()))


def test_an_export_with_an_unknown_filter_is_refused(operator):
    assert operator.get(url(MANIFESTS, "export", misspelt="x")).status_code == 400
