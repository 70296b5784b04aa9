import os

from pydantic import BaseModel, PositiveInt

from shop.models import Order
from trax.trains import RunContext, train


class Refund(BaseModel):
    order_id: int
    cents: PositiveInt


@train(name="shop.refund")
def refund(run: RunContext, request: Refund) -> None:
    with run.junction("pay back"):  # a real shop would pass run.idempotency_key to its bank here
        Order.objects.filter(pk=request.order_id).update(refunded_cents=request.cents)


@train(name="shop.print_receipt", isolate=True, max_retries=0)
def print_receipt(run: RunContext, order_id: int) -> int:
    if not Order.objects.filter(pk=order_id).exists():
        os._exit(70)  # as a printer's driver might
    return order_id
