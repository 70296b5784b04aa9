"""A throwaway PostgreSQL on loopback. As a script, it runs a command against one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

# The server refuses to run as root.
AS_USER = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
QUICK = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def another_session(url):
    """A cursor in a transaction of its own, through whichever driver Django uses."""
    from django.db.backends.postgresql.base import Database

    with closing(Database.connect(url)) as session, session, session.cursor() as cursor:
        yield cursor


def find_program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (str(debian[-1]) if debian else None)


class Postgres:
    def __init__(self, **settings):
        self.port = free_port()
        self.settings = {"max_connections": 400, **settings}

    def __enter__(self):
        if not find_program("pg_ctl"):
            raise FileNotFoundError("PostgreSQL's server is not installed.")
        self.folder = Path(tempfile.mkdtemp(prefix="trax-postgres-"))
        if AS_USER:
            shutil.chown(self.folder, "postgres", "postgres")
        self.log = self.folder / "server.log"
        self._create()
        self.start()
        return self

    def __exit__(self, *_):
        self._ctl("stop", "-m", "immediate", check=False)
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgres://trax@127.0.0.1:{self.port}/{database}"

    def start(self):
        options = " ".join(f"-c {name}={value}" for name, value in self.settings.items())
        listen = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._ctl("start", "-l", self.log, "-o", f"{listen} {options}")

    def stop(self, mode="fast"):
        self._ctl("stop", "-m", mode)

    def rows(self, statement, parameters=None):
        """Runs a statement in a session of its own, which `configure` does not restrict."""
        from django.db.backends.postgresql.base import Database

        options = "-c statement_timeout=0 -c default_transaction_read_only=off"
        with closing(Database.connect(self.url(), options=options)) as session:
            session.autocommit = True
            with session.cursor() as cursor:
                cursor.execute(statement, parameters)
                return cursor.fetchall() if cursor.description else []

    def configure(self, name, value):
        """Changes a setting of the running server, for its open sessions too."""
        self.rows(f"ALTER SYSTEM SET {name} = '{value}'")
        self.rows("SELECT pg_reload_conf()")

    def _create(self):
        self._ctl("initdb", "-o", "-U trax -A trust -E UTF8 --locale=C.UTF-8 --no-sync")

    def _ctl(self, *arguments, check=True):
        self._run("pg_ctl", "-s", *arguments, check=check)

    def _run(self, program, *arguments, check=True):
        command = [find_program(program), "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=check, cwd=self.folder, **AS_USER)


class Standby(Postgres):
    """A streaming replica of a running server. Once promoted, it can have a standby of its own."""

    def __init__(self, primary):
        super().__init__(**primary.settings)
        self.primary = primary

    def catch_up(self):
        [(position,)] = self.primary.rows("SELECT pg_current_wal_flush_lsn()::text")
        self._wait_for(f"pg_last_wal_replay_lsn() >= '{position}'")

    def hold_back(self):
        """It keeps every commit from before this call, and gets none from after it."""
        self.catch_up()
        self.configure("primary_conninfo", "")
        self._wait_for("NOT EXISTS (SELECT FROM pg_stat_wal_receiver)")

    def promote(self):
        self._ctl("promote")

    def _create(self):
        options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"]
        self._run("pg_basebackup", "--dbname", self.primary.url(), *options)

    def _wait_for(self, condition):
        deadline = time.monotonic() + 300
        while self.rows(f"SELECT {condition}") != [(True,)]:
            assert time.monotonic() < deadline, f"The standby never got to {condition}."
            time.sleep(0.05)


if __name__ == "__main__":
    with Postgres(**QUICK) as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": server.url()}))
