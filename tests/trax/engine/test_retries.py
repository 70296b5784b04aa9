"""What follows a failed run: retries, dead letters and requeues."""

from contextlib import contextmanager

import pytest
from django.db import IntegrityError, connection, transaction

from deadletters.models import DeadLetter
from tests.support.factories import EntryFactory, ManifestFactory, RunFactory
from tests.support.jobs import finish, fresh, manifest, start_runs, states, waiting
from tests.support.trains import Job, fails
from trax.testing import drain
from trax.trains import PermanentError, dead_lettered, train

pytestmark = pytest.mark.django_db


def trigger(api, ref="job"):
    return api.mutate(f'triggerManifest(externalId: "{ref}") {{ id }}')["id"]


def requeue(api, letter):
    field = f"deadLetters {{ requeueDeadLetter(id: {letter.pk}) {{ workQueueId }} }}"
    return api.mutate(field)["workQueueId"]


def test_a_job_is_dead_lettered_after_three_retries():
    train(lambda run: 1 / 0).enqueue()

    runs = drain()

    letter = DeadLetter.objects.get()
    assert states(runs) == ["FAILED"] * 4
    assert (letter.run, letter.retries_used, letter.manifest) == (runs[-1], 3, None)
    assert letter.reason == "ZeroDivisionError: division by zero"


def test_a_manifest_sets_its_own_number_of_retries(api):
    job = manifest(train=fails.name, max_retries=1)
    trigger(api)

    assert states(drain()) == ["FAILED"] * 2
    assert DeadLetter.objects.get().manifest == job


def test_a_retry_that_succeeds_leaves_no_dead_letter():
    train(lambda run: 1 / (run.attempt - 1)).enqueue()

    assert states(drain()) == ["FAILED", "COMPLETED"]
    assert not DeadLetter.objects.exists()


def test_a_permanent_error_is_not_retried():
    @train
    def hopeless(run):
        raise PermanentError("No such customer.")

    hopeless.enqueue()

    assert [run.dead_letter.retries_used for run in drain()] == [0]


@pytest.mark.parametrize(
    ("used", "seconds"), [(0, 300), (1, 600), (3, 2_400), (4, 3_600), (999, 3_600)]
)
def test_the_delay_doubles_up_to_an_hour_with_jitter(used, seconds):
    EntryFactory.create_batch(5, train_name=fails.name, retries_used=used, max_retries=1_000)

    finish(*start_runs())

    delays = {(entry.run_at - entry.created_at).total_seconds() for entry in waiting()}
    assert len(delays) == 5
    assert all(0.8 * seconds <= delay <= seconds for delay in delays)
    assert start_runs() == []


@pytest.fixture
def seen():
    """The idempotency key, attempt number and input of each attempt at the train `remembers`."""
    return []


@pytest.fixture
def remembers(seen):
    """A train whose first job has already failed both of its attempts."""

    @train(max_retries=1)
    def remembers(run, job: Job):
        seen.append((run.idempotency_key, run.attempt, job.n))
        raise ValueError

    remembers.enqueue(Job(n=5))
    drain()
    return remembers


def test_a_retry_keeps_the_idempotency_key(remembers, seen):
    key = seen[0][0]

    assert seen == [(key, 1, 5), (key, 2, 5)]


def test_a_requeue_is_the_same_job_from_its_first_attempt(api, remembers, seen):
    requeue(api, DeadLetter.objects.get())
    drain()

    key = seen[0][0]
    assert seen[2:] == [(key, 1, 5), (key, 2, 5)]


def test_a_new_job_with_the_same_input_gets_a_new_idempotency_key(remembers, seen):
    remembers.enqueue(Job(n=5))
    drain()

    assert seen[2][0] != seen[0][0]


def test_a_requeue_uses_its_manifests_current_input(api):
    manifest(train=fails.name, input={"n": 1})
    trigger(api)
    [first] = drain()
    manifest(train=fails.name, input={"n": 2})

    requeue(api, first.dead_letter)

    assert [run.failure_reason for run in drain()] == ["No answer to request 2."]


