import shutil
import sys
import time
from bisect import bisect_left
from pathlib import Path
from statistics import median

import pytest

from tests.benchmarks.measuring import in_turns, program, report_against, report_scaling, scaled
from tests.support.postgres import free_port
from tests.support.processes import until

JOBS, SLOW_PEER_JOBS = scaled(20_000, quick=10_000), scaled(2_000, quick=500)
CELERY = str(Path(sys.executable).with_name("celery"))
CELERY_OPTIONS = ("--without-mingle", "--without-gossip", "--without-heartbeat", "-l", "WARNING")


@pytest.fixture
def rate(new_site):
    """A measure of one program's jobs a second, on a fresh database each time."""

    def measure(module, name, count, *arguments):
        took = program(new_site(), module, name, count, *arguments)
        return took | {"rate": count / took["seconds"]}

    return lambda *arguments: lambda: measure(*arguments)


@pytest.fixture
def redis_url(site):
    port = free_port()
    site.start(
        "--bind", "127.0.0.1", "--port", port, "--save", "", program=shutil.which("redis-server")
    )
    return f"redis://127.0.0.1:{port}"


def compare(report, work, took, goals):
    for name, goal in goals.items():
        report_against(report, work, took["own"]["rate"], took[name]["rate"], name, goal)
    if "few" in took:
        report_scaling(report, work, took["few"], took["own"])


