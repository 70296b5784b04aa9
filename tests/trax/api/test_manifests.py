"""Reading, triggering and editing manifests."""

from datetime import UTC, datetime, timedelta

import pytest

from manifests.models import Manifest
from tests.support.factories import EntryFactory, ManifestFactory, RunFactory
from tests.support.jobs import fresh, manifest, waiting
from trax.api.graphql.schema import schema

NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)
ANSWER = "{ success count id message }"


@pytest.fixture(autouse=True)
def _at_noon(time_machine):
    time_machine.move_to(NOON, tick=False)


def test_manifest_detail_returns_every_field(api):
    job = manifest(cron="0 2 * * *", timezone="Europe/Paris", group="night", timeout_seconds=60)
    fields = " ".join(schema.graphql_schema.get_type("ManifestDetail").fields)

    assert api.query(f"manifestDetail(id: {job.pk}) {{ {fields} }}") == {
        "id": job.pk,
        "externalId": "job",
        "name": "test.succeeds",
        "isEnabled": True,
        "scheduleType": "CRON",
        "scheduleText": "At 02:00 every day (Europe/Paris)",
        "cronExpression": "0 2 * * *",
        "intervalSeconds": None,
        "maxRetries": 3,
        "timeoutSeconds": 60,
        "priority": 0,
        "lastSuccessfulRun": None,
        "manifestGroupId": job.group_id,
        "manifestGroupName": "night",
        "dependsOnManifestId": None,
        "replayDecisionsOnRetry": True,
        "nextRuns": [f"2026-06-0{day}T00:00:00+00:00" for day in range(2, 7)],
        "version": 1,
        "scheduledAt": None,
        "nextScheduledRun": "2026-06-02T00:00:00+00:00",
        "timezone": "Europe/Paris",
        "holdOnDeadLetter": True,
        "properties": '{"n": 0, "folder": "", "padding": ""}',
    }


@pytest.mark.parametrize(
    ("schedule", "count", "slots"),
    [
        ({"interval_seconds": 60}, 1_000, 50),
        ({"interval_seconds": 60}, -1, 0),
        ({"interval_seconds": 60, "enabled": False}, 5, 0),
        ({"run_at": NOON + timedelta(days=1)}, 5, 1),
        ({}, 5, 0),
    ],
)
def test_next_runs_lists_a_bounded_number_of_upcoming_slots(api, schedule, count, slots):
    manifest(**schedule)

    [item] = api.query(f"manifests {{ items {{ nextRuns(count: {count}) }} }}")["items"]

    assert len(item["nextRuns"]) == slots


def test_a_trigger_queues_one_entry_however_often_it_is_sent(api):
    manifest()

    answers = [api.mutate(f'triggerManifest(externalId: "job") {ANSWER}') for _ in range(2)]

    [entry] = waiting()
    assert [(each["id"], each["count"]) for each in answers] == [(entry.pk, 1), (entry.pk, 0)]


def test_a_delayed_trigger_only_ever_brings_an_entry_forward(api):
    manifest()

    for delay in ("PT1H", "PT5M", "P1D"):
        api.mutate(f'triggerManifestDelayed(externalId: "job", delay: "{delay}") {ANSWER}')

    assert [entry.run_at for entry in waiting()] == [NOON + timedelta(minutes=5)]


@pytest.mark.parametrize("delay", ['"-PT5M"', '"5 minutes"', "300", '"P11Y"'])
def test_a_delay_that_is_no_duration_is_an_error(api, delay):
    field = f'triggerManifestDelayed(externalId: "job", delay: {delay}) {ANSWER}'

    [error] = api.post(f"mutation {{ operations {{ {field} }} }}")["errors"]

    assert "such as PT5M" in error["message"]


def test_a_trigger_of_several_accounts_for_each(api):
    idle, queued, replaying = ManifestFactory.create_batch(3)
    EntryFactory(manifest=queued, run_at=NOON + timedelta(hours=1))
    RunFactory(manifest=replaying, replay_of=1)
    ids = [idle.pk, queued.pk, replaying.pk, 0]

    answer = api.mutate(
        f"triggerManifests(ids: {ids}, askAfresh: true)"
        " { matched queued alreadyQueued skipped tooLateToAskAfresh notes { id } }"
    )

    assert answer == {
        "matched": 3,
        "queued": 2,
        "alreadyQueued": 1,
        "skipped": 1,
        "tooLateToAskAfresh": 1,
        "notes": [{"id": 0}, {"id": queued.pk}],
    }
    assert [entry.run_at for entry in waiting()] == [NOON] * 3


