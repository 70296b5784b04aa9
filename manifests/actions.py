from collections.abc import Mapping

from django.db.models import F

from manifests.models import Manifest
from operations.bulk.selection import CHANGED_SINCE, Outcome, Selection
from trax.core import clock
from trax.core.db import sql

_COLUMNS = ("is_enabled", "version", "cron", "timezone", "interval_seconds", "next_run_at")


def set_enabled(selection: Selection, *, enabled: bool) -> Outcome:
    outcome = Outcome()
    flipped = []
    for manifest in sql.lock(selection.rows).only(*_COLUMNS):
        if manifest.is_enabled == enabled:
            outcome.unchanged.append(manifest.pk)
        else:
            flipped.append(manifest)
    outcome.changed = _flip(flipped, enabled=enabled)
    return outcome


def put_flag_back(selection: Selection, versions: Mapping[int, int], *, enabled: bool) -> Outcome:
    """Undo `set_enabled` on the manifests that still have the version that it left."""
    outcome = Outcome()
    flipped = []
    for manifest in sql.lock(selection.rows).only(*_COLUMNS):
        if manifest.version == versions[manifest.pk]:
            flipped.append(manifest)
        else:
            outcome.failed[manifest.pk] = CHANGED_SINCE
    outcome.changed = _flip(flipped, enabled=enabled)
    return outcome


def _flip(manifests: list[Manifest], *, enabled: bool) -> dict[int, int]:
    if enabled:
        now = clock.now()
        recurring = [manifest for manifest in manifests if manifest.recurrence]
        for manifest in recurring:
            manifest.skip_missed_slots(now)
        Manifest.objects.bulk_update(recurring, ["next_run_at"])
    versions = {manifest.pk: manifest.version + 1 for manifest in manifests}
    Manifest.objects.filter(sql.AnyOf("pk", versions)).update(
        is_enabled=enabled, version=F("version") + 1
    )
    return versions
