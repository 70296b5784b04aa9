"""Creates and updates manifests as a set, with the results that one at a time would give."""

from collections.abc import Sequence
from enum import Enum, auto
from http import HTTPStatus

from manifests.models import DEFAULT_GROUP, Manifest
from manifests.schedules import ScheduleType
from manifests.trains.registry import definitions
from manifests.trains.sync import record_modules
from manifests.writes.declared import declared_problem
from manifests.writes.items import ManifestItem
from manifests.writes.merge import SETTINGS, has_same_job, is_same, merge_item
from manifests.writes.refusals import input_guarded, unknown_train
from manifests.writes.working_set import NOT_FOUND, Earlier, Entry, WorkingSet
from operations.actors import Actor
from operations.batches.items import REF_TAKEN, Effect, Result, ref_taken
from trax.core.errors import Invalid
from trax.core.inputs.stored import Input
from trax.core.values import fingerprint

VERSION_OF_NOTHING = (
    "The row has a version, but no manifest has this ref. It was deleted, or a spreadsheet "
    "respelled the ref. To create it, leave the version out."
)
STALE = "The manifest has changed since that version. Read it again."


class Intent(Enum):
    CREATE = auto()
    UPDATE = auto()
    UPSERT = auto()
    DECLARE = auto()  # an upsert by a `schedule()` call


class Editor(WorkingSet):
    """Validates items in memory against locked rows, and then saves them all together."""

    def __init__(
        self,
        items: Sequence[ManifestItem],
        actor: Actor,
        intent: Intent,
        *,
        previewing: Earlier | None = None,
    ) -> None:
        """Set `results`, and `edits`: each item's manifest before it and after it.

        Only an import's plan passes `previewing`.
        """
        refs = {ref for item in items for ref in (item.ref, item.depends_on) if ref}
        super().__init__(refs, actor, previewing)
        self._intent, self._sender = intent, actor.sender
        self._refs = [item.ref for item in items]
        self.results: list[Result] = []
        self.edits: list[tuple[Entry | None, Entry | None]] = []
        for item in items:
            before = self.entries.get(item.ref)
            self.results.append(self._check(item))
            self.edits.append((before, self.entries.get(item.ref)))
        record_modules(it.manifest.train_name for it in self.entries.values() if it.is_dirty)

    def _check(self, item: ManifestItem) -> Result:
        entry = self.entries.get(item.ref)
        if blocker := self._problem(item, entry):
            return blocker
        creating = entry is None or self._intent is Intent.CREATE
        try:
            merged = self._merge(None if creating else entry, item)
        except Invalid as error:
            return Result.invalid(error)
        if self.changes_guarded_job(None if creating else entry, merged):
            return input_guarded()
        if entry is not None and creating:
            if entry.manifest.fingerprint != merged.manifest.fingerprint:
                return ref_taken(has_secrets=bool(merged.manifest.secrets))
            return Result.success(Effect.EXISTING, None, entry.manifest.version)
        keeps_its_place = entry and (entry.group, entry.parent) == (merged.group, merged.parent)
        if entry and keeps_its_place and is_same(entry.manifest, merged.manifest):
            # The value is the same but is stored differently, so save it under the same version.
            if merged.manifest.stored_input != entry.manifest.stored_input:
                self.entries[item.ref] = merged
            return Result.success(Effect.EXISTING, None, entry.manifest.version)
        # An import checks the version only if the row would change the manifest.
        if problem := _stale(item, entry) or self._edit_problem(entry, merged):
            return problem
        self.put(entry, merged)
        effect = Effect.UPDATED if entry else Effect.CREATED
        return Result.success(effect, None, merged.manifest.version)

    def _problem(self, item: ManifestItem, entry: Entry | None) -> Result | None:
        is_hidden = entry is not None and entry.manifest.train_name in self.hidden
        if entry is None or is_hidden:
            if self._intent is Intent.UPDATE:
                return Result.failure(HTTPStatus.NOT_FOUND, NOT_FOUND)
            if self._previewing and item.version:
                return Result.failure(HTTPStatus.NOT_FOUND, VERSION_OF_NOTHING)
        if is_hidden:
            return Result.failure(HTTPStatus.CONFLICT, REF_TAKEN)
        if self._intent is Intent.UPDATE and (outdated := _stale(item, entry)):
            return outdated
        # This comes last, since merging the item, which is next, starts by finding its train.
        return unknown_train() if item.train in self.hidden else None

    def _edit_problem(self, entry: Entry | None, merged: Entry) -> Result | None:
        declared = None if self._intent is Intent.DECLARE else declared_problem(entry, merged)
        return declared or self.parent_problem(entry, merged)

    def _merge(self, entry: Entry | None, item: ManifestItem) -> Entry:
        manifest = merge_item(entry.manifest if entry else None, item, self.now, self._sender)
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
            # Only whoever gave its secrets can repeat the item, or a repeat would confirm a guess.
            senders = [manifest.secret_senders] if manifest.secret_senders else []
            manifest.fingerprint = fingerprint(settings, group, parent, sent, *senders)
        elif (
            manifest.is_declared
            and self._intent is not Intent.DECLARE
            and has_same_job(entry.manifest, manifest)
        ):
            # Another spelling of the code's input is no edit.
            manifest.stored_input = entry.manifest.stored_input
        return Entry(manifest, group, parent, is_dirty=True)

    def save(self) -> list[Manifest]:
        updated = super().save()
        for ref, result in zip(self._refs, self.results, strict=True):
            if result.succeeded:
                result.id = self.entries[ref].manifest.pk
        return updated


def _stale(item: ManifestItem, entry: Entry | None) -> Result | None:
    if entry and item.version not in {None, entry.manifest.version}:
        return stale(entry.manifest)
    return None


def stale(manifest: Manifest) -> Result:
    """Return the failure for an outdated version, with the id so that the caller can reread it."""
    return Result(Effect.FAILED, HTTPStatus.PRECONDITION_FAILED.value, manifest.pk, title=STALE)
