"""Answers that a run records, and when a later attempt is given them again."""

from datetime import timedelta
from itertools import count

import pytest
from django.db import connection, transaction

from runs.models import Checkpoint
from tests.support.jobs import finish, manifest, start_runs
from tests.support.trains import Job
from trax.testing import drain
from trax.trains import train

pytestmark = pytest.mark.django_db


@pytest.fixture
def answers():
    """The answer that each attempt at the train `decides` got. New answers count up from 1."""
    received, numbers = [], count(1)

    @train(name="decides", max_retries=1)
    def decides(run, job: Job):
        received.append(run.decide("number", lambda: next(numbers)))
        raise ValueError

    return received


def trigger(api, arguments=""):
    return api.mutate(f'triggerManifest(externalId: "job" {arguments}) {{ success }}')


def fail_once(api, **fields):
    manifest(train="decides", **fields)
    trigger(api)
    finish(*start_runs())


def test_a_retry_replays_the_earlier_answer(api, answers):
    fail_once(api)

    drain()

    assert answers == [1, 1]
    assert list(Checkpoint.objects.order_by("pk").values_list("replayed", flat=True)) == [
        False,
        True,
    ]


@pytest.mark.parametrize(("afresh", "expected"), [("false", [1, 1]), ("true", [2, 2])])
@pytest.mark.parametrize(
    "field",
    [
        "deadLetters {{ requeueDeadLetter(id: {letter}, askAfresh: {afresh}) {{ success }} }}",
        """deadLetters {{ acknowledgeDeadLetter(id: {letter}, note: "Seen.") {{ success }} }}
           requeueExecution(id: {run}, askAfresh: {afresh}) {{ success }}""",
    ],
    ids=["dead letter", "run"],
)
def test_a_requeue_replays_unless_asked_afresh(api, answers, field, afresh, expected):
    fail_once(api)
    [last] = drain()

    field = field.format(letter=last.dead_letter.pk, run=last.pk, afresh=afresh)
    api.post(f"mutation {{ operations {{ {field} }} }}")
    drain()

    assert answers[2:] == expected


def test_a_trigger_can_make_a_waiting_retry_ask_afresh(api, answers):
    fail_once(api)

    trigger(api, "askAfresh: true")
    drain()

    assert answers == [1, 2]


def test_a_manifest_can_turn_replay_off(api, answers):
    fail_once(api, replay_decisions_on_retry=False)

    drain()

    assert answers == [1, 2]


def test_a_changed_input_is_decided_afresh(api, answers):
    fail_once(api, input={"n": 1})

    manifest(train="decides", input={"n": 2})
    drain()

    assert answers == [1, 2]


def test_an_answer_lasts_for_the_jobs_life(api, answers, time_machine):
    fail_once(api)

    time_machine.move_to(Checkpoint.objects.get().ended_at + timedelta(days=400))
    drain()

    assert answers == [1, 1]


def test_a_repeated_question_replays_its_answers_in_order():
    numbers = count()

    @train
    def twice(run):
        received = [run.decide("next", lambda: next(numbers)) for _ in range(run.attempt + 1)]
        assert run.attempt == 2
        return received

    twice.enqueue()

    assert drain()[-1].output == "[0, 1, 2]"


def test_an_answer_survives_an_attempt_that_failed_before_asking():
    @train
    def skips(run):
        assert run.attempt != 2
        answer = run.decide("attempt", lambda: run.attempt)
        assert run.attempt == 3
        return answer

    skips.enqueue()

    assert drain()[-1].output == "1"


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_lost_connection_does_not_fail_a_replay():
    numbers = count(1)

    @train(name="loses_its_connection")
    def loses_its_connection(run):
        if run.attempt == 2:
            connection.connection.close()
        answer = run.decide("number", lambda: next(numbers))
        assert run.attempt > 1
        return answer

    loses_its_connection.enqueue()

    assert [run.output for run in drain()] == ["", "1"]


def test_an_answer_survives_the_trains_own_rollback():
    @train
    def rolls_back(run):
        with transaction.atomic():
            answer = run.decide("attempt", lambda: run.attempt)
            assert run.attempt == 2
        return answer

    rolls_back.enqueue()

    assert drain()[-1].output == "1"


def test_an_answer_is_stored_before_the_train_acts_on_it():
    @train
    def looks(run):
        run.decide("channel", lambda: "email")
        return Checkpoint.objects.get().result

    looks.enqueue()

    assert [run.output for run in drain()] == ['"\\"email\\""']


def test_an_answer_has_the_same_type_the_first_time_as_on_replay():
    train(lambda run: type(run.decide("pair", lambda: (1, 2))).__name__).enqueue()

    assert [run.output for run in drain()] == ['"list"']


@pytest.mark.parametrize(
    ("make", "reason"),
    [(object, "must be plain JSON data"), (lambda: "x" * 300_000, "is larger than 256 KiB")],
)
def test_an_answer_that_cannot_be_stored_is_a_permanent_failure(make, reason):
    train(lambda run: run.decide("what", make)).enqueue()

    [run] = drain()

    assert reason in run.dead_letter.reason
