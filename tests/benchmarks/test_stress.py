"""The stress shape of the .NET Trax, run once."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import pairwise

import psycopg
import pytest

from tests.benchmarks.measuring import graphql, start, wait_for_end

pytestmark = pytest.mark.long

LIST = """{ operations { executions(take: 500) { totalCount items {
    id externalId name trainState startTime endTime manifestId hostName failureReason } } } }"""


def repeat(call, every, ended):
    while not ended.wait(every):
        call()


def stress(site, server, key, kind, where, count):
    ended, commits, lists = threading.Event(), set(), []

    def read_list():
        began = time.perf_counter()
        assert len(graphql(server, key, LIST)["executions"]["items"]) == 500
        lists.append(time.perf_counter() - began)

    with psycopg.connect(site.url, autocommit=True) as database, ThreadPoolExecutor() as threads:
        # The gap between two sightings holds at least one whole batch, so it bounds each batch.
        progress = "SELECT advanced_at FROM trax_bulk_operation WHERE kind = %s AND node <> ''"

        def note_commit():
            commits.update(database.execute(progress, [kind]))

        watchers = [
            threads.submit(repeat, *each, ended) for each in [(read_list, 0.5), (note_commit, 0.02)]
        ]
        try:
            asked = datetime.now(UTC)
            operation_id = start(server, key, kind, where, count)
            started = datetime.now(UTC)
            finished = wait_for_end(server, key, operation_id, count)
        finally:
            ended.set()
        for watcher in watchers:
            watcher.result()
        note_commit()
    return {
        "start": (started - asked).total_seconds(),
        "end": (finished - asked).total_seconds(),
        "longest batch": max(b - a for (a,), (b,) in pairwise(sorted(commits))).total_seconds(),
        "slowest list of 500 meanwhile": max(lists),
    }


def nth(site, column, table, where, n):
    [(moment,)] = site.sql(
        f"SELECT {column} FROM {table} WHERE {where} ORDER BY 1 OFFSET {n - 1} LIMIT 1"
    )
    return moment.isoformat()


def test_three_million_runs_and_a_million_dead_letters(site, report):
    site.must("seed", "--manifests", 5_000, "--runs", 3_000_000, "--dead-letters", 1_000_000)
    site.sql("VACUUM ANALYZE")
    site.sql("CHECKPOINT")
    run_cut = nth(site, "started_at", "trax_run", "state = 'IN_PROGRESS'", 333_000)
    letter_cut = nth(site, "created_at", "trax_dead_letter", "true", 500_000)
    report_plans(site, report, run_cut)
    key, server = site.key(), site.serve("--no-jobs")
    graphql(server, key, LIST)

    for work, request in {
        "Stress, cancel 333,000": (
            "CANCEL",
            f'executions: {{trainState: IN_PROGRESS, startedBefore: "{run_cut}"}}',
            333_000,
        ),
        "Stress, requeue 500,000": ("REQUEUE", f'deadLetters: {{before: "{letter_cut}"}}', 500_000),
    }.items():
        for (figure, seconds), goal in zip(
            stress(site, server, key, *request).items(), (3, 45, 0.25, 0.3), strict=True
        ):
            report(f"{work}: {figure}", f"{seconds:.2f} s", f"within {goal} s", seconds <= goal)


def report_plans(site, report, moment):
    """A value that matches nothing is the worst case for a page, and a common one for a count."""
    [(cause,)] = site.sql("SELECT cause FROM trax_dead_letter LIMIT 1")
    train = "crm.sync_contact"
    examples = {
        "executions": {
            "train_state": "FAILED",
            "train_name": train,
            "started_after": moment,
            "started_before": moment,
            "ended_after": moment,
            "ended_before": moment,
            "manifest_id": 7,
            "manifest_group_id": 1,
            "hide_admin_trains": True,
            "failure_class": "PERMANENT",
            "external_id": "none",
            "parent_id": 7,
            "host_name": "none",
            "failure_reason_contains": "none such",
            "failure_junction": "none",
            "ids": [7],
        },
        "deadLetters": {
            "status": "RETRIED",
            "manifest_id": 7,
            "train_name": "none",
            "cause": cause,
            "reason_contains": "none such",
            "after": moment,
            "before": moment,
            "ids": [7],
        },
        "workQueue": {"status": "QUEUED", "train_name": train, "manifest_id": 7, "ids": [7]},
        "manifests": {
            "is_enabled": False,
            "schedule_type": "CRON",
            "name_contains": "none",
            "external_id_contains": "none",
            "manifest_group_id": 1,
            "hide_admin_trains": True,
            "ids": [7],
        },
    }
    flat = [(name, *pair) for name, values in examples.items() for pair in values.items()]
    for name, (scans, page, count) in site.program("calls", "plans", json.dumps(flat)).items():
        report(f"Filter {name}", f"page {page:.0f} ms, count {count:.0f} ms, by {', '.join(scans)}")
