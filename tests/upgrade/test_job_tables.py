"""The migrations that give the job its own tables, on rows that the dump of 0.2.0 lacks."""

from contextlib import suppress
from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from manifests.models import Train
from runs.models import Job, WaitingEntry
from tests.support import bulk
from tests.support.jobs import change_waiting
from tests.upgrade import decisions
from tests.upgrade.conftest import every_row, execute, load, own_database
from trax.testing import drain
from trax.trains import get_job

pytestmark = [pytest.mark.slow]

FORMAT = 2
SECOND_ENTRY, PRUNED_ENTRY = 900, 1_000
_COPIED = (
    "train_name, input, secrets, fields_set, priority, max_retries, job_key, status, lane,"
    " retries_used, by_operator, ask_afresh, created_at, run_at"
)


def _copy_of_entry(pk, ref):
    return (
        f"INSERT INTO trax_queue_entry (id, external_id, fingerprint, {_COPIED})"
        f" SELECT {pk}, '{ref}', '', {_COPIED} FROM trax_queue_entry WHERE external_id = 'edited'"
    )


CHANGES = [
    decisions.MAKE_THEM_OLD,  # the release replayed a decision for only 24 hours
    _copy_of_entry(SECOND_ENTRY, "queued-twice"),
    _copy_of_entry(PRUNED_ENTRY, "pruned"),
    f"DELETE FROM trax_queue_entry WHERE id = {PRUNED_ENTRY}",
    # As an edit of its priority would leave it.
    "UPDATE trax_queue_entry SET priority = 9, lane = replace(lane, ':0:', ':9:') WHERE manifest_id"
    " = (SELECT id FROM trax_manifest WHERE external_id = 'triggered')",
]


def test_both_queued_entries_of_a_job_run_with_its_idempotency_key(upgrade, db):
    Train.objects.exclude(name="upgrade.ship").update(is_paused=True)

    drain()

    receipts = [get_job(ref=ref).result["receipt"] for ref in ("edited", "queued-twice")]
    assert receipts == [upgrade.before["trax_queue_entry"][SECOND_ENTRY]["job_key"]] * 2


@pytest.mark.sqlite
def test_no_id_is_handed_out_again(upgrade, db):
    [(pk, _)] = Job.objects.reserve_places(1)

    assert pk > PRUNED_ENTRY


def test_a_trigger_can_be_undone_only_once_its_entry_is_as_it_left_it(api, upgrade):
    refused = bulk.undo(api, upgrade.operations["trigger"])
    assert bulk.counts(refused) == (0, 0, 1)

    change_waiting(WaitingEntry.objects.filter(manifest__external_id="triggered"), priority=0)

    again = bulk.carry_out(api, bulk.accepted(bulk.control(api, "retry", refused)))
    assert bulk.counts(again) == (1, 1, 0)


def test_decisions_are_checkpoints_and_are_replayed_a_month_later(api, upgrade):
    decisions.check_are_checkpoints(upgrade.before, upgrade.after)
    decisions.check_are_listed(api, upgrade)
    Train.objects.exclude(name="upgrade.ship").update(is_paused=True)

    drain()

    channels = [get_job(ref=ref).result["channel"] for ref in ("retry-waits", "retry-edited")]
    assert channels == ["email", "post"]  # as an edit of the input has the job ask again
    decisions.check_new_ids_are_higher(upgrade)


def interrupt_after_every_batch(step, apps):
    """Run a step until it ends, and lose the connection whenever it has inserted rows."""
    inserted = []

    def failing(run, sql, params, many, context):
        result = run(sql, params, many, context)
        if sql.lstrip().startswith("INSERT") and context["cursor"].rowcount:
            inserted.append(context["cursor"].rowcount)
            raise ConnectionError
        return result

    while True:
        with suppress(ConnectionError), connection.execute_wrapper(failing):
            step(apps, connection.schema_editor())
            return len(inserted)


def interrupt_at_every_write(step, apps):
    """Run a step until it ends, and lose the connection whenever it comes to a new write."""
    seen = set()

    def failing_once(run, sql, params, many, context):
        if (
            not sql.lstrip().startswith(("SELECT", "BEGIN"))
            and (key := f"{sql}{params}") not in seen
        ):
            seen.add(key)
            raise ConnectionError
        return run(sql, params, many, context)

    while True:
        try:
            with connection.execute_wrapper(failing_once):
                step(apps, connection.schema_editor())
        except ConnectionError:
            continue
        return len(seen)


def test_each_step_can_be_interrupted_anywhere_and_run_again(
    upgrade, django_db_blocker, monkeypatch, tmp_path
):
    with django_db_blocker.unblock(), own_database(tmp_path):
        load(upgrade.dump)
        for statement in CHANGES:
            execute(statement)
        for name in ("0015_copy_attempts", "0016_merge_attempts"):
            module = import_module(f"runs.migrations.{name}")
            monkeypatch.setattr(module, "_BATCH", 40)
            apps = MigrationExecutor(connection).migrate(module.Migration.dependencies).apps
            for operation in module.Migration.operations:
                assert interrupt_at_every_write(operation.code, apps) > 3
        module = import_module("runs.migrations.0021_copy_decisions")
        monkeypatch.setattr(module, "BATCH", 10)
        apps = MigrationExecutor(connection).migrate(module.Migration.dependencies).apps
        assert interrupt_after_every_batch(module.copy_decisions, apps) > 3
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        after = every_row()

    for table in ("trax_job", "trax_waiting_entry", "trax_run", "trax_bulk_batch"):
        assert after[table] == upgrade.after[table]
    decisions.check_are_checkpoints(upgrade.before, after)
