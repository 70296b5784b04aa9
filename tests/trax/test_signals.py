"""`cause_opened` and `operation_halted`."""

import threading

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction

from deadletters.models import DeadLetter
from tests.support import bulk
from tests.support.factories import DeadLetterFactory, many
from tests.support.jobs import finish, start_runs
from tests.support.processes import until
from trax.core import clock
from trax.testing import drain
from trax.trains import PermanentError, cause_opened, operation_halted, train

pytestmark = pytest.mark.django_db(transaction=True)


def heard(signal):
    calls = []

    def receiver(signal, sender, **arguments):
        calls.append(arguments)

    signal.connect(receiver)
    yield calls
    signal.disconnect(receiver)


@pytest.fixture
def opened():
    yield from heard(cause_opened)


@pytest.fixture
def halted():
    yield from heard(operation_halted)


@pytest.fixture
def fails():
    @train
    def fails(run, message: str):
        raise PermanentError(message)

    return fails


def test_each_cause_opens_with_its_first_dead_letter(opened, fails):
    fails.enqueue_many(["Down.", "Down.", "Full."])
    finish(*start_runs())
    fails.enqueue("Down.")
    drain()

    first, _, third, _ = DeadLetter.objects.order_by("pk")
    assert {each["cause"]: each["dead_letter"] for each in opened} == {
        first.cause: first,
        third.cause: third,
    }
    assert len(opened) == 2


def test_a_cause_opens_again_once_none_of_its_dead_letters_awaits(opened, fails):
    for _ in range(2):
        fails.enqueue("Down.")
        drain()
        with transaction.atomic():
            DeadLetter.objects.acknowledge("Seen.", clock.now())

    assert len(opened) == 2


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid"
            " WHERE NOT granted AND datname = current_database()"
        )
        return cursor.fetchone()[0]


@pytest.mark.postgresql
@pytest.mark.parametrize("commits", [True, False])
def test_of_two_nodes_that_fail_at_once_one_opens_the_cause(opened, fails, commits):
    fails.enqueue_many(["Down."] * 2)
    first, second = start_runs()
    other = threading.Thread(target=lambda: [finish(second), connection.close()])

    with transaction.atomic():
        finish(first)
        other.start()
        until(someone_waits_for_a_lock)
        transaction.set_rollback(not commits)
    other.join()

    assert [each["dead_letter"].run_id for each in opened] == [(first if commits else second).pk]


def test_a_canary_that_brakes_halts_its_operation(api, halted):
    many(DeadLetterFactory, 3, train_name="test.fails")
    started = bulk.begin(api, "REQUEUE", bulk.LETTERS, canary=1)

    drain()

    [call] = halted
    assert (str(call["operation"].pk), call["operation"].status) == (started["id"], "PAUSED")
    assert call["reason"] == "The canary braked: 1 of 1 job did not complete."


def test_a_failure_halts_an_operation_and_a_pause_does_not(api, halted):
    DeadLetterFactory()
    started = bulk.begin(api, "REQUEUE", bulk.LETTERS)
    bulk.control(api, "pause", started)
    bulk.control(api, "resume", started)
    User.objects.update(is_active=False)

    drain()

    assert [call["operation"].status for call in halted] == ["FAILED"]
