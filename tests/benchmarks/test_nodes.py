"""How nodes keep a rate, how soon they start a job, and what they cost when idle."""

import sys
import time
from bisect import bisect_left
from pathlib import Path

import pytest

from tests.benchmarks.measuring import scaled
from tests.benchmarks.programs.services import CELERY_OPTIONS, redis_server
from tests.support.processes import until

CELERY = str(Path(sys.executable).with_name("celery"))


@pytest.fixture
def redis_url():
    with redis_server() as url:
        yield url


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
    site.program("calls", "queue_rated", 200)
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

    delays = site.program("calls", "delays", 30)

    report(
        "From commit to start, on an idle node in another process",
        f"{delays['median']:.1f} ms, at most {delays['longest']:.1f} ms",
        "25 ms",
        delays["median"] <= 25,
    )


def test_claiming_for_manifests(new_site, report):
    def claim_among(manifests):
        site = new_site()
        site.must("seed", "--manifests", manifests)
        return site.program("calls", "claim_for_manifests")["seconds"] * 1_000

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
