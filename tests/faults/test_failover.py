"""A standby that lacks the last commits takes over, and gives out the same run ids again."""

import json
from contextlib import ExitStack, closing

import pytest

from tests.faults.nodes import ENVIRONMENT, HOST_TIMEOUT
from tests.support.postgres import Postgres, Standby
from tests.support.processes import Trax, until
from tests.support.proxy import Proxy
from tests.support.trains import noted

pytestmark = [pytest.mark.postgresql, pytest.mark.slow]

JOBS = {"end-lost": range(1, 7), "start-lost": range(100, 164), "later": range(200, 264)}
SET_UP = f"""
from django.core.management import call_command
from tests.faults.case_trains import Job, signs_everything
call_command("migrate", verbosity=0)
for group, numbers in {JOBS}.items():
    jobs = [Job(n=n, folder=".", padding=group) for n in numbers]
    signs_everything.enqueue_many(jobs, delay=86_400)
"""
MAKE_DUE = """
    UPDATE trax_waiting_entry SET run_at = now()
    WHERE job_id IN (SELECT id FROM trax_job WHERE input::json ->> 'padding' = %s)"""
UNFINISHED = """
    SELECT 1 FROM trax_waiting_entry UNION ALL SELECT 1 FROM trax_run WHERE ended_at IS NULL"""
RECORDS = """
    SELECT (job.input::json ->> 'n')::int, json_build_object(
        'state', state, 'output', output, 'failure', failure_reason, 'progress', progress_done,
        'steps', ARRAY(SELECT name FROM trax_step WHERE run_id = run.id),
        'log', ARRAY(
            SELECT message FROM trax_log_line WHERE run_id = run.id AND logger = 'shop'
            ORDER BY number),
        'decisions', ARRAY(SELECT result FROM trax_checkpoint WHERE run_id = run.id),
        'children', ARRAY(SELECT input::json -> 'n' FROM trax_job WHERE parent_id = run.id)
    )::text
    FROM trax_run run JOIN trax_job job ON job.id = job_id
    WHERE run.train_name = 'case.signs_everything'
        AND failure_exception NOT IN ('Interrupted', 'HostLost')
    ORDER BY 1"""


def own_record(n):
    succeeded = {"state": "COMPLETED", "output": str(n), "failure": ""}
    failed = {"state": "FAILED", "output": "", "failure": f"Failure of {n}"}
    return (succeeded if n % 3 else failed) | {
        "progress": n,
        "steps": [f"step of {n}"],
        "log": [f"Before {n}", f"After {n}"],
        "decisions": [str(n)] * 2,
        "children": [n],
    }


@pytest.mark.parametrize("new_node", [False, True], ids=["same node", "another node"])
def test_each_run_keeps_its_own_outcome_when_run_ids_are_given_out_again(tmp_path, new_node):
    def start(group, server):
        server.rows(MAKE_DUE, [group])
        until(lambda: set(JOBS[group]) <= set(noted(tmp_path, "started")))

    with ExitStack() as stack:
        primary = stack.enter_context(Postgres(fsync="off"))
        proxy = stack.enter_context(Proxy(primary.port))
        url = f"postgres://trax@127.0.0.1:{proxy.port}/postgres"
        trax = stack.enter_context(closing(Trax(tmp_path, url)))
        trax.env |= ENVIRONMENT | {"TRAX_HOST_TIMEOUT": str(3 * HOST_TIMEOUT)}
        set_up = trax.run("shell", "-c", SET_UP)
        assert set_up.returncode == 0, set_up.stderr
        node = trax.start("work", "--threads", 140)
        standby = stack.enter_context(Standby(primary))
        start("end-lost", primary)

        standby.hold_back()
        (tmp_path / "go-end-lost").touch()
        until(lambda: not primary.rows("SELECT 1 FROM trax_run WHERE ended_at IS NULL"))
        start("start-lost", primary)
        primary.stop("immediate")
        standby.promote()
        if new_node:
            direct = {"DATABASE_URL": standby.url(), "TRAX_NODE": "beta"}
            trax.start("work", "--threads", 70, **direct)
            start("later", standby)
        proxy.target_port = standby.port
        if not new_node:
            start("later", standby)

        # The attempts that the database has forgotten go on first, while others have their ids.
        (tmp_path / "go-start-lost").touch()
        standby.rows(MAKE_DUE, ["start-lost"])
        until(lambda: len(standby.rows(UNFINISHED)) <= len(JOBS["later"]), every=0.2)
        (tmp_path / "go-later").touch()
        until(lambda: not standby.rows(UNFINISHED), every=0.2)

        jobs_by_run_id = [set(noted(tmp_path, file.name)) for file in tmp_path.glob("run-*")]
        assert sum(len(jobs) > 1 for jobs in jobs_by_run_id) >= 20
        records = [(n, json.loads(record)) for n, record in standby.rows(RECORDS)]
        assert records == [(n, own_record(n)) for group in JOBS.values() for n in group]
        starts = noted(tmp_path, "started")
        assert {group: {starts.count(n) for n in JOBS[group]} for group in JOBS} == {
            "end-lost": {2},
            "start-lost": {2},
            "later": {1},
        }
        assert node.popen.poll() is None
        assert "hit an error" not in node.output
