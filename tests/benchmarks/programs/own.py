"""Runs one shape of job on a real node, checks that every job ran, and prints the figures.

    python -m tests.benchmarks.programs.own SHAPE JOBS SLOTS

DATABASE_URL names the database. A new one is migrated, and an earlier benchmark's jobs are deleted.
The jobs are queued first. The clock runs from the node's start until the last end has committed.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from tests.benchmarks.programs.database import analyze, start_empty  # isort: split

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from deadletters.models import DeadLetter
from manifests.models import Manifest
from operations.actors import Actor
from operations.batches.writes import MAX_ITEMS, Mode, write_batch
from operations.bulk.plans import chunked
from runs.models import Host, LogLine, Run, Step
from tests.benchmarks.programs import tasks, trains
from tests.benchmarks.programs.timing import calls, figures, main, timed
from tests.support.processes import until
from trax.engine.node import JobNode
from trax.jobs.manifest_writes import UPSERT_MANIFESTS

SENT_AHEAD = 100  # about what plain Celery's worker prefetches


@contextmanager
def stopping(node):
    try:
        yield node
    finally:
        node.shut_down(timeout=30)


def check_runs(name, count, state="COMPLETED"):
    runs = Run.objects.filter(train_name=name)
    found = runs.count(), runs.filter(state=state).values("job").distinct().count()
    assert found == (count, count), f"Of {found[0]} runs, {found[1]} are {state}, not {count}."


def run_queued(name, count, slots, *, beside=(), state="COMPLETED"):
    """It asks the database only once every job has been called, so that waiting costs little."""
    with stopping(JobNode(slots, [name, *beside])) as node, timed(count):
        node.start()
        until(lambda: len(calls) >= count, every=0.01)
        until(lambda: not Run.objects.active().filter(train_name=name).exists(), every=0.002)
    assert len(calls) == count
    check_runs(name, count, state)


def run_train(train, inputs, slots, **options):
    count = len(train.enqueue_many(inputs))
    analyze()
    run_queued(train.name, count, slots, **options)


def wait_for_other_processes(last_job, train):
    until(Run.objects.filter(job=last_job).exclude(ended_at=None).exists, every=0.025)
    until(lambda: not Run.objects.active().filter(train_name=train.name).exists(), every=0.002)


def noop(count, slots):
    run_train(trains.nothing, [None] * count, slots)


def asynchronous(count, slots):
    run_train(trains.awaits_nothing, [None] * count, slots)


def task(count, slots):
    with transaction.atomic():
        for _ in range(count):
            tasks.nothing.enqueue()
    analyze()
    run_queued(tasks.nothing.module_path, count, slots)


def limit(count, slots):
    run_train(trains.limited, [None] * count, slots)


def key_each(count, slots):
    run_train(trains.keyed, range(count), slots)


def fair_10000(count, slots):
    run_train(trains.fair, [number % 10_000 for number in range(count)], slots)


def fair_1(count, slots):
    run_train(trains.fair, [0] * count, slots)


def new_tenant(count, slots):
    """How many jobs start ahead of a new tenant's, while twenty others have `count` each."""
    for tenant in range(20):
        trains.fair.enqueue_many([tenant] * count)
    analyze()
    with stopping(JobNode(slots, [trains.fair.name])) as node:
        node.start()
        until(lambda: len(calls) > 2_000)
        ahead = []
        for tenant in range(100, 120):
            job = trains.fair.enqueue(tenant)
            newest = Run.objects.latest("pk").pk
            own = until(Run.objects.filter(job=job).first, every=0.01)
            ahead.append(max(0, own.pk - newest))
    figures["ahead"] = max(ahead)


def keys_20(count, slots):
    run_train(trains.keyed, (n % 20 for n in range(count)), slots)


def rate(count, slots):
    run_train(trains.under_its_rate, [None] * count, slots)


