"""Successes share a commit with the starts that fill their slots."""

import re
import threading
from contextlib import contextmanager
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.db import (
    DatabaseError,
    DataError,
    OperationalError,
    connection,
    connections,
)
from django.test.utils import CaptureQueriesContext

from manifests.models import Train
from manifests.trains.registry import definitions
from runs.models import Run, WaitingEntry
from tests.support.factories import EntryFactory, ManifestFactory, many
from tests.support.faults import column_missing, uncommitted
from tests.support.jobs import fresh, host, states, steps, stored_train, waiting
from tests.support.processes import until
from tests.support.trains import Job, fails, succeeds
from trax.core.db import sql
from trax.engine.attempt import Attempt
from trax.engine.dispatcher import ThreadDispatcher
from trax.engine.execution import execute
from trax.engine.isolation import ChildPool
from trax.engine.rounds import Rounds
from trax.trains import train


@pytest.fixture
def dispatcher(transactional_db):
    """With one slot, whose run has ended but is not yet written, and one more job waiting."""
    many(EntryFactory, 2)
    dispatcher = ThreadDispatcher(
        definitions, 1, SimpleNamespace(is_fresh=True, host=host()), ChildPool(1)
    )
    dispatcher.wakeup.listen(has_ended := threading.Event())
    dispatcher.step()
    assert has_ended.wait(60)
    yield dispatcher
    dispatcher.close()


def test_a_claim_that_keeps_failing_does_not_lose_the_success(dispatcher):
    with column_missing("trax_waiting_entry", "is_parked"):
        for expected in ("IN_PROGRESS", "COMPLETED"):
            with pytest.raises(DatabaseError):
                dispatcher.step()
            assert states() == [expected]


@contextmanager
def answer_lost(monkeypatch, *, is_stored):
    """The next commit fails, be it Django's own or that of a statement outside a transaction."""

    def lose(commit, *arguments):
        if is_stored:
            commit(*arguments)
        raise OperationalError

    def statement(execute, text, *rest):
        is_a_commit = "EXECUTE trax_end_runs" in text and not connection.in_atomic_block
        return lose(execute, text, *rest) if is_a_commit else execute(text, *rest)

    commit = connections["default"].commit
    with monkeypatch.context() as patch, connection.execute_wrapper(statement):
        patch.setattr(connections["default"], "commit", lambda: lose(commit))
        yield


@pytest.mark.parametrize("is_stored", [True, False])
def test_after_an_unconfirmed_commit_each_job_completes_once(dispatcher, monkeypatch, is_stored):
    with answer_lost(monkeypatch, is_stored=is_stored), pytest.raises(OperationalError):
        dispatcher.step()
    until(lambda: dispatcher.step() and not dispatcher.awaited)

    assert [state for state in states() if state != "FAILED"] == ["COMPLETED"] * 2
    assert waiting() == []


def test_a_node_that_stops_after_an_unconfirmed_commit_leaves_no_run(dispatcher, monkeypatch):
    with answer_lost(monkeypatch, is_stored=True), pytest.raises(OperationalError):
        dispatcher.step()

    dispatcher.close()

    assert (states(), len(waiting())) == (["COMPLETED", "FAILED"], 1)


@pytest.mark.parametrize(
    ("setting", "started"), [({"is_paused": True}, []), ({"max_active_jobs": 1}, ["IN_PROGRESS"])]
)
def test_a_pause_holds_and_a_limit_counts_the_end(dispatcher, setting, started):
    Train.objects.update_or_create(name="test.succeeds", defaults=setting)

    until(dispatcher.step)  # which returns 0 while it has more to do at once

    assert states() == ["COMPLETED", *started]


def test_a_node_that_was_told_to_stop_stores_its_result_and_claims_nothing(dispatcher):
    dispatcher.is_claiming = False

    dispatcher.step()

    assert states() == ["COMPLETED"]


@pytest.fixture
def rounds(transactional_db):
    @train(name="steps")
    def takes_steps(run, job: Job):
        with run.junction("one"), run.junction("two"):
            return job.n

    takes_steps.enqueue_many(Job(n=n) for n in range(8))
    return Rounds(definitions, host(), prepare=True)


def results_of(round):
    return [execute(Attempt(run)) for run in round.started]


@pytest.mark.postgresql
@pytest.mark.psycopg3
def test_the_usual_round_is_one_round_trip(round_clock, rounds, django_assert_num_queries):
    first = results_of(rounds.run([], 2))
    second = results_of(rounds.run(first, 2))  # by now its statements are prepared

    with django_assert_num_queries(1):
        rounds.run(second, 2)

    runs = list(Run.objects.order_by("pk"))
    assert [run.output for run in runs] == ["0", "1", "2", "3", "", ""]
    assert states(runs) == ["COMPLETED"] * 4 + ["IN_PROGRESS"] * 2
    assert steps(runs[3]) == [("one", "COMPLETED"), ("two", "COMPLETED")]


