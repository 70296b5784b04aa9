"""What a Celery task gains by being a job."""

import asyncio
import logging
import time
from datetime import date, timedelta
from decimal import Decimal
from io import StringIO
from unittest.mock import Mock
from uuid import UUID

import pytest
from celery import chain, chord, group
from celery.exceptions import ChordError
from django.core.checks import run_checks
from django.core.management import call_command
from django.db import transaction
from django.db.transaction import TransactionManagementError
from django.utils import timezone
from shop.celery_app import app

from deadletters.models import DeadLetter
from manifests.models import Train
from manifests.trains.registry import definitions, discover
from manifests.trains.sync import store_trains
from runs.models import Host, Job, LogLine, WaitingEntry
from trax import testing
from trax.contrib.celery import results
from trax.engine.attempt import Attempt
from trax.engine.execution import execute
from trax.engine.failures import RunFailure
from trax.engine.finish import RunResult, finish_runs
from trax.engine.rounds import Rounds
from trax.logs import RunHandler
from trax.models import CeleryResult, Chord
from trax.pruning import prune
from trax.trains import Invalid, current_run, get_job

ORDER = UUID(int=7)


class Failed(Exception):
    pass


def trax(*arguments):
    output = StringIO()
    try:
        call_command("trax", *arguments, stdout=output, stderr=output)
    except SystemExit:
        raise Failed(output.getvalue()) from None
    return output.getvalue()


def requeue(*options):
    trax("bulk", "requeue", "--status", "AWAITING_INTERVENTION", "--yes", *options)
    testing.drain()


def job_of(result):
    return get_job(ref=result.id)


@pytest.fixture
def broken():
    return {"is": True}


@pytest.fixture
def flaky(task, broken):
    @task
    def flaky(value):
        if broken["is"]:
            raise ConnectionError("down")
        return value

    return flaky


@pytest.fixture
def calls():
    return []


@pytest.fixture
def record(task, calls):
    @task
    def record(value):
        calls.append(value)
        return value

    return record


def test_a_task_is_a_job_with_its_arguments_by_name(task):
    @task
    def refund(order, amount, *, on=None):
        return {"amount": amount}

    result = refund.apply_async([ORDER, Decimal("1.50")], {"on": date(2027, 1, 2)}, priority=5)
    testing.drain()

    job = job_of(result)
    assert (job.train, job.queue, job.entries[0].priority) == ("refund", "celery", 5)
    assert job.input == {"order": str(ORDER), "amount": "1.50", "on": "2027-01-02"}
    assert (job.result, result.get()) == ({"amount": "1.50"}, {"amount": Decimal("1.50")})


def test_a_delay_that_is_rolled_back_runs_nothing(record, calls):
    with transaction.atomic():
        record.delay(1)
        transaction.set_rollback(True)

    assert (testing.drain(), calls) == ([], [])


@pytest.mark.parametrize("shape", [lambda it: it, lambda it: it | it.clone(), group])
def test_waiting_inside_the_transaction_raises(record, shape):
    result = shape(record.si(1)).delay()

    with pytest.raises(TransactionManagementError, match="before this transaction commits"):
        result.get()


@pytest.mark.django_db(transaction=True)
def test_async_code_can_delay(record, calls):
    async def view():
        return record.delay(1)

    result = asyncio.run(view())
    testing.drain()

    assert result.get(timeout=1) == 1


def test_retries_are_attempts_of_one_job_and_a_requeue_counts_afresh(task, calls):
    @task(bind=True, max_retries=2)
    def stubborn(self):
        calls.append(self.request.retries)
        raise self.retry(exc=ConnectionError("down"), countdown=60)

    result = stubborn.apply_async(expires=3600)
    testing.drain()

    job = job_of(result)
    assert (job.state, job.attempts, job.error) == ("DEAD_LETTERED", 3, "ConnectionError: down")
    requeue()
    assert calls == [0, 1, 2, 0, 1, 2]
    assert Job.objects.count() == 1


