import os
import subprocess
from contextlib import suppress
from pprint import pformat

import pytest

from tests.faults.cluster import cluster
from tests.support.processes import until

pytestmark = [pytest.mark.postgresql, pytest.mark.slow]


def test_three_nodes_survive_faults_of_their_own_and_of_the_database(tmp_path):
    with cluster(tmp_path, size=3) as nodes:
        with nodes.under_load():
            nodes.strike(int(os.environ.get("SOAK_FAULTS", "0")))
            with suppress(AssertionError):  # so that the check below names what is missing
                until(lambda: all(nodes.activity().values()), every=0.5)
        nodes.settle()

        breaches = nodes.breaches()
        if breaches:
            subprocess.run(["pg_dump", "--file", tmp_path / "breached.sql", nodes.postgres.url()])
        assert not breaches, pformat(breaches)  # in full, which pytest's own report is not
        assert [name for name, count in nodes.activity().items() if not count] == []
        print(nodes.activity(), "deadlocks:", nodes.database_log.count("deadlock detected"))


def test_the_check_notices_a_broken_guard(tmp_path):
    with cluster(tmp_path, size=1, SOAK_BREAK_LIMITS="1") as nodes, nodes.under_load():
        assert until(lambda: "a limit was exceeded" in nodes.breaches(), every=0.3)
