"""Which manifests are queued, and when."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from manifests.models import Manifest, ManifestGroup
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    ManifestFactory,
    RunFactory,
    many,
)
from tests.support.interfaces import command, run_operations
from tests.support.jobs import fresh, manifest, start_runs, states, waiting
from trax.engine import scheduler
from trax.jobs.holds import Hold, why_not_scheduled
from trax.testing import drain

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)
HOURLY = [{"cron": "0 * * * *"}, {"interval_seconds": 3_600}]


@pytest.fixture(autouse=True)
def at(time_machine):
    """Moves the clock to some hours after noon, and lets the scheduler look."""

    def move(hours):
        time_machine.move_to(NOON + hours * HOUR, tick=False)
        scheduler.tick()

    time_machine.move_to(NOON, tick=False)
    return move


@pytest.mark.parametrize("schedule", HOURLY)
def test_a_manifest_is_queued_once_when_its_slot_comes(at, schedule):
    job = manifest(priority=9, input={"n": 3}, **schedule)
    at(0.99)
    assert waiting() == []

    at(1)

    [entry] = waiting()
    assert (entry.manifest, entry.priority, entry.input) == (job, 9, job.input)
    assert len(drain()) == 1
    assert fresh(job).next_run_at == NOON + 2 * HOUR


@pytest.mark.parametrize("schedule", HOURLY)
def test_after_downtime_a_manifest_fires_once_and_keeps_its_beat(at, schedule):
    job = manifest(**schedule)

    at(50.5)

    assert len(drain()) == 1
    assert fresh(job).next_run_at == NOON + 51 * HOUR


def test_a_once_manifest_fires_once_and_one_on_demand_never(at):
    once = manifest("once", run_at=NOON + HOUR)
    manifest("on-demand")
    assert drain() == []

    at(2)
    assert [run.manifest for run in drain()] == [once]
    at(100)
    assert drain() == []


def test_a_dependent_runs_after_each_success_of_its_parent():
    parent = manifest("parent")
    manifest("child", depends_on="parent")
    manifest("grandchild", depends_on="child")
    assert drain() == []

    for _ in range(2):
        EntryFactory(manifest=parent)
        assert [run.manifest.external_id for run in drain()] == ["parent", "child", "grandchild"]


def test_a_dependent_does_not_run_after_a_failure():
    EntryFactory(manifest=manifest("parent", "test.fails"))
    manifest("child", depends_on="parent")

    assert states(drain()) == ["FAILED"]


HOLDS = {
    "It is disabled.": lambda job: Manifest.objects.update(is_enabled=False),
    "Its group is disabled.": lambda job: ManifestGroup.objects.update(is_enabled=False),
    "It already has an entry in the queue.": lambda job: EntryFactory(manifest=job),
    "It has an active run.": lambda job: RunFactory(manifest=job),
    "It has a dead letter that awaits intervention.": lambda job: DeadLetterFactory(manifest=job),
}


@pytest.mark.parametrize(("reason", "hold"), HOLDS.items(), ids=HOLDS)
def test_a_held_manifest_is_not_queued_and_can_say_why(at, reason, hold):
    job = manifest(cron="0 * * * *")
    hold(job)
    before = waiting()

    at(1)

    assert waiting() == before
    assert why_not_scheduled([job.pk]) == {job.pk: Hold(reason)}


def test_a_dead_letter_does_not_hold_a_manifest_that_says_so(at):
    DeadLetterFactory(manifest=manifest(cron="0 * * * *", hold_on_dead_letter=False))

    at(1)

    assert len(waiting()) == 1


def test_a_blocked_slot_is_passed_but_a_once_or_dependent_run_stays_owed(at):
    parent = manifest("parent")
    manifest("cron", group="held", cron="0 * * * *")
    manifest("interval", group="held", interval_seconds=3_600)
    manifest("once", group="held", run_at=NOON + HOUR)
    manifest("dependent", group="held", depends_on="parent")
    ManifestGroup.objects.filter(name="held").update(is_enabled=False)
    EntryFactory(manifest=parent)
    at(1)
    assert len(drain()) == 1

    ManifestGroup.objects.update(is_enabled=True)
    at(1.5)

    assert {run.manifest.external_id for run in drain()} == {"once", "dependent"}


def test_held_manifests_do_not_clog_the_scheduler(at):
    held = ManifestGroup.objects.create(name="held", is_enabled=False)
    owed = {"schedule_type": "ONCE", "run_at": NOON, "next_run_at": NOON}
    many(ManifestFactory, 600, group=held, **owed)
    job = manifest(cron="0 * * * *")

    at(1)
    at(1)

    assert [entry.manifest for entry in waiting()] == [job]
    assert not Manifest.objects.due(timezone.now()).exists()


def test_a_schedule_that_cannot_be_read_is_logged_and_stops_no_other(at, caplog):
    broken, sound = manifest("broken", cron="0 * * * *"), manifest(cron="0 * * * *")
    Manifest.objects.filter(pk=broken.pk).update(timezone="Mars/Olympus")

    at(1)

    assert [entry.manifest for entry in waiting()] == [sound]
    assert f"manifest={broken.pk} has a schedule that cannot be read" in caplog.text


def test_disabling_holds_the_entry_that_was_already_scheduled(at):
    manifest(cron="0 * * * *")
    at(1)

    manifest(enabled=False)
    assert start_runs() == []
    manifest(enabled=True)
    assert len(start_runs()) == 1


def by_ref(api, job, on):
    api.mutate(f'{"enable" if on else "disable"}Manifest(externalId: "job") {{ count }}')


def by_ids(api, job, on):
    api.mutate(f"setManifestsEnabled(ids: [{job.pk}], enabled: {str(on).lower()}) {{ count }}")


def by_edit(api, job, on):
    api.mutate(f"updateManifest(id: {job.pk}, input: {{isEnabled: {str(on).lower()}}}) {{ count }}")


def by_batch(api, job, on):
    item = f'{{ref: "job", version: {fresh(job).version}, enabled: {str(on).lower()}}}'
    api.mutate(f"updateManifests(items: [{item}]) {{ success }}")


def by_operation(api, job, on):
    kind = "ENABLE" if on else "DISABLE"
    arguments = f"kind: {kind}, filter: {{manifests: {{ids: [{job.pk}]}}}}, expectedCount: 1"
    api.mutate(f"startBulkOperation({arguments}) {{ success }}")
    run_operations()


def by_command(api, job, on):
    command("bulk", "enable" if on else "disable", "--all", "--yes")


@pytest.mark.parametrize("switch", [by_ref, by_ids, by_edit, by_batch, by_operation, by_command])
def test_three_hours_disabled_cause_no_catch_up_by_any_interface(api, at, switch):
    job = manifest(cron="0 * * * *")
    switch(api, job, on=False)
    at(3.5)

    switch(api, job, on=True)
    at(3.5)

    job = fresh(job)
    assert (job.is_enabled, job.version, job.next_run_at) == (True, 3, NOON + 4 * HOUR)
    assert waiting() == []
