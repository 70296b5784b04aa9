import pytest
from django.db import connection

from operations.bulk.kinds import kinds


@pytest.fixture
def _restore_kinds():
    before = dict(kinds)
    yield
    kinds.clear()
    kinds.update(before)


def pytest_collection_modifyitems(items):
    if connection.vendor != "postgresql":
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]
