"""The database goes away under two working nodes."""

import time

import pytest

from tests.support.postgres import QUICK, Postgres, another_session
from tests.support.processes import Trax, until
from tests.support.trains import noted

HOST_TIMEOUT = 4
SET_UP = """
from django.core.management import call_command
from tests.support.trains import Job, waits
call_command("migrate", verbosity=0)
for n in range(2):
    waits.enqueue(Job(n=n, folder="."))
"""


def fetch_all(server, query):
    with another_session(server.url()) as cursor:
        cursor.execute(query)
        return cursor.fetchall()


@pytest.mark.slow
@pytest.mark.postgresql
def test_running_jobs_survive_a_long_database_outage(tmp_path):
    """After an outage longer than the host timeout, neither node takes the other for dead."""
    with Postgres(**QUICK) as server:
        trax = Trax(tmp_path, server.url())
        try:
            assert trax.run("shell", "-c", SET_UP).returncode == 0
            for name in "ab":
                trax.start("work", "--threads", 1, TRAX_NODE=name, TRAX_HOST_TIMEOUT=HOST_TIMEOUT)
            until(lambda: len(noted(tmp_path, "started")) == 2)
            steady = (
                f"SELECT FROM trax_host WHERE heartbeat_at > started_at + '{HOST_TIMEOUT + 1}s'"
            )
            until(lambda: len(fetch_all(server, steady)) == 2)

            server.stop("immediate")
            time.sleep(HOST_TIMEOUT + 1)
            server.start()

            # Long enough for both to be allowed to recover other hosts' runs again.
            [(back,)] = fetch_all(server, "SELECT now() + '7s'")
            beating = f"SELECT FROM trax_host WHERE heartbeat_at > '{back}'"
            until(lambda: len(fetch_all(server, beating)) == 2)
            (tmp_path / "go").touch()
            until(lambda: not fetch_all(server, "SELECT 1 FROM trax_run WHERE ended_at IS NULL"))

            runs = fetch_all(server, "SELECT host_name, state FROM trax_run ORDER BY host_name")
            assert runs == [("a", "COMPLETED"), ("b", "COMPLETED")]
            assert sorted(noted(tmp_path, "started")) == [0, 1]
        finally:
            trax.close()
