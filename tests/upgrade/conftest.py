"""Loads a database that a release left, and upgrades it as a deployment would.

Each test module names its dump with `FORMAT`. It may give SQL to run on it first, as `CHANGES`.
"""

import json
import re
import sqlite3
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from django.test import override_settings

from manifests.access import guarded_in_code
from manifests.trains.registry import definitions
from operations.bulk.kinds import kinds
from tests.support.interfaces import command
from tests.support.task_frameworks import tasks_setting
from tests.upgrade.callers import Caller
from trax.jobs.schedule_sync import declarations
from trax.tasks import declared

# Long enough for the old host to count as dead, and too short for a plan to expire.
DOWNTIME = timedelta(minutes=2)
# Times from this year on were given by callers, who send the same ones again.
FIXED_FROM = 2090
# The modules of each format's project. The last one is the `project` fixture.
PROJECTS = {1: ["tests.upgrade.trains"], 2: ["tests.upgrade.trains", "tests.upgrade.trains_2"]}
TIME = re.compile(r"\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d")


@dataclass
class Upgrade:
    dump: str  # as it was loaded
    operations: dict  # by the names in the scenario, as `tests.support.bulk` takes them
    before: dict  # the rows of each table, by primary key
    after: dict  # the same, straight after the migrations
    answers: dict  # what the release answered to `questions.ask_everything`, from format 2 on


@pytest.fixture(scope="module")
def project(request):
    """The module that has the trains, which are registered only while these tests run."""
    modules = PROJECTS[request.module.FORMAT]
    registries = definitions, declarations, kinds, declared.declarations, guarded_in_code
    saved = [registry.copy() for registry in registries]
    for ref in saved[1]:
        if not ref.startswith("trax."):  # declared by a module that another test imports
            del declarations[ref]
    try:
        import_module("django_tasks.signals")  # whose receiver follows the setting
        with override_settings(TASKS=tasks_setting()):
            yield [import_module(name) for name in modules][-1]
    finally:
        # A worker may come back to these tests, and must then register them again.
        for name in modules:
            sys.modules.pop(name, None)
        for registry, entries in zip(registries, saved, strict=True):
            registry.clear()
            registry.update(entries)


@pytest.fixture(scope="module")
def upgrade(request, project, django_db_setup, django_db_blocker, tmp_path_factory):
    """Points the connection at the upgraded database. `db` then rolls each test back there."""
    path = Path(__file__).with_name(f"format-{request.module.FORMAT}.{connection.vendor}.sql")
    dump, recorded = path.read_text(), path.with_suffix(".json")
    shift = shift_to_now(dump)
    answers = json.loads(shifted(recorded.read_text(), shift)) if recorded.exists() else {}
    operations = re.findall(r"^-- operation (\S+) (\S+)$", dump, re.MULTILINE)
    with django_db_blocker.unblock(), own_database(tmp_path_factory.mktemp("upgrade")):
        load(dump := shifted(dump, shift))
        for statement in getattr(request.module, "CHANGES", ()):
            execute(statement)
        before = every_row()
        call_command("migrate", verbosity=0)
        after = every_row()
        synced = command("sync")
        assert synced.code == 0, synced.err
        yield Upgrade(dump, {name: {"id": pk} for name, pk in operations}, before, after, answers)


@pytest.fixture
def api(upgrade, db):
    return Caller("operator")


def shift_to_now(dump):
    """By whole seconds, so that a time in undo data still equals the one in its row."""
    made_at = datetime.fromisoformat(re.search(r"^-- made at (.*)$", dump, re.MULTILINE)[1])
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0) - DOWNTIME - made_at


def shifted(text, shift):
    def shifted_time(match):
        time = datetime.fromisoformat(match[0])
        return match[0] if time.year >= FIXED_FROM else (time + shift).isoformat(match[1])

    return TIME.sub(shifted_time, text)


@contextmanager
def own_database(folder):
    usual = connection.settings_dict["NAME"]
    is_sqlite = connection.vendor == "sqlite"
    name = str(folder / "trax.sqlite3") if is_sqlite else f"{usual}_upgrade"
    if not is_sqlite:
        execute(f'DROP DATABASE IF EXISTS "{name}"')  # left by a run that was killed
        execute(f'CREATE DATABASE "{name}"')
    connect_to(name)
    try:
        yield
    finally:
        connect_to(usual)
        if not is_sqlite:
            execute(f'DROP DATABASE "{name}"')


def connect_to(name):
    connection.close()
    connection.settings_dict["NAME"] = name
    ContentType.objects.clear_cache()  # their ids differ between the databases


def execute(statements):
    with connection.cursor() as cursor:
        cursor.execute(statements)


def load(dump):
    if connection.vendor == "sqlite":
        # Django's connection checks foreign keys, and the dump's tables are in order of name.
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
            database.executescript(dump)
    else:
        execute(dump)


def every_row():
    """Read with SQL, since the current models do not fit the release's tables."""
    tables = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor, include_views=True):
            key = connection.introspection.get_primary_key_column(cursor, table) or "id"
            cursor.execute(f'SELECT * FROM "{table}"')
            columns = [column[0] for column in cursor.description]
            rows = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
            tables[table] = {row[key]: row for row in rows}
    return tables
