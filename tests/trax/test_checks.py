"""Metrics, system checks, and the settings for a TLS proxy."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.conf import settings as django_settings
from django.core import checks
from django.test import Client
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from operations.bulk.kinds import kinds
from runs.kinds import CANCEL
from tests.support.batches import HttpBatches, job
from tests.support.factories import DeadLetterFactory, EntryFactory, RunFactory, UserFactory
from tests.support.interfaces import Api
from trax.standalone.proxy import client_address


def test_metrics_give_the_state_of_the_jobs(api):
    DeadLetterFactory(train_name='odd "name"\\'), RunFactory()
    EntryFactory(created_at=timezone.now() - timedelta(hours=1))
    HttpBatches(api).queue([job("a"), job("b", priority=999)])

    families = text_string_to_metric_families(api.http.get("/metrics").text)
    samples = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}

    assert samples.pop(("trax_queue_age_seconds", "test.succeeds")) >= 3_600
    assert samples.pop(("trax_queue_delay_seconds", "test.succeeds")) >= 3_600
    assert {key: value for key, value in samples.items() if value} == {
        ("trax_train_runs", "IN_PROGRESS", "test.succeeds"): 1,
        ("trax_train_runs", "FAILED", 'odd "name"\\'): 1,
        ("trax_train_failure_ratio", 'odd "name"\\'): 1,
        ("trax_queue_depth", "test.succeeds"): 2,
        ("trax_runs", "IN_PROGRESS"): 1,
        ("trax_runs", "FAILED"): 1,
        ("trax_dead_letters", 'odd "name"\\'): 1,
        ("trax_batch_items_total", "201"): 1,
        ("trax_batch_items_total", "422"): 1,
    }
    assert {("trax_hosts", "online"), ("trax_bulk_operations", "RUNNING")} <= samples.keys()


def test_metrics_need_a_key_that_may_view(db):
    clients = [Client(), Api(UserFactory()).http, Api(UserFactory(role="Viewers")).http]

    assert [client.get("/metrics").status_code for client in clients] == [401, 403, 200]


class ReadsFromReplica:
    def db_for_read(self, model, **hints):
        return "replica"


class Routes:
    def __init__(self, app, **answers):
        self.app, self.answers = app, answers

    def db_for_read(self, model, **hints):
        return self.answers.get("read") if model._meta.app_label == self.app else None

    def db_for_write(self, model, **hints):
        return self.answers.get("write") if model._meta.app_label == self.app else None

    def allow_migrate(self, db, app_label, **hints):
        return self.answers.get("migrate") if app_label == self.app else None


class WritesToDefault:
    def db_for_write(self, model, **hints):
        return "default"


class KnowsItsReplica(WritesToDefault):
    def allow_relation(self, one, other, **hints):
        return True


def check_ids():
    return [message.id for message in checks.run_checks(tags=["trax"])]


@pytest.mark.parametrize(
    ("name", "value", "ids"),
    [
        ("TRAX_RETRY_DELAY", 0, []),
        ("DATABASE_ROUTERS", [ReadsFromReplica()], ["trax.E006"]),
        ("DATABASE_ROUTERS", [Routes("trax", write="other")], ["trax.E006"]),
        ("DATABASE_ROUTERS", [Routes("runs", migrate=False)], ["trax.E006"]),
        ("DATABASE_ROUTERS", [Routes("auth", read="replica")], ["trax.E006"]),
        ("DATABASE_ROUTERS", [Routes("auth", read="replica"), WritesToDefault()], ["trax.E006"]),
        ("DATABASE_ROUTERS", [Routes("auth", read="replica"), KnowsItsReplica()], []),
        ("DATABASE_ROUTERS", [Routes("auth", write="people")], ["trax.E014"]),
        ("DATABASE_ROUTERS", [Routes("auth", migrate=False)], ["trax.E014"]),
        ("DATABASE_ROUTERS", [Routes("sessions", read="other", write="other")], []),
        ("USE_TZ", False, ["trax.E007"]),
        ("TRAX_HOST_TIMEOUT", "45", ["trax.E008"]),
        ("TRAX_KEEP_DAYS", 7, []),
        ("TRAX_KEEP_DAYS", 0, ["trax.E008"]),
        ("TRAX_KEEP_DAYS", True, ["trax.E008"]),
        ("TRAX_KEEP_AUDIT_DAYS", 10**6, ["trax.E008"]),
        ("TRAX_RUN_LOG_LEVEL", "INFO", ["trax.W001"]),
        ("TRAX_EXECUTOR", "rq", ["trax.E009"]),
        ("TRAX_EXECUTOR", "celery", ["trax.E011"]),
        ("TRAX_RETRY_DELAYS", 5, ["trax.W001"]),
    ],
)
def test_a_system_check_names_a_bad_setting(settings, name, value, ids):
    setattr(settings, name, value)

    assert check_ids() == ids


@pytest.mark.sqlite
@pytest.mark.parametrize(("version", "ids"), [((3, 34, 1), ["trax.E001"]), ((3, 35, 0), [])])
def test_an_sqlite_without_returning_fails_the_checks(monkeypatch, version, ids):
    monkeypatch.setattr("sqlite3.sqlite_version_info", version)

    assert check_ids() == ids


@pytest.mark.sqlite
def test_sqlites_default_options_fail_the_checks(monkeypatch):
    monkeypatch.setitem(django_settings.DATABASES["default"], "OPTIONS", {})

    assert check_ids() == ["trax.E002", "trax.E003", "trax.E004"]


@pytest.mark.postgresql
def test_a_stricter_isolation_level_fails_the_checks(monkeypatch):
    monkeypatch.setitem(django_settings.DATABASES["default"], "OPTIONS", {"isolation_level": 4})

    assert check_ids() == ["trax.E005"]


def test_the_settings_for_a_tls_proxy_pass_the_deployment_checks(trax):
    checked = trax.run(
        "check", "--deploy", "--fail-level", "WARNING", TRAX_BEHIND_PROXY="true", SECRET_KEY=""
    )

    assert checked.returncode == 0, checked.stderr


def test_behind_a_proxy_a_client_cannot_choose_its_own_address(rf):
    assert (
        client_address(rf.get("/", headers={"X-Forwarded-For": "203.0.113.9, 192.0.2.7"}))
        == "192.0.2.7"
    )


def test_a_bulk_action_with_an_unknown_permission_gets_a_warning(monkeypatch):
    monkeypatch.setitem(kinds, "CUSTOM:typo", replace(CANCEL, permissions=("runs.chnage_run",)))

    assert check_ids() == ["trax.W003"]
