from datetime import UTC, datetime

import pytest
from django.db import IntegrityError

from manifests.models import Manifest
from tests.support.factories import GroupFactory, ManifestFactory, many
from trax.core.db import many_rows

pytestmark = pytest.mark.django_db


def unsaved(*refs, **fields):
    group = GroupFactory()
    return [ManifestFactory.build(external_id=ref, group=group, **fields) for ref in refs]


def test_insert_gives_each_instance_the_id_of_its_own_row():
    manifests = unsaved(*map(str, range(300, 0, -1)))

    many_rows.insert(manifests)

    stored = dict(Manifest.objects.values_list("pk", "external_id"))
    assert stored == {manifest.pk: manifest.external_id for manifest in manifests}


@pytest.mark.parametrize("text", ["", "null", '{"a": "\\u0041\\\\"}', "it's %s\n é 🚂"])
def test_insert_stores_every_field_as_it_is(text):
    moment = datetime(2030, 1, 2, 3, 4, 5, 678_901, UTC)
    [manifest] = unsaved("a", input=text, next_run_at=moment, is_enabled=False, priority=31)

    many_rows.insert([manifest])

    [stored] = Manifest.objects.values()
    assert stored == {name: getattr(manifest, name) for name in stored}


def test_an_inserted_instance_can_be_saved_again():
    many_rows.insert(manifests := unsaved("a"))

    manifests[0].priority = 3
    manifests[0].save()

    assert Manifest.objects.get().priority == 3


def test_insert_raises_what_the_orm_would():
    with pytest.raises(IntegrityError):
        many_rows.insert(unsaved("same", "same"))


def test_save_locked_writes_only_the_named_fields_of_each_row():
    manifests, other = many(ManifestFactory, 2), GroupFactory(name="other")
    for priority, manifest in enumerate(manifests, 1):
        manifest.priority, manifest.group, manifest.max_retries = priority, other, 9

    many_rows.save_locked(manifests, ["priority", "group"])

    stored = Manifest.objects.order_by("pk").values_list("priority", "group", "max_retries")
    assert list(stored) == [(1, other.pk, 0), (2, other.pk, 0)]
