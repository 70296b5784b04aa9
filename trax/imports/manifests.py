"""Plans, applies and undoes an import of manifests."""

from collections.abc import Container, Mapping, Sequence
from copy import copy
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from manifests.access import INPUT_GUARDED
from manifests.models import Manifest
from manifests.writes.declared import declared_problem
from manifests.writes.editor import Editor, Intent
from manifests.writes.items import ManifestItem, VersionedRef
from manifests.writes.merge import BLANK, EDITABLE, keeps_next_run, reschedule
from manifests.writes.refusals import unknown_train
from manifests.writes.working_set import Earlier, Entry, WorkingSet
from operations.actors import Actor
from operations.batches.items import REF_TAKEN, Effect, Result
from operations.bulk import summary
from operations.bulk.selection import CHANGED_SINCE, Outcome, Selection
from operations.imports.intents import (
    AT_ONCE,
    CHANGED_SINCE_PLAN,
    NEXT_RUN,
    Change,
    Create,
    Nothing,
    Valid,
    Values,
    from_json,
    new_values,
    to_json,
)
from trax.core.inputs.serialization import MASK
from trax.core.text import in_utc
from trax.imports.fields import describe
from trax.jobs.manifest_writes import DELETE_MANIFESTS, save_with_entries

DECLARED_SINCE = "A schedule() call has declared it since."

_NO_RUN = "none"
_DELETED = summary.RowValues(others=[summary.Change("state", "exists", "deleted")])
_COLUMNS = (*EDITABLE, "input_problem")
_values_of = attrgetter(*_COLUMNS)
_BLANK = Entry(BLANK, group="", parent=None)


def _columns(entry: Entry) -> Values:
    """What an import can change. The group and the parent go by name."""
    columns = dict(zip(_COLUMNS, _values_of(entry.manifest), strict=True))
    return to_json(columns) | {"group": entry.group, "depends_on": entry.parent}


_DEFAULTS = _columns(_BLANK)


def _differing(columns: Values, others: Values) -> Values:
    return {name: value for name, value in columns.items() if value != others[name]}


def _with_columns(entry: Entry, columns: Values) -> Entry:
    values, manifest = from_json(columns), copy(entry.manifest)
    group, parent = values.pop("group", entry.group), values.pop("depends_on", entry.parent)
    vars(manifest).update(values)
    return Entry(manifest, group, parent, is_dirty=True)


class Planner:
    def __init__(self, actor: Actor, earlier: Container[str]) -> None:
        self._actor, self._earlier = actor, Earlier(earlier, parents={})

    def __call__(self, items: Sequence[ManifestItem]) -> list[Result]:
        editor = Editor(items, self._actor, Intent.UPSERT, previewing=self._earlier)
        for result, (before, after) in zip(editor.results, editor.edits, strict=True):
            if result.succeeded and after:
                result.intent = self._intent(result, before, after, editor.now)
        return editor.results

    def _intent(self, result: Result, before: Entry | None, after: Entry, now: datetime) -> Valid:
        ref = after.manifest.external_id
        if before is None:
            columns = _differing(_columns(after), _DEFAULTS)
            if (first_run := _next_run(after.manifest)) and first_run <= now:
                columns[NEXT_RUN] = AT_ONCE
            return Create(ref, columns | {"fingerprint": after.manifest.fingerprint})
        seen = (ref, before.manifest.pk, before.manifest.version)
        if result.effect == Effect.EXISTING:
            return Nothing(*seen)
        old, new = _old_and_new(before, after, now)
        restarts_interval = after.manifest.interval_seconds and not keeps_next_run(
            before.manifest, after.manifest
        )
        if restarts_interval and new.get(NEXT_RUN) not in (None, AT_ONCE, _NO_RUN):
            new[NEXT_RUN] = f"about {new[NEXT_RUN]}"  # since it starts when the row is applied
        if "depends_on" in old:
            self._earlier.parents[ref] = after.parent
        return Change(*seen, old, new)


def _old_and_new(before: Entry, after: Entry, now: datetime) -> tuple[Values, Values]:
    """The columns that differ, and the next run in words if that moves."""
    was, will_be = _columns(before), _columns(after)
    old, new = _differing(was, will_be), _differing(will_be, was)
    if _next_run(before.manifest) != (moved_to := _next_run(after.manifest)):
        old[NEXT_RUN] = _in_words(_next_run(before.manifest))
        new[NEXT_RUN] = AT_ONCE if moved_to and moved_to <= now else _in_words(moved_to)
    if "secret_senders" in new:  # nothing may show whether someone else's secret differs
        old["secrets"], new["secrets"] = was["secrets"], will_be["secrets"]
    if old.get("secrets"):
        old["secrets"] = MASK
    if "depends_on" in old and before.is_parent_hidden:
        old["depends_on"] = "(restricted)"
    return old, new


def _next_run(manifest: Manifest) -> datetime | None:
    return manifest.next_run_at if manifest.is_enabled else None


def _in_words(next_run: datetime | None) -> str:
    return in_utc(next_run) if next_run else _NO_RUN


