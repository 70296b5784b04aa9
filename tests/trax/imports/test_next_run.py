"""What an import's plan says about when its rows will run."""

import csv
import io
from datetime import UTC, datetime
from importlib import import_module
from types import SimpleNamespace

import pytest
import time_machine
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from manifests.models import Manifest
from runs.models import QueueEntry
from tests.support.factories import UserFactory
from tests.support.interfaces import command
from tests.trax.console.support import IMPORT, Console, text, url

PAST, FUTURE = "2020-01-01T00:00Z", "2090-01-01T00:00Z"


def next_runs(output):
    rows = csv.DictReader(io.StringIO(command("bulk", "rows", output.json["id"]).out))
    return {row["ref"]: (row["before"], row["after"]) for row in rows if row["field"] == "next run"}


@pytest.mark.parametrize(("target", "model"), [("manifests", Manifest), ("queue", QueueEntry)])
def test_the_plan_counts_the_rows_that_run_at_once_beyond_its_sample(load, target, model):
    rows = "".join(f"m{n},test.succeeds,{FUTURE}\n" for n in range(20))

    output = load(f"ref,train,run_at\n{rows}late,test.succeeds,{PAST}\n", target=target)

    assert "1 runs at once because its time has passed (line 22)" in " ".join(output.err.split())
    assert next_runs(output) == {"late": ("", "at once")}
    assert model.objects.count() == 21


def test_the_console_says_that_a_past_date_runs_at_once(load):
    load(f"ref,train,run_at\na,test.succeeds,{FUTURE}\n")
    file = SimpleUploadedFile("rows.csv", f"ref,run_at\na,{PAST}\n".encode())

    page = Console(UserFactory(role="Operators")).submit(url(IMPORT), target="manifests", file=file)

    assert "1 runs at once" in text(page)
    assert "next run 2090-01-01 00:00:00 UTC at once" in text(page)


def test_a_disabled_one_off_runs_at_once_only_when_it_is_enabled(load):
    assert next_runs(load(f"ref,train,run_at,enabled\na,test.succeeds,{PAST},no\n")) == {}
    assert next_runs(load("ref,enabled\na,yes\n")) == {"a": ("none", "at once")}


def test_a_time_zone_moves_the_next_run_only_of_a_cron(load):
    load("ref,train,cron,interval_seconds\nc,test.succeeds,0 9 * * *,\ni,test.succeeds,,3600\n")
    before = dict(Manifest.objects.values_list("external_id", "next_run_at"))

    output = load("ref,timezone\nc,Asia/Tokyo\ni,Asia/Tokyo\n")

    after = dict(Manifest.objects.values_list("external_id", "next_run_at"))
    assert after["i"] == before["i"]
    assert next_runs(output) == {
        "c": (f"{before['c']:%Y-%m-%d} 09:00:00 UTC", f"{after['c']:%Y-%m-%d} 00:00:00 UTC")
    }


@time_machine.travel(datetime(2030, 1, 1, 0, 0, 30, tzinfo=UTC))
def test_a_new_interval_is_shown_as_an_estimate(load):
    load("ref,train,interval_seconds\na,test.succeeds,3600\n")

    old, new = next_runs(load("ref,interval_seconds\na,60\n"))["a"]

    assert (old[:16], new[:22]) == ("2030-01-01 01:00", "about 2030-01-01 00:01")


def test_the_upgrade_schedules_a_future_one_off_that_an_undo_left_with_no_run(load):
    load(f"ref,train,run_at\nfuture,test.succeeds,{FUTURE}\nfired,test.succeeds,{PAST}\n")
    Manifest.objects.update(next_run_at=None)
    migration = import_module("manifests.migrations.0005_revive_one_offs")

    migration.revive(apps, SimpleNamespace(connection=connection))

    years = dict(Manifest.objects.values_list("external_id", "next_run_at__year"))
    assert years == {"future": 2090, "fired": None}


def test_an_undo_lists_the_values_and_the_next_runs_that_it_moves(load):
    load(f"ref,train,run_at\nlate,test.succeeds,{PAST}\nsoon,test.succeeds,{FUTURE}\n")
    later = "2091-01-01T00:00Z"
    imported = load(f"ref,train,run_at\nlate,,{later}\nsoon,,{later}\nnew,test.succeeds,\n")

    plan = command("bulk", "undo", imported.json["id"], "--dry-run")

    said = " ".join((plan.out + plan.err).split())
    assert "1 2091-01-01 00:00:00 UTC at once" in said
    assert "1 2091-01-01 00:00:00 UTC 2090-01-01 00:00:00 UTC" in said
    assert "run_at: 2 different values in 2 rows." in said
    assert "1 exists deleted" in said
