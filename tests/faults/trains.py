import os
import random
import time

from runs.lanes import OpenLanes
from trax.trains import schedule, train

if os.environ.get("SOAK_BREAK_LIMITS"):
    OpenLanes.lock_limits = lambda self: None


def _work(run, fails):
    with run.junction("work"):
        run.decide("luck", random.random)
        time.sleep(random.uniform(0, 0.2))
        if random.random() < fails:
            raise TimeoutError("No luck.")


@train(name="soak.flaky", max_retries=1)
def flaky(run):
    _work(run, fails=0.5)


@train(name="soak.limited")
def limited(run):
    _work(run, fails=0.1)


for n in range(6):
    schedule(f"tick-{n}", flaky, interval_seconds=1, group="capped", hold_on_dead_letter=False)
    schedule(f"after-{n}", flaky, depends_on=f"tick-{n}", group="capped")
for n in range(40):
    schedule(f"toggled-{n}", flaky, group="toggled")
