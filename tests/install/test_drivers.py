"""A project on PostgreSQL chooses its own driver."""

import pytest

from tests.support.postgres import QUICK, Postgres

SETTINGS = """
import environ
DATABASES = {{"default": environ.Env.db_url_config("{url}")}}
TRAX_TRAINS = ["jobs"]
"""
JOBS = """
from pathlib import Path
from django.db import connection
from trax.trains import RunContext, train

@train(max_retries=0)
def count(run: RunContext, number: int) -> int:
    with run.junction("count"), connection.cursor() as cursor:
        if number and not Path("mended").exists():
            cursor.execute("SELECT 1 / 0")
        cursor.execute("SELECT count(*) FROM generate_series(1, 9) n WHERE n IN %s", [(2, 3, 50)])
        return cursor.fetchone()[0]
"""
QUEUE = "from jobs import count; [count.enqueue(n, ref=f'job-{n}') for n in range(3)]"
RESULTS = """
from trax.trains import get_job
jobs = [get_job(ref=f"job-{n}") for n in range(3)]
print([job.result if job.state == "COMPLETED" else str(job.state) for job in jobs])
"""


@pytest.fixture
def url():
    with Postgres(**QUICK) as server:
        yield server.url()


def test_a_project_on_psycopg2_keeps_it_and_runs_jobs_with_it(new_project, wheel, url):
    project = new_project("psycopg2-binary", wheel).start(SETTINGS.format(url=url))
    (project.folder / "jobs.py").write_text(JOBS)
    project.manage("migrate")
    project.shell(QUEUE)

    project.manage("trax", "work", "--drain")
    assert project.shell(RESULTS) == "[2, 'DEAD_LETTERED', 'DEAD_LETTERED']"

    (project.folder / "mended").touch()
    project.manage("trax", "bulk", "requeue", "--all", "--expect", "2")
    project.manage("trax", "work", "--drain")
    assert project.shell(RESULTS) == "[2, 2, 2]"
    assert not project.has_module("psycopg")


def test_with_no_driver_the_error_names_the_extra_that_brings_one(new_project, wheel, url):
    project = new_project(wheel).start(SETTINGS.format(url=url))
    (project.folder / "jobs.py").touch()

    in_a_project = project.attempt("python", "manage.py", "check")
    on_its_own = project.attempt("trax", "status", DATABASE_URL=url)

    assert "Install trax[postgres]" in in_a_project.stderr.splitlines()[-1]
    assert on_its_own.stderr.startswith("Trax is misconfigured: PostgreSQL needs a driver")

    project.install(f"{wheel}[postgres]")
    assert "Applying runs.0001" in project.manage("migrate")
