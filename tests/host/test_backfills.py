"""Actions with options and `changes`, from Python."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.db.models import JSONField, Value
from pydantic import BaseModel
from shop.admin import Move, archive, move_email
from shop.models import Contact, Order, Supplier, Voucher
from shop.trains import Refund, refund

from operations.actors import Actor
from operations.bulk import controls, plans, runner
from operations.bulk.kinds import kinds
from operations.models import BulkOperation
from runs.models import QueueEntry
from trax import testing
from trax.bulk import bulk_action, plan
from trax.core.errors import Refused

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("_restore_kinds")]


def contacts(*emails):
    return [Contact.objects.create(email=email) for email in emails]


def emails():
    return list(Contact.objects.order_by("pk").values_list("email", flat=True))


def action(model=Contact, **declared):
    return bulk_action(model, permission="shop.change_contact", **declared)


def run(function, model=Contact, /, **options):
    return plan(function, model.objects.all(), **options).confirm().wait()


def undo(operation):
    return operation.plan_undo().confirm().wait()


def test_only_rows_that_differ_count_as_changed():
    *_, blank = contacts("a@old.org", "b@new.org", "")

    operation = run(move_email, domain="new.org")

    assert (operation.status, operation.done, operation.changed) == ("FINISHED", 2, 1)
    assert operation.failures() == {str(blank.pk): "It has no address."}
    assert emails() == ["a@new.org", "b@new.org", ""]


def test_a_plan_shows_before_and_after_and_changes_nothing():
    contacts("a@old.org", "")

    operation = plan(move_email, Contact.objects.all(), domain="new.org")

    assert [(row.changes, row.problem) for row in operation.preview.rows] == [
        ([("email", "a@old.org", "a@new.org")], ""),
        ([], "It has no address."),
    ]
    assert "Other tables are not restored." in operation.message
    assert emails() == ["a@old.org", ""]


@pytest.mark.django_db(transaction=True)
def test_a_rehearsal_drops_hooks_and_jobs():
    hooks = []

    @action(changes=["email"])
    def noisy(contact):
        transaction.on_commit(lambda: hooks.append(contact.pk))
        refund.enqueue(Refund(order_id=1, cents=1))

    contacts("a")
    operation = plan(noisy, Contact.objects.all())
    assert (operation.preview.tried, hooks, QueueEntry.objects.count()) == (1, [], 0)

    operation.confirm().wait()
    assert (len(hooks), QueueEntry.objects.count()) == (1, 1)


def test_a_rehearsal_reports_a_bug_without_its_message():
    @action(changes=["email"])
    def buggy(contact):
        raise KeyError("private")

    contacts("a")
    [row] = plan(buggy, Contact.objects.all()).preview.rows

    assert row.problem.startswith("It raised KeyError, which would stop the operation.")
    assert "private" not in row.problem


def test_a_rehearsal_finds_a_broken_foreign_key():
    @action(changes=["voucher_id"])
    def dangle(contact):
        Contact.objects.filter(pk=contact.pk).update(voucher=Voucher().pk)

    contacts("a")

    assert plan(dangle, Contact.objects.all()).preview.failing == 1


@pytest.mark.parametrize(
    ("stray", "reason"),
    [
        (lambda rows: rows.update(is_active=False), "changed is_active"),
        (lambda rows: rows.update(profile={"on": True}), "changed profile"),
        (lambda rows: rows.delete(), "deleted it"),
    ],
)
def test_a_row_that_changes_in_another_way_fails_and_rolls_back(stray, reason):
    @action(changes=["email"])
    def careless(contact):
        contact.email = "new"
        contact.save()
        stray(Contact.objects.filter(pk=contact.pk))

    Contact.objects.create(email="old", profile={"on": 1})
    before = list(Contact.objects.values())

    [failure] = run(careless).failures().values()

    assert reason in failure
    assert list(Contact.objects.values()) == before


def test_undo_leaves_rows_that_were_changed_since():
    _, edited, deactivated, deleted = contacts("a@old", "b@old", "c@old", "d@old")
    operation = run(move_email, domain="new")
    Contact.objects.filter(pk=edited.pk).update(email="b@own")
    Contact.objects.filter(pk=deactivated.pk).update(is_active=False)
    deleted.delete()

    undone = undo(operation)

    assert (undone.changed, undone.failed) == (1, 3)
    assert emails() == ["a@old", "b@own", "c@new"]


def test_two_operations_can_be_undone_in_reverse():
    contacts("a@old")
    first, second = run(move_email, domain="one"), run(move_email, domain="two")

    undo(second)
    undo(first)

    assert emails() == ["a@old"]


@pytest.mark.parametrize("starts_empty", [False, True])
def test_undo_restores_every_type_in_both_tables_of_an_inherited_model(starts_empty):
    full = {
        "email": "100%s é'\"",
        "is_active": False,
        "balance": Decimal("12345678.0100"),
        "score": 0.1 + 0.2,
        "born": date(1990, 2, 3),
        "seen_at": datetime(2020, 1, 2, 3, 4, 5, 678901, UTC),
        "patience": timedelta(days=-3, microseconds=1),
        "profile": {"a": [1, 2.5, None, "x"]},
        "photo": b"\x00\xff",
        "voucher_id": Voucher.objects.create().pk,
        "terms": "007",
    }
    empty = dict.fromkeys(full) | {"email": "", "is_active": True, "terms": ""}
    old, new = (empty, full) if starts_empty else (full, empty)

    @action(Supplier, changes=list(full))
    def replace(supplier):
        vars(supplier).update(new)
        supplier.save()

    Supplier.objects.create(**old)
    operation = run(replace, Supplier)
    assert Supplier.objects.values(*full).get() == new

    assert undo(operation).changed == 1
    assert Supplier.objects.values(*full).get() == old


def test_undo_works_with_a_uuid_key():
    @action(Voucher, changes=["cents"])
    def double(voucher):
        Voucher.objects.filter(pk=voucher.pk).update(cents=2 * voucher.cents)

    Voucher.objects.create(cents=3)

    assert undo(run(double, Voucher)).changed == 1
    assert Voucher.objects.get().cents == 3


def test_undo_tells_a_json_null_from_no_value():
    @action(changes=["profile"])
    def clear(contact):
        Contact.objects.filter(pk=contact.pk).update(profile=None)

    Contact.objects.create(profile=Value(None, JSONField()))

    undo(run(clear))

    assert Contact.objects.filter(profile__isnull=False).exists()


def test_options_keep_their_types_and_may_have_any_name():
    class Odd(BaseModel):
        note: Decimal
        per_second: date
        action: str = "left out"

    seen = []
    function = action(options=Odd)(lambda contact, options: seen.append(options))
    contacts("a")

    run(function, note="1.10", per_second="2020-01-02")

    assert seen == [Odd(note=Decimal("1.10"), per_second=date(2020, 1, 2))]
    assert seen[0].model_fields_set == {"note", "per_second"}


def test_a_retry_has_the_same_options():
    contacts("")
    operation = run(move_email, domain="new")
    Contact.objects.update(email="a@old")

    operation.plan_retry().confirm().wait()

    assert emails() == ["a@new"]


def test_an_action_that_queues_jobs_takes_options():
    class Amount(BaseModel):
        cents: int

    action(
        Voucher,
        train=refund,
        options=Amount,
        input=lambda voucher, amount: Refund(order_id=voucher.order_id, cents=amount.cents),
    )
    Voucher.objects.create(order=Order.objects.create())

    run(refund, Voucher, cents=7)
    testing.drain()

    assert Order.objects.get().refunded_cents == 7


@pytest.mark.parametrize(
    ("function", "model", "options", "message"),
    [
        (move_email, Contact, {}, "options.domain: Field required"),
        (move_email, Contact, {"domain": "a", "domian": "b"}, "options.domian: There is no such"),
        (move_email, Order, {"domain": "a"}, "not a bulk action of shop.Order"),
        (archive, Order, {"domain": "a"}, "takes no options"),
        ("shop.order.nothing", Order, {}, "There is no action"),
    ],
)
def test_a_bad_request_stores_no_plan(function, model, options, message):
    with pytest.raises(Refused, match=message):
        plan(function, model.objects.all(), **options)

    assert not BulkOperation.objects.exists()


@pytest.mark.parametrize(
    "declared",
    [
        {"changes": ["mail"]},
        {"changes": ["id"]},
        {"changes": []},
        {"changes": "email"},
        {"options": Move},
        {"options": dict},
    ],
)
def test_a_bad_declaration_is_refused(declared):
    with pytest.raises(ImproperlyConfigured, match=next(iter(declared))):
        action(**declared)(lambda contact: None)


def test_an_empty_plan_finishes():
    assert run(move_email, domain="new").status == "FINISHED"


def test_a_sliced_query_is_planned():
    contacts("a@old", "b@old")

    plan(move_email, Contact.objects.order_by("-pk")[:1], domain="new").confirm().wait()

    assert emails() == ["a@old", "b@new"]


def test_waiting_needs_a_confirmation():
    with pytest.raises(Refused, match="confirm"):
        plan(move_email, Contact.objects.all(), domain="new").wait()


def test_waiting_can_time_out():
    contacts("a@old")

    with pytest.raises(TimeoutError):
        plan(move_email, Contact.objects.all(), domain="new").confirm().wait(timeout=0)


def start_withdrawing():
    refund.enqueue(Refund(order_id=1, cents=1))
    actor = Actor.command_line()
    return controls.confirm(
        plans.plan_rows(kinds["WITHDRAW"], actor, QueueEntry.objects.all()).pk, actor
    )


@pytest.fixture(params=["action", "retry", "undo"])
def backfill(request):
    """A plan of each sort."""
    contacts("a@old", "")
    if request.param == "action":
        return plan(move_email, Contact.objects.all(), domain="new")
    return getattr(run(move_email, domain="new"), f"plan_{request.param}")()


def test_a_backfill_does_not_meet_busy(backfill):
    start_withdrawing()

    assert backfill.confirm().status == "RUNNING"


def test_a_backfill_neither_causes_busy_nor_goes_first(backfill):
    backfill.confirm()
    urgent = start_withdrawing()

    runner.advance()

    urgent.refresh_from_db()
    assert (urgent.status, backfill.refresh().status) == ("FINISHED", "RUNNING")


def test_a_backfill_takes_short_turns_between_the_batches_of_a_paced_operation(monkeypatch):
    monkeypatch.setattr(runner, "_SHARED_BATCH_SECONDS", 0)
    contacts("a@old", "b@old")
    backfill = plan(move_email, Contact.objects.all(), domain="new").confirm()
    paced = start_withdrawing()
    BulkOperation.objects.filter(pk=paced.pk).update(due_at=paced.due_at + timedelta(hours=1))

    runner.advance()

    assert backfill.refresh().done == 1
