"""Jobs with steps, waits and children. It is run, and timed, as `own.py` is."""

import sys
import time

from tests.benchmarks.programs.database import analyze, start_empty  # isort: split

from runs.models import Checkpoint, Run, WaitingEntry
from tests.benchmarks.programs import trains
from tests.benchmarks.programs.own import check_runs, run_train, stopping
from tests.benchmarks.programs.timing import calls, figures, main, timed
from tests.support.processes import until
from trax.engine.node import JobNode
from trax.trains import get_job


def steps(count, slots, atomic=False):
    run_train(trains.three_steps, [atomic] * count, slots)
    assert Checkpoint.objects.count() == 3 * count


def atomic_steps(count, slots):
    steps(count, slots, atomic=True)


def plain(count, slots):
    """The baseline of `gather`, so queueing is timed too, and no statistics are gathered."""
    with stopping(JobNode(slots, [trains.nothing.name])) as node, timed(count):
        node.start()
        trains.nothing.enqueue_many([None] * count)
        until(lambda: len(calls) >= count, every=0.01)
        until(lambda: not Run.objects.active().exists(), every=0.002)
    check_runs(trains.nothing.name, count)


def gather(count, slots):
    """Timed until the parent has read every result, and has completed."""
    with stopping(JobNode(slots, [trains.gathers.name, trains.nothing.name])) as node, timed(count):
        node.start()
        parent = trains.gathers.enqueue(count)
        until(lambda: len(calls) >= count, every=0.01)
        until(Run.objects.filter(job=parent, state="COMPLETED").exists, every=0.01)
    assert get_job(parent).result == len(calls) == count
    check_runs(trains.nothing.name, count)


def beside_waiting(count, slots, waiting=100_000):
    """A quarter sleep, a quarter each wait for a child, and the rest wait for a signal."""
    trains.waits.enqueue_many(["SLEEP", "CHILDREN", "SIGNAL"] * (waiting // 4))
    suspended = WaitingEntry.objects.suspended()
    with stopping(JobNode(slots, [trains.waits.name])) as node:
        node.start()
        until(lambda: suspended.count() == waiting, timeout=3_000, every=1)
    run_train(trains.nothing, [None] * count, slots, beside=[trains.waits.name])
    assert suspended.count() == waiting


def stage_repairs(count):
    """Leaves that many jobs waiting for a signal, and as many that have completed three steps."""
    trains.waits.enqueue_many(["SIGNAL"] * count)
    trains.three_steps.enqueue_many([False] * count)
    with stopping(JobNode(100, [trains.waits.name, trains.three_steps.name])) as node:
        node.start()
        until(lambda: Run.objects.exclude(ended_at=None).count() == 2 * count, 3_000, every=1)
    analyze()


def one_at_a_time(count):
    """Milliseconds for each call, on the jobs of `stage_repairs`."""
    job_ids = list(WaitingEntry.objects.suspended().values_list("job", flat=True)[:count])
    for name, call in {
        "read": lambda job: job.checkpoints,
        "signal": lambda job: job.signal("go"),
        "cancel": lambda job: job.cancel(),
    }.items():
        began = time.perf_counter()
        assert all(call(get_job(pk)) for pk in job_ids)
        figures[name] = (time.perf_counter() - began) * 1_000 / count


if __name__ == "__main__":
    if sys.argv[1:2] != ["one_at_a_time"]:
        start_empty()
    main(steps, atomic_steps, plain, gather, beside_waiting, stage_repairs, one_at_a_time)
