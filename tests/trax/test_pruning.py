"""The built-in train that deletes old history."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import Manifest
from operations.models import AuditEntry, BulkOperation
from runs import models
from runs.models import Checkpoint, Host, QueueEntry, Run, Step
from tests.support.factories import DeadLetterFactory, EntryFactory, JobFactory, RunFactory, many
from tests.support.interfaces import command, run_operations
from tests.support.jobs import host
from tests.support.trains import Job, succeeds
from trax import testing
from trax.core.db.sizes import MAX_STATEMENT_BYTES
from trax.pruning import prune
from trax.trains import get_job, train

pytestmark = pytest.mark.django_db


@pytest.fixture
def prune_after(time_machine):
    def prune_then(days):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        return testing.run(prune)

    return prune_then


def start(api, kind, conditions, count):
    arguments = f"kind: {kind}, filter: {{{conditions}}}, expectedCount: {count}"
    return api.mutate(f"startBulkOperation({arguments}) {{ operation {{ id }} }}")["operation"][
        "id"
    ]


def test_pruning_is_scheduled_like_any_other_job(time_machine):
    command("sync")
    time_machine.move_to(Manifest.objects.get(train_name=prune.name).next_run_at)

    [run] = testing.drain()

    assert set(json.loads(run.output).values()) == {0}


def test_a_run_is_deleted_with_its_related_rows_after_thirty_days(prune_after):
    @train
    def works(run):
        with run.junction("decide"):
            run.decide("what", lambda: 1)

    works.enqueue()
    testing.drain()

    assert prune_after(29)["runs"] == 0
    assert prune_after(2)["runs"] == 1
    assert not any(model.objects.exists() for model in (Run, QueueEntry, Step, Checkpoint))


def test_one_prune_deletes_more_than_a_batch(prune_after):
    many(RunFactory, 501, state="COMPLETED")
    with connection.cursor() as cursor:  # a planner that believes the tables empty takes minutes
        cursor.execute("ANALYZE trax_run")
        cursor.execute("ANALYZE trax_job")

    assert prune_after(31)["runs"] == 501


def reads_of(call):
    """The rows that PostgreSQL read for it, or the thousands of steps that SQLite took."""
    if connection.vendor == "sqlite":
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1_000)
        try:
            call()
        finally:
            connection.connection.set_progress_handler(None, 0)
        return len(steps)

    def so_far():
        with connection.cursor() as cursor:
            cursor.execute("SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables")
            return int(cursor.fetchone()[0])

    before = so_far()
    call()
    return so_far() - before


@pytest.mark.slow
def test_jobs_with_many_attempts_take_no_more_reads_than_single_attempts(prune_after):
    def prune_all():
        assert prune_after(31)["runs"] == 4_000

    def reads():
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE trax_run")
            cursor.execute("ANALYZE trax_job")
        return reads_of(prune_all)

    many(RunFactory, 4_000, state="COMPLETED")
    single = reads()
    jobs = [run.job for run in many(RunFactory, 8, state="POSTPONED")]
    Run.objects.bulk_create(
        RunFactory.build(state="POSTPONED", job=job, later_entry_id=pk)
        for job in jobs
        for pk, _ in models.Job.objects.reserve_places(499)
    )

    assert reads() < 1.5 * single


def test_jobs_with_large_inputs_or_results_are_deleted_a_few_at_a_time(prune_after):
    large = json.dumps("x" * (MAX_STATEMENT_BYTES // 3))
    many(RunFactory, 3, state="COMPLETED", job__input=large)
    many(RunFactory, 3, state="COMPLETED", output=large)

    with CaptureQueriesContext(connection) as queries:
        assert prune_after(31)["runs"] == 6

    assert sum(it["sql"].startswith('DELETE FROM "trax_job"') for it in queries) == 3


def test_queued_and_active_jobs_are_kept(prune_after):
    active, queued = RunFactory(), EntryFactory()
    EntryFactory(status="CANCELLED")

    prune_after(31)

    assert set(QueueEntry.objects.all()) == {active.entry, queued}


def test_an_awaiting_dead_letter_keeps_what_its_requeue_needs(api, prune_after):
    awaiting = DeadLetterFactory(run__job__input='{"n": 8}')
    DeadLetterFactory(status="ACKNOWLEDGED")

    prune_after(31)

    assert (DeadLetter.objects.get(), Run.objects.get()) == (awaiting, awaiting.run)
    api.mutate(f"deadLetters {{ requeueDeadLetter(id: {awaiting.pk}) {{ success }} }}")
    assert [run.output for run in testing.drain()] == ['{"n": 8}']


def test_a_ref_is_remembered_as_long_as_its_entry(prune_after):
    first = succeeds.enqueue(Job(), ref="once")
    testing.drain()

    prune_after(29)
    assert succeeds.enqueue(Job(), ref="once") == first
    prune_after(2)
    assert succeeds.enqueue(Job(), ref="once") != first


@pytest.fixture
def finished_operation(api):
    DeadLetterFactory()
    start(api, "REQUEUE", "deadLetters: {}", 1)
    run_operations()


def test_an_operation_is_deleted_after_thirty_days(finished_operation, prune_after):
    assert prune_after(29)["operations"] == 0
    assert prune_after(2)["operations"] == 1
    assert (QueueEntry.objects.queued().count(), BulkOperation.objects.count()) == (1, 0)


def test_audit_entries_are_deleted_after_a_year(finished_operation, prune_after):
    assert prune_after(364)["audit_entries"] == 0
    assert prune_after(2)["audit_entries"] == 2
    assert not AuditEntry.objects.exists()


def test_an_unfinished_operation_keeps_its_remaining_rows(api, prune_after):
    planned = RunFactory(state="COMPLETED")
    start(api, "CANCEL", "executions: {}", 1)
    RunFactory(state="COMPLETED")

    prune_after(31)

    assert Run.objects.get() == planned


def test_an_unfinished_undo_keeps_the_operation_that_it_reverses(api, prune_after):
    letter = DeadLetterFactory()
    requeue = start(api, "REQUEUE", "deadLetters: {}", 1)
    run_operations()
    undo = api.mutate(f'planBulkUndo(id: "{requeue}") {{ operation {{ id }} }}')["operation"]["id"]
    api.mutate(f'confirmBulkOperation(id: "{undo}") {{ success }}')

    prune_after(31)
    run_operations()

    assert BulkOperation.objects.count() == 2
    assert DeadLetter.objects.awaiting().get() == letter


def test_a_long_silent_host_is_deleted_unless_it_has_active_runs():
    days = timedelta(days=2)
    host("gone", silent_for=days)
    host("online")
    RunFactory(host=host("owner", silent_for=days))

    testing.run(prune)

    assert {each.name for each in Host.objects.all()} == {"online", "owner"}


def test_the_settings_say_how_long_history_and_audit_entries_are_kept(
    finished_operation, prune_after, settings
):
    settings.TRAX_KEEP_DAYS, settings.TRAX_KEEP_AUDIT_DAYS = 2, 4
    RunFactory(state="COMPLETED")

    counts = [prune_after(days) for days in (1, 2, 2)]

    found = [(each["runs"], each["operations"], each["audit_entries"]) for each in counts]
    assert found == [(0, 0, 0), (1, 1, 0), (0, 0, 2)]


def in_days(days):
    return timezone.now() + timedelta(days=days)


LATER_ATTEMPTS = {
    "queued": lambda job: EntryFactory(job=job),
    "active": lambda job: RunFactory(job=job),
    "recent": lambda job: RunFactory(job=job, state="COMPLETED", ended_at=in_days(5)),
    "lately withdrawn": lambda job: EntryFactory(
        job=job, status="CANCELLED", withdrawn_at=in_days(5)
    ),
    "awaiting": lambda job: DeadLetterFactory(run__job=job),
    "lately acknowledged": lambda job: DeadLetterFactory(
        run__job=job, status="ACKNOWLEDGED", resolved_at=in_days(5)
    ),
}


@pytest.mark.parametrize("later", LATER_ATTEMPTS)
def test_one_kept_attempt_keeps_its_whole_job(prune_after, later):
    first = RunFactory(state="FAILED").entry
    EntryFactory(job=first.job, status="CANCELLED")
    LATER_ATTEMPTS[later](first.job)
    RunFactory(state="FAILED")

    assert prune_after(31)["runs"] == 1

    job = get_job(ref=first.external_id)
    assert (job.id, len(job.entries), job.runs[0]) == (first.pk, 3, first.run)


def test_an_attempt_that_an_operation_has_still_to_reach_keeps_its_whole_job(api, prune_after):
    planned = RunFactory(state="FAILED")
    start(api, "CANCEL", "executions: {}", 1)
    RunFactory(state="COMPLETED", job=planned.job)

    assert prune_after(31)["runs"] == 0


def test_a_job_goes_whole_once_its_last_attempt_is_old(prune_after):
    job = DeadLetterFactory(status="RETRIED").run.job
    EntryFactory(job=job, status="CANCELLED")
    LATER_ATTEMPTS["recent"](job)

    counts = prune_after(36)

    assert (counts["runs"], counts["entries"], QueueEntry.objects.count()) == (2, 1, 0)


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("model", [Run, models.Job])
def test_a_locked_attempt_keeps_its_whole_job(prune_after, model):
    RunFactory.create_batch(2, state="FAILED", job=JobFactory())

    def prune_and_close():
        try:
            return prune_after(31)
        finally:
            connection.close()

    with ThreadPoolExecutor() as elsewhere, transaction.atomic():
        model.objects.select_for_update().last()
        assert elsewhere.submit(prune_and_close).result(60)["runs"] == 0
