"""Benchmarks drive real processes on a PostgreSQL of their own, with `fsync` on."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from itertools import count

import psycopg
import pytest
import requests
from rich.console import Console
from rich.table import Table

from tests.benchmarks.measuring import show
from tests.support.postgres import Postgres
from tests.support.processes import Trax

_database_numbers = count()
_rows = []


class Site(Trax):
    """Trax on a database of its own."""

    timeout = 3_600

    def __init__(self, folder, url):
        super().__init__(folder, url)
        self.url = url
        self.env["TRAX_LOG_LEVEL"] = "WARNING"  # as for the peers

    def must(self, *arguments, **env):
        finished = self.run(*arguments, **env)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    def sql(self, statement, parameters=None):
        with psycopg.connect(self.url, autocommit=True) as database:
            cursor = database.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else None

    def key(self):
        """An API key of a new member of Operators."""
        self.must("shell", "--command", _ADD_OPERATOR)
        return self.must("apikey", "create", "bench", "--user", "operator").strip()

    def console(self):
        """A session of the operator that `key` adds. It raises for an error or the sign-in page."""
        session = requests.Session()
        session.trust_env = False
        session.headers["X-CSRFToken"] = token = "a" * 32
        session_id = self.must("shell", "--command", _SIGN_IN).split()[-1]
        session.cookies.update({"sessionid": session_id, "csrftoken": token})
        session.hooks["response"].append(_require_page)
        return session

    def program(self, module, *arguments):
        """The figures that a module under `programs` prints last."""
        command = [sys.executable, "-m", f"tests.benchmarks.programs.{module}", *arguments]
        log = self.folder / "program.log"  # not a pipe, since reading it would take CPU time
        with log.open("w") as errors:
            finished = subprocess.run(
                list(map(str, command)),
                env=self.env,
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        assert finished.returncode == 0, log.read_text()[-5_000:]
        return json.loads(finished.stdout.splitlines()[-1])


_ADD_OPERATOR = (
    "User.objects.create_user('operator', is_staff=True)"
    ".groups.add(Group.objects.get(name='Operators'))"
)
_SIGN_IN = """
from django.test import Client

client = Client()
user = User.objects.get(username='operator')
client.force_login(user, 'django.contrib.auth.backends.ModelBackend')
print(client.session.session_key)
"""


def _require_page(response, **_):
    response.raise_for_status()
    assert "/login/" not in response.url


@pytest.fixture(scope="session")
def postgres():
    with Postgres(shared_buffers="2GB", max_wal_size="8GB") as server:
        yield server


@pytest.fixture(scope="session")
def migrated(postgres, tmp_path_factory):
    """An empty site to copy, which is quicker than migrating each one. It has the peers' tables."""
    folder = tmp_path_factory.mktemp("migrated")
    Site(folder, postgres.url()).sql("CREATE DATABASE migrated")
    site = Site(folder, postgres.url("migrated"))
    site.name = "migrated"
    site.program("peers", "set_up_django")
    return site


@pytest.fixture
def new_site(postgres, migrated, tmp_path):
    """Makes migrated sites. `copy_of` clones another's data, so that each run starts alike."""
    admin = Site(tmp_path, postgres.url())
    sites = []

    def make(*, copy_of=migrated):
        name = f"bench_{next(_database_numbers)}"
        admin.sql(f"CREATE DATABASE {name} TEMPLATE {copy_of.name} STRATEGY FILE_COPY")
        (tmp_path / name).mkdir()
        site = Site(tmp_path / name, postgres.url(name))
        site.name, site.server_log = name, postgres.log
        sites.append(site)
        return site

    yield make
    for site in sites:
        drop(site)


@pytest.fixture
def program(new_site):
    """Makes a measure that runs a program on a fresh database each time."""

    def measure(*arguments):
        site = new_site()
        figures = site.program(*arguments)
        drop(site)  # at once, or its vacuum would slow the next turn
        return figures

    return lambda *arguments: partial(measure, *arguments)


@pytest.fixture
def sqlite_program(tmp_path):
    """The same on SQLite."""
    empty = tmp_path / "empty.sqlite3"
    Site(tmp_path, f"sqlite:///{empty}").must("migrate")

    def measure(*arguments):
        copy = shutil.copy(empty, tmp_path / f"{next(_database_numbers)}.sqlite3")
        return Site(tmp_path, f"sqlite:///{copy}").program(*arguments)

    return lambda *arguments: partial(measure, *arguments)


def drop(site):
    site.close()
    server = Site(site.folder, site.url.removesuffix(site.name) + "postgres")
    server.sql(f"DROP DATABASE IF EXISTS {site.name} WITH (FORCE)")


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def report():
    """Prints a line, and adds it to the table at the end. A missed goal fails the benchmark."""
    missed = []

    def add(work, measured, goal="", met=None):
        _rows.append((work, measured, goal, {None: "", True: "met", False: "MISSED"}[met]))
        show(" | ".join(filter(None, _rows[-1])))
        if met is False:
            missed.append(f"{work}: {measured}, against {goal}")

    yield add
    assert not missed


def pytest_terminal_summary(terminalreporter):
    table = Table("Work", "Measured", "Goal", "", title=f"Medians, on {os.cpu_count()} cores")
    for row in _rows:
        table.add_row(*row)
    console = Console(width=170, markup=False)
    with console.capture() as captured:
        console.print(table)
    terminalreporter.write(captured.get())
