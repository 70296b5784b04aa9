"""A trigger's undo data holds lanes, in which 0.1.0 gave a canary the rank 32."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Replace

from operations.models import Batch
from runs.models import Lane, QueueEntry
from runs.models.entry import CANARY_RANK
from tests.support import bulk
from tests.support.jobs import manifest, stored_train, waiting

pytestmark = pytest.mark.django_db

TRAIN = "odd:32:name"


def write_old_rank_and_migrate():
    def old(*columns):
        return {it: Replace(it, Value(f":{CANARY_RANK}:odd"), Value(":32:odd")) for it in columns}

    QueueEntry.objects.update(**old("lane"))
    Batch.objects.update(**old("changes", "payloads"))
    assert Batch.objects.filter(changes__contains=":32:odd").exists()
    migration = import_module("runs.migrations.0005_canary_rank")
    for move in (migration.move_entries, migration.move_undo_data):
        move(apps, SimpleNamespace(connection=connection))


@pytest.fixture
def canary(api):
    """A stopped trigger, whose canary's entry still waits."""
    stored_train(name=TRAIN)
    manifest("one", TRAIN), manifest("two", TRAIN)
    operation = bulk.run(api, "TRIGGER", bulk.MANIFESTS, canary=1)
    return bulk.accepted(bulk.control(api, "stop", operation))


def test_a_canarys_trigger_can_be_undone(api, canary):
    write_old_rank_and_migrate()

    assert (bulk.counts(bulk.undo(api, canary)), waiting()) == ((1, 1, 0), [])


def test_an_undo_that_was_already_planned_carries_on(api, canary):
    undo = bulk.accepted(bulk.control(api, "undo", canary))

    write_old_rank_and_migrate()

    assert (bulk.counts(bulk.carry_out(api, undo)), waiting()) == ((1, 1, 0), [])


def test_an_undo_puts_an_entry_back_in_the_canarys_lane(api, canary):
    QueueEntry.objects.update(by_operator=False)  # so that the next trigger takes it over
    later = bulk.run(api, "TRIGGER", bulk.MANIFESTS)

    write_old_rank_and_migrate()

    assert bulk.counts(bulk.undo(api, later)) == (2, 2, 0)
    [lane] = [Lane.parse(entry.lane) for entry in waiting()]
    assert (lane.rank, lane.train_name) == (CANARY_RANK, TRAIN)
