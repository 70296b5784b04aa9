"""Prometheus's own tool evaluates the shipped rules over what /metrics really answers."""

import json
import re
import shutil
import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from manifests.models import Train
from runs.models import Host, Run
from tests.support import bulk
from tests.support.factories import (
    DeadLetterFactory,
    EntryFactory,
    GroupFactory,
    ManifestFactory,
    RunFactory,
    many,
)
from tests.support.jobs import host
from tests.support.processes import ROOT

pytestmark = [
    pytest.mark.skipif(not shutil.which("promtool"), reason="It needs promtool."),
    pytest.mark.slow,
]
RULES = ROOT / "docs/prometheus-alerts.yml"


def promtool(*arguments, given=None):
    done = subprocess.run(["promtool", *arguments], input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def scrape(api):
    lines = api.http.get("/metrics").text.splitlines()
    return dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))


def assert_firing(folder, yesterday, today, names):
    """`yesterday` held for the first twenty hours, and `today` for the last five."""
    series = [
        {
            "series": name,
            "values": " ".join([yesterday.get(name, "_")] * 240 + [today.get(name, "_")] * 61),
        }
        for name in {*yesterday, *today}
    ]
    firing = {
        "expr": 'group by (alertname) (ALERTS{alertstate="firing"})',
        "eval_time": "25h",
        "exp_samples": [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in names],
    }
    case = {"interval": "5m", "input_series": series, "promql_expr_test": [firing]}
    suite = {"rule_files": [str(RULES)], "evaluation_interval": "5m", "tests": [case]}
    (folder / "suite.yml").write_text(json.dumps(suite))
    promtool("test", "rules", folder / "suite.yml")


def ago(**age):
    return timezone.now() - timedelta(**age)


def took(seconds, count=10, state="COMPLETED"):
    many(RunFactory, count, state=state, started_at=ago(seconds=seconds), ended_at=ago())


def paused_with_a_backlog(api):
    Train.objects.update(is_paused=True)
    EntryFactory(created_at=ago(hours=1))


def paused_operation(api):
    EntryFactory()
    bulk.control(api, "pause", bulk.begin(api, "WITHDRAW", bulk.QUEUE))


INCIDENTS = {
    "TraxNoHostOnline": lambda api: Host.objects.update(heartbeat_at=ago(hours=1)),
    "TraxQueueStalled": lambda api: EntryFactory(created_at=ago(minutes=20)),
    "TraxTrainFailing": lambda api: took(2, state="FAILED"),
    "TraxTrainSlower": lambda api: took(7),
    "TraxRunOverdue": lambda api: RunFactory(is_overdue=True),
    "TraxDeadLetters": lambda api: DeadLetterFactory(),
    "TraxTrainLeftPaused": paused_with_a_backlog,
    "TraxOperationHalted": paused_operation,
}
UP = {'up{job="trax"}': "1"}


@pytest.fixture
def yesterday(api):
    host()
    Train.objects.get_or_create(name="test.succeeds")
    took(2)
    return scrape(api) | UP


@pytest.mark.parametrize("alert", INCIDENTS)
def test_an_incident_fires_its_own_alert_and_no_other(api, yesterday, tmp_path, alert):
    INCIDENTS[alert](api)

    assert_firing(tmp_path, yesterday, scrape(api) | UP, [alert])


def test_a_manifests_job_can_stall_too(api, yesterday, tmp_path):
    EntryFactory(manifest=ManifestFactory(), created_at=ago(minutes=20))

    assert_firing(tmp_path, yesterday, scrape(api) | UP, ["TraxQueueStalled"])


@pytest.mark.parametrize(("minutes", "alerts"), [(-30, []), (30, ["TraxQueueStalled"])])
def test_a_train_with_a_rate_stalls_only_by_missing_its_turn(
    api, yesterday, tmp_path, minutes, alerts
):
    Train.objects.update(rate="1/h", next_start_at=ago(minutes=minutes))
    EntryFactory(created_at=ago(hours=3))

    assert_firing(tmp_path, yesterday, scrape(api) | UP, alerts)


def test_an_ordinary_day_fires_none(api, yesterday, tmp_path):
    took(5, count=9, state="FAILED")
    took(60, count=50, state="POSTPONED")
    EntryFactory(created_at=ago(minutes=10))
    EntryFactory(run_at=ago(days=-1))
    off = GroupFactory(name="off", is_enabled=False)
    for held in (ManifestFactory(is_enabled=False), ManifestFactory(group=off)):
        EntryFactory(manifest=held, created_at=ago(hours=3))

    assert Run.objects.count() == 69
    assert_firing(tmp_path, yesterday, scrape(api) | UP, [])


@pytest.mark.parametrize("today", [{}, {'up{job="trax"}': "0"}])
def test_a_scrape_that_fails_or_is_gone_fires(yesterday, tmp_path, today):
    assert_firing(tmp_path, yesterday, today, ["TraxUnreachable"])


def test_every_rule_has_its_incident():
    assert set(re.findall(r"alert: (\w+)", RULES.read_text())) == {*INCIDENTS, "TraxUnreachable"}


def test_the_metrics_follow_the_conventions(api, yesterday):
    text = api.http.get("/metrics").text

    assert "trax_train_wait_seconds{" in text
    promtool("check", "metrics", given=text)
