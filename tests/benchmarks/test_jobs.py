"""Jobs a second in one process. `programs/own.py` has the shapes, and can run one alone."""

import pytest

from tests.benchmarks.measuring import in_turns, report_against, report_scaling, scaled

JOBS, SLOW_PEER_JOBS = scaled(20_000, quick=10_000), scaled(2_000, quick=500)
SHAPE_JOBS, MANY_JOBS = scaled(10_000, quick=5_000), scaled(100_000, quick=30_000)
SQLITE_JOBS = scaled(3_000, quick=1_000)
# Each shape's description, and its goal against no-op jobs.
SHAPES = {
    "task": ("A no-op Django task", 0.6),
    "asynchronous": ("A no-op async train", 0.5),
    "limit": ("With a limit", 0.7),
    "key_each": ("With a key for each job", 0.7),
    "keys_20": ("With 20 keys", 0.7),
    "fair_10000": ("With fair_by over 10,000 values", 0.7),
    "fair_1": ("With fair_by and one value", None),
    "rate": ("With a rate that is not reached", 0.7),
    "manifests": ("Jobs of manifests", 0.4),
    "dead_letters": ("Jobs that fail into dead letters", 0.3),
    "typed": ("A typed input and three junctions", 0.5),
    "logs": ("Three log lines", None),
}
BACKLOGS = {
    "behind_key": f"Behind {MANY_JOBS:,} waiting jobs of one key",
    "behind_rate": f"Behind {MANY_JOBS:,} waiting jobs with a rate of 20/s",
}
QUERY = "A job with one ORM query"


@pytest.fixture
def compare(report):
    def add(took, work, own, other, name=None, goal=None):
        report_against(report, work, took[own]["rate"], took[other]["rate"], name or other, goal)

    return add


@pytest.mark.parametrize(("slots", "goal"), [(8, 1.3), (100, 1.1)])
def test_against_pgqueuer(program, compare, report, slots, goal):
    took = in_turns(
        noop=program("own", "noop", JOBS, slots),
        PgQueuer=program("peers", "pgqueuer_jobs", JOBS, slots),
        few=program("own", "noop", JOBS // 10, slots),
    )

    work = f"No-op jobs, {slots} at once"
    compare(took, work, "noop", "PgQueuer", f"PgQueuer in batches of {slots}", goal)
    report_scaling(report, work, took["few"], took["noop"])


def test_shapes(program, compare):
    """The baseline's turn is in the middle, so that no shape's turn is far from it."""
    shapes = list(SHAPES)
    shapes.insert(len(shapes) // 2, "noop")

    took = in_turns(**{shape: program("own", shape, SHAPE_JOBS, 8) for shape in shapes})

    for shape, (work, goal) in SHAPES.items():
        compare(took, work, shape, "noop", "no-op jobs", goal)


def test_a_new_tenant(program, report):
    each = scaled(50_000, quick=5_000)

    ahead = program("own", "new_tenant", each, 8)()["ahead"]

    work = f"A new tenant's job, beside twenty with {each:,} each"
    report(work, f"at worst number {ahead} to start", "among the next 50", ahead <= 50)


def test_one_query(program, compare):
    took = in_turns(**{it: program("own", it, SHAPE_JOBS, 8) for it in ("query", "bare_pool")})

    compare(took, QUERY, "query", "bare_pool", "a bare pool of threads", 0.6)


def test_an_open_transaction(program, compare):
    took = in_turns(**{it: program("own", it, MANY_JOBS, 8) for it in ("open_transaction", "noop")})

    work = f"{MANY_JOBS:,} jobs while a transaction stays open elsewhere"
    compare(took, work, "open_transaction", "noop", "none", 0.8)


def test_behind_a_backlog(program, compare):
    took = in_turns(
        behind_key=program("own", "behind_key", JOBS, 8, MANY_JOBS),
        noop=program("own", "noop", JOBS, 8),
        behind_rate=program("own", "behind_rate", JOBS, 8, MANY_JOBS),
    )

    for shape, work in BACKLOGS.items():
        compare(took, work, shape, "noop", "none", 0.9)


def test_against_celery(program, compare):
    pools = {
        pool: program("peers", "celery_jobs", JOBS // 8, 8, pool) for pool in ("prefork", "threads")
    }
    took = in_turns(
        noop=program("own", "noop", SHAPE_JOBS, 8),
        celery=program("own", "celery", SLOW_PEER_JOBS, 8),
        **pools,
        isolated=program("own", "isolated", JOBS // 4, 8),
    )

    pool = max(pools, key=lambda name: took[name]["rate"])
    plain = f"Celery with Redis ({pool}, its quicker pool)"
    compare(took, "No-op jobs, 8 at once", "noop", pool, plain, 2)
    compare(took, "On Trax's Celery executor", "celery", pool, plain, 0.3)
    compare(took, "Isolated, in 8 children", "isolated", "prefork", "Celery's prefork pool", 1)


def test_against_the_slower_peers(program, compare):
    took = in_turns(
        tasks_db=program("peers", "django_tasks_jobs", SLOW_PEER_JOBS // 2),
        noop_8=program("own", "noop", SHAPE_JOBS, 8),
        procrastinate_8=program("peers", "procrastinate_jobs", SLOW_PEER_JOBS, 8),
        noop_100=program("own", "noop", SHAPE_JOBS, 100),
        procrastinate_100=program("peers", "procrastinate_jobs", SLOW_PEER_JOBS, 100),
    )

    compare(took, "No-op jobs, 8 at once", "noop_8", "procrastinate_8", "Procrastinate", 5)
    compare(took, "No-op jobs, 8 at once", "noop_8", "tasks_db", "django-tasks-db", 4)
    compare(took, "No-op jobs, 100 at once", "noop_100", "procrastinate_100", "Procrastinate", 6)


@pytest.mark.long
def test_on_sqlite(sqlite_program, compare, report):
    """Each figure is of one run, since none has a goal."""

    def own(shape, *more, jobs=SQLITE_JOBS, slots=8):
        return sqlite_program("own", shape, jobs, slots, *more)

    took = in_turns(
        rounds=1,
        **{shape: own(shape) for shape in (*SHAPES, "noop", "open_transaction")},
        **{shape: own(shape, MANY_JOBS) for shape in BACKLOGS},
        **{shape: own(shape) for shape in ("query", "bare_pool")},
        noop_100=own("noop", slots=100),
        celery=own("celery", jobs=SQLITE_JOBS // 5),
        train=sqlite_program("calls", "enqueue_train", SQLITE_JOBS // 3),
        django_task=sqlite_program("calls", "enqueue_task", SQLITE_JOBS // 3),
    )

    for side, work in {
        "noop": "No-op jobs, 8 at once",
        "noop_100": "No-op jobs, 100 at once",
        "celery": "On Trax's Celery executor",
        "train": "One enqueue of a train with a typed input",
        "django_task": "One enqueue of a Django task",
    }.items():
        report(f"SQLite: {work}", f"{took[side]['rate']:,.0f}/s")
    works = {shape: work for shape, (work, _) in SHAPES.items()} | BACKLOGS
    works["open_transaction"] = "While a reader's transaction stays open elsewhere"
    for shape, work in works.items():
        compare(took, f"SQLite: {work}", shape, "noop", "no-op jobs")
    compare(took, f"SQLite: {QUERY}", "query", "bare_pool", "a bare pool of threads")