def test_8_at_once(rate, report):
    took = in_turns(
        few=rate("own", "jobs", JOBS // 10, 8),
        own=rate("own", "jobs", JOBS, 8),
        typed=rate("own", "jobs", JOBS // 2, 8, "typed"),
        logs=rate("own", "jobs", JOBS // 4, 8, "logs"),
        Procrastinate=rate("peers", "procrastinate_jobs", SLOW_PEER_JOBS, 8),
        **{"django-tasks-db": rate("peers", "django_tasks_jobs", SLOW_PEER_JOBS // 2)},
    )

    compare(report, "No-op jobs, 8 at once", took, {"Procrastinate": 5, "django-tasks-db": 4})
    rates = took["typed"]["rate"], took["own"]["rate"]
    report_against(report, "A typed input and three junctions", *rates, "no-op jobs", 0.5)
    rates = took["logs"]["rate"], took["own"]["rate"]
    report_against(report, "Three log lines", *rates, "no-op jobs")


def test_100_at_once(rate, report):
    took = in_turns(
        few=rate("own", "jobs", JOBS // 10, 100),
        own=rate("own", "jobs", JOBS, 100),
        Procrastinate=rate("peers", "procrastinate_jobs", SLOW_PEER_JOBS, 100),
        **{"PgQueuer in batches of 100": rate("peers", "pgqueuer_jobs", JOBS, 100)},
    )

    goals = {"Procrastinate": 6, "PgQueuer in batches of 100": 0.8}
    compare(report, "No-op jobs, 100 at once", took, goals)


def test_against_celery(rate, new_site, redis_url, report):
    def on_a_fleet():
        site, count = new_site(), SLOW_PEER_JOBS
        site.env |= {"TRAX_EXECUTOR": "celery", "TRAX_BROKER_URL": redis_url}
        site.env["TRAX_TRAINS"] = "tests.benchmarks.programs.trains"
        site.script("own", "queue", count)
        site.start("-A", "trax.celery", "worker", "-c", 8, *CELERY_OPTIONS, program=CELERY)
        until(lambda: site.sql("SELECT count(*) = 8 FROM trax_host")[0][0])
        site.start("work", "--threads", 100)
        done = "SELECT count(ended_at), max(ended_at) - min(started_at) FROM trax_run"
        until(lambda: site.sql(done)[0][0] == count, timeout=600, every=0.5)
        site.close()
        return {"rate": count / site.sql(done)[0][1].total_seconds()}

    pools = {
        pool: rate("peers", "celery_jobs", JOBS // 4, 8, pool, redis_url)
        for pool in ("prefork", "threads")
    }
    isolated = rate("own", "isolated_jobs", JOBS // 2, 8)
    took = in_turns(own=rate("own", "jobs", JOBS, 8), fleet=on_a_fleet, isolated=isolated, **pools)

    pool = max(pools, key=lambda name: took[name]["rate"])
    peer = took[pool]["rate"], f"Celery with Redis ({pool}, its quicker pool)"
    report_against(report, "No-op jobs, 8 at once", took["own"]["rate"], *peer, 2)
    report_against(report, "The same on Trax's Celery executor", took["fleet"]["rate"], *peer)
    rates = took["isolated"]["rate"], took["prefork"]["rate"]
    report_against(report, "Isolated no-op jobs, 8 children", *rates, "Celery's prefork pool", 1)


def test_behind_a_backlog(rate, report):
    backlog = scaled(100_000, quick=30_000)
    took = in_turns(
        alone=rate("own", "jobs_behind", JOBS, 0, "rated"),
        one_key=rate("own", "jobs_behind", JOBS, backlog, "one_key"),
        rated=rate("own", "jobs_behind", JOBS, backlog, "rated"),
    )

    for name, words in (("one_key", "of one key"), ("rated", "at 20/s")):
        rates = took[name]["rate"], took["alone"]["rate"]
        report_against(report, f"No-op jobs behind {backlog:,} {words}", *rates, "none", 0.8)


@pytest.mark.parametrize("executor", ["threads", "celery"])
def test_a_rate_across_three_nodes(site, redis_url, report, executor):
    site.env |= {"TRAX_EXECUTOR": executor, "TRAX_BROKER_URL": redis_url}
    site.env["TRAX_TRAINS"] = "tests.benchmarks.programs.trains"
    if executor == "celery":
        site.start("-A", "trax.celery", "worker", "-c", 3, *CELERY_OPTIONS, program=CELERY)
    for _ in range(3):
        site.start("work")
    until(
        lambda: (
            site.sql("SELECT count(*) FROM trax_host")[0][0] == (3 if executor == "threads" else 6)
        )
    )
    site.script("own", "queue_rated", 200)
    outputs = "SELECT output::float FROM trax_run WHERE train_name = 'bench.rated' AND output <> ''"
    until(lambda: len(site.sql(outputs)) == 200, every=1)

    times = sorted(at for (at,) in site.sql(outputs))  # as the trains themselves read the clock
    most = max(bisect_left(times, at + 1) - index for index, at in enumerate(times))
    mean = (len(times) - 1) / (times[-1] - times[0])
    measured = f"{mean:.1f}/s, and at most {most} in a second"
    report(f"A rate of 20/s, {executor}", measured, "18/s, 21", mean >= 18 and most <= 21)


def test_from_commit_to_start(site, report):
    site.env["TRAX_TRAINS"] = "tests.benchmarks.programs.trains"
    site.start("work")
    until(lambda: site.sql("SELECT 1 FROM trax_host"))

    delays = program(site, "own", "delays", 30)

    report(
        "From commit to start, on an idle node in another process",
        f"{median(delays):.1f} ms, at most {max(delays):.1f} ms",
        "25 ms",
        median(delays) <= 25,
    )


def test_claiming_for_manifests(new_site, report):
    def claim_among(manifests):
        site = new_site()
        site.must("seed", "--manifests", manifests)
        return program(site, "own", "claim_for_manifests")["seconds"] * 1_000

    few, many = claim_among(500), claim_among(scaled(50_000, quick=20_000))

    measured = f"{few:.1f} ms among 500, {many:.1f} ms among {scaled(50_000, quick=20_000):,}"
    report("A claim of 8 manifests' jobs", measured, "flat: at most 1.5x", many <= 1.5 * few)


@pytest.mark.long
def test_an_idle_node(site, report):
    site.must("seed", "--manifests", 100_000)
    site.sql(
        "UPDATE trax_manifest SET schedule_type = 'INTERVAL', interval_seconds = 86400,"
        " next_run_at = now() + '1 day'"
    )
    site.sql(f"ALTER DATABASE {site.name} SET log_statement = 'all'")
    site.start("work")
    time.sleep(6)
    before = statements(site)
    time.sleep(10)
    per_second = (statements(site) - before) / 10

    report(
        "Queries of an idle node, with 100,000 manifests",
        f"{per_second:.1f}/s",
        "a few",
        per_second < 8,
    )


def statements(site):
    return site.server_log.read_text().count("LOG:  statement:")
