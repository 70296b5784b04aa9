"""A node decides from what it read a moment ago. Here something else commits in that moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import pytest
from django.db import connection, connections
from django.utils import timezone

from manifests.trains.registry import definitions
from runs.heads import LOOK_SECONDS
from runs.models import Run, WaitingEntry
from tests.support import bulk
from tests.support.factories import EntryFactory, GroupFactory, ManifestFactory, many
from tests.support.faults import at_once, uncommitted
from tests.support.jobs import (
    LONG_AFTER,
    claim,
    finish,
    host,
    inputs,
    start_runs,
    stored_train,
    waiting,
)
from tests.support.processes import until
from tests.support.trains import Job
from trax.engine.attempt import Attempt
from trax.engine.execution import execute
from trax.engine.rounds import Rounds

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def ask(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def new_node():
    return Rounds(definitions, host(), prepare=True)


def entries_started(node, slots, rounds=1):
    return [run.entry_id for _ in range(rounds) for run in node.run([], slots).started]


@pytest.fixture
def late(round_clock):
    """A node that has read past an entry whose commit came late, and that it was not told of."""
    node = new_node()
    with uncommitted(EntryFactory) as entry:
        many(EntryFactory, 20)
        assert len(entries_started(node, 2, rounds=2)) == 4
    return node, entry


def test_a_late_commit_in_a_busy_lane_is_started_at_the_next_look(late, round_clock):
    node, entry = late

    round_clock.seconds += 1.1 * LOOK_SECONDS

    assert entries_started(node, 1) == [entry.pk]


def test_a_late_commit_is_started_as_soon_as_its_lane_seems_empty(late):
    node, entry = late

    assert entry.pk in entries_started(node, 8, rounds=3)
    assert waiting() == []


PAUSE_CLAIMS = """
    CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END $$;
    CREATE TRIGGER pause BEFORE DELETE ON trax_waiting_entry EXECUTE FUNCTION pause()"""


def claim_during(change):
    """Commits `change` after the claim's statement has its snapshot, and before it locks a row.

    Returns what that round and the next gave to the threads.
    """
    node, due_by = new_node(), timezone.now() + LONG_AFTER

    def take():
        try:
            return until(lambda: node.run([], 1, due_by).started)
        finally:
            connections.close_all()

    ask(PAUSE_CLAIMS)
    try:
        with ThreadPoolExecutor(1) as thread:
            with uncommitted(lambda: (change(), ask("SELECT pg_advisory_xact_lock(1)"))):
                taking = thread.submit(take)
                until(lambda: ask("SELECT count(*) FROM pg_locks WHERE NOT granted"))
            return taking.result()
    finally:
        ask("DROP FUNCTION pause CASCADE")


@pytest.mark.parametrize(
    ("options", "key"),
    [({}, None), ({"limit": 5}, None), ({"key": lambda job: job.n}, "2")],
    ids=["plain", "limited", "keyed"],
)
def test_an_edit_that_commits_during_a_claim_is_started_whole(api, options, key):
    def takes_a_job(run, job: Job): ...

    stored_train(takes_a_job, **options).enqueue(Job(n=1))
    queued = {"workQueue": {"status": "QUEUED"}}

    [started] = claim_during(lambda: bulk.run(api, "EDIT", queued, set=["n=2"]))

    run = Run.objects.get()
    assert (started.input.masked()["n"], inputs([run])[0]["n"], run.key) == (2, 2, key)


def test_a_merge_that_commits_during_a_claim_is_not_lost():
    debounced = stored_train(key=lambda job: job[0], debounce=60)
    job_id = debounced.enqueue("a1")

    [started] = claim_during(lambda: debounced.enqueue("a2"))

    assert (started.job_id, started.input.masked(), waiting()) == (job_id, "a2", [])


def two_jobs(**options):
    declared = stored_train(**options)
    declared.enqueue("a1", queue="mine"), declared.enqueue("a2", queue="theirs")


def two_manifests():
    group = GroupFactory(max_active_jobs=1)
    for queue in ("mine", "theirs"):
        EntryFactory(manifest=ManifestFactory(group=group), queue=queue)


ROOM_FOR_ONE = {
    "limit": lambda: two_jobs(limit=1),
    "rate": lambda: two_jobs(rate="1/h"),
    "key": lambda: two_jobs(key=lambda job: job[0]),
    "group limit": two_manifests,
}


@contextmanager
def after_deciding(interruption):
    """Calls `interruption` once, just before this thread's first statement that takes a share."""
    pending = [interruption]

    def watch(execute, sql, *rest):
        if pending and "trax.has_gates" in sql:
            pending.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield
    assert not pending


