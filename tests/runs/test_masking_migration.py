"""The migration that masks what earlier versions stored in clear."""

import json
from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.apps import apps
from django.db import connection

from runs import migrations
from runs.models import QueueEntry, Run
from tests.support.factories import EntryFactory, RunFactory
from trax.core.inputs.serialization import MASK

pytestmark = pytest.mark.django_db

[NAME] = [it.name for it in iter_modules(migrations.__path__) if "mask_stored" in it.name]
migration = import_module(f"runs.migrations.{NAME}")
ARGUMENTS = {"session_id": "abcdef123", "n": 1}
TASK = {"input": json.dumps(ARGUMENTS), "captured": '{"trax.tasks": {}}'}


def migrate():
    for operation in migration.Migration.operations:
        operation.code(apps, connection.schema_editor())
    return list(Run.objects.values()), list(QueueEntry.objects.values())


def ended(**entry):
    run = RunFactory(state="COMPLETED", output='"Left abcdef123."')
    QueueEntry.objects.filter(pk=run.entry_id).update(**TASK | entry)
    return run.pk


def test_ended_tasks_are_masked_in_batches_and_only_once(monkeypatch):
    monkeypatch.setattr(migration, "IDS_PER_BATCH", 2)
    ids = [ended() for _ in range(5)]

    assert migrate() == migrate()

    for run in [Run.objects.get(pk=pk) for pk in ids]:
        given, result = run.entry.stored_input, run.stored_result
        assert (given.masked(), given.revealed()) == ({"session_id": MASK, "n": 1}, ARGUMENTS)
        assert (result.masked(), result.revealed()) == (f"Left {MASK}.", "Left abcdef123.")


def test_a_trains_input_a_waiting_task_and_one_keyed_by_the_value_stay():
    ended(captured="")
    ended(key="abcdef123")
    ended(job_key=EntryFactory(**TASK).job_key)

    migrate()

    assert set(QueueEntry.objects.values_list("input", "secrets")) == {(TASK["input"], "")}
