"""Nodes on one PostgreSQL, and the faults that can strike them."""

import random
import re
import signal
import time
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path

import psycopg

from tests.faults import invariants
from tests.faults.load import Load
from tests.support.postgres import Postgres
from tests.support.processes import Trax, until, wait_until_serving

HOST_TIMEOUT = 3
PAUSED_OPERATIONS = "SELECT ARRAY(SELECT id FROM trax_bulk_operation WHERE status = 'PAUSED')"
RELEASE_HELD_RETRIES = """
    UPDATE trax_waiting_entry SET by_operator = true
    WHERE withdrawn_at IS NULL
        AND manifest_id IN (SELECT id FROM trax_manifest WHERE NOT is_enabled)"""
SET_UP = """
from django.core.management import call_command
from trax.api_keys import create_api_key
call_command("migrate", verbosity=0)
call_command("trax", "sync")
print(create_api_key("soak", User.objects.create_superuser("soak")))
"""


class Cluster:
    def __init__(self, folder, postgres, size, **env):
        self.postgres, self.random = postgres, random.Random(7)
        self.trax = Trax(folder, postgres.url())
        self.trax.env |= {
            "TRAX_TRAINS": "tests.faults.trains",
            "TRAX_HOST_TIMEOUT": str(HOST_TIMEOUT),
            "TRAX_RETRY_DELAY": "0.2",
            **env,
        }
        set_up = self.trax.run("shell", "--command", SET_UP)
        assert set_up.returncode == 0, set_up.stderr
        self.key = set_up.stdout.split()[-1]
        self.sql(Path(__file__).with_name("witness.sql").read_text())
        capped = "UPDATE trax_manifest_group SET max_active_jobs = %s WHERE name = 'capped'"
        self.sql(capped, [invariants.LIMIT])
        self.nodes = [self._start(index) for index in range(size)]
        for node in self.nodes:
            wait_until_serving(node)
        self.load = Load(self.nodes, self.key)

    def sql(self, statement, parameters=None):
        with psycopg.connect(self.postgres.url(), autocommit=True) as database:
            cursor = database.execute(statement, parameters)
            return cursor.fetchone()[0] if cursor.description else None

    def _start(self, index):
        return self.trax.serve("--shutdown-timeout", 0, wait=False, TRAX_NODE=f"node-{index}")

    def kill(self, index):
        self.nodes[index].kill()
        self.nodes[index] = self._start(index)

    def terminate(self, index):
        self.nodes[index].signal(signal.SIGTERM)
        self.nodes[index].wait()
        self.nodes[index] = self._start(index)

    def freeze(self, index):
        self.nodes[index].signal_all(signal.SIGSTOP)
        time.sleep(self.random.uniform(0.5, 1.7) * HOST_TIMEOUT)
        self.nodes[index].signal_all(signal.SIGCONT)

    def restart_database(self, _):
        self.postgres.stop(self.random.choice(["fast", "immediate"]))
        time.sleep(self.random.uniform(0, 1.3) * HOST_TIMEOUT)
        self.postgres.start()

    def supervise(self):
        """A node that starts while the database is away says so and exits. Start it again."""
        for index, node in enumerate(self.nodes):
            if node.popen.poll() is not None:
                assert "The database cannot be used" in node.output, node.output
                self.nodes[index] = self._start(index)

    def strike(self, faults):
        kinds = [self.freeze, self.restart_database, self.kill, self.terminate]
        for number in range(faults):
            time.sleep(self.random.uniform(0.5, 2.5))
            self.supervise()
            fault = kinds[number] if number < len(kinds) else self.random.choice(kinds)
            fault(self.random.randrange(len(self.nodes)))

    def under_load(self):
        return self.load.running()

    def settle(self):
        """End the schedules, and wait for the rest of the work."""

        def unsettled():
            self.supervise()
            with suppress(OSError, HTTPException):
                self.load.resume(self.sql(PAUSED_OPERATIONS))
            self.sql("UPDATE trax_manifest SET next_run_at = NULL WHERE interval_seconds = 1")
            if not self.sql("SELECT count(*) FROM trax_bulk_operation WHERE status = 'RUNNING'"):
                self.sql(RELEASE_HELD_RETRIES)
            return self.sql(invariants.UNSETTLED)

        # A backlog may take any time, as long as it shrinks. What does not is stuck.
        with suppress(AssertionError):  # which the invariants then report
            while left := unsettled():
                until(lambda: unsettled() < left, every=0.3)

    def breaches(self):
        known = {"accepted": self.load.accepted, "debounced": self.load.debounced}
        found = {
            name: self.sql(query, known if "%" in query else None)
            for name, query in invariants.BREACHES.items()
        }
        found["an item was rejected"] = len(self.load.rejected)
        logs = "".join(process.output for process in self.trax.started)
        found["a thread hit an unexpected error"] = logs.count("hit an error, and will carry on")
        found["a deadlock was not handled"] = len(re.findall("reference .*deadlock", logs))
        found["a request hit a server fault"] = logs.count("Server fault, reference")
        return {name: breaches for name, breaches in found.items() if breaches}

    def activity(self):
        return {"accepted": len(self.load.accepted)} | {
            name: self.sql(query) for name, query in invariants.ACTIVITY.items()
        }


@contextmanager
def cluster(folder, size, **env):
    with Postgres(fsync="off") as postgres:
        running = Cluster(folder, postgres, size, **env)
        try:
            yield running
        finally:
            running.trax.close()
