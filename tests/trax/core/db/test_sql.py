"""The few helpers that stand beside the ORM."""

from contextlib import closing
from uuid import uuid4

import pytest
from django.db import Error, connection
from django.db.backends.utils import CursorWrapper

from manifests.models import Manifest
from operations.models import BulkOperation
from tests.support.factories import GroupFactory, ManifestFactory, many
from trax.core.db import sql
from trax.core.db.savepoints import is_transient

pytestmark = pytest.mark.django_db


def matching(model, field, values):
    return list(model.objects.filter(sql.AnyOf(field, values)).order_by("pk"))


def test_any_of_matches_keys_however_many_there_are():
    first, _, third = many(ManifestFactory, 3)

    assert matching(Manifest, "pk", [third.pk, first.pk, *range(-100_000, 0)]) == [first, third]


def test_any_of_matches_a_foreign_key():
    _, own = ManifestFactory(), ManifestFactory(group=GroupFactory(name="own"))

    assert matching(Manifest, "group", [own.group_id, 2**62]) == [own]


@pytest.mark.parametrize("text", ["a'b\"c\\d", "%s", "é{,}", "x" * 200])
def test_any_of_takes_text_as_it_is(text):
    own = ManifestFactory(external_id=text)

    assert matching(Manifest, "external_id", [text]) == [own]
    assert matching(Manifest, "external_id", [text + "x"]) == []


def test_any_of_matches_uuids():
    own, _ = (BulkOperation.objects.create() for _ in range(2))

    assert matching(BulkOperation, "pk", [own.pk, uuid4()]) == [own]


def test_any_of_nothing_makes_no_query(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert matching(Manifest, "pk", []) == []


def test_change_returns_only_the_rows_that_its_guard_let_through():
    enabled, _ = ManifestFactory(), ManifestFactory(is_enabled=False)

    assert sql.update_and_list(Manifest.objects.filter(is_enabled=True), priority=4) == [enabled.pk]
    assert list(Manifest.objects.order_by("pk").values_list("priority", flat=True)) == [4, 0]


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_connection_that_is_lost_as_a_cursor_closes_is_an_outage(monkeypatch):
    def close(wrapper):
        if getattr(wrapper.cursor, "name", None):
            with closing(wrapper.cursor):
                connection.connection.cursor().execute(
                    "SELECT pg_terminate_backend(pg_backend_pid())"
                )

    ManifestFactory()
    with monkeypatch.context() as patch:
        patch.setattr(CursorWrapper, "close", close, raising=False)
        with pytest.raises(Error) as raised:
            list(sql.read_ids(Manifest.objects.all(), 10))
    connection.close()

    assert is_transient(raised.value)
