from datetime import datetime, timedelta

import pytest
import time_machine
from django.contrib.auth.models import Group
from django.utils import timezone

from manifests.models import Train
from operations.actors import Actor
from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory, UserFactory, many
from tests.support.interfaces import Api, all_fields, command
from trax.monitoring import timings
from trax.monitoring.history import Period
from trax.monitoring.stats import stats_over_time, stats_since, train_stats

pytestmark = pytest.mark.django_db


def ran(seconds=1, *, waited=0, age=timedelta(minutes=5), state="COMPLETED", train="it", count=1):
    end = timezone.now() - age
    start = end - timedelta(seconds=seconds)
    times = {"started_at": start, "ended_at": end}
    queued = start - timedelta(seconds=waited)
    return many(RunFactory, count, train_name=train, state=state, job__created_at=queued, **times)


def stats(name="it", since=None):
    [found] = stats_since(Actor.command_line(), since, name)
    return found


@pytest.fixture
def a_day_of_work():
    for seconds in range(1, 21):
        ran(seconds, waited=seconds * 10, state="FAILED" if seconds <= 5 else "COMPLETED")
    ran(500, state="POSTPONED", count=2)
    ran(500, state="CANCELLED")
    many(EntryFactory, 3, train_name="it")
    many(RunFactory, 4, train_name="it")
    DeadLetterFactory(train_name="it", run__started_at=timezone.now() - timedelta(hours=25))
    ran(train="other")


FIGURES = {
    "name": "it",
    "queued": 3,
    "running": 4,
    "deadLetters": 1,
    "completed": 15,
    "failed": 5,
    "cancelled": 1,
    "postponed": 2,
    "expired": 0,
    "failureRate": 0.25,
    "waitSeconds": {"p50": 100, "p95": 190},
    "durationSeconds": {"p50": 10, "p95": 19},
    "sampleSize": 20,
}


def test_the_command_and_graphql_give_the_same_figures(api, a_day_of_work):
    assert command("train", "stats", "it", "--json").json == [FIGURES]
    assert api.query(f'trainStats(name: "it") {all_fields("TrainStats")}') == [FIGURES]


def test_the_metrics_give_them_too(api, a_day_of_work):
    assert set(api.http.get("/metrics").text.splitlines()) >= {
        'trax_train_runs{state="IN_PROGRESS",train="it"} 4.0',
        'trax_train_runs{state="FAILED",train="it"} 5.0',
        'trax_train_failure_ratio{train="it"} 0.25',
        'trax_train_wait_seconds{percentile="50",train="it"} 100.0',
        'trax_train_duration_seconds{percentile="95",train="it"} 19.0',
    }


def test_the_command_prints_a_line_for_each_train(a_day_of_work):
    Train.objects.create(name="idle")

    lines = [" ".join(line.split()) for line in command("train", "stats").out.splitlines()]

    assert "idle 0 0 0 0 0 0 0 0" in lines
    assert "it 3 4 1 15 5 1 2 0 25% 1 min 40 s 3 min 10 s 10 s 19 s" in lines


@pytest.mark.parametrize(
    ("since", "completed"), [("10m", 1), ("3H", 2), ("1w", 3), ("2020-01-01T00:00+02:00", 3)]
)
def test_since_takes_an_age_or_a_time(since, completed):
    for hours in (0, 2, 48):
        ran(age=timedelta(hours=hours))

    [figures] = command("train", "stats", "it", "--since", since, "--json").json

    assert figures["completed"] == completed


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["nope"], "There is no train named nope."), (["--since", "60"], "give an age such as 15m")],
)
def test_bad_arguments_are_refused(arguments, words):
    refused = command("train", "stats", *arguments)

    assert refused.code
    assert words in refused.err


def test_the_wait_starts_when_a_job_is_both_queued_and_due():
    now, hour = timezone.now(), timedelta(hours=1)
    times = {"state": "COMPLETED", "started_at": now}
    RunFactory(train_name="delayed", job__created_at=now - hour, job__run_at=now, **times)
    RunFactory(train_name="backdated", job__created_at=now, job__run_at=now - hour, **times)

    assert [stats(name).timings.wait.p95 for name in ("delayed", "backdated")] == [0, 0]


def test_a_sample_is_spread_over_the_period_whatever_pattern_the_ids_have(monkeypatch):
    monkeypatch.setattr(timings, "SAMPLE", 40)
    for turn in range(40):  # it gets slower, and its ids alternate with another train's
        ran(turn + 1, count=8)
        ran(1_000, train="other", count=8)
    ran(3, train="rare")

    it, _, rare = stats_since(Actor.command_line())

    assert (it.completed, it.is_sampled, rare.timings.duration) == (320, True, (3, 3))
    assert it.sample_size == pytest.approx(40, abs=8)
    assert it.timings.duration == pytest.approx((20, 38), abs=4)


def test_a_burst_neither_hides_a_quiet_hour_nor_is_outweighed_by_it(monkeypatch):
    monkeypatch.setattr(timings, "SAMPLE", 40)
    monkeypatch.setattr(timings, "SMALL_SAMPLE", 10)
    ran(1, count=640)
    for hours in (3, 6, 9):
        ran(60, age=timedelta(hours=hours), count=4)

    it, by_span = stats_over_time(Actor.command_line(), Period.DAY.spans(), "it")

    assert (
        sorted((each.duration.p95, each.sample_size) for each in by_span.values())[1:]
        == [(60, 4)] * 3
    )
    assert it.timings == stats().timings
    assert it.timings.duration.p95 == 1


def test_a_restricted_train_is_in_nobody_elses_figures(a_day_of_work):
    Train.objects.create(name="it").restricted_to.add(Group.objects.create(name="Payroll"))
    outsider = Api(UserFactory(role="Viewers"))

    assert outsider.query("trainStats { name }") == [{"name": "other"}]
    assert '"it"' not in outsider.http.get("/metrics").text
    answer = outsider.post('{ operations { trainStats(name: "it") { name } } }')
    assert answer["errors"][0]["message"] == "There is no train named it."


@pytest.mark.parametrize("period", Period)
@pytest.mark.parametrize("now", ["2026-03-08T03:30:00-04:00", "2026-11-01T06:00:00+00:00"])
def test_a_periods_spans_hold_each_of_its_runs_once(period, now):
    with time_machine.travel(datetime.fromisoformat(now), tick=False):
        with timezone.override("America/New_York"):
            spans = period.spans()
        for age in (timedelta(), period.step, period.length, period.length + timedelta(seconds=1)):
            ran(age=age)

    assert train_stats(Actor.command_line(), spans)["it"].completed == 3
