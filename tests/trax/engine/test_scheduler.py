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
    """Moves the clock to some hours after noon, and runs one scheduler tick."""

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
def test_missed_slots_fire_once_without_shifting_the_schedule(at, schedule):
    job = manifest(**schedule)

    at(50.5)

    assert len(drain()) == 1
    assert fresh(job).next_run_at == NOON + 51 * HOUR


def test_a_once_manifest_fires_once(at):
    once = manifest("once", run_at=NOON + HOUR)
    assert drain() == []

    at(2)
    assert [run.manifest for run in drain()] == [once]
    at(100)
    assert drain() == []


def test_an_on_demand_manifest_never_fires(at):
    manifest("on-demand")

    for hours in (0, 2, 100):
        at(hours)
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
def test_a_held_manifest_is_skipped_with_a_reason(at, reason, hold):
    job = manifest(cron="0 * * * *")
    hold(job)
    before = waiting()

    at(1)

    assert waiting() == before
    assert why_not_scheduled([job.pk]) == {job.pk: Hold(reason)}


def test_a_manifest_can_opt_out_of_the_dead_letter_hold(at):
    DeadLetterFactory(manifest=manifest(cron="0 * * * *", hold_on_dead_letter=False))

    at(1)

    assert len(waiting()) == 1


def test_only_once_and_dependent_manifests_catch_up_after_a_hold(at):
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
    due = {"schedule_type": "ONCE", "run_at": NOON, "next_run_at": NOON}
    many(ManifestFactory, 600, group=held, **due)
    job = manifest(cron="0 * * * *")

    at(1)
    at(1)

    assert [entry.manifest for entry in waiting()] == [job]
    assert not Manifest.objects.due(timezone.now()).exists()


def test_an_unreadable_schedule_is_logged_without_stopping_others(at, caplog):
    broken, valid = manifest("broken", cron="0 * * * *"), manifest(cron="0 * * * *")
    Manifest.objects.filter(pk=broken.pk).update(timezone="Mars/Olympus")

    at(1)

    assert [entry.manifest for entry in waiting()] == [valid]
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
def test_re_enabling_does_not_catch_up_on_missed_slots(api, at, switch):
    job = manifest(cron="0 * * * *")
    switch(api, job, on=False)
    at(3.5)

    switch(api, job, on=True)
    at(3.5)

    job = fresh(job)
    assert (job.is_enabled, job.version, job.next_run_at) == (True, 3, NOON + 4 * HOUR)
    assert waiting() == []
