"""What a worker's statements and their answers carry is bounded by bytes."""

from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from manifests.trains.registry import definitions
from runs.models import Host
from tests.support.jobs import claim, start_runs, states, stored_train
from trax.core import problems
from trax.core.db.round_trips import RoundTrips
from trax.core.db.sizes import MAX_STATEMENT_BYTES
from trax.engine import pending
from trax.engine.attempt import Attempt
from trax.engine.execution import execute
from trax.engine.finish import finish_runs
from trax.engine.rounds import Rounds
from trax.engine.started import StartedRun
from trax.engine.unwritten import Unwritten

pytestmark = pytest.mark.django_db


def unwritten_results(count, size):
    def returns_text(run, length: int):
        return "x" * length

    stored_train(returns_text).enqueue_many([size] * count)
    unwritten = Unwritten(finish_runs)
    for run in start_runs():
        unwritten.add(execute(Attempt(StartedRun.of(run))))
    return unwritten


def time_out_over(most_bytes, sent):
    def wrapper(execute, sql, params, *rest):
        sent.append(size := len(str(params)))
        if size > most_bytes:
            cause = Exception()
            cause.sqlstate = "57014"
            raise OperationalError from cause
        return execute(sql, params, *rest)

    return connection.execute_wrapper(wrapper)


def test_results_are_stored_in_groups_of_bounded_size():
    unwritten = unwritten_results(12, 1_000_000)

    with time_out_over(float("inf"), sent := []):
        unwritten.store()

    assert (states(), bool(unwritten)) == (["COMPLETED"] * 12, False)
    assert 1_000_000 < max(sent) <= MAX_STATEMENT_BYTES


def test_a_group_that_times_out_is_halved_and_the_rounds_go_on():
    unwritten, rounds = unwritten_results(8, 10_000), []

    with time_out_over(25_000, []):
        unwritten.store()
        for _ in range(8):
            unwritten.store(lambda results: rounds.append(results) or [])

    assert (states(), rounds) == (["COMPLETED"] * 8, [[]] * 8)


def test_a_result_that_times_out_alone_is_kept_and_reported():
    unwritten = unwritten_results(1, 10_000)

    with time_out_over(5_000, sent := []):
        unwritten.store()
        unwritten.store()

    assert (states(), len(list(unwritten.runs()))) == (["IN_PROGRESS"], 1)
    assert sum(size > 5_000 for size in sent) == 1
    assert "within statement_timeout" in str(problems.recent())


@pytest.mark.postgresql
@pytest.mark.parametrize("for_a_fleet", [False, True])
def test_large_inputs_do_not_come_in_the_answer_that_starts_their_runs(monkeypatch, for_a_fleet):
    def takes_text(run, text: str):
        pass

    texts, host, seen = ["a", "b" * 100_000, "c"], Host(name="here"), SimpleNamespace(rows=[])
    stored_train(takes_text).enqueue_many(texts)
    monkeypatch.setattr("trax.engine.started.MAX_STATEMENT_BYTES", 30_000)
    run_calls = RoundTrips.run

    def noting(*arguments, **options):
        seen.rows.append(rows := run_calls(*arguments, **options))
        return rows

    monkeypatch.setattr(RoundTrips, "run", noting)

    if for_a_fleet:
        runs = pending.start([run.pk for run in claim(definitions, 3, None)], definitions, host)
    else:
        runs = Rounds(definitions, host).run([], 3).started

    assert [run.input.masked() for run in runs] == texts
    assert len(str(seen.rows)) < 30_000
