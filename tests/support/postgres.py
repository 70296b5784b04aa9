"""A throwaway PostgreSQL on loopback. As a script, it runs a command against one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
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


def find_pg_ctl():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    return shutil.which("pg_ctl") or (str(debian[-1]) if debian else None)


class Postgres:
    def __init__(self, **settings):
        self.port = free_port()
        self.settings = {"max_connections": 400, **settings}

    def __enter__(self):
        if not find_pg_ctl():
            raise FileNotFoundError("PostgreSQL's server is not installed.")
        self.folder = Path(tempfile.mkdtemp(prefix="trax-postgres-"))
        if AS_USER:
            shutil.chown(self.folder, "postgres", "postgres")
        self.log = self.folder / "server.log"
        self._ctl("initdb", "-o", "-U trax -A trust -E UTF8 --locale=C.UTF-8 --no-sync")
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

    def _ctl(self, *arguments, check=True):
        command = [find_pg_ctl(), "-s", "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=check, cwd=self.folder, **AS_USER)


if __name__ == "__main__":
    with Postgres(**QUICK) as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": server.url()}))
