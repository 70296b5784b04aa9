from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from manifests.models import Manifest, ManifestGroup
from manifests.trains.limits import delete_group
from operations.actors import Actor
from operations.models import AuditEntry
from tests.manifests.test_access import RESTRICTED, restrict
from tests.support import jobs
from tests.support.factories import (
    EntryFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
    UserFactory,
)
from tests.support.faults import uncommitted
from tests.support.processes import until
from tests.trax.console.support import GROUPS, RUNS, Console, links, listed, row_url, text, url
from trax.core.errors import Refused


def queue_in(group, train="test.succeeds"):
    manifest = ManifestFactory(group=group, train_name=train)
    return EntryFactory(manifest=manifest, group_id=group.pk)


@pytest.fixture
def full(db):
    group = GroupFactory(name="exports", max_active_jobs=1)
    jobs.host(trains=["test.succeeds"])
    RunFactory(manifest=ManifestFactory(group=group))
    queue_in(group), queue_in(group), queue_in(GroupFactory())
    return group


def test_a_full_group_shows_what_runs_and_what_waits(viewer, full):
    page = viewer.get(row_url(full))

    assert "Queued 2 Running 1 of 1" in text(page)
    assert text(page).count("Its group exports is at its limit") == 2
    running = url(RUNS, group="exports", train_state="in_progress")
    assert running in links(page)
    assert len(listed(viewer.get(running))) == 1
    assert "exports Enabled 3 2 1 0 1" in text(viewer.get(url(GROUPS)))


def test_the_counts_leave_out_restricted_trains(viewer, full):
    restrict()
    queue_in(full, RESTRICTED)
    RunFactory(manifest=ManifestFactory(group=full, train_name=RESTRICTED))

    page = viewer.get(row_url(full))

    assert "Queued 2 Running 1 of 1" in text(page)
    assert RESTRICTED not in page.text


def test_the_counts_need_the_right_to_view_their_rows(full):
    console = Console(UserFactory(permissions=["manifests.view_manifestgroup"]))

    shown = text(console.get(row_url(full)))

    assert not any(word in shown for word in ("Queued", "Running", "test.succeeds"))


def test_an_empty_group_can_be_deleted(operator):
    group = GroupFactory(name="old")
    assert "Delete old" in text(operator.get(row_url(group)))

    assert "Deleted the group old." in text(operator.submit(url(GROUPS, "remove", group)))
    assert not ManifestGroup.objects.exists()
    assert AuditEntry.objects.get().details == {"id": group.pk, "group": "old"}


def test_a_group_with_manifests_cannot_be_deleted(operator, full):
    assert "Delete" not in text(operator.get(row_url(full)))
    assert "It has manifests." in text(operator.submit(url(GROUPS, "remove", full)))


def test_a_viewer_cannot_delete_a_group(viewer):
    group = GroupFactory()
    assert "Delete" not in text(viewer.get(row_url(group)))
    assert viewer.submit(url(GROUPS, "remove", group)).status_code == 403


def race(first, second):
    """Make the second call wait for the first one's locks, and return its result."""

    def is_waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def call():
        try:
            return second()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, uncommitted(first):
        future = pool.submit(call)
        until(is_waiting)
    return future.result()


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_deletion_waits_for_a_manifest_that_joins_the_group():
    group = GroupFactory(name="old")

    with pytest.raises(Refused, match="It has manifests"):
        race(lambda: jobs.manifest(group="old"), lambda: delete_group(group, Actor.command_line()))


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_manifest_makes_its_group_again_if_that_is_being_deleted():
    group = GroupFactory(name="old")

    race(lambda: delete_group(group, Actor.command_line()), lambda: jobs.manifest(group="old"))

    assert Manifest.objects.get().group.name == "old"
