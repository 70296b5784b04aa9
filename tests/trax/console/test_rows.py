"""The page of one row, and its buttons."""

import re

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
from trax.api_keys import actor_of_key
from trax.models import ApiKey


def test_a_run_shows_its_steps_failure_attempts_children_and_dead_letter(viewer):
    EntryFactory(train_name="test.fails", max_retries=1)
    testing.drain()
    first, last = Run.objects.order_by("pk")
    child = RunFactory(parent_id=last.pk)
    page = viewer.get(row_url(last))

    assert re.search(r"Steps call Failed \d+ ms TimeoutError in “call”.*Traceback", text(page))
    assert {row_url(first), row_url(child), row_url(last.dead_letter)} <= set(links(page))


def test_a_row_has_buttons_only_for_what_would_change_it(operator):
    assert list(operator.get(row_url(ManifestFactory())).context["actions"]) == [
        "disable",
        "trigger",
    ]
    assert not operator.get(row_url(RunFactory(state="COMPLETED"))).context["actions"]


def test_one_dead_letter_is_acknowledged_at_once_but_only_with_a_note(operator):
    path = url(LETTERS, "act", DeadLetterFactory())
    operator.submit(path, action="acknowledge")
    assert last_audit() == ("console act", "INVALID")
    operator.submit(path, action="acknowledge", note="Known.")
    assert DeadLetter.objects.get().note == "Known."
    assert "It had already been acknowledged." in text(operator.submit(path, action="requeue"))


def test_an_ended_run_is_requeued_once(operator, viewer):
    path = url(RUNS, "requeue", RunFactory(state="FAILED"))
    assert viewer.submit(path).status_code == 403
    assert operator.submit(path, ask_afresh="on").context["row"].ask_afresh
    assert "Its job is still queued" in text(operator.submit(path))
    assert QueueEntry.objects.queued().count() == 1


def test_a_train_is_paused_limited_and_resumed(operator, viewer):
    train = Train.objects.create(name="mine")

    def press(console, name, **data):
        console.submit(url(TRAINS, name, train), **data)
        return Train.objects.values_list("is_paused", "max_active_jobs").get()

    assert press(viewer, "pause") == (False, None)
    assert press(operator, "pause") == (True, None)
    assert press(operator, "limit", max_active_jobs=4) == (True, 4)
    assert press(operator, "limit", max_active_jobs=0) == (True, 4)
    assert press(operator, "limit", max_active_jobs="") == (True, None)
    assert press(operator, "resume") == (False, None)


def test_only_a_superuser_restricts_a_train(operator, administrator):
    train, group = Train.objects.create(name="mine"), Group.objects.create(name="Finance")
    path = url(TRAINS, "restrict", train)
    assert operator.submit(path, restricted_to=group.pk).status_code == 403
    assert last_audit() == ("console train restrict", "DENIED")
    assert not train.restricted_to.exists()
    administrator.submit(path, restricted_to=group.pk)
    assert train.restricted_to.get() == group


def test_a_group_is_edited_within_the_limits_of_the_api(operator, viewer):
    path = url(GROUPS, "edit", GroupFactory())
    assert viewer.submit(path, priority=1).status_code == 403
    assert "It must be from 0 to 31." in text(operator.submit(path, priority=32))
    shown = {"is_enabled": "on", "initial-is_enabled": "True", "initial-priority": 0}
    ManifestGroup.objects.update(is_enabled=False)  # by a colleague, since the page was opened
    operator.submit(path, priority=3, max_active_jobs=2, **shown)
    stored = ManifestGroup.objects.values_list("is_enabled", "priority", "max_active_jobs")
    assert stored.get() == (False, 3, 2)


def test_only_a_superuser_creates_or_revokes_a_key_which_is_shown_once(operator, administrator):
    asked = {"name": "deploy", "user": operator.user.username}
    assert operator.submit(url(KEYS, "add"), **asked).status_code == 403
    assert "no such user" in text(administrator.submit(url(KEYS, "add"), name="x", user="nobody"))
    key = administrator.submit(url(KEYS, "add"), **asked).context["key"]
    stored = ApiKey.objects.get()

    assert actor_of_key(key).user == operator.user
    assert key not in administrator.get(row_url(stored)).text
    assert operator.submit(url(KEYS, "revoke", stored)).status_code == 403
    administrator.submit(url(KEYS, "revoke", stored))
    assert actor_of_key(key) is None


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
    assert "3 train: No such train is loaded." in text(page)
    assert not Manifest.objects.exists()

    operation = operator.confirm(page)
    assert Manifest.objects.get().external_id == "one"
    assert "Line Reason 3 train:" in text(operator.get(row_url(operation)))


def test_an_upload_is_refused_with_its_cause(operator, viewer):
    assert "colour" in text(upload(operator, "ref,colour\none,red\n"))
    assert last_audit() == ("console import", "INVALID")
    assert upload(viewer, "ref,train\none,test.succeeds\n", "queue").status_code == 403


def test_an_export_has_the_filtered_manifests_and_imports_unchanged(operator):
    ManifestFactory(external_id="wanted")
    ManifestFactory()
    exported = b"".join(operator.get(url(MANIFESTS, "export", external_id_contains="want")))
    assert "Created 0 Changed 0 Unchanged 1 Invalid 0" in text(upload(operator, exported.decode()))
    assert operator.get(url(MANIFESTS, "export", misspelt="x")).status_code == 400
