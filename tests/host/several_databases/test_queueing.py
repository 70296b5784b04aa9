"""Queueing while a transaction is open on a database that is not Trax's."""

from contextlib import ExitStack, contextmanager, suppress
from itertools import permutations

import pytest
from django.db import connections, transaction
from django.db.transaction import atomic
from django.http import HttpResponse
from django.urls import path

from runs.models import QueueEntry
from trax.core.db.async_db import on_new_connection
from trax.core.errors import Invalid, Refused
from trax.testing import drain
from trax.trains import get_job, train

try:
    from django.tasks import task
except ImportError:
    from django_tasks import task

pytestmark = pytest.mark.django_db(transaction=True, databases="__all__")

NESTINGS = [("orders",), *permutations(["default", "orders"]), ("orders", "default", "billing")]


@train(name="ship")
def ship(run, order: int):
    return order


@train(name="reindex", key=lambda order: str(order), debounce=60)
def reindex(run, order: int):
    pass


@train(name="split")
def split(run):
    with rolled_back("orders"):
        run.enqueue(ship, 1)
    with atomic(using="orders"):
        return run.enqueue(ship, 2)


def notify(order):
    return order


@contextmanager
def rolled_back(alias):
    with atomic(using=alias):
        yield
        transaction.set_rollback(True, using=alias)


@contextmanager
def nested(aliases, failing=None):
    with ExitStack() as stack:
        for alias in aliases:
            stack.enter_context(rolled_back(alias) if alias == failing else atomic(using=alias))
        yield


def stored():
    return list(QueueEntry.objects.order_by("pk").values_list("pk", flat=True))


@pytest.mark.parametrize("aliases", NESTINGS)
def test_jobs_wait_for_the_commit_and_have_the_ids_that_were_returned(aliases):
    with nested(aliases):
        ids = [ship.enqueue(0), *ship.enqueue_many([1, 2], refs=["b", "a"])]
        assert stored() == []
    ids.append(ship.enqueue(3))

    assert stored() == ids
    drain()
    assert [get_job(pk).result for pk in ids] == [0, 1, 2, 3]


@pytest.mark.parametrize("aliases", NESTINGS)
def test_a_rollback_of_any_transaction_or_savepoint_leaves_no_job(aliases):
    kept = []
    for alias in aliases:
        with nested(aliases, failing=alias):
            ship.enqueue(1)
            ship.enqueue_many([2, 3])
        with nested(aliases):
            with rolled_back(alias):
                ship.enqueue(4, ref=alias)
            kept.append(ship.enqueue(5, ref=alias))

    assert stored() == kept


def test_a_job_that_is_queued_meanwhile_does_not_take_a_reserved_id():
    with atomic(using="orders"):
        ids = [ship.enqueue(1), on_new_connection(lambda: ship.enqueue(2))]

    assert stored() == ids


def test_a_child_job_waits_too():
    parent = split.enqueue()
    drain()

    assert stored() == [parent, get_job(parent).result]


def test_a_task_waits_too(settings):
    settings.TASKS = {"default": {"BACKEND": "trax.tasks.Backend"}}
    declared = task(notify)
    with rolled_back("orders"):
        declared.enqueue(1)
    with atomic(using="orders"):
        result = declared.enqueue(2)
        assert stored() == []

    assert len(stored()) == 1
    assert declared.get_result(result.id).args == [2]


def test_a_request_that_is_atomic_on_every_database_queues_only_if_it_succeeds(client, settings):
    def view(request, divisor):
        return HttpResponse(ship.enqueue(1) // divisor)

    view.login_required = False
    settings.ROOT_URLCONF = (path("<int:divisor>", view),)
    with suppress(ZeroDivisionError):
        client.get("/0")
    answer = client.get("/1")

    assert stored() == [int(answer.text)]


def test_inputs_and_refs_are_checked_at_the_call():
    old = ship.enqueue(1, ref="old")
    with atomic(using="orders"):
        new = ship.enqueue(2, ref="new")
        assert ship.enqueue_many([1, 2], refs=["old", "new"]) == [old, new]
        with pytest.raises(Invalid):
            ship.enqueue("many")
        for ref in ("old", "new"):
            with pytest.raises(Refused, match="ref"):
                ship.enqueue(3, ref=ref)
            with pytest.raises(Refused, match=r"Nothing was queued\. Job 1"):
                ship.enqueue_many([3, 3], refs=["other", ref])

    assert stored() == [old, new]


@pytest.mark.parametrize("rivals_order", [1, 9])
def test_a_ref_that_is_taken_before_the_commit_is_an_error_that_spares_other_jobs(
    rivals_order, caplog
):
    with pytest.raises(Refused, match="'contested'"), atomic(using="orders"):  # noqa: PT012
        ship.enqueue(1, ref="contested")
        ids = [ship.enqueue(2)]
        ids.append(on_new_connection(lambda: ship.enqueue(rivals_order, ref="contested")))

    assert stored() == ids
    assert "The transaction was committed, but" in caplog.text


def test_a_failing_hook_of_the_project_loses_no_job():
    with suppress(ZeroDivisionError), atomic(using="orders"):
        transaction.on_commit(lambda: 1 / 0, using="orders")
        job = ship.enqueue(1)

    assert stored() == [job]


def test_a_debounced_job_is_refused_with_advice_that_works():
    with atomic(using="orders"):
        with pytest.raises(Refused, match=r"on_commit\(..., using='orders'\)"):
            reindex.enqueue(1)
        transaction.on_commit(lambda: reindex.enqueue(1), using="orders")

    assert len(stored()) == 1


def test_a_job_is_refused_while_autocommit_is_off():
    transaction.set_autocommit(False, using="orders")
    try:
        for aliases in ([], ["orders"]):
            with nested(aliases), pytest.raises(Refused, match="Autocommit is off"):
                ship.enqueue(1)
    finally:
        transaction.rollback(using="orders")
        transaction.set_autocommit(True, using="orders")


def test_queueing_opens_no_other_connection():
    connections["orders"].close()
    ship.enqueue(1)

    assert connections["orders"].connection is None


@pytest.mark.django_db(databases="__all__")
def test_in_a_tests_own_transactions_a_job_is_written_at_once():
    ids = [ship.enqueue(1)]
    with atomic(using="orders"):
        ids += [ship.enqueue(2), reindex.enqueue(3)]

    assert stored() == ids
