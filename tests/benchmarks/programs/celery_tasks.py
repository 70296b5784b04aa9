"""Runs one Django project's Celery tasks on Trax, or on Celery with Redis, and prints the figures.

    python -m tests.benchmarks.programs.celery_tasks trax|redis prefork|threads TASKS SLOTS

Both sides store every result. `rate` is of tasks that were queued first, once the worker is warm.
`chord` is the seconds from applying a chord of 1,000 to having its result, with the worker running.
"""

import json
import os
import sys
import time
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile

import django
from celery import chord

from tests.benchmarks.programs.services import celery_worker, redis_server, trax_worker
from tests.support.processes import until

APP, CHORD = "tests.benchmarks.programs.celery_app", 1_000


def seconds_of(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def measure(is_trax, pool, count, slots, called):
    django.setup()
    from tests.benchmarks.programs.celery_app import add, total

    def join():
        result = chord([add.s(n, 0) for n in range(CHORD)])(total.s())
        assert result.get(timeout=600) == sum(range(CHORD))

    warm_up = count // 2
    add.delay(0, 0)
    delaying = seconds_of(lambda: [add.delay(n, 1) and None for n in range(warm_up + count)])
    last = add.delay(2, 3)
    on_redis = "-P", pool, "--prefetch-multiplier", 16
    with trax_worker(slots) if is_trax else celery_worker(APP, slots, *on_redis):
        until(lambda: called() >= warm_up, every=0.005)
        left = warm_up + count + 2 - called()
        running = seconds_of(lambda: until(lambda: called() >= warm_up + count + 2, every=0.01))
        assert last.get(timeout=60) == 5
        joining = median(seconds_of(join) for _ in range(3))
    return {"rate": left / running, "delay": (warm_up + count) / delaying, "chord": joining}


def main(side, pool, count, slots):
    broker = nullcontext("trax://") if side == "trax" else redis_server()
    with broker as url, NamedTemporaryFile() as tally:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="tests.benchmarks.programs.celery_settings",
            BENCH_BROKER=url,
            BENCH_POOL=pool,
            BENCH_TALLY=tally.name,
        )

        def called():
            return Path(tally.name).stat().st_size

        print(json.dumps(measure(side == "trax", pool, int(count), int(slots), called)))


if __name__ == "__main__":
    main(*sys.argv[1:])
