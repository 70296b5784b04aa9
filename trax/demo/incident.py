"""Stages the demo's incident. Each run and dead letter comes from a train that really ran."""

import random
import time
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import connection, transaction
from django.utils import timezone

from manifests.models import Manifest
from manifests.trains.registry import ADMIN_TRAINS
from operations.actors import Actor
from operations.bulk.apply import apply_now
from runs import queueing
from runs.items import JobOptions
from runs.kinds import TRIGGER
from runs.models import EndedJob, Job, WaitingEntry
from runs.models.job import new_keys
from trax import conf
from trax.core import clock
from trax.core.errors import Refused
from trax.demo import trains
from trax.engine.node import JobNode
from trax.jobs import schedule_sync
from trax.trains import Train

USERNAME = "demo"
_THREADS = 16
_WRONG_CURRENCY = "EURO"  # as a bad deploy spelled it
_OWN_TRAINS = [each.name for each in vars(trains).values() if isinstance(each, Train)]


def refuse_other_data() -> None:
    """Refuse to run on a real database, since the demo adds a superuser and many failures."""
    if not conf.is_standalone():
        raise Refused(
            "The demo does not run inside a host project. Run `trax demo` in an empty folder."
        )
    tables = set(connection.introspection.table_names())
    own = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    if tables - own - {"django_migrations"} or _has_other_rows(tables):
        raise Refused(
            "This database holds more than the demo. Point TRAX_HOME at an empty folder,"
            " or DATABASE_URL at an empty database."
        )


def _has_other_rows(tables: set[str]) -> bool:
    users = get_user_model()
    jobs = [
        model.objects.exclude(train_name__in=ADMIN_TRAINS)
        for model in (Manifest, Job)
        if model._meta.db_table in tables
    ]
    if jobs and Manifest.objects.filter(external_id=trains.GATEWAY_REPAIR).exists():
        return any(rows.exclude(train_name__in=_OWN_TRAINS).exists() for rows in jobs)
    return any(rows.exists() for rows in jobs) or (
        users._meta.db_table in tables and users._default_manager.exists()
    )


def stage() -> None:
    """Stage the incident, skipping the steps already done, so that a second run keeps its data."""
    schedule_sync.sync()
    repair = Manifest.objects.get(external_id=trains.GATEWAY_REPAIR)
    if repair.jobs.exists():
        return
    if not Job.objects.filter(train_name=trains.send_invoice.name).exists():
        _queue_the_rush()
    _queue_payments(range(4_701, 4_741), _WRONG_CURRENCY)
    failing = trains.send_invoice, trains.sync_contact, trains.send_welcome, trains.collect_payment
    _queue_orders(range(7_001, 7_101))
    of_orders = trains.fulfil, trains.print_label, trains.post_to_ledger
    _run_all([each.name for each in (*failing, *of_orders)])
    while _has_orders_that_go_on():
        _run_all([each.name for each in of_orders])
    with transaction.atomic():
        apply_now(TRIGGER, [repair.pk], Actor.command_line())
        _queue_the_aftermath()
    _run_all([trains.repair.name])


def _queue_the_rush() -> None:
    jobs: list[tuple[Train[Any], object]] = [
        *(
            (trains.send_invoice, trains.Invoice(customer_id=n, amount_cents=900 + n * 37 % 9_000))
            for n in range(1_001, 2_501)
        ),
        *((trains.sync_contact, trains.Contact(contact_id=n)) for n in range(1, 601)),
        *(
            (
                trains.send_welcome,
                trains.Email(to=f"customer{n}@mail.{'example' if n % 5 else 'invalid'}"),
            )
            for n in range(300)
        ),
    ]
    random.Random(0).shuffle(jobs)
    with transaction.atomic():
        options, refs = JobOptions(), new_keys()
        queueing.add_jobs(
            [
                options.new_job(each.definition, each.definition.input_type.accept(given), ref, "")
                for (each, given), ref in zip(jobs, refs, strict=False)
            ]
        )


def _queue_payments(customers: range, currency: str, delay: timedelta | None = None) -> None:
    trains.collect_payment.enqueue_many(
        (
            trains.Payment(customer_id=n, amount_cents=900 + n * 37 % 9_000, currency=currency)
            for n in customers
        ),
        refs=(f"payment-{n}" for n in customers),
        delay=delay,
    )


def _queue_orders(numbers: range) -> None:
    """Of every ten, one has a heavy parcel, one needs approval, and one goes abroad."""
    trains.fulfil.enqueue_many(
        (
            trains.Order(
                order_id=n,
                amount_cents=250_000 if n % 10 == 5 else 900 + n * 37 % 9_000,
                country="BE" if n % 10 == 7 else "FR",
                parcel_kilos=[1, 35 if n % 10 == 0 else 4, 2],
            )
            for n in numbers
        ),
        refs=(f"order-{n}" for n in numbers),
    )


def _queue_the_aftermath() -> None:
    _queue_payments(range(4_741, 5_701), _WRONG_CURRENCY, timedelta(days=1))
    _queue_payments(range(5_701, 5_801), "USD", timedelta(days=1))
    for region in ("north", "south", "east", "west", "islands", "abroad"):
        trains.export_report.enqueue(trains.Report(name=f"yearly-{region}", pages=3_000))
    for n in range(1, 301):
        trains.send_welcome.enqueue(
            trains.Email(to=f"trial{n}@mail.example"),
            run_at=timezone.now() + timedelta(seconds=10 * n),
        )


def _run_all(names: list[str]) -> None:
    node = JobNode(_THREADS, names)
    node.start()
    try:
        while node.has_work():
            time.sleep(0.1)
    finally:
        node.shut_down(timeout=5)


def _has_orders_that_go_on() -> bool:
    """Whether an order is asleep, or is about to be woken by its children."""
    entries = WaitingEntry.objects.queued().filter(train_name=trains.fulfil.name)
    return EndedJob.objects.exists() or entries.filter(run_at__lt=clock.END_OF_TIME).exists()
