"""The view that lists entries must give a page without sorting every run."""

import re

import pytest
from django.db import connection

from runs.models import QueueEntry

pytestmark = pytest.mark.django_db


def plan_of_a_page(**conditions):
    return QueueEntry.objects.filter(**conditions).order_by("-pk")[:50].explain()


@pytest.mark.postgresql
@pytest.mark.parametrize("conditions", [{}, {"status": "DISPATCHED"}, {"pk__lt": 500}])
def test_postgresql_can_read_a_page_in_order(conditions):
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_sort = off")  # it sorts tables that are this small

    assert not re.search(r"Sort +\(", plan_of_a_page(**conditions))


@pytest.mark.sqlite
@pytest.mark.parametrize("conditions", [{}, {"train_name": "a"}, {"pk__lt": 500}])
def test_sqlite_reads_a_page_in_order(conditions):
    assert "TEMP B-TREE" not in plan_of_a_page(**conditions)
