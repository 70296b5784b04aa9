import logging
import time

from pydantic import BaseModel

from trax.trains import train

logger = logging.getLogger("bench")
logger.setLevel(logging.INFO)
logger.propagate = False  # so that only storing the lines is timed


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


@train(name="bench.logs")
def logs(run):
    for word in ("Loaded", "Rendered", "Sent"):
        logger.info("%s the invoice of run %s.", word, run.id)


@train(name="bench.clock")
def clock(run):
    return time.time()


@train(name="bench.isolated", isolate=True)
def isolated(run):
    pass


@train(name="bench.one_key", key=lambda _: 1)
def one_key(run, seconds: float):
    time.sleep(seconds)


@train(name="bench.rated", rate="20/s")
def rated(run, seconds: float):
    return time.time()
