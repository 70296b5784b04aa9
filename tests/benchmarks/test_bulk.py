import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from functools import partial

import pytest

from tests.benchmarks.conftest import Site
from tests.benchmarks.measuring import (
    graphql,
    in_turns,
    median_of,
    operate,
    report_against,
    report_scaling,
    scaled,
)

ROWS, PEER_ROWS = scaled(100_000, quick=20_000), scaled(10_000, quick=2_000)
CANCEL = ("CANCEL", "executions: {trainState: IN_PROGRESS}")
REQUEUE = ("REQUEUE", "deadLetters: {status: AWAITING_INTERVENTION}")
EDIT = ("EDIT", 'workQueue: {input: ["currency=EUR"]}')
RAW_UPDATE = "UPDATE trax_run SET cancel_requested = true WHERE state = 'IN_PROGRESS'"


def seeded(site, rows):
    """With no manifests, so that no dead letter folds and each needs an entry of its own."""
    site.must("seed", "--runs", 3 * rows, "--dead-letters", rows)
    return site.key()


def seconds_of(call, *arguments):
    began = time.perf_counter()
    call(*arguments)
    return {"seconds": time.perf_counter() - began}


@pytest.fixture(scope="module")
def histories(postgres, migrated, tmp_path_factory):
    """For few rows and for many, a seeded site to copy, and its API key."""
    folder, made = tmp_path_factory.mktemp("histories"), {}
    for rows in (ROWS // 10, ROWS):
        name = f"history_{rows}"
        Site(folder, postgres.url()).sql(f"CREATE DATABASE {name} TEMPLATE {migrated.name}")
        site = Site(folder, postgres.url(name))
        site.name, made[rows] = name, (site, seeded(site, rows))
        site.sql("VACUUM ANALYZE")
    return made


@pytest.fixture
def measures(new_site, histories):
    """For an action: Trax on many rows and on few, Procrastinate's like action, and one UPDATE."""
    bases = {rows: site for rows, (site, _) in histories.items()}

    def own(action, rows):
        return operate(new_site(copy_of=bases[rows]), histories[rows][1], *action, rows)

    return lambda action, like: {
        "few": partial(own, action, ROWS // 10),
        "own": partial(own, action, ROWS),
        "peer": lambda: new_site().program("peers", "procrastinate_admin", like, PEER_ROWS),
        "raw": lambda: seconds_of(new_site(copy_of=bases[ROWS]).sql, RAW_UPDATE),
    }


def report_rates(report, work, took, goal):
    rates = ROWS / took["own"]["seconds"], PEER_ROWS / took["peer"]["seconds"]
    report_against(report, work, *rates, "Procrastinate", goal)
    report_scaling(report, work, took["few"], took["own"])


def test_cancel_on_postgresql(measures, report):
    took = in_turns(**measures(CANCEL, "cancel"))

    seconds, raw = took["own"]["seconds"], took["raw"]["seconds"]
    report(
        f"Cancel {ROWS:,} of {3 * ROWS:,}, against one UPDATE",
        f"{seconds:.2f} s against {raw:.2f} s: {seconds / raw:.2f}x",
        "at most 1.8x",
        seconds / raw <= 1.8,
    )
    report_rates(report, "Cancel", took, None)


def test_requeue_on_postgresql(measures, report):
    sides = measures(REQUEUE, "retry")
    del sides["raw"]

    report_rates(report, "Requeue", in_turns(**sides), 12)


def test_edit_on_postgresql(measures, new_site, report):
    def edit():
        site = new_site()
        site.env["TRAX_TRAINS"] = "tests.benchmarks.programs.trains"
        site.program("calls", "queue_invoices", ROWS)
        return operate(site, site.key(), *EDIT, ROWS, 'set: ["currency=USD"]')

    took = in_turns(edit=edit, requeue=measures(REQUEUE, "retry")["own"])

    seconds, requeue = took["edit"]["seconds"], took["requeue"]["seconds"]
    report(
        f"Edit {ROWS:,} distinct inputs, against requeueing as many",
        f"{seconds:.2f} s against {requeue:.2f} s: {seconds / requeue:.2f}x",
        "at most 3x",
        seconds <= 3 * requeue,
    )


@pytest.mark.long
def test_cancel_on_sqlite(tmp_path, report):
    base, copy = tmp_path / "base.sqlite3", tmp_path / "copy.sqlite3"
    original, site = Site(tmp_path, f"sqlite:///{base}"), Site(tmp_path, f"sqlite:///{copy}")
    original.must("migrate")
    key = seeded(original, ROWS)

    def fresh():
        for old in tmp_path.glob("copy.*"):
            old.unlink()
        shutil.copy(base, copy)
        os.sync()

    def write(statement):
        with closing(sqlite3.connect(copy, timeout=20, isolation_level=None)) as database:
            database.execute(statement)

    def raw():
        fresh()
        return seconds_of(write, RAW_UPDATE)

    def own():
        fresh()
        return operate(site, key, *CANCEL, ROWS)

    def longest_wait(action):
        fresh()
        waits, ended = [], threading.Event()

        def keep_writing():
            while not ended.wait(0.05):
                waits.append(seconds_of(write, "UPDATE trax_host SET slots = slots + 1")["seconds"])

        writer = threading.Thread(target=keep_writing)
        writer.start()
        try:
            operate(site, key, *action, ROWS)
        finally:
            ended.set()
            writer.join()
        return max(waits)

    try:
        floor, seconds = (took["seconds"] for took in in_turns(raw=raw, own=own).values())
        wait = max(longest_wait(CANCEL), longest_wait(REQUEUE))
    finally:
        site.close()
    report(
        f"SQLite: cancel {ROWS:,} of {3 * ROWS:,}, against one UPDATE",
        f"{seconds:.2f} s against {floor:.2f} s: {seconds / floor:.1f}x",
    )
    report(
        "SQLite: longest wait of a write meanwhile", f"{wait * 1_000:.0f} ms", "under 1 s", wait < 1
    )


def test_plan_a_correction_on_postgresql(site, report):
    site.env["TRAX_TRAINS"] = "tests.benchmarks.programs.trains"
    site.program("calls", "queue_invoices", ROWS)
    key, server = site.key(), site.serve("--no-jobs")
    call = f'planBulkOperation(kind: EDIT, filter: {{{EDIT[1]}}}, set: ["currency=USD"])'
    document = f"mutation {{ operations {{ {call} {{ matched }} }} }}"

    took = median_of(lambda: seconds_of(graphql, server, key, document))

    report(f"Plan a correction of {ROWS:,} distinct inputs", f"{took['seconds']:.2f} s")
