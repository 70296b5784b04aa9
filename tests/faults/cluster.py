"""Nodes on one PostgreSQL, and the faults that can strike them."""

import math
import os
import random
import re
import signal
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPException
from itertools import cycle
from pathlib import Path

from tests.faults import invariants
from tests.faults.load import Load
from tests.support.postgres import Postgres, Standby
from tests.support.processes import Trax, until, wait_until_serving
from tests.support.proxy import Proxy

HOST_TIMEOUT = 3
SEED = int(os.environ.get("SOAK_SEED", "7"))
# Each kind of connection, by the name of the thread that makes it.
THREADS = ["dispatcher", "heartbeat", "train", "listener", "scheduler", "recovery", "bulk runner"]
THREADS += ["dispatcher of isolated jobs", "loader", "request"]
# A sequence skips up to 32 numbers at a failover, so it takes more for an id to be given out again.
STARTS_TO_LOSE = 60
LAST_RUN = "SELECT coalesce(max(id), 0) FROM trax_run"
NOTE_WHAT_WAS_LOST = f"""
    INSERT INTO witness SELECT 'ran through', id::text, 1 FROM trax_run WHERE ended_at IS NULL
    UNION ALL SELECT 'starts lost', '', %s - ({LAST_RUN})"""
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
    def __init__(self, folder, stack, size, **env):
        self.random, self._threads = (
            random.Random(SEED),
            cycle(THREADS),
        )
        self._server = stack.enter_context(ExitStack())  # which a failover empties and fills again
        self.postgres = self._server.enter_context(Postgres(fsync="off"))
        self._earlier_logs = ""
        self.proxy = stack.enter_context(Proxy(self.postgres.port))
        self.sql("CREATE ROLE node LOGIN IN ROLE trax")  # since no limit applies to a superuser
        self.trax = Trax(folder, f"postgres://node@127.0.0.1:{self.proxy.port}/postgres")
        stack.callback(self.trax.close)
        self.trax.env |= {
            "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
            "TRAX_TRAINS": "tests.faults.trains",
            "TRAX_HOST_TIMEOUT": str(HOST_TIMEOUT),
            "TRAX_RETRY_DELAY": "0.2",
            "WITH_CELERY": "1",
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
        rows = self.postgres.rows(statement, parameters)
        return rows[0][0] if rows else None

    @property
    def database_log(self):
        return self._earlier_logs + self.postgres.log.read_text()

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
        self._spell()
        self.nodes[index].signal_all(signal.SIGCONT)

    def restart_database(self, _):
        self.postgres.stop(self.random.choice(["fast", "immediate"]))
        time.sleep(self.random.uniform(0, 1.3) * HOST_TIMEOUT)
        self.postgres.start()

    def fail_over(self, _):
        with self._standby():
            self.postgres.stop("fast")  # which first sends the standby all that it lacks
        self.proxy.target_port = self.postgres.port

    def fail_over_and_lose_commits(self, _):
        def stored_refs():
            return self.sql("SELECT ARRAY(SELECT external_id FROM trax_job)")

        with self.load.losing_commits(stored_refs):
            with self._standby() as standby:
                standby.hold_back()
                enough = self.sql(LAST_RUN) + STARTS_TO_LOSE
                with suppress(AssertionError):  # since the nodes may all be starting up
                    until(lambda: self.sql(LAST_RUN) > enough, timeout=3 * HOST_TIMEOUT, every=0.2)
                last_run = self.sql(LAST_RUN)
                self.postgres.stop("immediate")
            self.sql(NOTE_WHAT_WAS_LOST, [last_run])
            self.proxy.target_port = self.postgres.port

    @contextmanager
    def _standby(self):
        """The block stops the primary, and the standby then takes its place."""
        with ExitStack() as stack:
            standby = stack.enter_context(Standby(self.postgres))
            standby.catch_up()
            yield standby
            standby.promote()
            self._earlier_logs, self.postgres = self.database_log, standby
            self._server.close()
            self._server.push(stack.pop_all())

    def silence(self, _):
        """Two kinds of connection on each node, and sometimes those that would replace it too."""
        for index in [*range(len(self.nodes))] * 2:
            self.proxy.silence(name := f"node-{index}/{next(self._threads)}")
            self.proxy.silence_new(name, self.random.choice([0, 0, 1, float("inf")]))
        self._spell()
        self.proxy.end_silence()

    def make_read_only(self, _):
        self.postgres.configure("default_transaction_read_only", "on")
        self._spell()
        self.postgres.configure("default_transaction_read_only", "off")

    def time_out_statements(self, _):
        self.postgres.configure("statement_timeout", self.random.choice(["2ms", "5ms", "20ms"]))
        self._spell()
        self.postgres.configure("statement_timeout", 0)

    def run_short_of_connections(self, _):
        """All sessions end, and there is room for only some of them to come back."""
        self.sql(f"ALTER ROLE node CONNECTION LIMIT {self.random.randint(5, 30)}")
        self.proxy.cut()
        self._spell()
        self.sql("ALTER ROLE node CONNECTION LIMIT -1")

    def _spell(self):
        time.sleep(self.random.uniform(0.5, 1.7) * HOST_TIMEOUT)

    def supervise(self):
        """A node that starts while the database is away says so and exits. Start it again."""
        for index, node in enumerate(self.nodes):
            if node.popen.poll() is not None:
                assert "The database cannot be used" in node.output, node.output
                self.nodes[index] = self._start(index)

    def strike(self, faults):
        """Strikes with each kind of fault, and then at random until there have been that many."""
        kinds = [self.fail_over_and_lose_commits, self.freeze, self.restart_database, self.kill]
        kinds += [self.silence] * math.ceil(len(THREADS) / (2 * len(self.nodes)))
        kinds += [self.make_read_only, self.time_out_statements, self.run_short_of_connections]
        kinds += [self.fail_over, self.terminate]
        for number in range(max(faults, len(kinds))):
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
        found["a thread hit an unexpected error"] = _errors(logs, "hit an error, and will carry on")
        found["a deadlock was not handled"] = len(re.findall("reference .*deadlock", logs))
        found["a request hit a server fault"] = _errors(logs, "Server fault, reference")
        return {name: breaches for name, breaches in found.items() if breaches}

    def activity(self):
        return {"accepted": len(self.load.accepted)} | {
            name: self.sql(query) for name, query in invariants.ACTIVITY.items()
        }


def _errors(logs, words):
    """Counts the records that have these words, by the last frame and error of their tracebacks."""
    records = (each for each in re.split(r"\n(?=\d{4}-\d\d-\d\d )", logs) if words in each)
    return Counter(each.rpartition("  File ")[2][:600] for each in records)


@contextmanager
def cluster(folder, size, **env):
    with ExitStack() as stack:
        yield Cluster(folder, stack, size, **env)