@pytest.mark.parametrize("has_committed", [True, False])
@pytest.mark.parametrize("gate", ROOM_FOR_ONE)
def test_a_node_takes_no_place_that_another_has_just_taken(gate, has_committed):
    ROOM_FOR_ONE[gate]()
    mine, theirs = host("mine"), host("theirs")

    with ExitStack() as their_transaction:

        def they_claim():
            claiming = uncommitted(lambda: claim(definitions, 1, theirs, ["theirs"]))
            their_transaction.enter_context(claiming)
            if has_committed:
                their_transaction.close()

        with after_deciding(they_claim):
            assert Rounds(definitions, mine, ["mine"]).run([], 1).started == []

    assert [run.host_name for run in Run.objects.all()] == ["theirs"]


def test_racing_nodes_keep_to_a_limit_and_never_share_a_key():
    jobs = [f"{key}{n:02}" for n in range(15) for key in "abcd"]
    stored_train(key=lambda job: job[0], limit=3).enqueue_many(jobs)
    seen = []

    def work(node):
        results = []

        def step():
            started, unwritten = node.run(results, 2 - len(results) % 2)
            seen.append(list(Run.objects.active().values_list("key", flat=True)))
            results[:] = [*unwritten, *(execute(Attempt(run)) for run in started)]
            return not (results or WaitingEntry.objects.exists())

        return lambda: until(step, every=0)

    at_once(work(new_node()), work(new_node()))

    assert [keys for keys in seen if len(keys) > 3 or len(set(keys)) < len(keys)] == []
    completed = inputs(Run.objects.filter(state="COMPLETED").order_by("pk"))
    assert sorted(completed, key=lambda job: job[0]) == sorted(jobs)


def test_a_job_does_not_overtake_one_of_its_key_that_another_node_has_parked(round_clock):
    keyed = stored_train(key=lambda job: job[0])
    keyed.enqueue_many(["x1", "a1", "a2", "a3"], run_at=timezone.now() - timedelta(minutes=1))
    node = new_node()
    assert [run.input.masked() for run in node.run([], 1).started] == ["x1"]
    [first] = start_runs(1)
    WaitingEntry.objects.filter(pk=waiting()[0].pk).update(is_parked=True)
    finish(first)

    def next_start():
        round_clock.seconds += 0.01
        return node.run([], 1).started

    assert [run.input.masked() for run in until(next_start)] == ["a2"]


def test_a_job_that_commits_late_is_not_overtaken_by_the_next_of_its_key(round_clock):
    keyed, node = stored_train(key=lambda job: job[0]), new_node()
    with uncommitted(lambda: EntryFactory(train_name="it", key="a", input='"a1"')) as first:
        for name in ("b1", "c1", "a2"):
            EntryFactory(train_name=keyed.name, key=name[0], input=f'"{name}"')
        assert len(entries_started(node, 1)) == 1

    started = entries_started(node, 2)
    round_clock.seconds += 2 * LOOK_SECONDS
    started += entries_started(node, 3)

    assert first.pk in started
    assert inputs(waiting()) == ["a2"]


def test_a_parked_job_does_not_overtake_an_older_one_of_its_key(round_clock):
    stored_train(key=lambda job: job[0])
    older = EntryFactory(train_name="it", key="a", input='"a1"')
    EntryFactory(train_name="it", key="a", input='"a2"', is_parked=True)
    node = new_node()

    with uncommitted(lambda: list(WaitingEntry.objects.filter(pk=older.pk).select_for_update())):
        assert entries_started(node, 2, rounds=3) == []
    round_clock.seconds += 2 * LOOK_SECONDS

    assert entries_started(node, 2) == [older.pk]
