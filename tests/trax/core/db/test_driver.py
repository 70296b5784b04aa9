"""Both drivers must give the same answers. `make test-psycopg2` runs these with the other one."""

import pytest
from django.db import Error, connection, transaction

from trax.core.db import driver
from trax.core.db.savepoints import Rejected, is_row_error, is_transient, write_or_bisect

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db]


def execute(statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


@pytest.mark.parametrize(
    ("state", "transient", "of_a_row"),
    [
        ("40P01", True, False),
        ("P0001", False, True),
        ("54000", False, True),
        ("53100", True, False),
        ("57014", True, False),
        ("25006", True, False),
        ("42703", False, False),
    ],
)
def test_an_error_is_judged_by_its_sqlstate(state, transient, of_a_row):
    with pytest.raises(Error) as raised, transaction.atomic():
        execute(f"DO $$ BEGIN RAISE SQLSTATE '{state}'; END $$")

    assert driver.sqlstate(raised.value) == state
    assert (is_transient(raised.value), is_row_error(raised.value)) == (transient, of_a_row)


def test_a_text_with_a_nul_fails_alone():
    results = write_or_bisect(["a", "b\0"], lambda texts: execute("SELECT %s", "".join(texts)))

    assert list(results) == [(["a"], None), (["b\0"], Rejected("The database rejected it."))]


def test_read_committed_has_the_drivers_own_number():
    other = connection.copy()
    other.settings_dict["OPTIONS"]["isolation_level"] = driver.read_committed()
    try:
        other.set_autocommit(False)
        with other.cursor() as cursor:
            assert not driver.is_in_transaction(other.connection)
            cursor.execute("SHOW transaction_isolation")
            assert cursor.fetchone() == ("read committed",)
            assert driver.is_in_transaction(other.connection)
    finally:
        other.close()
