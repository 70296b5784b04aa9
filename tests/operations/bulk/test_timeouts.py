"""Operations on a database that has a `statement_timeout`."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from deadletters.models import DeadLetter
from operations.bulk import runner
from tests.support import bulk
from tests.support.factories import DeadLetterFactory, many

pytestmark = [pytest.mark.postgresql, pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def try_batches(count):
    """Take turns on another connection, without the runner's pauses between them."""

    def take_turns():
        connection.cursor().execute("SET statement_timeout = '1s'")
        for _ in range(count):
            runner.runnable().update(due_at=timezone.now())
            with suppress(OperationalError):
                runner.advance()
        connection.close()

    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(take_turns).result(120)


def test_a_row_that_is_locked_for_longer_than_the_timeout_is_tried_again(api):
    letters = many(DeadLetterFactory, 5)
    operation = bulk.begin(api, "REQUEUE", bulk.LETTERS)

    with transaction.atomic():
        DeadLetter.objects.select_for_update().get(pk=letters[0].pk)
        try_batches(3)
    assert bulk.read(api, operation)["status"] == "RUNNING"
    try_batches(10)

    assert bulk.counts(bulk.read(api, operation)) == (5, 5, 0)


@pytest.fixture
def slow_for_over_ten_rows():
    connection.cursor().execute(
        """
        CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            PERFORM pg_sleep(60) WHERE (SELECT count(*) FROM written) > 10;
            RETURN NULL;
        END $$;
        CREATE TRIGGER slow AFTER UPDATE ON trax_dead_letter
        REFERENCING NEW TABLE AS written EXECUTE FUNCTION slow()
        """
    )
    yield
    connection.cursor().execute("DROP FUNCTION slow CASCADE")


def test_a_batch_that_is_too_large_for_the_timeout_is_made_smaller(api, slow_for_over_ten_rows):
    many(DeadLetterFactory, 16)
    operation = bulk.begin(api, "REQUEUE", bulk.LETTERS)

    try_batches(20)

    assert bulk.counts(bulk.read(api, operation)) == (16, 16, 0)