def manifests(count, slots):
    """Each has an interval and is due. The scheduler queues their jobs while the clock runs."""
    for numbers in chunked(range(count), MAX_ITEMS):
        shared = {"train": trains.nothing.name, "interval_seconds": 86_400}
        items = [{"ref": f"m{n}", **shared} for n in numbers]
        report = write_batch(UPSERT_MANIFESTS, items, Actor.command_line(), Mode.ATOMIC)
        assert not report.rolled_back, report.results[0]
    Manifest.objects.update(next_run_at=timezone.now())  # in place of waiting for a day
    analyze()
    run_queued(trains.nothing.name, count, slots)
    assert Manifest.objects.exclude(last_success_at=None).count() == count


def dead_letters(count, slots):
    run_train(trains.fails, [None] * count, slots, state="FAILED")
    assert DeadLetter.objects.count() == count


def typed(count, slots):
    run_train(trains.typed, trains.invoices(count), slots)
    assert Step.objects.count() == 3 * count


def logs(count, slots):
    run_train(trains.logs, [None] * count, slots)
    assert LogLine.objects.count() == 3 * count


def query(count, slots):
    run_train(trains.query, [None] * count, slots)


def bare_pool(count, slots):
    """The baseline of `query`. Threads call its function in a loop, each on one connection."""
    function, jobs = trains.query.definition.function, iter(range(count))

    def work(_):
        for _ in jobs:
            function(None)
        connection.close()

    analyze()
    with timed(count), ThreadPoolExecutor(slots) as pool:
        list(pool.map(work, range(slots)))
    assert len(calls) == count


def open_transaction(count, slots):
    """Another session's transaction keeps the database from discarding any old row."""
    trains.nothing.enqueue_many([None] * count)
    analyze()
    with closing(connection.copy()) as other, other.cursor() as cursor:
        is_postgresql = connection.vendor == "postgresql"
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if is_postgresql else "BEGIN")
        cursor.execute("SELECT count(*) FROM trax_run")
        run_queued(trains.nothing.name, count, slots)
        cursor.execute("SELECT count(*) FROM trax_run")
        assert cursor.fetchone() == (0,)  # so it has kept its snapshot throughout


def behind(train, backlog, count, slots):
    train.enqueue_many([0.1] * backlog)
    run_train(trains.nothing, [None] * count, slots, beside=[train.name])
    assert Run.objects.filter(train_name=train.name, state="COMPLETED").exists()


def behind_key(count, slots, backlog=100_000):
    behind(trains.one_key, backlog, count, slots)


def behind_rate(count, slots, backlog=100_000):
    behind(trains.rated, backlog, count, slots)


def isolated(count, slots):
    """Timed once every child has started, as Celery's are."""
    train, warm_up = trains.isolated, 50 * slots
    with stopping(JobNode(1, [train.name], processes=slots)) as node:
        node.start()
        wait_for_other_processes(train.enqueue_many([None] * warm_up)[-1], train)
        last = train.enqueue_many([None] * count)[-1]
        with timed(count):
            wait_for_other_processes(last, train)
    check_runs(train.name, warm_up + count)


def celery(count, slots):
    """On a real prefork worker and a Redis of its own, timed once every child has started."""
    from tests.benchmarks.programs.services import celery_worker, redis_server

    train = trains.elsewhere
    last = train.enqueue_many([None] * count)[-1]
    analyze()
    with redis_server() as url:
        settings.TRAX_EXECUTOR, settings.TRAX_BROKER_URL = "celery", url
        os.environ.update(TRAX_EXECUTOR="celery", TRAX_BROKER_URL=url)
        with celery_worker("trax.celery", slots):
            until(lambda: Host.objects.count() == slots)
            with stopping(JobNode(SENT_AHEAD, [train.name])) as node, timed(count):
                node.start()
                wait_for_other_processes(last, train)
    check_runs(train.name, count)


if __name__ == "__main__":
    start_empty()
    main(
        *(noop, task, limit, key_each, keys_20, rate, manifests, dead_letters, typed, logs),
        *(query, bare_pool, open_transaction, behind_key, behind_rate, isolated, celery),
        *(asynchronous, fair_10000, fair_1, new_tenant),
    )