@pytest.mark.parametrize("verb", ["trigger", "enable", "disable", "cancel"])
def test_an_unknown_external_id_is_refused(api, verb):
    answer = api.mutate(f'{verb}Manifest(externalId: "nobody") {{ success message }}')

    assert answer == {"success": False, "message": "No manifest has this external id."}


def test_only_a_change_of_the_flag_is_counted(api):
    manifest()

    counts = [
        api.mutate(f'{verb}Manifest(externalId: "job") {ANSWER}')["count"]
        for verb in ("enable", "disable", "disable", "enable")
    ]

    assert counts == [0, 1, 0, 1]


def test_cancelling_a_manifest_with_no_active_run_changes_nothing(api):
    manifest()
    other = RunFactory()

    assert api.mutate(f'cancelManifest(externalId: "job") {ANSWER}')["count"] == 0
    assert not fresh(other).cancel_requested


def test_cancelling_a_manifest_flags_only_its_own_active_run(api):
    run, other = RunFactory(manifest=manifest()), RunFactory()

    assert api.mutate(f'cancelManifest(externalId: "job") {ANSWER}')["count"] == 1
    assert (fresh(run).cancel_requested, fresh(other).cancel_requested) == (True, False)


def update(api, job, changes):
    return api.mutate(f"updateManifest(id: {job.pk}, input: {{{changes}}}) {ANSWER}")


@pytest.mark.parametrize(
    ("changes", "columns"),
    [
        ("maxRetries: 0, priority: 31", {"max_retries": 0, "priority": 31}),
        ("timeoutSeconds: 5, priority: null", {"timeout_seconds": 5}),
        ("clearTimeout: true", {"timeout_seconds": None}),
        (
            'cronExpression: "30 * * * *"',
            {"cron": "30 * * * *", "next_run_at": NOON + timedelta(minutes=30)},
        ),
        (
            "scheduleType: INTERVAL, intervalSeconds: 3600",
            {"schedule_type": "INTERVAL", "cron": "", "interval_seconds": 3_600},
        ),
        (
            "scheduleType: ON_DEMAND",
            {"schedule_type": "ON_DEMAND", "cron": "", "next_run_at": None},
        ),
    ],
)
def test_an_edit_changes_what_it_names_and_the_version(api, changes, columns):
    job = manifest(cron="0 * * * *", timeout_seconds=60, priority=1)
    before = Manifest.objects.values().get()

    assert update(api, job, changes)["count"] == 1
    assert Manifest.objects.values().get() == before | columns | {"version": 2}


@pytest.mark.parametrize("changes", ["", "priority: 0", "scheduleType: CRON"])
def test_an_edit_that_changes_nothing_says_so(api, changes):
    job = manifest(cron="0 * * * *")

    assert update(api, job, changes)["message"] == "Nothing changed."
    assert fresh(job).version == 1


@pytest.mark.parametrize(
    ("changes", "start"),
    [
        ('priority: 1, cronExpression: "0 0 31 2 *"', "cronExpression: "),
        ("priority: 101", "priority: "),
        ("maxRetries: -1", "maxRetries: "),
        ("intervalSeconds: 0", "intervalSeconds: "),
        ("scheduleType: CRON", "cronExpression: The schedule type CRON needs it."),
        ("scheduleType: ON_DEMAND, intervalSeconds: 5", "intervalSeconds: It does not go with"),
        ("timeoutSeconds: 5, clearTimeout: true", "Give timeoutSeconds or clearTimeout"),
    ],
)
def test_an_invalid_edit_is_refused_by_field(api, changes, start):
    job = manifest()

    answer = update(api, job, changes)

    assert (answer["success"], fresh(job).version) == (False, 1)
    assert answer["message"].startswith(start)


def test_a_manifest_whose_code_is_gone_can_still_be_edited(api):
    assert update(api, ManifestFactory(train_name="removed"), "priority: 1")["count"] == 1


def test_an_edit_of_an_unknown_manifest_is_refused(api):
    assert update(api, Manifest(pk=404), "priority: 1")["message"] == "It no longer exists."
