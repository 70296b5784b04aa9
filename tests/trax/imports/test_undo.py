import json
import random
from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from manifests.models import Manifest
from operations.actors import Actor
from operations.bulk.retry_and_undo import plan_undo
from operations.bulk.selection import CHANGED_SINCE
from runs.actions import RUN_STARTED
from runs.models import QueueEntry
from tests.support.factories import EntryFactory, ManifestFactory, RunFactory, UserFactory
from tests.support.interfaces import command
from tests.support.jobs import change_waiting, start_runs
from tests.trax.console.support import OPERATIONS, Console, text, url
from trax.engine import scheduler
from trax.imports.manifests import DECLARED_SINCE

FAMILY = "ref,train,depends_on\nparent,test.succeeds,\nchild,test.succeeds,parent\n"
JOBS = "ref,train,input.n\na,test.succeeds,{0}\nb,test.succeeds,{0}\n"
PAST, FUTURE = "2020-01-01T00:00Z", "2090-01-01T00:00Z"


def undo(output):
    return command("bulk", "undo", output.json["id"], "--yes", "--json")


def snapshot(*without):
    rows = Manifest.objects.order_by("pk").values()
    return [{name: value for name, value in row.items() if name not in without} for row in rows]


def test_a_changed_manifest_goes_back_under_a_higher_version(load):
    EntryFactory(manifest=ManifestFactory(external_id="a", priority=2))

    undo(load("ref,priority\na,7\n"))

    assert Manifest.objects.values_list("priority", "version").get() == (2, 3)
    assert QueueEntry.objects.get().priority == 2


def test_manifests_that_were_edited_since_are_left_alone(load, failures):
    ManifestFactory(external_id="old")
    imported = load("ref,train,priority\nold,,7\nnew,test.succeeds,7\n")
    load("ref,priority\nold,8\nnew,8\n")

    assert list(failures(undo(imported)).values()) == [CHANGED_SINCE] * 2
    assert list(Manifest.objects.values_list("priority", flat=True)) == [8, 8]


def test_created_manifests_are_deleted_dependents_first_across_batches(load):
    chain = "".join(f"m{n + 1},test.succeeds,m{n}\n" for n in range(1_100))

    undone = undo(load(f"ref,train,depends_on\nm0,test.succeeds,\n{chain}"))

    assert (undone.json["changed"], Manifest.objects.count()) == (1_101, 0)


def test_a_created_manifest_stays_until_its_run_ends(load, failures):
    imported = load("ref,train\na,test.succeeds\nb,test.succeeds\n")
    run = RunFactory(manifest=Manifest.objects.get(external_id="a"), state="IN_PROGRESS")
    undone = undo(imported)
    assert list(failures(undone).values()) == ["It has an active run."]
    run.delete()

    command("bulk", "retry", undone.json["id"], "--yes")

    assert not Manifest.objects.exists()


def test_a_created_manifest_stays_if_another_now_depends_on_it(load, failures):
    imported = load("ref,train\nparent,test.succeeds\n")
    load("ref,train,depends_on\nchild,test.succeeds,parent\n")

    assert list(failures(undo(imported)).values()) == ["Other manifests depend on it."]


def test_a_created_manifest_stays_if_code_has_declared_it_since(load, failures):
    imported = load("ref,train\na,test.succeeds\n")
    Manifest.objects.update(is_declared=True)

    assert list(failures(undo(imported)).values()) == [DECLARED_SINCE]
    assert Manifest.objects.exists()


@pytest.mark.parametrize(("target", "fate"), [("manifests", "deleted"), ("queue", "withdrawn")])
def test_the_plan_of_an_undo_says_what_becomes_of_new_rows(load, target, fate):
    imported = load(JOBS.format(1), target=target)
    console = Console(UserFactory(is_superuser=True, is_staff=True))

    printed = command("bulk", "undo", imported.json["id"], "--dry-run")
    page = console.submit(url(OPERATIONS, "undo", imported.json["id"]))

    assert f"are {fate}" in printed.out + printed.err
    assert f"are {fate}" in text(page)


def test_an_undo_needs_the_permission_to_delete(load):
    imported = load("ref,train\na,test.succeeds\n")
    allowed = [f"manifests.{verb}_manifest" for verb in ("view", "add", "change")]
    user = UserFactory(permissions=[*allowed, "operations.view_bulkoperation"])

    with pytest.raises(PermissionDenied, match="delete"):
        plan_undo(imported.json["id"], Actor.stored(f"user:{user.pk}"))


@pytest.mark.parametrize("edit", [f"run_at\na,{FUTURE}", "cron\na,0 0 1 1 *", "timezone\na,CET"])
def test_a_schedule_that_had_fired_does_not_become_due_again(load, edit):
    load(f"ref,train,run_at\na,test.succeeds,{PAST}\n")
    scheduler.tick()

    assert undo(load(f"ref,{edit}\n")).json["changed"] == 1

    assert Manifest.objects.values_list("run_at__year", "next_run_at").get() == (2020, None)


def test_a_one_off_that_a_past_date_fired_is_due_again_at_its_future_date(load):
    load(f"ref,train,run_at\na,test.succeeds,{FUTURE}\n")
    imported = load(f"ref,run_at\na,{PAST}\n")
    scheduler.tick()

    undo(imported)

    assert QueueEntry.objects.count() == 1
    assert Manifest.objects.values_list("run_at__year", "next_run_at__year").get() == (2090, 2090)