@pytest.mark.postgresql
def test_a_train_with_no_steps_and_no_log_leaves_their_tables_alone(transactional_db):
    succeeds.enqueue()
    rounds = Rounds(definitions, host())
    results = results_of(rounds.run([], 1))

    with CaptureQueriesContext(connection) as queries:
        rounds.run(results, 1)

    assert states() == ["COMPLETED"]
    assert [query for query in queries if re.search("trax_step|trax_log_line", query["sql"])] == []


@pytest.mark.postgresql
def test_a_success_is_not_stored_without_its_steps(rounds):
    [result] = results_of(rounds.run([], 1))
    result.journal.open_step("x" * 10_000)
    result.journal.close_step(result.journal.unsaved_steps()[-1], "COMPLETED")

    with pytest.raises(DataError):
        rounds.run([result], 1)

    assert states() == ["IN_PROGRESS"]


@pytest.mark.postgresql
@pytest.mark.psycopg3
@pytest.mark.parametrize("hold", ["a full train", "a disabled manifest"])
def test_a_held_backlog_leaves_the_others_one_round_trip(round_clock, rounds, hold):
    Train.objects.create(name=fails.name, max_active_jobs=0)
    manifest = ManifestFactory(is_enabled=False) if "manifest" in hold else None
    EntryFactory(priority=9, **({"manifest": manifest} if manifest else {"train_name": fails.name}))
    results = results_of(rounds.run(results_of(rounds.run([], 2)), 2))

    with CaptureQueriesContext(connection) as queries:
        started = rounds.run(results, 2).started

    assert (len(started), len(queries)) == (2, 1)


def locked_elsewhere(rows):
    return uncommitted(lambda: list(sql.lock(rows)))


@pytest.mark.postgresql
def test_a_locked_run_is_left_for_later_and_holds_up_no_other(rounds):
    first, second = results_of(rounds.run([], 2))

    with locked_elsewhere(Run.objects.filter(pk=first.run.id)):
        started, unwritten = rounds.run([first, second], 2)

    assert (unwritten, len(started)) == ([first], 2)
    assert states() == ["IN_PROGRESS", "COMPLETED", "IN_PROGRESS", "IN_PROGRESS"]
    assert steps(Run.objects.get(pk=first.run.id)) == []


@pytest.mark.postgresql
def test_a_lane_whose_entries_are_all_locked_holds_up_no_other(round_clock, rounds):
    other = EntryFactory()

    with locked_elsewhere(WaitingEntry.objects.filter(train_name="steps")):
        assert (rounds.run([], 2).started, rounds.seconds_to_wait) == ([], 0)
        assert [run.entry_id for run in rounds.run([], 2).started] == [other.pk]


def test_the_result_of_a_run_that_another_host_recovered_is_not_stored(rounds):
    [result] = results_of(rounds.run([], 1))
    run = Run.objects.get()
    Run.objects.update(state="FAILED", ended_at=run.started_at)

    rounds.run([result], 0)

    assert (fresh(run).state, fresh(run).output, steps(run)) == ("FAILED", "", [])


def test_a_failure_frees_a_limited_lane_ahead_of_a_lower_priority(round_clock, rounds):
    Train.objects.update_or_create(name=fails.name, defaults={"max_active_jobs": 1})
    many(EntryFactory, 2, train_name=fails.name, priority=31)
    failure = results_of(rounds.run([], 1))
    assert [run.train_name for run in rounds.run([], 1).started] == ["steps"]

    started = rounds.run(failure, 1).started

    assert [run.train_name for run in started] == [fails.name]


@pytest.mark.postgresql
@pytest.mark.psycopg3
@pytest.mark.parametrize("option", [{"limit": 2}, {"key": lambda n: n % 2}], ids=["limit", "key"])
def test_a_limit_or_a_key_adds_no_round_trip(round_clock, transactional_db, option):
    stored_train(**option).enqueue_many(range(8))
    rounds = Rounds(definitions, host(), prepare=True)
    results = results_of(rounds.run(results_of(rounds.run([], 2)), 2))

    with CaptureQueriesContext(connection) as queries:
        started = rounds.run(results, 2).started

    assert ([run.input.text for run in started], len(queries)) == (["4", "5"], 1)


def test_a_run_names_its_operation_as_the_api_does(rounds):
    entry = EntryFactory(priority=1, operation_id=uuid4())

    [run] = rounds.run([], 1).started

    assert run.operation_uuid == entry.operation_id
