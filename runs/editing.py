"""The kind EDIT, which changes queued entries in place, and its undo."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from hashlib import blake2b
from typing import Any, NamedTuple

from django.db.models import QuerySet
from pydantic import Field

from manifests.inputs.stored import Input
from manifests.trains.options import PRIORITY_HELP, Priority
from operations.bulk.options import SHAPES_PLAN
from operations.bulk.rehearsal import Change, RowPreview
from operations.bulk.selection import CHANGED_SINCE, Outcome, Selection
from operations.db import sql
from operations.errors import Refused
from operations.text import in_utc
from operations.values import Moment
from runs import queueing
from runs.corrections import CorrectionOptions, Corrector, input_changes, why_not_restored
from runs.models import EntryStatus, QueueEntry
from runs.models.entry import Editable

_LEFT_THE_QUEUE = {
    EntryStatus.DISPATCHED.value: "It had already started, as it was before.",
    EntryStatus.CANCELLED.value: "It had been withdrawn.",
}


class EditOptions(CorrectionOptions):
    set_priority: Priority | None = Field(
        default=None, title="Priority", description=PRIORITY_HELP, json_schema_extra=SHAPES_PLAN
    )
    set_run_at: Moment | None = Field(
        default=None,
        title="Run at",
        description="The earliest time to run.",
        json_schema_extra=SHAPES_PLAN,
    )

    def check(self) -> None:
        if not self.edit and self.set_priority is None and self.set_run_at is None:
            raise Refused(
                "Give something to change: a field of the input, the priority or the time."
            )


class Edited(NamedTuple):
    """The undo data of an edit. It holds no secret, since an edit changes none."""

    before: Editable
    left: str  # the `_token` of what the edit left


class _Entry(NamedTuple):
    """What an edit reads, which is far cheaper to make than a model."""

    pk: int
    status: str
    train_name: str
    manifest_id: int | None
    secrets: str
    lane: str
    values: Editable

    def stored(self, values: Editable) -> Input:
        return Input(values.input, self.secrets, values.fields_set)


def edit(selection: Selection[EditOptions]) -> Outcome:
    """An entry is locked while it is edited, so a claim sees all of the edit or none of it."""
    outcome, changes = Outcome(), {}
    for entry, result in _planned(_locked(selection), selection):
        if isinstance(result, str):
            outcome.failed[entry.pk] = result
        elif result == entry.values:
            outcome.unchanged.append(entry.pk)
        else:
            changes[entry.pk] = (entry.lane, result)
            outcome.changed[entry.pk] = Edited(entry.values, _token(result))
    _store(changes)
    return outcome


def preview_edit(selection: Selection[EditOptions]) -> Iterator[RowPreview]:
    for entry, result in _planned(_read(selection.rows.order_by("pk")), selection):
        if isinstance(result, str):
            yield RowPreview(entry.pk, problem=result)
        else:
            yield RowPreview(entry.pk, _changes(entry, result), is_changed=result != entry.values)


def undo_edit(selection: Selection, edited: Mapping[int, Edited]) -> Outcome:
    outcome, changes = Outcome(), {}
    refusal = cache(partial(why_not_restored, actor=selection.actor))
    for entry in _locked(selection):
        before, left = edited[entry.pk]
        if entry.status == EntryStatus.DISPATCHED:
            outcome.failed[entry.pk] = "It had already started, as the edit left it."
        elif entry.status == EntryStatus.CANCELLED or _token(entry.values) != left:
            outcome.failed[entry.pk] = CHANGED_SINCE
        elif before.input != entry.values.input and (problem := refusal(entry.train_name)):
            outcome.failed[entry.pk] = problem
        else:
            changes[entry.pk], outcome.changed[entry.pk] = (entry.lane, before), None
    _store(changes)
    return outcome


def _locked(selection: Selection[Any]) -> list[_Entry]:
    of_manifests = selection.rows.filter(manifest__isnull=False)
    queueing.lock_manifest_ids(of_manifests.values_list("manifest", flat=True))
    return _read(sql.lock(selection.rows))


def _read(entries: QuerySet[Any]) -> list[_Entry]:
    own = _Entry._fields[:-1]
    return [
        _Entry._make((*row[: len(own)], Editable._make(row[len(own) :])))
        for row in entries.values_list(*own, *Editable._fields)
    ]


def _planned(
    entries: list[_Entry], selection: Selection[EditOptions]
) -> Iterator[tuple[_Entry, Editable | str]]:
    """Each entry with its new values, or with the reason why it cannot have them."""
    options = selection.options
    corrector = Corrector(options.edit, selection.actor)
    given = {"priority": options.set_priority, "run_at": options.set_run_at}
    settings: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    for entry in entries:
        values = entry.values._replace(**settings) if settings else entry.values
        if entry.status != EntryStatus.QUEUED:
            yield entry, _LEFT_THE_QUEUE[entry.status]
        elif not options.edit:
            yield entry, values
        else:
            found = corrector.correct(
                entry.train_name, entry.stored(values), bool(entry.manifest_id)
            )
            yield entry, found if isinstance(found, str) else _with_input(values, *found)


def _with_input(values: Editable, stored: Input, key: str | None) -> Editable:
    if stored.text == values.input:
        return values
    # Decisions that were made for the old input may be wrong for the new.
    return values._replace(input=stored.text, fields_set=stored.fields_set, key=key, replay_of=None)


def _store(changes: Mapping[int, tuple[str, Editable]]) -> None:
    if changes:
        QueueEntry.objects.edit(changes)
        queueing.wake_dispatcher()


def _token(values: Editable) -> str:
    """It leaves out the key, which a claim may fill in."""
    text = f"{values.priority} {values.run_at.timestamp()} {values.input}"
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _changes(entry: _Entry, new: Editable) -> Iterator[Change]:
    old = entry.values
    yield from input_changes(entry.stored(old), entry.stored(new))
    if old.priority != new.priority:
        yield Change("priority", str(old.priority), str(new.priority))
    if old.run_at != new.run_at:
        yield Change("run at", in_utc(old.run_at), in_utc(new.run_at))
