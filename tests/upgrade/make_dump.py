"""Makes the dumps in this folder, with the code of the release that they stand for.

From the root of this repository, with one of the commits in `FORMATS`:

    git clone . ../released && git -C ../released checkout 7d37ec2
    python tests/upgrade/make_dump.py ../released
    python -m tests.support.postgres python tests/upgrade/make_dump.py ../released

The first writes the SQLite dump, and the second the PostgreSQL one. Make them again only to add
rows to a scenario: a dump that the current code cannot use is a bug in the current code.
"""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from types import ModuleType

import django
from django.core.management import call_command
from django.db import connection
from django.test.utils import setup_test_environment

FORMATS = {"69bb1b2": 1, "7d37ec2": 2}  # 0.1.0 and 0.2.0
HERE = Path(__file__).resolve().parent


def main(checkout):
    head = subprocess.check_output(["git", "-C", checkout, "rev-parse", "HEAD"], text=True)
    if (release := head[:7]) not in FORMATS:
        sys.exit(f"{checkout} must be a checkout of one of {', '.join(FORMATS)}.")
    number = FORMATS[release]
    sys.path.insert(0, str(checkout))  # ahead of any Trax that is installed
    os.environ.update(
        DJANGO_SETTINGS_MODULE="tests.settings",
        LOGNAME="deploy",  # these two would otherwise be your login and your machine's name
        TRAX_NODE="node-1",
        TRAX_RETRY_DELAY="3600",
        TRAX_LOG_LEVEL="CRITICAL",  # the jobs fail on purpose
    )
    django.setup()
    # The rest of `tests` is the release's. This folder keeps its name, since a task is stored
    # under the name of its module.
    sys.modules["tests.upgrade"] = package = ModuleType("tests.upgrade")
    package.__path__ = [str(HERE)]
    if number == 1:  # `callers` runs on both sides, and imports this module by its later name
        sys.modules["tests.support.interfaces"] = import_module("tests.support.doors")
    setup_test_environment()
    if connection.introspection.table_names():
        sys.exit("DATABASE_URL must name an empty database.")
    call_command("migrate", verbosity=0)
    operations, answers = import_module(f"tests.upgrade.scenario_{number}").play()

    header = [
        f"-- Trax at {release}, written by make_dump.py. Do not edit.",
        f"-- made at {datetime.now(UTC):%Y-%m-%d %H:%M:%S}",
        *(f"-- operation {name} {operation['id']}" for name, operation in operations.items()),
    ]
    body = dump_sqlite() if connection.vendor == "sqlite" else dump_postgresql()
    write(f"format-{number}.{connection.vendor}.sql", "\n".join([*header, body.strip()]))
    if answers:
        write(f"format-{number}.{connection.vendor}.json", one_row_to_a_line(answers))


def write(name, text):
    text = re.sub(r'(File \\?")[^"]*/', r"\1", text)  # the folders in stack traces
    (HERE / name).write_text(f"{text}\n")


def one_row_to_a_line(answers):
    def lines(rows):
        return ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)

    lists = ",\n".join(f'"{name}": [\n{lines(rows)}\n]' for name, rows in answers.items())
    return f"{{\n{lists}\n}}"


def dump_sqlite():
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        return "\n".join(database.iterdump())


def dump_postgresql():
    pg_ctl = Path(import_module("tests.support.postgres").find_program("pg_ctl")).resolve()
    options = ["--inserts", "--no-owner", "--no-privileges", os.environ["DATABASE_URL"]]
    text = subprocess.check_output([pg_ctl.with_name("pg_dump"), *options], text=True)
    # Only psql reads backslash commands, and an older server lacks some of the settings.
    text = re.sub(
        r"^(--|\\(un)?restrict |SET |SELECT pg_catalog.set_config).*\n", "", text, flags=re.M
    )
    return re.sub(r";\n\n+", ";\n", text)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
