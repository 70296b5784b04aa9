import os

import pytest
from django.db import connection
from hypothesis import HealthCheck, Phase
from hypothesis import settings as hypothesis_settings

from manifests.access import guarded_in_code
from manifests.trains.registry import definitions
from tests.support.factories import UserFactory
from tests.support.interfaces import Api
from tests.support.jobs import Nodes
from tests.support.processes import Trax, database_url
from tests.support.recorders import Recorder
from trax.jobs.schedule_sync import declarations
from trax.tasks import declared

os.environ.pop("FORCE_COLOR", None)  # tests read a command's output as plain text

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],  # shrinking a history of real transactions takes minutes
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses by marker
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"trax", "live_server"} & set(item.fixturenames):
            item.add_marker("slow")
    # A test for one database is left out on the other, so that a skip always means a gap.
    other = "postgresql" if connection.vendor == "sqlite" else "sqlite"
    elsewhere = [item for item in items if item.get_closest_marker(other)]
    config.hook.pytest_deselected(items=elsewhere)
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr}"
    return report


@pytest.fixture
def api(db):
    """As a member of Operators."""
    return Api(UserFactory(role="Operators"))


@pytest.fixture
def trax(transactional_db, tmp_path):
    """Real processes. The test's own writes commit, so that they can see them."""
    processes = Trax(tmp_path, database_url())
    yield processes
    processes.close()


@pytest.fixture(autouse=True)
def _forget_what_the_test_declared():
    """So that a test can call `@train`, `@task` and `schedule()` in its own body."""
    registries = definitions, declarations, declared.declarations, guarded_in_code
    before = [registry.copy() for registry in registries]
    yield
    for registry, entries in zip(registries, before, strict=True):
        registry.clear()
        registry.update(entries)


@pytest.fixture(autouse=True)
def _forget_problems_and_shortages(monkeypatch):
    monkeypatch.setattr("trax.core.problems._reports", {})
    monkeypatch.setattr("trax.core.db.connecting._node_first_until", 0)
    monkeypatch.setattr("trax.engine.shortages._rest_until", 0)


@pytest.fixture
def nodes(transactional_db, settings):
    """Nodes whose threads run in this process, and so know the test's own trains."""
    settings.TRAX_RETRY_DELAY = 0
    started = Nodes()
    yield started
    started.close()


@pytest.fixture
def recorder(db):
    return Recorder