def test_a_retry_may_change_its_arguments_and_queue(task):
    @task(bind=True)
    def moves(self, page):
        if page == 1:
            raise self.retry([2], queue="slow", priority=3)

    result = moves.delay(1)
    testing.drain()

    shown = [(it.input, it.queue, it.priority) for it in job_of(result).entries]
    assert shown == [('{"page": 1}', "celery", 0), ('{"page": 2}', "slow", 3)]


def test_a_chain_goes_on_after_a_requeue(flaky, record, broken, calls):
    result = chain(record.s(1), flaky.s(), record.s())()
    testing.drain()
    assert (result.state, calls) == ("FAILURE", [1])
    broken["is"] = False

    requeue()

    assert (app.AsyncResult(result.id).get(), calls) == (1, [1, 1])


@pytest.mark.parametrize("body_is_a_group", [False, True])
def test_a_chord_goes_on_after_a_requeue(task, flaky, record, broken, calls, body_is_a_group):
    errors = []

    @task
    def on_error(request, error, traceback):
        errors.append(error)

    body = group(record.s(), record.si("too")) if body_is_a_group else record.s()
    body.link_error(on_error.s())
    chord([flaky.s(1), flaky.s(2) | flaky.s()], body).delay()
    testing.drain()
    heard = len(errors)
    requeue()
    assert heard
    assert (len(errors), calls) == (heard, [])
    assert isinstance(errors[0], ChordError | ConnectionError)
    broken["is"] = False

    requeue()

    assert calls == ([[1, 2], "too"] if body_is_a_group else [[1, 2]])


def test_a_chord_whose_member_is_cancelled_fails_and_an_undo_mends_it(record, calls):
    result = chord([record.s(1), record.s(2)])(record.s())
    job_of(result.parent[0]).cancel()
    testing.drain()
    assert (result.parent[0].state, result.state) == ("REVOKED", "FAILURE")

    WaitingEntry.objects.restore()
    testing.drain()

    assert calls == [2, 1, [1, 2]]


@pytest.mark.parametrize("raised", [None, "django.db.utils.OperationalError"])
def test_a_task_that_fails_after_publishing_the_next_does_not_queue_it_twice(record, calls, raised):
    chain(record.s(1), record.si(2))()
    [run] = Rounds(definitions, Host(name="lost")).run([], 1).started
    execute(Attempt(run))
    finish_runs([RunResult(run, failure=RunFailure("Lost", "Gone.", exception_path=raised))])
    testing.drain()

    requeue()

    assert calls == [1, 2, 1]


def test_a_run_that_was_taken_for_lost_does_not_go_on_with_its_chain(record, calls):
    chain(record.s(1), record.si(2))()
    [run] = Rounds(definitions, Host(name="frozen")).run([], 1).started
    finish_runs([RunResult(run, failure=RunFailure("Lost", "Gone."))])

    execute(Attempt(run))
    testing.drain()
    assert calls == [1]
    requeue()

    assert calls == [1, 1, 2]


def test_a_replaced_tasks_id_finds_its_replacement(task, record):
    @task(bind=True)
    def hands_over(self):
        return self.replace(record.s(5))

    result = hands_over.delay()
    testing.drain()

    assert (job_of(result).train, job_of(result).result) == ("record", 5)


def test_an_edit_keeps_each_values_type(task, calls):
    @task
    def ship(order, lines, parcel=None):
        calls.append((order, lines, parcel))
        raise ValueError

    ship.delay(ORDER, [{"price": Decimal(1)}])
    testing.drain()
    other = UUID(int=8)

    requeue("--input", f"order={ORDER}", "--set", f"order={other}", "--set", "lines.0.price=2.5")
    requeue("--rename", "lines=parcel", "--set", "lines=[]")

    lines = [{"price": Decimal("2.5")}]
    assert calls[1:] == [(other, lines, None), (other, [], lines)]
    with pytest.raises(Failed, match="It holds a uuid, so give one"):
        requeue("--set", "order=soon")
    assert len(calls) == 3


