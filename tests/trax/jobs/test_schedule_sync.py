"""`schedule()` in code, and `trax sync`."""

from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone
from pydantic import SecretStr

from manifests.models import Manifest
from manifests.trains.registry import ADMIN_TRAINS, definitions
from operations.models import AuditEntry
from tests.support.factories import ManifestFactory
from tests.support.interfaces import command
from tests.support.trains import Job, succeeds
from trax.jobs.schedule_sync import declarations
from trax.testing import drain
from trax.trains import schedule, train


@pytest.fixture(autouse=True)
def _nothing_declared(db):
    declarations.clear()


def deploy(*arguments, **options):
    """Syncs as a new release would whose only `schedule()` call has these arguments."""
    declarations.clear()
    schedule("job", *arguments, **options)
    output = command("sync")
    assert output.code == 0, output.err
    return Manifest.objects.get(external_id="job")


def declare_nightly_job():
    schedule("job", succeeds, Job(n=7), cron="0 2 * * *", timezone="Europe/Paris", group="night")


def test_a_schedule_call_becomes_a_manifest():
    declare_nightly_job()

    assert command("sync").out == "1 created, 0 updated, 0 unchanged, 0 disabled.\n"

    job = Manifest.objects.get()
    assert (job.cron, job.timezone, job.group.name) == ("0 2 * * *", "Europe/Paris", "night")
    assert (job.stored_input.masked()["n"], job.max_retries) == (7, 3)


def test_a_second_sync_changes_nothing():
    declare_nightly_job()
    command("sync")
    before = Manifest.objects.values().get()

    assert command("sync").out == "0 created, 0 updated, 1 unchanged, 0 disabled.\n"

    assert Manifest.objects.values().get() == before
    assert AuditEntry.objects.count() == 2


def test_an_option_removed_from_a_call_returns_to_its_default():
    deploy(succeeds, cron="0 2 * * *", group="night", priority=4, timeout_seconds=5, max_retries=0)

    job = deploy(succeeds)

    assert (job.schedule_type, job.next_run_at, job.group.name) == ("ON_DEMAND", None, "default")
    assert (job.priority, job.timeout_seconds, job.max_retries) == (0, None, 3)


def test_a_call_can_move_to_a_train_that_takes_no_input():
    deploy(succeeds, Job(n=7))
    plain = train(lambda run: None)

    job = deploy(plain)

    assert (job.train_name, job.input) == (plain.name, "")
    assert deploy(plain).version == job.version


def test_a_secret_counts_as_an_edit_only_when_it_changes():
    @train
    def signs_in(run, password: SecretStr):
        pass

    versions = [deploy(signs_in, password).version for password in ("old", "old", "new")]

    assert versions == [1, 1, 2]
    assert Manifest.objects.get().stored_input.revealed() == "new"


def test_it_never_undoes_an_operators_disable(api):
    deploy(succeeds, interval_seconds=60)
    api.mutate('disableManifest(externalId: "job") { success }')

    job = deploy(succeeds, interval_seconds=120)

    assert (job.is_enabled, job.interval_seconds) == (False, 120)


def test_a_once_manifest_does_not_fire_again_with_each_release():
    moment = timezone.now() - timedelta(hours=1)
    deploy(succeeds, run_at=moment)
    assert len(drain()) == 1

    deploy(succeeds, run_at=moment, priority=1)

    assert drain() == []


def test_a_dependent_may_be_declared_before_its_parent():
    schedule("child", succeeds, depends_on="parent")
    schedule("parent", succeeds)

    command("sync")

    assert Manifest.objects.get(external_id="child").depends_on.external_id == "parent"


@pytest.mark.parametrize(
    ("parents", "message"),
    [
        ({"a": "b", "b": "a"}, "depends_on makes a cycle"),
        ({"a": None, "b": "nobody"}, "schedule('b'): "),
    ],
)
def test_a_cycle_or_a_missing_parent_is_refused(parents, message):
    for ref, parent in parents.items():
        schedule(ref, succeeds, depends_on=parent)

    output = command("sync")

    assert (output.code, Manifest.objects.count()) == (1, 0)
    assert message in output.err


def test_an_invalid_schedule_call_raises_at_once():
    with pytest.raises(ImproperlyConfigured, match=r"schedule\('job'\): cron: "):
        schedule("job", succeeds, cron="often")


def test_a_ref_may_be_declared_twice_only_with_the_same_values():
    schedule("job", succeeds, priority=1)
    schedule("job", succeeds, priority=1)

    with pytest.raises(ImproperlyConfigured, match="called twice"):
        schedule("job", succeeds, priority=2)


def test_prune_disables_only_the_manifests_whose_call_is_gone():
    ManifestFactory(external_id="by-hand")
    schedule("gone", succeeds)
    command("sync")
    deploy(succeeds)
    assert not Manifest.objects.filter(is_enabled=False).exists()

    output = command("sync", "--prune")

    assert Manifest.objects.get(is_enabled=False).external_id == "gone"
    assert output.out.endswith("1 disabled.\nDisabled gone.\n")


def test_prune_is_refused_when_no_train_was_loaded(monkeypatch):
    deploy(succeeds)
    declarations.clear()
    for name in definitions.keys() - set(ADMIN_TRAINS):
        monkeypatch.delitem(definitions, name)

    output = command("sync", "--prune")

    assert (output.code, "TRAX_TRAINS" in output.err) == (1, True)
    assert Manifest.objects.get().is_enabled


def test_sync_names_what_is_declared_but_will_not_be_scheduled():
    schedule("parent", succeeds)
    schedule("child", succeeds, depends_on="parent")
    command("sync")
    Manifest.objects.filter(external_id="parent").update(is_enabled=False)

    assert command("sync").err.splitlines() == [
        "parent is disabled.",
        "child depends on parent, which is disabled.",
    ]
