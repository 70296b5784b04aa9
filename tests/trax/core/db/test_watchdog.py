import time

import pytest
from django.db import OperationalError, connection

from trax.core.db.watchdog import Watch
from trax.core.threads import Backoff

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def sleep(seconds):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_sleep(%s)", [seconds])
    return 7


def sleep_unseen(seconds):
    """Past Django's wrappers, as a commit is."""
    connection.cursor().cursor.execute("SELECT pg_sleep(%s)", [seconds])


@pytest.mark.parametrize("wait", [sleep, sleep_unseen])
def test_a_query_with_no_answer_fails_as_on_a_lost_connection(wait):
    with pytest.raises(OperationalError), connection.wrap_database_errors, Watch(0.1):
        wait(3)
    connection.close()

    assert sleep(0) == 7


def test_time_between_queries_does_not_count():
    sleep(0)

    with Watch(0.3) as watch:
        time.sleep(0.9)

    assert (watch.has_given_up, connection.execute_wrappers) == (False, [])


def test_a_loop_gives_a_slow_query_ever_longer(monkeypatch):
    monkeypatch.setattr("trax.core.threads.drop_connections", connection.close)
    backoff = Backoff("test", lambda: 0.15)

    waits = [backoff.call(lambda: sleep(0.8))]
    while waits[-1] != 7:
        waits.append(backoff.call(lambda: sleep(0.8)))

    assert 1 < len(waits) <= 5
