from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from manifests.models import Train
from runs.models import QueueEntry, WaitingEntry
from tests.support import bulk
from tests.support.bulk import MANIFESTS, QUEUE
from tests.support.factories import EntryFactory, ManifestFactory, many
from trax.testing import drain


@pytest.fixture
def due_tomorrow(db):
    return EntryFactory(manifest=ManifestFactory(), run_at=timezone.now() + timedelta(days=1))


def test_each_manifest_runs_once_even_a_disabled_one(api):
    manifests = [ManifestFactory(), ManifestFactory(is_enabled=False)]

    operation = bulk.run(api, "TRIGGER", MANIFESTS)

    assert bulk.counts(operation) == (2, 2, 0)
    assert [run.manifest for run in drain()] == manifests


def test_an_entry_that_is_already_queued_is_brought_forward(api, due_tomorrow):
    operation = bulk.run(api, "TRIGGER", MANIFESTS)

    assert bulk.counts(operation) == (1, 1, 0)
    assert QueueEntry.objects.get(run_at__lte=timezone.now()) == due_tomorrow


def test_a_second_trigger_before_the_run_changes_nothing(api):
    ManifestFactory()
    bulk.run(api, "TRIGGER", MANIFESTS)

    second = bulk.run(api, "TRIGGER", MANIFESTS)

    assert (second["actionable"], bulk.counts(second)) == (0, (1, 0, 0))
    assert QueueEntry.objects.count() == 1


def test_an_undo_withdraws_the_entries_that_it_queued(api):
    many(ManifestFactory, 2)

    undo = bulk.undo(api, bulk.run(api, "TRIGGER", MANIFESTS))

    assert bulk.counts(undo) == (2, 2, 0)
    assert drain() == []


@pytest.mark.parametrize("options", [{}, {"askAfresh": True, "canary": 1}])
def test_an_undo_restores_an_entry_that_was_brought_forward(api, due_tomorrow, options):
    before = bulk.every_row()

    undo = bulk.undo(api, bulk.run(api, "TRIGGER", MANIFESTS, **options))

    assert bulk.counts(undo) == (1, 1, 0)
    assert bulk.every_row() == before


def test_an_undo_reports_a_run_that_has_started(api):
    manifest = ManifestFactory()
    trigger = bulk.run(api, "TRIGGER", MANIFESTS)
    drain()

    assert bulk.failures(bulk.undo(api, trigger)) == {manifest.pk: "Its run has already started."}


def test_an_undo_leaves_the_entry_of_a_later_trigger(api):
    ManifestFactory()
    first = bulk.run(api, "TRIGGER", MANIFESTS)
    bulk.run(api, "WITHDRAW", QUEUE)
    bulk.run(api, "TRIGGER", MANIFESTS)

    assert bulk.counts(bulk.undo(api, first)) == (1, 0, 0)
    assert len(drain()) == 1


def test_an_undo_does_not_put_back_an_entry_that_was_triggered_again(api, due_tomorrow):
    first = bulk.run(api, "TRIGGER", MANIFESTS)
    bulk.undo(api, first)
    bulk.run(api, "TRIGGER", MANIFESTS)

    undo = bulk.undo(api, first)

    assert bulk.failures(undo) == {due_tomorrow.manifest_id: "It has been changed since."}


def test_a_process_without_the_code_reads_the_trains_queue_once(api):
    Train.objects.create(name="elsewhere", queue="slow")
    many(ManifestFactory, 20, train_name="elsewhere")

    with CaptureQueriesContext(connection) as queries:
        bulk.run(api, "TRIGGER", bulk.MANIFESTS)

    lanes = WaitingEntry.objects.values_list("job__queue", "queue")
    assert list(lanes) == [("slow", "slow")] * 20
    assert sum('"trax_train"."queue"' in query["sql"] for query in queries) == 1
