"""ENABLE, DISABLE and their undos."""

from datetime import timedelta

import pytest
from django.utils import timezone

from manifests.models import Manifest
from tests.support import bulk
from tests.support.bulk import MANIFESTS
from tests.support.factories import ManifestFactory, many


@pytest.mark.parametrize(("kind", "flag"), [("ENABLE", True), ("DISABLE", False)])
def test_a_manifest_that_needs_no_change_counts_as_done(api, kind, flag):
    ManifestFactory(is_enabled=flag)
    ManifestFactory(is_enabled=not flag)

    operation = bulk.run(api, kind, MANIFESTS)

    assert operation["message"] == "Finished: 2 of 2 done, 0 failed (1 needed no change)."
    rows = Manifest.objects.order_by("pk").values_list("is_enabled", "version")
    assert list(rows) == [(flag, 1), (flag, 2)]


@pytest.mark.parametrize(("kind", "flag"), [("ENABLE", True), ("DISABLE", False)])
def test_an_undo_reverts_only_its_own_unedited_changes(api, kind, flag):
    already = many(ManifestFactory, 3, is_enabled=flag)
    edited, *_ = many(ManifestFactory, 7, is_enabled=not flag)
    operation = bulk.run(api, kind, MANIFESTS)
    api.mutate(f"updateManifest(id: {edited.pk}, input: {{ priority: 5 }}) {{ success }}")

    undo = bulk.undo(api, operation)

    assert (undo["actionable"], bulk.counts(undo)) == (6, (6, 6, 1))
    assert bulk.failures(undo) == {edited.pk: "It has been changed since."}
    assert set(Manifest.objects.filter(is_enabled=flag)) == {*already, edited}


def test_an_undo_skips_a_manifest_that_was_toggled_twice_since(api):
    ManifestFactory()
    first = bulk.run(api, "DISABLE", MANIFESTS)
    bulk.run(api, "ENABLE", MANIFESTS)
    bulk.run(api, "DISABLE", MANIFESTS)

    assert bulk.counts(bulk.undo(api, first)) == (0, 0, 1)
    assert not Manifest.objects.get().is_enabled


def test_undoing_a_disable_causes_no_catch_up(api, time_machine):
    ManifestFactory(schedule_type="INTERVAL", interval_seconds=3_600, next_run_at=timezone.now())
    operation = bulk.run(api, "DISABLE", MANIFESTS)
    time_machine.move_to(timezone.now() + timedelta(hours=3, minutes=30))

    bulk.undo(api, operation)

    manifest = Manifest.objects.get()
    assert manifest.is_enabled
    assert manifest.next_run_at > timezone.now()
