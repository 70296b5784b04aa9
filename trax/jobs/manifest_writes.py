"""The manifest writers. They are in this app because they also update the queued entries."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from http import HTTPStatus

from manifests.filters import MANIFESTS
from manifests.models import Manifest
from manifests.writes.editor import Editor, Intent, stale
from manifests.writes.items import ManifestItem, ManifestUpdate, VersionedRef
from manifests.writes.working_set import NOT_FOUND, WorkingSet
from operations import involved_trains
from operations.actors import Actor
from operations.batches.items import Effect, Result, Writer
from runs import queueing
from runs.actions import withdraw_entries
from trax.core.db.sql import AnyOf
from trax.jobs.holds import why_not_deleted

_ADD, _CHANGE = "manifests.add_manifest", "manifests.change_manifest"


def _save(items: Sequence[ManifestItem], actor: Actor, intent: Intent) -> list[Result]:
    editor = Editor(items, actor, intent)
    save_with_entries(editor)
    return editor.results


def save_with_entries(manifests: WorkingSet) -> None:
    """Save the manifests, and have their waiting entries follow them."""
    if updated := {manifest.pk: manifest for manifest in manifests.save()}:
        queueing.update_from_manifests(list(queueing.lock_queued(updated).values()), updated)


def _delete(items: Sequence[VersionedRef], actor: Actor) -> list[Result]:
    named = MANIFESTS.visible(actor).filter(AnyOf("external_id", {item.ref for item in items}))
    # Take a full FOR UPDATE lock, which also blocks new rows that would refer to these.
    locked = named.order_by("pk").select_for_update().only("external_id", "version", "train_name")
    remaining = {manifest.external_id: manifest for manifest in locked}
    ids = [manifest.pk for manifest in remaining.values()]
    involved_trains.note(manifest.train_name for manifest in remaining.values())
    holds = why_not_deleted(ids)
    dependents = defaultdict(set)
    for pk, parent in Manifest.objects.filter(AnyOf("depends_on", ids)).values_list(
        "pk", "depends_on"
    ):
        dependents[parent].add(pk)
    deleted: set[int] = set()

    def check(item: VersionedRef) -> Result:
        manifest = remaining.get(item.ref)
        if manifest is None:
            return Result.failure(HTTPStatus.NOT_FOUND, NOT_FOUND)
        if manifest.version != item.version:
            return stale(manifest)
        if hold := holds.get(manifest.pk):
            return Result.failure(HTTPStatus.CONFLICT, hold.value)
        if dependents[manifest.pk] - deleted:
            return Result.failure(HTTPStatus.CONFLICT, "Other manifests depend on it.")
        deleted.add(remaining.pop(item.ref).pk)
        return Result.success(Effect.DELETED, manifest.pk)

    results = [check(item) for item in items]
    withdraw_entries([entry.pk for entry in queueing.lock_queued(deleted).values()])
    to_delete = Manifest.objects.filter(AnyOf("pk", deleted))
    # Clear `depends_on` first, or PROTECT would refuse to delete a parent along with its child.
    to_delete.exclude(depends_on=None).update(depends_on=None)
    to_delete.delete()
    return results


_create = partial(_save, intent=Intent.CREATE)
_update = partial(_save, intent=Intent.UPDATE)
_upsert = partial(_save, intent=Intent.UPSERT)
_declare = partial(_save, intent=Intent.DECLARE)

CREATE_MANIFESTS = Writer("createManifests", ManifestItem, (_ADD,), _create)
UPDATE_MANIFESTS = Writer("updateManifests", ManifestUpdate, (_CHANGE,), _update)
# EDIT_MANIFEST, unlike UPDATE_MANIFESTS, does not require a version.
EDIT_MANIFEST = Writer("updateManifest", ManifestItem, (_CHANGE,), _update)
UPSERT_MANIFESTS = Writer("upsertManifests", ManifestItem, (_ADD, _CHANGE), _upsert)
DECLARE_MANIFESTS = Writer("schedule", ManifestItem, (_ADD, _CHANGE), _declare)
DELETE_MANIFESTS = Writer("deleteManifests", VersionedRef, ("manifests.delete_manifest",), _delete)