def test_secrets_are_masked_and_the_task_gets_them_whole(task, settings, calls):
    settings.TRAX_CELERY_TASKS = {"pay": {"secrets": ["card"]}}

    @task
    def pay(card):
        raise ValueError(f"Declined {card}")

    @task
    def log_in(user, password):
        calls.append(password)

    paid, logged_in = pay.delay("4111111111111111"), log_in.delay("ada", "correct horse")
    testing.drain()

    shown = trax("job", "--ref", paid.id, "--json") + trax("export", "dead-letters")
    assert "Declined" in shown
    assert "4111" not in shown
    assert job_of(logged_in).input == {"user": "ada", "password": "**********"}
    assert calls == ["correct horse"]


class Bomb:
    loads = 0

    def __reduce__(self):
        return _note_load, ()


def _note_load():
    Bomb.loads += 1
    return "loaded"


@pytest.mark.parametrize("is_accepted", [True, False])
def test_pickle_is_loaded_only_to_run_the_task_and_only_if_accepted(record, calls, is_accepted):
    app.conf.accept_content = ["json", "pickle"] if is_accepted else ["json"]
    Bomb.loads = 0
    result = record.apply_async([Bomb()], serializer="pickle")

    assert "x-python-serialize" in trax("job", "--ref", result.id) + trax("export", "queue")
    with pytest.raises(Failed, match="Trax never reads them"):
        trax("bulk", "edit", "--all", "--set", "value=1", "--yes")
    assert Bomb.loads == 0
    testing.drain()

    assert (Bomb.loads, calls) == ((1, ["loaded"]) if is_accepted else (0, []))
    assert result.state == ("SUCCESS" if is_accepted else "FAILURE")


def test_a_task_that_this_process_lacks_waits_for_a_node_that_has_it(task, calls):
    result = app.send_task("later", [1], {"b": ORDER})
    testing.drain()
    assert job_of(result).waiting.reason == "NO_HOST_FOR_TRAIN"

    @task
    def later(a, b):
        calls.append((a, b))

    discover()
    testing.drain()

    assert calls == [(1, ORDER)]


def test_the_setting_gives_a_task_traxs_own_options(task, settings):
    options = {"key": lambda given: given["tenant"], "limit": 3, "fair_by": lambda it: it["page"]}
    settings.TRAX_CELERY_TASKS = {"sync": options}

    @task(rate_limit="0.5/s")
    def sync(tenant, page=1):
        pass

    assert job_of(sync.delay(ORDER)).key == str(ORDER)
    store_trains()
    stored = Train.objects.get(name="sync")
    assert (stored.max_active_jobs, stored.rate, stored.is_guarded) == (3, "30/m", True)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"max_retries": 2}, "use autoretry_for"), ({"limt": 1}, "limt"), (7, "must map")],
)
def test_check_reports_a_bad_option(settings, options, message):
    settings.TRAX_CELERY_TASKS = {"sync": options}

    assert message in " ".join(each.msg for each in run_checks(tags=["trax"]))


def test_a_task_can_have_steps_and_be_gathered(task, record, broken, calls):
    @task
    def with_steps():
        current_run().step("charge", lambda: calls.append("charged"))
        if broken.pop("is", False):
            raise ConnectionError
        return current_run().gather("all", [(record, {"value": ORDER})])

    result = with_steps.delay()
    testing.drain()
    requeue()

    assert calls == ["charged", ORDER]
    assert app.AsyncResult(result.id).get() == [str(ORDER)]


def test_testing_run_calls_a_task(record):
    assert testing.run(record, {"value": 3}) == 3


def test_too_large_a_call_is_refused(record):
    with pytest.raises(Invalid, match="larger than 8 MiB"):
        record.delay("x" * 9_000_000)


