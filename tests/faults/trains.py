import logging
import os
import random
import re
import threading
import time
from contextlib import suppress

from django.db import connection

from tests.faults import canvas
from tests.faults.invariants import KEYS, LIMIT, RATE
from trax.engine import isolation
from trax.trains import ChildFailed, Refused, RetryLater, cause_opened, get_job, schedule, train

isolation.KILL_AFTER_SECONDS = 0.5
BREAKS_LIMITS = bool(os.environ.get("SOAK_BREAK_LIMITS"))


def _work(run, fails, seconds=0.2):
    """Its log, decision, failure and result all name its job."""
    with run.junction("work"):
        logging.getLogger("soak").info("Run %s of %s is at work.", run.id, run.idempotency_key)
        run.decide("job", lambda: run.idempotency_key)
        time.sleep(random.uniform(0, seconds))
        if random.random() < fails:
            raise TimeoutError(f"No luck for {run.idempotency_key}")
    return run.idempotency_key


@train(name="soak.flaky", max_retries=1)
def flaky(run):
    return _work(run, fails=0.5)


@train(name="soak.limited", limit=None if BREAKS_LIMITS else LIMIT)
def limited(run):
    # With no limit they last long, so that they are sure to overlap.
    return _work(run, fails=0.1, seconds=10 if BREAKS_LIMITS else 0.2)


@train(name="soak.healthy", max_retries=100)
def healthy(run):
    return _work(run, fails=0)


@train(name="soak.healthy_slow", max_retries=100)
def slow(run):
    """It lasts long enough to be still running after a failover."""
    return _work(run, fails=0, seconds=5)


@train(name="soak.healthy_in_a_child", max_retries=100, isolate=True)
def healthy_in_a_child(run):
    return _work(run, fails=0)


@train(name="soak.healthy_keyed", max_retries=100, key=lambda job: job["n"] % KEYS)
def keyed(run, job: dict[str, int]):
    return _work(run, fails=0, seconds=0.05)


@train(name="soak.healthy_rated", max_retries=100, rate=f"{RATE}/s")
def rated(run):
    pass


@train(name="soak.healthy_debounced", max_retries=100, key=lambda _: 1, debounce=1)
def debounced(run, number: int):
    return number


@train(name="soak.healthy_postponed", max_retries=100)
def postponed(run):
    # With no decision to store, a success needs only one round trip.
    with run.junction("poll"):
        logging.getLogger("soak").info("Run %s is polling.", run.id)
        if random.random() < 0.5:
            raise RetryLater(0.2)


@train(name="soak.healthy_flow", max_retries=100)
def flow(run):
    """An operation may cancel a child, which then gives an error in place of its result."""
    key = run.idempotency_key

    def record():
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO witness VALUES ('receipt', %s, %s)", [key, run.id])
        run.enqueue(approves, (run.job_id, key))

    charge = run.step("charge", lambda: time.sleep(random.uniform(0, 0.2)) or key)
    run.step("record", record, atomic=True)
    labels = run.gather("labels", [(label, f"{key} {n}") for n in range(3)], return_errors=True)
    approval = run.wait_for("approval")
    run.sleep("cool off", 0.5)
    assert (charge, approval) == (key, key)
    assert all(it == [f"{key} {n}"] or isinstance(it, ChildFailed) for n, it in enumerate(labels))


@train(name="soak.healthy_label", max_retries=100)
def label(run, parcel: str):
    return [parcel]


@train(name="soak.healthy_approval", max_retries=100)
def approves(run, flow: tuple[int, str]):
    job_id, key = flow
    time.sleep(random.uniform(0, 0.5))
    with suppress(Refused):  # since an operation may have cancelled the flow
        get_job(job_id).signal("approval", key, ref="once")


@train(name="soak.healthy_canvas", max_retries=100)
def publishes(run):
    run.step("publish", lambda: canvas.publish(run.idempotency_key), atomic=True)


@train(name="soak.crashes", max_retries=0, isolate=True)
def crashes(run):
    os._exit(3)


@train(name="soak.hangs", max_retries=0, timeout=0.2, isolate=True)
def hangs(run):
    threading.Event().wait()


@train(name="soak.holds_the_gil", max_retries=0, timeout=0.2, isolate=True)
def holds_the_gil(run):
    re.match("(a*)*b", "a" * 100)


@train(name="soak.crashes_its_node", max_retries=1)
def crashes_its_node(run):
    os._exit(3)


@train(name="soak.healthy_page", max_retries=100)
def page(run):
    pass


cause_opened.connect(lambda **_: page.enqueue(), weak=False)

for n in range(6):
    schedule(f"tick-{n}", flaky, interval_seconds=1, group="capped", hold_on_dead_letter=False)
    schedule(f"after-{n}", flaky, depends_on=f"tick-{n}", group="capped")
for n in range(40):
    schedule(f"toggled-{n}", flaky, group="toggled")
