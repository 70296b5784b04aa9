"""Creates and updates manifests as a set, with the results that one at a time would give."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus

from manifests.access import guarded_trains, hidden_trains
from manifests.inputs.stored import Input
from manifests.models import DEFAULT_GROUP, Manifest, ManifestGroup
from manifests.schedules import ScheduleType
from manifests.trains.registry import definitions
from manifests.trains.sync import record_modules
from manifests.writes.idempotency import forbidden, input_guarded
from manifests.writes.items import ManifestItem
from manifests.writes.merge import EDITABLE, SETTINGS, is_same, merge_item
from operations import clock
from operations.actors import Actor
from operations.batches.items import REF_TAKEN, Effect, Result
from operations.db import many_rows, sql
from operations.errors import Invalid
from operations.values import fingerprint

NOT_FOUND = "No manifest has this ref."
STALE = "The manifest has changed since that version. Read it again."


class Intent(Enum):
    CREATE = auto()
    UPDATE = auto()
    UPSERT = auto()


@dataclass(slots=True)
class _Entry:
    """A manifest with the items so far applied. Its group and parent are held by name."""

    manifest: Manifest
    group: str
    parent: str | None
    is_dirty: bool = False


class Editor:
    """Validates items in memory against locked rows, and then saves them all together."""

    def __init__(
        self,
        items: Sequence[ManifestItem],
        actor: Actor,
        intent: Intent,
        *,
        previewing: Container[str] | None = None,
    ) -> None:
        """Load the manifests that the items name, and set `results`, one for each item.

        For a preview, pass `previewing`: the refs that earlier rows will have created. A preview
        takes no locks, and assumes that those manifests exist.
        """
        self._intent = intent
        self._previewing = previewing
        self._hidden = hidden_trains(actor)
        self._guarded = guarded_trains(actor)
        self._now = clock.now()
        self._entries: dict[str, _Entry] = {}
        self._load({ref for item in items for ref in (item.ref, item.depends_on) if ref})
        self._refs = [item.ref for item in items]
        self.results = [self._check(item) for item in items]
        record_modules(it.manifest.train_name for it in self._entries.values() if it.is_dirty)

    def _load(self, refs: set[str]) -> None:
        rows = Manifest.objects.filter(sql.AnyOf("external_id", refs))
        found = list(rows if self._previewing is not None else sql.lock(rows))
        groups = ManifestGroup.objects.filter(sql.AnyOf("pk", {m.group_id for m in found}))
        group_names = dict(groups.values_list("pk", "name"))
        parents = Manifest.objects.filter(
            sql.AnyOf("pk", {m.depends_on_id for m in found} - {None})
        )
        parent_refs = dict(parents.values_list("pk", "external_id"))
        for manifest in found:
            parent = parent_refs.get(manifest.depends_on_id or 0)
            self._entries[manifest.external_id] = _Entry(
                manifest, group_names[manifest.group_id], parent
            )

    def _check(self, item: ManifestItem) -> Result:
        entry = self._entries.get(item.ref)
        if blocker := self._problem(item, entry):
            return blocker
        creating = entry is None or self._intent is Intent.CREATE
        try:
            merged = self._merge(None if creating else entry, item)
        except Invalid as error:
            return Result.invalid(error)
        if self._changes_guarded_job(None if creating else entry, merged):
            return input_guarded()
        if entry is not None and creating:
            if entry.manifest.fingerprint != merged.manifest.fingerprint:
                return Result.failure(HTTPStatus.CONFLICT, REF_TAKEN)
            return Result.success(Effect.EXISTING, None, entry.manifest.version)
        if entry is not None and _same(entry, merged):
            # The value is the same but is stored differently, so save it under the same version.
            if merged.manifest.stored_input != entry.manifest.stored_input:
                self._entries[item.ref] = merged
            return Result.success(Effect.EXISTING, None, entry.manifest.version)
        # An import checks the version only if the row would change the manifest.
        if problem := _stale(item, entry) or self._parent_problem(entry, merged):
            return problem
        merged.manifest.version = entry.manifest.version + 1 if entry else 1
        self._entries[item.ref] = merged
        effect = Effect.UPDATED if entry else Effect.CREATED
        return Result.success(effect, None, merged.manifest.version)

    def _problem(self, item: ManifestItem, entry: _Entry | None) -> Result | None:
        is_hidden = entry is not None and entry.manifest.train_name in self._hidden
        if self._intent is Intent.UPDATE and (entry is None or is_hidden):
            return Result.failure(HTTPStatus.NOT_FOUND, NOT_FOUND)
        if item.train in self._hidden:
            return forbidden()
        if is_hidden:
            return Result.failure(HTTPStatus.CONFLICT, REF_TAKEN)
        return _stale(item, entry) if self._intent is Intent.UPDATE else None

    def _changes_guarded_job(self, entry: _Entry | None, merged: _Entry) -> bool:
        new, old = merged.manifest, entry.manifest if entry else None
        if old and (old.train_name, old.stored_input) == (new.train_name, new.stored_input):
            return False
        return any(each.train_name in self._guarded for each in (new, old) if each)

    def _merge(self, entry: _Entry | None, item: ManifestItem) -> _Entry:
        manifest = merge_item(entry.manifest if entry else None, item, self._now)
        group = item.group or (entry.group if entry else DEFAULT_GROUP)
        parent = None
        if manifest.schedule_type == ScheduleType.DEPENDENT:
            parent = item.depends_on or (entry.parent if entry else None)
        if entry is None:
            # Fingerprint the input as it was sent. The validated one may hold defaults that differ
            # each time.
            sent = item.input_over(Input(), definitions[manifest.train_name].input_type.schema)
            sent = (sent.revealed() if isinstance(sent, Input) else sent) or None
            settings = [getattr(manifest, name) for name in SETTINGS]
            manifest.fingerprint = fingerprint(settings, group, parent, sent)
        elif parent != entry.parent and parent:
            # Drop a run that the old parent's success made due.
            manifest.next_run_at = None
        return _Entry(manifest, group, parent, is_dirty=True)

    def _parent_problem(self, entry: _Entry | None, merged: _Entry) -> Result | None:
        ref, ancestor = merged.manifest.external_id, merged.parent
        if ancestor is None or (entry and entry.parent == ancestor):
            return None
        parent = self._entries.get(ancestor)
        if ancestor != ref and (parent is None or parent.manifest.train_name in self._hidden):
            if parent is None and ancestor in (self._previewing or ()):
                return None
            missing = Result.invalid(Invalid({"depends_on": NOT_FOUND}))
            missing.missing_parent = ancestor
            return missing
        while entry and ancestor is not None and ancestor != ref:
            if ancestor not in self._entries:
                # This locks the ancestor, so two concurrent edits cannot form a cycle between them.
                self._load({ancestor})
            above = self._entries.get(ancestor)
            ancestor = above.parent if above else None
        if ancestor == ref:
            return Result.invalid(Invalid({"depends_on": "This would make a cycle."}))
        return None

    def outcome_for(self, ref: str) -> tuple[Manifest, str]:
        """Return the manifest with the items applied, and its group's name."""
        return self._entries[ref].manifest, self._entries[ref].group

    def save(self) -> list[Manifest]:
        """Write what the items changed, and return the manifests that were updated."""
        dirty = [entry for entry in self._entries.values() if entry.is_dirty]
        groups = group_ids({entry.group for entry in dirty})
        updated = [entry.manifest for entry in dirty if entry.manifest.pk]
        for entry in dirty:
            entry.manifest.group_id = groups[entry.group]
        many_rows.insert([entry.manifest for entry in dirty if not entry.manifest.pk])

        # Link parents after the insert, since a parent created in this batch had no id before.
        rewritten = {manifest.pk: manifest for manifest in updated}
        for entry in dirty:
            if entry.parent in self._entries:
                entry.manifest.depends_on_id = self._entries[entry.parent].manifest.pk
                rewritten[entry.manifest.pk] = entry.manifest
            elif entry.parent is None:
                entry.manifest.depends_on_id = None
        columns = [
            *EDITABLE,
            "group_id",
            "depends_on_id",
            "next_run_at",
            "version",
            "input_problem",
        ]
        many_rows.save_locked(list(rewritten.values()), columns)

        for ref, result in zip(self._refs, self.results, strict=True):
            if result.succeeded:
                result.id = self._entries[ref].manifest.pk
        return updated


def _stale(item: ManifestItem, entry: _Entry | None) -> Result | None:
    if entry and item.version not in {None, entry.manifest.version}:
        return stale(entry.manifest)
    return None


def stale(manifest: Manifest) -> Result:
    """Return the failure for an outdated version, with the id so that the caller can reread it."""
    return Result(Effect.FAILED, HTTPStatus.PRECONDITION_FAILED.value, manifest.pk, title=STALE)


def _same(one: _Entry, other: _Entry) -> bool:
    same_group_and_parent = (one.group, one.parent) == (other.group, other.parent)
    return same_group_and_parent and is_same(one.manifest, other.manifest)


def group_ids(names: set[str]) -> dict[str, int]:
    named = ManifestGroup.objects.filter(sql.AnyOf("name", names))
    ids = dict(named.values_list("name", "pk"))
    if missing := sorted(names - ids.keys()):
        new = [ManifestGroup(name=name) for name in missing]
        ManifestGroup.objects.bulk_create(new, ignore_conflicts=True)
        ids = dict(named.values_list("name", "pk"))
    return ids
