from uuid import uuid4

import pytest
from django.db import connection

from tests.faults.nodes import ENVIRONMENT, url_for
from tests.support.proxy import Proxy
from tests.trax.deployments.conftest import redis_url, script  # noqa: F401


@pytest.fixture
def trax(trax):
    trax.env |= ENVIRONMENT
    return trax


@pytest.fixture
def proxy(trax):
    """The test's nodes reach the database through it."""
    with Proxy(int(connection.settings_dict["PORT"] or 5432)) as proxy:
        trax.env["DATABASE_URL"] = url_for(port=proxy.port)
        yield proxy


@pytest.fixture
def alter_role(trax):
    """The test's nodes log in with a role of their own, which the returned function alters."""
    role, cursor = f"node_{uuid4().hex}", connection.cursor
    owner = connection.ops.quote_name(connection.settings_dict["USER"])
    cursor().execute(f"CREATE ROLE {role} LOGIN PASSWORD '{role}' IN ROLE {owner}")
    trax.env["DATABASE_URL"] = url_for(login=f"{role}:{role}")

    def alter(change, *, disconnect=False):
        cursor().execute(f"ALTER ROLE {role} {change}")
        if disconnect:
            sessions = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = %s"
            cursor().execute(sessions, [role])

    yield alter
    cursor().execute(f"DROP ROLE {role}")


@pytest.fixture
def start_celery(trax, script, redis_url):  # noqa: F811
    trax.env |= {"TRAX_EXECUTOR": "celery", "TRAX_BROKER_URL": redis_url}
    options = ["--without-mingle", "--without-gossip", "--pool", "solo"]
    return lambda **env: trax.start(
        "-A", "trax.celery", "worker", *options, program=script("celery"), **env
    )
