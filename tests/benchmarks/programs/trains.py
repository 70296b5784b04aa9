import time

from pydantic import BaseModel

from trax.trains import train


class Invoice(BaseModel):
    customer_id: int
    currency: str = "EUR"


@train(name="bench.nothing")
def nothing(run):
    pass


@train(name="bench.typed")
def typed(run, invoice: Invoice):
    for name in ("load", "render", "send"):
        with run.junction(name):
            pass


@train(name="bench.clock")
def clock(run):
    return time.time()


@train(name="bench.isolated", isolate=True)
def isolated(run):
    pass
