"""The dead letters that 0.2.0 left are regrouped. `scenario_2.add_causes` made them."""

from importlib import import_module
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from deadletters.grouping import chosen_cause
from deadletters.models import DeadLetter
from manifests.models import Train
from operations.models import BulkOperation
from tests.support import bulk
from tests.trax.console.support import OPERATIONS, Console, url
from tests.upgrade.conftest import every_row, load, own_database
from trax.testing import drain

pytestmark = [pytest.mark.slow]

FORMAT = 2


def letter(ref):
    return DeadLetter.objects.get(run__job__external_id=ref)


def causes(*refs):
    return {letter(ref).cause for ref in refs}


def test_faults_that_shared_a_cause_are_apart(api):
    assert causes("upload-503", "upload-resolved") == causes("upload-503") != causes("upload-401")


def test_a_fault_that_had_many_causes_has_one(api):
    assert len(causes("session-1", "session-2", "session-resolved")) == 1


def test_a_chosen_cause_is_kept(api):
    refs = ("carrier-1", "carrier-2", "carrier-resolved")

    assert causes(*refs) == {chosen_cause("upgrade.upload", "carrier")}


def test_a_new_failure_joins_the_old_ones(api, project, monkeypatch):
    def fail():
        raise RuntimeError("Upload failed: <Response [401]>")

    monkeypatch.setattr(project.carrier, "call", fail)
    Train.objects.exclude(name="upgrade.upload").update(is_paused=True)
    project.upload.enqueue(ref="upload-today")

    drain()

    assert causes("upload-today") == causes("upload-401")


def test_a_plan_that_names_an_old_cause_opens_and_acts_on_its_rows(api, upgrade):
    chosen = letter("upload-401")
    old_cause = upgrade.before["trax_dead_letter"][chosen.pk]["cause"]
    plan = bulk.plan(api, "ACKNOWLEDGE", {"deadLetters": {"cause": chosen.cause}}, note="Known.")
    BulkOperation.objects.filter(pk=plan["id"]).update(filter={"deadLetters": {"cause": old_cause}})
    console = Console(BulkOperation.objects.get(pk=plan["id"]).user)
    page = url(OPERATIONS, "change", plan["id"])

    assert not DeadLetter.objects.filter(cause=old_cause).exists()
    assert console.get(page).status_code == 200
    assert bulk.counts(bulk.carry_out(api, plan)) == (1, 1, 0)
    assert console.get(page).status_code == 200


def test_regrouping_goes_on_from_where_it_was_cut_short(
    upgrade, django_db_blocker, monkeypatch, tmp_path
):
    migration = import_module("deadletters.migrations.0005_regroup_all")
    new_cause, seen = migration.new_cause, []

    def failing_once(letter, failure):
        seen.append(letter.pk)
        if len(seen) == 40:
            raise ConnectionError
        return new_cause(letter, failure)

    def causes_in(tables):
        return {pk: row["cause"] for pk, row in tables["trax_dead_letter"].items()}

    monkeypatch.setattr(migration, "BATCH_SIZE", 19)
    monkeypatch.setattr(migration, "new_cause", failing_once)
    with django_db_blocker.unblock(), own_database(tmp_path):
        load(Path(__file__).with_name(f"format-2.{connection.vendor}.sql").read_text())
        with pytest.raises(ConnectionError):
            call_command("migrate", "deadletters", verbosity=0)
        call_command("migrate", "deadletters", verbosity=0)

        assert causes_in(every_row()) == causes_in(upgrade.after)
    assert seen[40:] == sorted(causes_in(upgrade.after))[38:]