def test_cancelling_a_requeued_entry_reopens_its_dead_letter(api):
    fails.enqueue()
    [run] = drain()
    entry_id = requeue(api, run.dead_letter)
    assert fresh(run.dead_letter).status == "RETRIED"

    api.mutate(f"workQueue {{ cancelWorkQueueEntry(id: {entry_id}) {{ success }} }}")

    assert fresh(run.dead_letter).status == "AWAITING_INTERVENTION"
    assert drain() == []


def test_an_entry_waits_while_its_manifest_has_an_active_run(api):
    manifest(train=fails.name, max_retries=3)
    trigger(api)
    start_runs()

    trigger(api)

    assert start_runs() == []
    assert len(waiting()) == 1


def test_an_entry_queued_during_a_failing_run_becomes_its_retry(api):
    manifest(train=fails.name, max_retries=3)
    trigger(api)
    [run] = start_runs()
    entry_id = trigger(api)

    finish(run)

    [entry] = waiting()
    assert fresh(run).state == "FAILED"
    assert (entry.pk, entry.retries_used, entry.job_id) == (entry_id, 1, run.job_id)
    assert len(drain()) == 3


@pytest.mark.parametrize("factory", [EntryFactory, RunFactory])
def test_a_manifest_cannot_have_two_queued_entries_or_active_runs(factory):
    job = ManifestFactory()
    factory(manifest=job)

    with pytest.raises(IntegrityError), transaction.atomic():
        factory(manifest=job)


def test_disabling_a_manifest_holds_its_retry_until_it_is_triggered(api):
    job = ManifestFactory(external_id="job", train_name=fails.name, max_retries=1)
    EntryFactory(manifest=job)
    [run] = start_runs()
    api.mutate('disableManifest(externalId: "job") { success }')
    finish(run)

    assert drain() == []
    assert trigger(api) == waiting()[0].pk
    assert [run.entry.retries_used for run in drain()] == [1]


def test_a_requeue_runs_a_disabled_manifest(api):
    manifest(train=fails.name, enabled=False)
    trigger(api)
    [run] = drain()

    requeue(api, run.dead_letter)

    assert len(drain()) == 1


def test_failures_that_differ_only_by_ids_or_quotes_share_a_cause():
    @train(max_retries=0)
    def fails_with(run, given: tuple[str, str, str]):
        junction, kind, message = given
        with run.junction(junction):
            raise {"value": ValueError, "type": TypeError}[kind](message)

    for given in [
        ("call", "value", "Order 17 of 'ann' is late."),
        ("call", "value", "Order 90210 of 'bob' is late."),
        ("call", "value", "Order 17 of 'ann' is lost."),
        ("call", "type", "Order 17 of 'ann' is late."),
        ("save", "value", "Order 17 of 'ann' is late."),
    ]:
        fails_with.enqueue(given)

    causes = [run.dead_letter.cause for run in drain()]

    assert causes[0] == causes[1]
    assert len(set(causes)) == 4


@contextmanager
def receiving_dead_letters(receiver):
    dead_lettered.connect(receiver)
    try:
        yield
    finally:
        dead_lettered.disconnect(receiver)


def test_dead_lettered_is_sent_after_the_commit(transactional_db):
    heard = []

    def listens(dead_letter, **_):
        heard.append((dead_letter.pk, connection.in_atomic_block))

    with receiving_dead_letters(listens):
        EntryFactory(train_name=fails.name, max_retries=1)
        drain()

    assert heard == [(DeadLetter.objects.get().pk, False)]


def test_a_broken_dead_lettered_receiver_does_not_stop_the_others(transactional_db):
    heard = []

    def broken(**_):
        raise RuntimeError

    def listens(dead_letter, **_):
        heard.append(dead_letter.pk)

    with receiving_dead_letters(broken), receiving_dead_letters(listens):
        EntryFactory(train_name=fails.name, max_retries=1)
        drain()

    assert heard == [DeadLetter.objects.get().pk]


def test_a_run_whose_manifest_was_deleted_under_it_is_still_retried():
    EntryFactory(manifest=(own := ManifestFactory(train_name="test.fails")), max_retries=1)
    [run] = start_runs()
    own.delete()

    finish(run)

    [retry] = waiting()
    assert (retry.job_id, retry.manifest_id, retry.retries_used) == (run.job_id, None, 1)
