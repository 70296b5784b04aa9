"""Manifests that are read together, changed in memory, and saved together."""

from collections.abc import Container
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from manifests.access import guarded_trains, hidden_trains
from manifests.models import Manifest, ManifestGroup
from manifests.writes.merge import EDITABLE
from operations import involved_trains
from operations.actors import Actor
from operations.batches.items import Result
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.errors import Invalid

NOT_FOUND = "No manifest has this ref."

_job_of = attrgetter("train_name", "stored_input", "secret_senders")


@dataclass(slots=True)
class Entry:
    """A manifest with the changes so far. Its group and parent are held by name."""

    manifest: Manifest
    group: str
    parent: str | None
    is_dirty: bool = False
    is_parent_hidden: bool = False


class Earlier(NamedTuple):
    """What a preview assumes that the earlier rows of its file have done."""

    refs: Container[str]  # these exist
    parents: dict[str, str | None]  # these stored manifests have a new parent, or none


class WorkingSet:
    """Holds the rules that need other rows, and none that needs a train's code."""

    def __init__(self, refs: set[str], actor: Actor, previewing: Earlier | None = None) -> None:
        """Load and lock the manifests that have these refs. A preview takes no locks."""
        self._previewing = previewing
        self.hidden = hidden_trains(actor)
        self._guarded = guarded_trains(actor)
        self.now = clock.now()
        self.entries: dict[str, Entry] = {}
        self._load(refs)

    def _load(self, refs: set[str]) -> None:
        rows = Manifest.objects.filter(sql.AnyOf("external_id", refs))
        found = list(rows if self._previewing is not None else sql.lock(rows))
        groups = ManifestGroup.objects.filter(sql.AnyOf("pk", {m.group_id for m in found}))
        group_names = dict(groups.values_list("pk", "name"))
        parents = Manifest.objects.filter(
            sql.AnyOf("pk", {m.depends_on_id for m in found} - {None})
        )
        named = parents.values_list("pk", "external_id", "train_name")
        parent_of = {pk: (ref, train_name in self.hidden) for pk, ref, train_name in named}
        involved_trains.note([*(m.train_name for m in found), *(train for _, _, train in named)])
        planned = self._previewing.parents if self._previewing else {}
        for manifest in found:
            parent, is_hidden = parent_of.get(manifest.depends_on_id or 0, (None, False))
            self.entries[manifest.external_id] = Entry(
                manifest,
                group_names[manifest.group_id],
                planned.get(manifest.external_id, parent),
                is_parent_hidden=is_hidden,
            )

    def changes_guarded_job(self, entry: Entry | None, merged: Entry) -> bool:
        new, old = merged.manifest, entry.manifest if entry else None
        if old and _job_of(old) == _job_of(new):
            return False
        return any(each.train_name in self._guarded for each in (new, old) if each)

    def parent_problem(self, entry: Entry | None, merged: Entry) -> Result | None:
        ref, ancestor = merged.manifest.external_id, merged.parent
        if ancestor is None or (entry and entry.parent == ancestor):
            return None
        parent = self.entries.get(ancestor)
        if ancestor != ref and (parent is None or parent.manifest.train_name in self.hidden):
            if parent is None and self._previewing and ancestor in self._previewing.refs:
                return None
            missing = Result.invalid(Invalid({"depends_on": NOT_FOUND}))
            missing.missing_parent = ancestor
            return missing
        while entry and ancestor is not None and ancestor != ref:
            if ancestor not in self.entries:
                # This locks the ancestor, so two concurrent edits cannot form a cycle between them.
                self._load({ancestor})
            above = self.entries.get(ancestor)
            ancestor = above.parent if above else None
        if ancestor == ref:
            return Result.invalid(Invalid({"depends_on": "This would make a cycle."}))
        return None

    def put(self, entry: Entry | None, merged: Entry) -> None:
        """Hold `merged` as the next version of `entry`, or as a new manifest."""
        involved_trains.note([merged.manifest.train_name])
        merged.manifest.version = entry.manifest.version + 1 if entry else 1
        if entry and merged.parent and merged.parent != entry.parent:
            # Drop a run that the old parent's success made due.
            merged.manifest.next_run_at = None
        self.entries[merged.manifest.external_id] = merged

    def save(self) -> list[Manifest]:
        """Write what was changed, and return the manifests that were updated."""
        dirty = [entry for entry in self.entries.values() if entry.is_dirty]
        groups = _group_ids({entry.group for entry in dirty})
        updated = [entry.manifest for entry in dirty if entry.manifest.pk]
        for entry in dirty:
            entry.manifest.group_id = groups[entry.group]
        many_rows.insert([entry.manifest for entry in dirty if not entry.manifest.pk])

        # Link parents after the insert, since a parent created in this batch had no id before.
        rewritten = {manifest.pk: manifest for manifest in updated}
        for entry in dirty:
            if entry.parent in self.entries:
                entry.manifest.depends_on_id = self.entries[entry.parent].manifest.pk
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

        return updated


def _group_ids(names: set[str]) -> dict[str, int]:
    """Create the groups that are missing. None of them can be deleted until this commits."""
    named = ManifestGroup.objects.filter(sql.AnyOf("name", names)).values_list("name", "pk")
    while missing := sorted(names - (ids := dict(sql.kept_from_deletion(named))).keys()):
        new = [ManifestGroup(name=name) for name in missing]
        ManifestGroup.objects.bulk_create(new, ignore_conflicts=True)
    return ids