def test_pruning_deletes_old_results_and_chords(record):
    result = chord([record.s(1)])(record.s())
    testing.drain()
    CeleryResult.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    Chord.objects.update(changed_at=timezone.now() - timedelta(days=31))

    testing.run(prune)

    assert (app.AsyncResult(result.id).state, Chord.objects.count()) == ("PENDING", 0)


def test_each_retry_may_publish_the_same_id_again(task, record, calls):
    @task(bind=True, max_retries=2)
    def polls(self):
        record.apply_async([self.request.retries], task_id="heartbeat")
        raise self.retry(countdown=0)

    polls.delay()
    testing.drain()

    assert calls == [0, 1, 2]


def test_a_signature_that_is_revoked_before_it_is_sent_does_not_run(record, calls):
    signature = record.s(1)
    signature.freeze().revoke()

    result = signature.delay()
    testing.drain()

    assert (calls, result.state) == ([], "REVOKED")


def test_a_chord_whose_results_are_too_large_for_its_body_leaves_a_dead_letter(task, record):
    @task
    def large():
        return "x" * 3_000_000

    result = chord([large.s(), large.s(), large.s()])(record.s())
    testing.drain()

    assert result.state == "FAILURE"
    assert "larger than 8 MiB" in DeadLetter.objects.get().reason


def test_a_results_secret_is_not_in_the_runs_log(task, caplog, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [caplog.handler, RunHandler()])

    @task
    def sign_in():
        logging.getLogger("shop").warning("Signing in.")
        return {"token": "correct horse"}

    caplog.set_level(logging.INFO)
    result = sign_in.delay()
    testing.drain()

    assert "correct horse" in caplog.text
    assert [line.message for line in LogLine.objects.all()] == ["Signing in."]
    assert "correct horse" not in trax("job", "--ref", result.id, "--json")


@pytest.mark.parametrize("secrets", [{"secrets": ["pin"]}, {}])
@pytest.mark.parametrize(
    "send",
    [
        lambda pay: pay.apply_async(["ada", "hunter22"], serializer="pickle"),
        lambda pay: app.send_task("pay", ["ada", "hunter22", "one too many"]),
        lambda pay: pay.starmap([("ada", "hunter22")]).delay(),
        lambda pay: pay.chunks([("ada", "hunter22")], 5).apply_async(),
    ],
)
def test_a_secret_is_masked_however_it_is_passed(task, settings, secrets, send):
    settings.TRAX_CELERY_TASKS = {"pay": secrets}
    app.conf.accept_content = ["json", "pickle"]

    @task
    def pay(user, pin):
        raise ValueError(f"Declined {pin}")

    send(pay)
    testing.drain()

    assert DeadLetter.objects.count() == 1
    assert "hunter22" not in trax("export", "dead-letters") + trax("export", "runs")


def test_a_named_secret_is_masked_behind_a_decorator_that_hides_the_names(task, settings, calls):
    settings.TRAX_CELERY_TASKS = {"wrapper": {"secrets": ["pin"]}}

    @task
    def wrapper(*args, **kwargs):
        calls.append(args)

    result = wrapper.delay("ada", "hunter22")
    testing.drain()

    assert (job_of(result).input, calls) == ({"args": "**********"}, [("ada", "hunter22")])


def test_a_queues_name_may_hold_a_slash(record):
    assert job_of(record.apply_async([1], queue="eu/slow")).queue == "eu/slow"


@pytest.mark.django_db(transaction=True)
def test_a_chord_that_fails_during_get_raises_its_members_error(flaky, record, monkeypatch):
    result = chord([flaky.s(1)])(record.s())
    monkeypatch.setattr(results, "time", Mock(wraps=time, sleep=lambda _: testing.drain()))

    with pytest.raises(ConnectionError):
        result.get(timeout=60, interval=60)