@pytest.mark.parametrize("edit", ["run_at\na,2021-01-01T00:00Z", "timezone\na,CET", "group\na,g"])
def test_a_schedule_that_fired_after_the_import_does_not_become_due_again(load, edit):
    load(f"ref,train,run_at\na,test.succeeds,{PAST}\n")
    imported = load(f"ref,{edit}\n")
    scheduler.tick()

    assert undo(imported).json["changed"] == 1

    assert (QueueEntry.objects.count(), Manifest.objects.get().next_run_at) == (1, None)


def test_a_new_time_zone_keeps_the_run_that_a_parent_made_due(load):
    load(FAMILY)
    child = Manifest.objects.filter(external_id="child")
    child.update(next_run_at=(due := timezone.now()))

    assert load("ref,timezone\nchild,CET\n").json["changed"] == 1

    assert child.get().next_run_at == due


@pytest.mark.parametrize(("before", "since"), [(None, PAST), (PAST, None)])
def test_undoing_a_time_zone_leaves_a_dependent_as_due_as_it_is(load, before, since):
    load(FAMILY)
    child = Manifest.objects.filter(external_id="child")
    child.update(next_run_at=before)
    imported = load("ref,timezone\nchild,CET\n")
    child.update(next_run_at=since)

    assert undo(imported).json["changed"] == 1

    assert child.filter(next_run_at=since).exists()


def test_a_recurring_schedule_goes_on_from_its_next_slot(load):
    load("ref,train,interval_seconds\na,test.succeeds,3600\n")
    slot = Manifest.objects.get().next_run_at
    imported = load("ref,interval_seconds\na,60\n")

    with time_machine.travel(slot + timedelta(minutes=90)):
        undo(imported)

    assert Manifest.objects.get().next_run_at == slot + timedelta(hours=2)


def test_the_corrected_file_imports_after_an_undo(load):
    undo(load(JOBS.format(1), target="queue"))

    assert load(JOBS.format(2), target="queue").json["changed"] == 2
    assert [each.stored_input.masked()["n"] for each in QueueEntry.objects.queued()] == [2, 2]


def test_a_job_that_has_started_keeps_its_ref(load, failures):
    imported = load(JOBS.format(1), target="queue")
    assert [run.job.external_id for run in start_runs(1)] == ["a"]

    assert list(failures(undo(imported)).values()) == [RUN_STARTED]
    assert list(failures(load(JOBS.format(2), target="queue"))) == [2]


def test_a_job_that_was_edited_since_stays_queued(load, failures):
    imported = load(JOBS.format(1), target="queue")
    change_waiting(QueueEntry.objects.filter(external_id="a"), priority=5)

    assert list(failures(undo(imported)).values()) == [CHANGED_SINCE]
    assert QueueEntry.objects.queued().get().external_id == "a"


def test_a_job_withdrawn_before_the_undo_frees_its_ref_and_cannot_come_back(load):
    imported = load(JOBS.format(1), target="queue")
    withdrawal = command("bulk", "withdraw", "--all", "--yes", "--json")
    undo(imported)

    assert undo(withdrawal).json["changed"] == 0
    assert load(JOBS.format(2), target="queue").json["changed"] == 2


def random_file(chance, refs):
    """JSON Lines in which each row sets some fields, and may depend on any ref above it."""
    rows = []
    for index, ref in enumerate(refs):
        word = chance.choice(["é€", "=1+1", 'a "b"\nc', "007", "<clear>x"])
        row = chance.choice(
            [
                {"train": "test.succeeds", "input": {"n": chance.randrange(9), "padding": word}},
                {"train": "test.signs_in", "input": {"customer_id": 1, "password": word * 3}},
            ]
        ) | chance.choice(
            [
                {},
                {"cron": chance.choice(["0 3 1 1 *", "0 0 29 2 *"])},
                {"interval_seconds": chance.randrange(9_000, 9_009)},
                {"run_at": chance.choice([PAST, FUTURE, "2091-05-06T07:08:09.123456+02:00"])},
                {"depends_on": chance.choice(refs[:index])} if index else {},
            ]
        )
        settings = {
            "group": chance.choice(["one", "two", "@three"]),
            "enabled": chance.random() < 0.5,
            "timezone": chance.choice(["UTC", "Europe/Paris"]),
            "priority": chance.randrange(-100, 100),
            "max_retries": chance.randrange(5),
            "timeout_seconds": chance.randrange(1, 99),
            "replay_decisions_on_retry": chance.random() < 0.5,
            "hold_on_dead_letter": chance.random() < 0.5,
        }
        row |= {name: value for name, value in settings.items() if chance.random() < 0.5}
        rows.append(json.dumps({"ref": ref, **row}))
    return "\n".join(rows)


@pytest.fixture(params=range(8))
def chance(request, load):
    """A seeded source of choices, with thirty manifests made from it."""
    seeded = random.Random(request.param)
    assert load(random_file(seeded, [f"{n:03}" for n in range(30)])).json["changed"] == 30
    return seeded


def test_importing_any_export_changes_nothing(load, chance):
    before = snapshot()

    assert load(command("export", "manifests").out).json["preview"]["unchanged"] == 30
    assert snapshot() == before


def test_any_import_and_its_undo_restore_every_field(load, chance):
    before = snapshot("version")
    imported = load(random_file(chance, [f"{n:03}" for n in chance.sample(range(45), 35)]))
    assert min(imported.json["preview"][name] for name in ("created", "changed")) > 0

    assert undo(imported).json["failed"] == 0

    assert snapshot("version") == before
