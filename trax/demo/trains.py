"""A small shop's jobs. Several of them break until their repair has run."""

import logging
import random
import time
from typing import Any

from django.core.cache import cache
from pydantic import BaseModel, SecretStr

from manifests.models import Manifest
from trax.trains import PermanentError, RunContext, TransientError, schedule, train

logger = logging.getLogger(__name__)

GATEWAY_REPAIR, CRM_REPAIR = "restart-payment-gateway", "fix-crm-mapping"
ORDERS_REPAIR = "fix-orders"
_NEEDS_APPROVAL_CENTS = 100_000


class Invoice(BaseModel):
    customer_id: int
    amount_cents: int


class Payment(BaseModel):
    customer_id: int
    amount_cents: int
    currency: str


class Contact(BaseModel):
    contact_id: int


class Email(BaseModel):
    to: str


class Report(BaseModel):
    name: str
    pages: int


class Order(BaseModel):
    order_id: int
    amount_cents: int
    country: str
    parcel_kilos: list[int]


class Parcel(BaseModel):
    order_id: int
    number: int
    kilos: int


class Feed(BaseModel):
    supplier: str
    token: SecretStr


def _is_repaired(repair: str) -> bool:
    # Thousands of jobs ask within seconds, and on SQLite each would open a connection to do so.
    done = Manifest.objects.filter(external_id=repair, last_success_at__isnull=False)
    return bool(cache.get_or_set(f"trax.demo.{repair}", done.exists, timeout=0.25))


@train(name="billing.send_invoice", max_retries=0)
def send_invoice(run: RunContext, invoice: Invoice) -> dict[str, str]:
    with run.junction("charge"):
        logger.info("Charging customer %s %s cents.", invoice.customer_id, invoice.amount_cents)
        if not _is_repaired(GATEWAY_REPAIR):
            raise TransientError(
                f"The payment gateway timed out for customer {invoice.customer_id}."
            )
    with run.junction("send"):
        return {"receipt": run.idempotency_key[-8:]}


@train(name="billing.collect_payment", max_retries=0)
def collect_payment(run: RunContext, payment: Payment) -> dict[str, str]:
    with run.junction("charge"):
        if payment.currency not in {"EUR", "USD"}:
            raise PermanentError(f"The gateway knows no currency '{payment.currency}'.")
    return {"charged": f"{payment.amount_cents / 100:.2f} {payment.currency}"}


@train(name="crm.sync_contact", max_retries=0)
def sync_contact(run: RunContext, contact: Contact) -> dict[str, str]:
    with run.junction("map fields"):
        field = "country" if _is_repaired(CRM_REPAIR) else "region"
        return {"territory": {"id": str(contact.contact_id), "country": "FR"}[field]}


@train(name="mail.send_welcome")
def send_welcome(run: RunContext, email: Email) -> None:
    template = run.decide("template", lambda: random.choice(["short", "long", "illustrated"]))
    with run.junction("send"):
        logger.info("Sending the %s welcome to %s.", template, email.to)
        if email.to.endswith(".invalid"):
            raise PermanentError(f"The mailbox '{email.to}' does not exist.")


@train(name="reports.export", timeout=3_600, limit=5)
def export_report(run: RunContext, report: Report) -> dict[str, int]:
    with run.junction("query"):
        time.sleep(0.3)
    with run.junction("render"):
        for page in range(1, report.pages + 1):
            run.check_cancelled()
            time.sleep(0.5)
            run.progress(page, of=report.pages)
            logger.info("Rendered page %s of %s.", page, report.name)
    run.enqueue(send_welcome, Email(to="reports@shop.example"))
    return {"pages": report.pages}


@train(name="stock.refresh")
def refresh_stock(run: RunContext, feed: Feed) -> dict[str, str]:
    for name in ("download", "compare", "apply"):
        with run.junction(name):
            time.sleep(random.uniform(0.05, 0.4))
    return {"supplier": feed.supplier}


@train(name="orders.fulfil", max_retries=0)
def fulfil(run: RunContext, order: Order) -> dict[str, Any]:
    charge = run.step("charge", lambda: {"charge_id": f"ch_{run.idempotency_key[-8:]}"})
    # The demo has no table of its own, so the write that must happen once is a queued job.
    run.step("record", lambda: post_to_ledger.enqueue(charge["charge_id"]), atomic=True)
    if order.amount_cents >= _NEEDS_APPROVAL_CENTS:
        run.wait_for("approval")
    parcels = (
        Parcel(order_id=order.order_id, number=number, kilos=kilos)
        for number, kilos in enumerate(order.parcel_kilos, 1)
    )
    labels = run.gather("labels", [(print_label, parcel) for parcel in parcels])
    run.sleep("cool off", 0.5)
    tax = run.step("tax", lambda: {"percent": _tax_percent(order.country)})
    return {"labels": labels, **run.step("receipt", lambda: _receipt(order, tax["percent"]))}


def _tax_percent(country: str) -> int | None:
    """A bad deploy lost a digit of one rate, and the whole of the other."""
    return ({"FR": 20, "BE": 21} if _is_repaired(ORDERS_REPAIR) else {"FR": 2}).get(country)


def _receipt(order: Order, tax_percent: int | None) -> dict[str, int]:
    if tax_percent is None:
        raise PermanentError(f"The receipt of order {order.order_id} has no tax rate.")
    return {"tax_percent": tax_percent, "tax_cents": order.amount_cents * tax_percent // 100}


@train(name="orders.print_label", max_retries=0)
def print_label(run: RunContext, parcel: Parcel) -> str:
    if parcel.kilos > 20 and not _is_repaired(ORDERS_REPAIR):
        raise TransientError(f"The freight carrier did not answer for order {parcel.order_id}.")
    return f"{parcel.order_id}-{parcel.number}"


@train(name="orders.post_to_ledger")
def post_to_ledger(run: RunContext, charge_id: str) -> None:
    logger.info("Posted %s to the ledger.", charge_id)


@train(name="demo.repair")
def repair(run: RunContext) -> None:
    """Simulates a deploy or a restart. The other trains check whether it has run."""


schedule(GATEWAY_REPAIR, repair, group="repairs")
schedule(CRM_REPAIR, repair, group="repairs")
schedule(ORDERS_REPAIR, repair, group="repairs")
for supplier, seconds in {"north": 15, "south": 30, "import": 60}.items():
    feed = Feed(supplier=supplier, token=SecretStr(f"demo-token-{supplier}"))
    schedule(f"stock-{supplier}", refresh_stock, feed, interval_seconds=seconds, group="stock")
schedule(
    "nightly-sales",
    export_report,
    Report(name="sales", pages=20),
    cron="0 2 * * *",
    timezone="Europe/Paris",
    group="reports",
)
schedule(
    "nightly-margins",
    export_report,
    Report(name="margins", pages=10),
    depends_on="nightly-sales",
    group="reports",
)
