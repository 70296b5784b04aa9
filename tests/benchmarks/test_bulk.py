import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from functools import partial

from tests.benchmarks.conftest import Site
from tests.benchmarks.measuring import median_of, operate, program, report_against, report_scaling

ROWS, PEER_ROWS = 100_000, 10_000
CANCEL = ("CANCEL", "executions: {trainState: IN_PROGRESS}")
REQUEUE = ("REQUEUE", "deadLetters: {status: AWAITING_INTERVENTION}")
RAW_UPDATE = "UPDATE trax_run SET cancel_requested = true WHERE state = 'IN_PROGRESS'"


def seeded(site, rows):
    """With no manifests, so that no dead letter folds and each needs an entry of its own."""
    site.must("seed", "--runs", 3 * rows, "--dead-letters", rows)
    return site.key()


def seconds_of(call, *arguments):
    began = time.perf_counter()
    call(*arguments)
    return {"seconds": time.perf_counter() - began}


def test_cancel_and_requeue_on_postgresql(new_site, report):
    own = {}
    for rows in (ROWS // 10, ROWS):
        base = new_site()
        key = seeded(base, rows)
        base.sql("VACUUM ANALYZE")
        for action in (CANCEL, REQUEUE):
            own[action, rows] = median_of(
                partial(operate_on_copy, new_site, base, key, action, rows)
            )
    raw = median_of(lambda: seconds_of(new_site(copy_of=base).sql, RAW_UPDATE))["seconds"]

    cancel = own[CANCEL, ROWS]
    ratio = cancel["seconds"] / raw
    report(
        "Cancel 100,000 of 300,000, against one UPDATE",
        f"{cancel['seconds']:.2f} s against {raw:.2f} s: {ratio:.2f}x",
        "at most 2x",
        ratio <= 2,
    )
    report(
        "Peak memory of that server",
        f"{cancel['mib']:.0f} MiB",
        "under 150 MiB",
        cancel["mib"] < 150,
    )
    for action, peer_action, goal in ((CANCEL, "cancel", 15), (REQUEUE, "retry", 8)):
        peer = median_of(
            lambda: program(new_site(), "peers", "procrastinate_admin", peer_action, PEER_ROWS)
        )
        work = action[0].capitalize()
        report_against(
            report,
            work,
            ROWS / own[action, ROWS]["seconds"],
            PEER_ROWS / peer["seconds"],
            "Procrastinate",
            goal,
        )
        report_scaling(report, work, own[action, ROWS // 10], own[action, ROWS])


def operate_on_copy(new_site, base, key, action, rows):
    return operate(new_site(copy_of=base), key, *action, rows)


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
        floor, seconds = median_of(raw)["seconds"], median_of(own)["seconds"]
        wait = max(longest_wait(CANCEL), longest_wait(REQUEUE))
    finally:
        site.close()
    report(
        "SQLite: cancel 100,000 of 300,000, against one UPDATE",
        f"{seconds:.2f} s against {floor:.2f} s: {seconds / floor:.1f}x",
        "at most 3.5x",
        seconds / floor <= 3.5,
    )
    report(
        "SQLite: longest wait of a write meanwhile", f"{wait * 1_000:.0f} ms", "under 1 s", wait < 1
    )
