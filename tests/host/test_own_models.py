"""Bulk actions on models that are inherited, annotated, slow or routed call_and_disconnect."""

import time
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.core import checks
from django.db import Error, connection, connections
from django.utils import timezone
from shop.models import CountedOrder, GiftCard, Order, Voucher
from shop.trains import Refund, refund

from operations.actors import Actor
from operations.bulk import controls, plans, runner
from operations.bulk.kinds import kinds
from operations.models import BulkOperation
from trax import testing
from trax.bulk import bulk_action
from trax.core.errors import Refused

pytestmark = pytest.mark.django_db


@pytest.fixture
def start(_restore_kinds):
    """Registers an action, and starts it on every row of its model."""
    before = dict(kinds)

    def start(model, function=None, **job):
        register = bulk_action(model, permission="shop.change_order", **job)
        if function:
            register(function)
        kind = next(kinds[name] for name in kinds if name not in before)
        plan = plans.plan_rows(kind, Actor.command_line(), model.objects.all())
        return controls.confirm(plan.pk, Actor.command_line())

    return start


def reloaded(operation):
    return BulkOperation.objects.get(pk=operation.pk)


def call_and_disconnect(call):
    try:
        return call()
    finally:
        connections.close_all()


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_an_update_of_a_parents_column_is_not_lost(start):
    card, updates = GiftCard.objects.create(cents=500), []

    with ThreadPoolExecutor(1) as other_session:

        def greet(card):
            updates.append(
                other_session.submit(call_and_disconnect, lambda: Voucher.objects.update(cents=1))
            )
            wait(updates, timeout=0.5)  # times out if the parent's row is locked
            card.message = "Hello"
            card.save()

        start(GiftCard, greet)
        runner.advance()

    card.refresh_from_db()
    assert (card.message, card.cents) == ("Hello", 1)


def test_an_inherited_model_is_changed_in_both_tables(start):
    def empty(card):
        card.cents, card.message = 0, "Spent"
        card.save()

    GiftCard.objects.create()
    start(GiftCard, empty)
    testing.drain()

    assert list(GiftCard.objects.values_list("cents", "message")) == [(0, "Spent")]


def test_a_manager_that_annotates_a_count_works(start):
    def price(order):
        order.cents = order.vouchers
        order.save()

    order = Order.objects.create()
    Voucher.objects.bulk_create(Voucher(order=order) for _ in range(3))
    operation = start(CountedOrder, price)
    testing.drain()

    assert (reloaded(operation).status, Order.objects.get().cents) == ("FINISHED", 3)


def test_a_slow_input_commits_a_few_rows_at_a_time(start, monkeypatch):
    def slowly(order):
        time.sleep(0.045)
        return Refund(order_id=order.pk, cents=1)

    monkeypatch.setattr(runner, "BATCH_SECONDS", 0.1)
    Order.objects.bulk_create(Order() for _ in range(8))
    operation = start(CountedOrder, train=refund, input=slowly)

    runner.advance()
    assert 1 <= reloaded(operation).done <= 2
    testing.drain()

    assert (reloaded(operation).done, Order.objects.filter(refunded_cents=1).count()) == (8, 8)


def try_until_it_ends(operation):
    for _ in range(3 * runner.MAX_STALLS):
        runner.runnable().update(due_at=timezone.now())
        try:
            runner.advance()
        except Error:
            connection.close()
    return reloaded(operation)


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_row_that_always_times_out_fails_the_operation(start):
    def outlasts_the_transaction(order):
        if order.is_open:
            connection.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 1")
            time.sleep(0.05)

    Order.objects.bulk_create(Order(is_open=n == 2) for n in range(4))

    operation = try_until_it_ends(start(Order, outlasts_the_transaction))

    assert (operation.status, operation.done) == ("FAILED", 2)
    assert operation.halt_reason.startswith("It made no progress in 8 tries.")


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_row_that_always_exceeds_the_statement_timeout_fails_the_operation(start):
    def runs_a_slow_query(order):
        if order.is_open:
            connection.cursor().execute("SET LOCAL statement_timeout = 20")
            connection.cursor().execute("SELECT pg_sleep(60)")

    Order.objects.bulk_create(Order(is_open=n == 2) for n in range(4))

    operation = try_until_it_ends(start(Order, runs_a_slow_query))

    assert (operation.status, operation.done) == ("FAILED", 2)
    assert operation.halt_reason.endswith("canceling statement due to statement timeout.")


class ToArchive:
    def db_for_write(self, model, **_):
        return "archive" if model is GiftCard else None


def test_a_model_in_another_database_is_refused_at_planning(start, settings):
    settings.DATABASE_ROUTERS = [ToArchive()]

    with pytest.raises(Refused, match="routed to the database “archive”"):
        start(GiftCard, lambda card: None)


@pytest.mark.usefixtures("_restore_kinds")
def test_check_reports_a_model_in_another_database(settings):
    settings.DATABASE_ROUTERS = [ToArchive()]

    bulk_action(GiftCard, permission="shop.change_order")(lambda card: None)

    assert [message.id for message in checks.run_checks(tags=["trax"])] == ["trax.E013"]


def test_an_operation_fails_if_its_model_moves_to_another_database(start, settings):
    GiftCard.objects.create()
    operation = start(GiftCard, lambda card: None)
    settings.DATABASE_ROUTERS = [ToArchive()]

    runner.advance()

    assert (reloaded(operation).status, reloaded(operation).done) == ("FAILED", 0)
    assert "routed to the database" in reloaded(operation).halt_reason


class ToReplica:
    def db_for_read(self, model, **_):
        return "replica" if model is GiftCard else None


def test_rows_are_never_read_from_a_replica(start, settings):
    GiftCard.objects.create()
    operation = start(GiftCard, lambda card: None)
    settings.DATABASE_ROUTERS = [ToReplica()]

    runner.advance()

    assert reloaded(operation).status == "FINISHED"