class Imported(NamedTuple):
    """The undo data of one manifest."""

    version: int  # as the import left it
    before: Values | None = None  # the columns that it changed, or None if it made the manifest
    next_run_at: datetime | None = None  # from before the import
    left_a_run: bool = False  # whether one was scheduled after it


def write(intents: Mapping[int, Valid], actor: Actor) -> Outcome:
    named = (new_values(intent).get("depends_on") for intent in intents.values())
    manifests = WorkingSet({*(each.ref for each in intents.values()), *filter(None, named)}, actor)
    outcome, edits = Outcome(), {}
    for line, intent in intents.items():
        before = manifests.entries.get(intent.ref)
        if problem := _has_moved_on(intent, before, manifests):
            outcome.failed[line] = problem
        elif isinstance(intent, Nothing) or (before and isinstance(intent, Create)):
            outcome.unchanged.append(line)
        else:
            after = _with_columns(before or _BLANK, new_values(intent))
            after.manifest.external_id = intent.ref
            if problem := _put(manifests, before, after):
                outcome.failed[line] = problem
            else:
                edits[line] = before, after
    save_with_entries(manifests)
    outcome.changed = {
        line: (new.manifest.pk, _imported(old, new)) for line, (old, new) in edits.items()
    }
    return outcome


def _has_moved_on(intent: Valid, entry: Entry | None, manifests: WorkingSet) -> str:
    """Say how the manifest is no longer what the plan saw, if it is not."""
    if entry and entry.manifest.train_name in manifests.hidden:
        return REF_TAKEN if isinstance(intent, Create) else CHANGED_SINCE_PLAN
    if isinstance(intent, Create):
        # One that was made from the same values, and never edited, is what the row asks for.
        same = (intent.columns["fingerprint"], 1)
        is_free = entry is None or (entry.manifest.fingerprint, entry.manifest.version) == same
        return "" if is_free else REF_TAKEN
    is_seen = entry and (entry.manifest.pk, entry.manifest.version) == (intent.id, intent.version)
    return "" if is_seen else CHANGED_SINCE_PLAN


def _put(manifests: WorkingSet, before: Entry | None, after: Entry) -> str:
    """Put `after` in the place of `before`, or say why that is not allowed."""
    if after.manifest.train_name in manifests.hidden:
        return unknown_train().reason
    if manifests.changes_guarded_job(before, after):
        return INPUT_GUARDED
    if problem := declared_problem(before, after) or manifests.parent_problem(before, after):
        return problem.reason
    reschedule(before.manifest if before else None, after.manifest, manifests.now)
    manifests.put(before, after)
    return ""


def _imported(before: Entry | None, after: Entry) -> Imported:
    if before is None:
        return Imported(after.manifest.version)
    columns = _differing(_columns(before), _columns(after))
    old, new = before.manifest, after.manifest
    return Imported(new.version, columns, old.next_run_at, bool(new.next_run_at))


def undo(selection: Selection, imported: Mapping[Any, Imported]) -> Outcome:
    """Put back or delete each manifest. The keys come last row first, so dependents go first."""
    refs = dict(selection.rows.values_list("pk", "external_id"))
    parents = ((imported[pk].before or {}).get("depends_on") for pk in refs)
    manifests = WorkingSet({*refs.values(), *filter(None, parents)}, selection.actor)
    outcome, created = Outcome(), {}
    for pk in selection.row_ids:
        entry, data = manifests.entries.get(refs.get(pk, "")), imported[pk]
        if entry is None or entry.manifest.pk != pk:
            continue
        if entry.manifest.version != data.version:
            outcome.failed[pk] = CHANGED_SINCE
        elif data.before is None and entry.manifest.is_declared:
            outcome.failed[pk] = DECLARED_SINCE
        elif data.before is None:
            created[pk] = VersionedRef(ref=refs[pk], version=data.version)
        elif problem := _put_back(manifests, entry, data):
            outcome.failed[pk] = problem
        else:
            old, new = _old_and_new(entry, manifests.entries[refs[pk]], manifests.now)
            outcome.changed[pk] = None
            outcome.values[pk] = summary.RowValues(others=list(describe(old, new)))
    save_with_entries(manifests)
    deletions = DELETE_MANIFESTS.write(list(created.values()), selection.actor) if created else []
    for pk, result in zip(created, deletions, strict=True):
        if result.succeeded:
            outcome.changed[pk], outcome.values[pk] = None, _DELETED
        else:
            outcome.failed[pk] = result.reason
    return outcome


def _put_back(manifests: WorkingSet, entry: Entry, data: Imported) -> str:
    columns = data.before or {}
    restored = _with_columns(entry, columns)
    if problem := _put(manifests, entry, restored):
        return problem
    current, manifest = entry.manifest, restored.manifest
    if not keeps_next_run(current, manifest) or "depends_on" in columns:
        # Go back to the run that was to come, and not to `run_at`, which may have fired long ago.
        manifest.next_run_at = data.next_run_at
        # If the imported one-off has run, an old time that has also passed must not repeat the job.
        has_fired = data.left_a_run and current.run_at and not current.next_run_at
        if has_fired and manifest.run_at and manifest.run_at <= manifests.now:
            manifest.next_run_at = None
        manifest.skip_missed_slots(manifests.now)
    return ""
