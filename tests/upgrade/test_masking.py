"""The migration that masks what earlier versions stored in clear, on the tables that it finds."""

import json
from importlib import import_module
from pathlib import Path
from uuid import uuid4

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.upgrade.conftest import load, own_database
from trax.core.inputs.serialization import MASK
from trax.core.inputs.stored import Input

pytestmark = [pytest.mark.usefixtures("apps", "db"), pytest.mark.slow]

migration = import_module("runs.migrations.0013_mask_stored_secrets")
ARGUMENTS = {"session_id": "abcdef123", "n": 1}
TASK = {"input": json.dumps(ARGUMENTS), "secrets": "", "captured": '{"trax.tasks": {}}'}


@pytest.fixture(scope="module")
def apps(django_db_setup, django_db_blocker, tmp_path_factory):
    with django_db_blocker.unblock(), own_database(tmp_path_factory.mktemp("masking")):
        load(Path(__file__).with_name(f"format-2.{connection.vendor}.sql").read_text())
        yield MigrationExecutor(connection).migrate(migration.Migration.dependencies).apps


@pytest.fixture
def entries(apps):
    return apps.get_model("runs", "QueueEntry").objects


@pytest.fixture
def runs(apps):
    return apps.get_model("runs", "Run").objects


@pytest.fixture
def migrate(apps, entries, runs):
    def run():
        for operation in migration.Migration.operations:
            operation.code(apps, connection.schema_editor())
        return list(runs.order_by("pk").values()), list(entries.order_by("pk").values())

    return run


@pytest.fixture
def task(entries):
    """Makes a task of a copy of one of the dump's entries."""

    def add(status, **fields):
        like = entries.filter(status=status, manifest=None, key=None).values().first()
        own = {"id": None, "external_id": uuid4().hex, "job_key": uuid4().hex}
        return entries.create(**like | own | TASK | fields)

    return add


def test_tasks_are_masked_in_batches_and_only_once(monkeypatch, migrate, task, entries, runs):
    monkeypatch.setattr(migration, "IDS_PER_BATCH", 2)
    tasks = [task(status) for status in ["QUEUED", "CANCELLED", *["DISPATCHED"] * 3]]
    like = runs.filter(state="COMPLETED").values().first() | {"output": '"Left abcdef123."'}
    ended = [runs.create(**like | {"id": None, "entry_id": it.pk}) for it in tasks[2:]]

    assert migrate() == migrate()

    for entry in tasks:
        given = Input(*entries.values_list("input", "secrets").get(pk=entry.pk))
        assert (given.masked(), given.revealed()) == ({"session_id": MASK, "n": 1}, ARGUMENTS)
    for run in ended:
        result = Input(*runs.values_list("output", "output_secrets").get(pk=run.pk))
        assert (result.masked(), result.revealed()) == (f"Left {MASK}.", "Left abcdef123.")


def test_a_trains_input_an_edited_task_and_one_keyed_by_the_value_stay(migrate, task, entries):
    edited = entries.filter(external_id="edited")
    edited.update(**TASK)
    ids = [edited.get().pk, task("QUEUED", captured="").pk, task("QUEUED", key="abcdef123").pk]

    migrate()

    assert set(entries.filter(pk__in=ids).values_list("input", "secrets")) == {(TASK["input"], "")}
