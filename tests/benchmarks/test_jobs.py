import time
from statistics import median

from tests.benchmarks.measuring import median_of, program, report_against, report_scaling
from tests.support.processes import http, until

JOBS = 10_000


def test_jobs_a_second(new_site, report):
    def measure(module, name, count, *arguments):
        return median_of(lambda: program(new_site(), module, name, count, *arguments))

    def rate(name, count, *arguments):
        return count / measure("peers", name, count, *arguments)["seconds"]

    for at_once, goal in ((8, 2.5), (100, 6)):
        own, work = measure("own", "jobs", JOBS, at_once), f"No-op jobs, {at_once} at once"
        speed = JOBS / own["seconds"]
        report_against(
            report, work, speed, rate("procrastinate_jobs", 2_000, at_once), "Procrastinate", goal
        )
        if at_once == 8:
            report_against(
                report, work, speed, rate("django_tasks_jobs", 1_000), "django-tasks-db", 4
            )
        else:
            report_against(report, work, speed, rate("pgqueuer_jobs", JOBS, 10), "PgQueuer")
            report_against(
                report, work, speed, rate("pgqueuer_jobs", JOBS, 100), "PgQueuer in batches of 100"
            )
        report_scaling(report, work, measure("own", "jobs", JOBS // 10, at_once), own)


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
