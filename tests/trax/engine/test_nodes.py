"""Nodes on real threads: several at once, and one with nothing to do."""

import threading
from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from manifests.trains.limits import update_train
from manifests.trains.registry import definitions
from operations.actors import Actor
from runs.models import QueueEntry, Run
from tests.support.factories import EntryFactory, GroupFactory, ManifestFactory, many
from tests.support.jobs import ended, states
from tests.support.trains import Job, noted, succeeds
from trax.engine.node import JobNode
from trax.trains import train


def test_four_nodes_make_one_run_of_each_due_slot(nodes):
    due = {"schedule_type": "INTERVAL", "interval_seconds": 3_600, "next_run_at": timezone.now()}
    manifests = many(ManifestFactory, 20, **due)

    for _ in range(4):
        nodes.start(threads=2)
    ended(20)
    nodes.close()

    assert Counter(entry.manifest for entry in QueueEntry.objects.all()) == Counter(manifests)
    assert states() == ["COMPLETED"] * 20


def test_nodes_that_share_a_queue_run_each_job_once(nodes, tmp_path):
    with transaction.atomic():
        for number in range(60):
            succeeds.enqueue(Job(n=number, folder=str(tmp_path)))

    for _ in range(3):
        nodes.start(threads=4)
    ended(60)

    assert sorted(noted(tmp_path, "completed")) == list(range(60))


@pytest.mark.parametrize("limited", ["group", "train"])
def test_a_limit_holds_across_nodes(nodes, limited):
    @train(name="counts")
    def counts(run, job: Job):
        threading.Event().wait(0.02)
        return Run.objects.active().count()

    group = GroupFactory(max_active_jobs=2 if limited == "group" else None)
    if limited == "train":
        update_train("counts", Actor.command_line(), max_active_jobs=2)
    for job in many(ManifestFactory, 12, group=group, train_name="counts"):
        EntryFactory(manifest=job)

    for _ in range(3):
        nodes.start(threads=4)

    assert max(int(run.output) for run in ended(12)) <= 2


def test_a_job_runs_only_if_the_transaction_that_queued_it_commits(nodes):
    nodes.start()

    with transaction.atomic():
        succeeds.enqueue(Job(n=1))
        transaction.set_rollback(True)
    with transaction.atomic():
        succeeds.enqueue(Job(n=2))

    assert [run.output for run in ended(1)] == ['{"n": 2}']
    assert QueueEntry.objects.count() == 1


def idle_rounds(round_clock):
    """For each thread of a node, the queries of one round and the seconds until its next."""
    node = JobNode(threads=8)
    node._serve(frozenset(definitions))
    only_wait = {"listener", "loader", "signal sender", "dispatcher of isolated jobs"}
    loops = [loop for loop in node.loops if loop.name not in only_wait]
    for loop in [*loops, *loops]:  # the first rounds store the host and look for stalled runs
        loop._step()
    rounds = {}
    round_clock.seconds += 1
    for loop in loops:
        with CaptureQueriesContext(connection) as queries:
            wait = loop._step()
        rounds[loop.name] = ([query["sql"] for query in queries], wait)
    return rounds


def test_an_idle_nodes_query_rate_does_not_grow_with_the_manifests(db, round_clock):
    later = timezone.now() + timedelta(hours=1)
    scheduled = {"schedule_type": "CRON", "cron": "0 * * * *", "next_run_at": later}
    rates = []
    for count in (10, 2_000):
        many(ManifestFactory, count, **scheduled)
        many(EntryFactory, count // 10, run_at=later)
        rounds = idle_rounds(round_clock)
        rates.append(sum(len(queries) / wait for queries, wait in rounds.values()))

    assert rates[0] == rates[1] <= 7
    assert rounds["dispatcher"][1] < 1  # the low rate does not come from slow polling


def test_an_idle_scheduler_uses_the_due_index(db, round_clock):
    later = timezone.now() + timedelta(hours=1)
    many(ManifestFactory, 2_000, schedule_type="CRON", cron="0 * * * *", next_run_at=later)
    explain = "EXPLAIN QUERY PLAN" if connection.vendor == "sqlite" else "EXPLAIN"
    [query, *_], _ = idle_rounds(round_clock)["scheduler"]

    with connection.cursor() as cursor:
        cursor.execute(f"{explain} {query}")

        assert "trax_manifest_due" in str(cursor.fetchall())
