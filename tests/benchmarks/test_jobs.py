import time
from statistics import median

import pytest

from tests.benchmarks.measuring import in_turns, program, report_against, report_scaling
from tests.support.processes import http, until

JOBS = 10_000
# By jobs at once: each peer's name, our goal, its program, its count of jobs, and its setting.
PEERS = {
    8: [
        ("Procrastinate", 2.5, "procrastinate_jobs", 2_000, 8),
        ("django-tasks-db", 4, "django_tasks_jobs", 1_000),
    ],
    100: [
        ("Procrastinate", 6, "procrastinate_jobs", 2_000, 100),
        ("PgQueuer", None, "pgqueuer_jobs", JOBS, 10),
        ("PgQueuer in batches of 100", None, "pgqueuer_jobs", JOBS, 100),
    ],
}


@pytest.mark.parametrize("at_once", PEERS)
def test_jobs_a_second(new_site, report, at_once):
    def measure(*arguments):
        return lambda: program(new_site(), *arguments)

    took = in_turns(
        few=measure("own", "jobs", JOBS // 10, at_once),
        own=measure("own", "jobs", JOBS, at_once),
        **{name: measure("peers", *arguments) for name, _, *arguments in PEERS[at_once]},
    )

    work, speed = f"No-op jobs, {at_once} at once", JOBS / took["own"]["seconds"]
    for name, goal, _, count, *_ in PEERS[at_once]:
        report_against(report, work, speed, count / took[name]["seconds"], name, goal)
    report_scaling(report, work, took["few"], took["own"])


def test_an_idle_node(site, report):
    site.must("seed", "--manifests", 100_000)
    site.sql(
        "UPDATE trax_manifest SET schedule_type = 'INTERVAL', interval_seconds = 86400,"
        " next_run_at = now() + '1 day'"
    )
    key, server = site.key(), site.serve("--no-jobs")
    worker = site.start("work")
    until(lambda: site.sql("SELECT 1 FROM trax_host"))
    for n in range(20):  # from another process, so that the worker has to find them by itself
        http(
            f"{server.url}/v1/queue/batch",
            {"items": [{"ref": f"r{n}", "train": "test.succeeds"}]},
            key,
        )
        time.sleep(0.7)
    server.kill()
    delays = site.sql(
        "SELECT extract(epoch FROM started_at - created_at)"
        " FROM trax_run JOIN trax_queue_entry e ON e.id = entry_id"
    )
    site.sql(f"ALTER DATABASE {site.name} SET log_statement = 'all'")
    worker.kill()
    site.start("work")
    time.sleep(6)
    before = statements(site)
    time.sleep(10)
    per_second = (statements(site) - before) / 10

    longest = max(delay for (delay,) in delays)
    report(
        "A job on an idle node starts after",
        f"{median(d for (d,) in delays):.2f} s, at most {longest:.2f} s",
        "within 1 s",
        longest < 1,
    )
    report(
        "Queries of an idle node, with 100,000 manifests",
        f"{per_second:.1f}/s",
        "a few",
        per_second < 8,
    )


def statements(site):
    return site.server_log.read_text().count("LOG:  statement:")
