import logging
import time

from django.contrib.auth.models import Group
from pydantic import BaseModel

from tests.benchmarks.programs.timing import calls
from trax.logs import RunHandler
from trax.trains import train

logger = logging.getLogger("bench")
logger.setLevel(logging.INFO)
logger.addHandler(RunHandler())
logger.propagate = False  # so that only storing the lines is timed


class Invoice(BaseModel):
    customer_id: int
    currency: str = "EUR"


def invoices(count):
    return (Invoice(customer_id=n) for n in range(count))


@train(name="bench.nothing")
def nothing(run):
    calls.append(None)


@train(name="bench.awaits_nothing")
async def awaits_nothing(run):
    calls.append(None)


@train(name="bench.limited", limit=1_000)
def limited(run):
    calls.append(None)


@train(name="bench.keyed", key=lambda key: key)
def keyed(run, key: int):
    calls.append(None)


@train(name="bench.fair", fair_by=lambda tenant: tenant)
def fair(run, tenant: int):
    calls.append(None)


@train(name="bench.under_its_rate", rate="999999/s")
def under_its_rate(run):
    calls.append(None)


@train(name="bench.fails", max_retries=0)
def fails(run):
    calls.append(None)
    raise ConnectionError(f"The shop gave no answer for order {run.id}.")


@train(name="bench.query")
def query(run):
    Group.objects.get(name="Operators")
    calls.append(None)


@train(name="bench.elsewhere")
def elsewhere(run):
    pass


@train(name="bench.typed")
def typed(run, invoice: Invoice):
    for name in ("load", "render", "send"):
        with run.junction(name):
            pass
    calls.append(None)


@train(name="bench.logs")
def logs(run):
    for word in ("Loaded", "Rendered", "Sent"):
        logger.info("%s the invoice of run %s.", word, run.id)
    calls.append(None)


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


@train(name="bench.three_steps")
def three_steps(run, atomic: bool):
    for name in ("load", "render", "send"):
        run.step(name, lambda: 1, atomic=atomic)
    calls.append(None)


@train(name="bench.gathers")
def gathers(run, children: int):
    return len(run.gather("all", ((nothing, None) for _ in range(children))))


@train(name="bench.waits")
def waits(run, reason: str):
    if reason == "SLEEP":
        run.sleep("a day", 86_400)
    elif reason == "CHILDREN":
        run.gather("child", [(waits, "SIGNAL")])
    else:
        run.wait_for("go")
    return time.time()
