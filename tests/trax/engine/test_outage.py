"""The database goes away under two working nodes."""

import time

import psycopg
import pytest

from tests.support.postgres import QUICK, Postgres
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


def ask(server, query):
    with psycopg.connect(server.url()) as database:
        return database.execute(query).fetchall()


@pytest.mark.slow
@pytest.mark.postgresql
def test_after_an_outage_longer_than_the_host_timeout_neither_node_recovers_the_other(tmp_path):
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
            until(lambda: len(ask(server, steady)) == 2)

            server.stop("immediate")
            time.sleep(HOST_TIMEOUT + 1)
            server.start()

            # Long enough for both to have become entitled to recover others again.
            [(back,)] = ask(server, "SELECT now() + '7s'")
            beating = f"SELECT FROM trax_host WHERE heartbeat_at > '{back}'"
            until(lambda: len(ask(server, beating)) == 2)
            (tmp_path / "go").touch()
            until(lambda: not ask(server, "SELECT 1 FROM trax_run WHERE ended_at IS NULL"))

            runs = ask(server, "SELECT host_name, state FROM trax_run ORDER BY host_name")
            assert runs == [("a", "COMPLETED"), ("b", "COMPLETED")]
            assert sorted(noted(tmp_path, "started")) == [0, 1]
        finally:
            trax.close()
