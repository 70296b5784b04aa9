import os

import pytest
from django.db import connection
from hypothesis import HealthCheck, Phase
from hypothesis import settings as hypothesis_settings

from tests.support.doors import Api
from tests.support.factories import UserFactory
from tests.support.processes import Trax, database_url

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
