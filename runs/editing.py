"""The kind EDIT, which changes queued entries in place, and its undo."""

from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache, partial
from hashlib import blake2b
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import IntegerField, QuerySet, Value
from pydantic import Field

from manifests.trains.options import PRIORITY_HELP, Priority, QueueName
from operations.bulk.options import SHAPES_PLAN
from operations.bulk.selection import CHANGED_SINCE, DIFFERS_FROM_PLAN, Outcome, Selection
from operations.bulk.summary import Change, RowValues
from runs import queueing
from runs.corrections import Correction, CorrectionOptions, Corrector, why_not_restored
from runs.models import EntryStatus, Job, WaitingEntry
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.db.sizes import StoredBytes
from trax.core.errors import Refused
from trax.core.inputs.edits import changed_parts
from trax.core.inputs.stored import Input
from trax.core.text import in_utc
from trax.core.values import Moment

_OF_JOB = ("input", "fields_set", "key", "priority", "queue")
_OF_ENTRY = ("key", "replay_of", "priority", "run_at", "edited_at", "queue")
_AT_A_WAIT = "Its job sleeps, or waits for a signal or for children, and that sets its time."
_shown_by_runs = attrgetter("input", "priority", "queue")
_STARTED_AS_EDITED = "It had already started, as the edit left it."
_LEFT_THE_QUEUE = {
    EntryStatus.DISPATCHED.value: "It had already started, as it was before.",
    EntryStatus.CANCELLED.value: "It had been withdrawn.",
}


class Editable(NamedTuple):
    """What an edit can change of an entry and its job."""

    input: str
    fields_set: str
    key: str | None
    replay_of: int | None
    priority: int
    run_at: datetime
    edited_at: datetime | None = None
    queue: str | None = None  # in undo data, only if the edit set it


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
    set_queue: QueueName | None = Field(
        default=None,
        title="Queue",
        description="The queue to move it to.",
        json_schema_extra=SHAPES_PLAN,
    )

    @property
    def settings(self) -> dict[str, Any]:
        """The new values that are not of the input, by column."""
        given = {"priority": self.set_priority, "run_at": self.set_run_at, "queue": self.set_queue}
        return {name: value for name, value in given.items() if value is not None}

    def check(self) -> None:
        if not (self.edit or self.settings):
            raise Refused(
                "Give something to change: a field of the input, the priority, queue or time."
            )


class Edited(NamedTuple):
    """The undo data of an edit. It holds no secret, since an edit changes none."""

    before: Editable
    left: str  # the `_token` of what the edit left


class _Entry(NamedTuple):
    """What an edit reads of a queued entry, which is far cheaper to make than a model."""

    pk: int
    train_name: str
    manifest_id: int | None
    secrets: str
    job: int
    values: Editable

    def stored(self, values: Editable) -> Input:
        return Input(values.input, self.secrets, values.fields_set)


_Changes = list[tuple[_Entry, Editable]]  # with their new values


def edit(selection: Selection[EditOptions]) -> Outcome:
    """An entry is locked while it is edited, so a claim sees all of the edit or none of it."""
    entries, now, changes = list(_locked(selection)), clock.now(), _Changes()
    outcome, settings = _work_out(entries, selection), selection.options.settings
    for entry in entries:
        if correction := outcome.changed.get(entry.pk):
            new = entry.values._replace(edited_at=now, **settings)
            changes.append((entry, new := _with_input(new, correction.stored, correction.key)))
            before = entry.values if "queue" in settings else entry.values._replace(queue=None)
            outcome.changed[entry.pk] = Edited(before, _token(new, before))
    _store(changes)
    return outcome


def try_edit(selection: Selection[EditOptions], *, skim: bool = False) -> Outcome:
    # Times are slow to read, and a plan that changes only inputs needs none.
    unread = () if selection.options.settings else _OF_ENTRY
    return _work_out(_read(selection, unread), selection, skim=skim, is_plan=True)


def undo_edit(selection: Selection, edited: Mapping[int, Edited]) -> Outcome:
    outcome, changes = Outcome(), _Changes()
    refusal = cache(partial(why_not_restored, actor=selection.actor))
    for entry in _locked(selection):
        before, left = edited[entry.pk]
        if _token(entry.values, before) != left:
            outcome.failed[entry.pk] = CHANGED_SINCE
        elif before.input != entry.values.input and (problem := refusal(entry.train_name)):
            outcome.failed[entry.pk] = problem
        else:
            before = before._replace(queue=before.queue or entry.values.queue)
            changes.append((entry, before))
            outcome.changed[entry.pk] = None
            outcome.values[entry.pk] = _differences(entry, before)
    for pk, status in _left_the_queue(selection, outcome):
        has_started = status == EntryStatus.DISPATCHED
        outcome.failed[pk] = _STARTED_AS_EDITED if has_started else CHANGED_SINCE
    _store(changes)
    return outcome


def sized_rows(selection: Selection[Any]) -> QuerySet[Any]:
    sized: QuerySet[Any] = _queued(selection).annotate(row_bytes=StoredBytes(*Job.INPUT))
    return sized


def _locked(selection: Selection[Any]) -> Iterator[_Entry]:
    of_manifests = selection.rows.filter(manifest__isnull=False)
    queueing.lock_manifest_ids(of_manifests.values_list("manifest", flat=True))
    waiting = WaitingEntry.objects.filter(sql.AnyOf("pk", selection.row_ids))
    list(sql.lock(waiting).values_list("pk"))
    return _read(selection)


def _read(selection: Selection[Any], unread: Container[str] = ()) -> Iterator[_Entry]:
    own = _Entry._fields[:-1]
    columns = [Value(None, IntegerField()) if it in unread else it for it in Editable._fields]
    rows, count = _queued(selection).order_by("pk").values_list(*own, *columns), len(own)
    return (_Entry._make((*row[:count], Editable._make(row[count:]))) for row in rows)


def _queued(selection: Selection[Any]) -> QuerySet[Any]:
    """With the status given, the database searches only one of the view's parts."""
    return selection.rows.filter(status=EntryStatus.QUEUED)


def _left_the_queue(selection: Selection[Any], outcome: Outcome) -> Iterable[tuple[int, str]]:
    """The id and status of each entry that has no outcome, since it was not queued."""
    rest = selection.rows_besides({*outcome.changed, *outcome.values, *outcome.failed})
    return rest.exclude(status=EntryStatus.QUEUED).order_by("pk").values_list("pk", "status")


def _work_out(
    entries: Iterable[_Entry],
    selection: Selection[EditOptions],
    *,
    skim: bool = False,
    is_plan: bool = False,
) -> Outcome:
    """The outcome of an edit. Except in a plan, each entry that changes has its `Correction`."""
    outcome, settings = Outcome(), selection.options.settings
    corrector = Corrector(selection.options.edit, selection.actor, is_plan=is_plan)
    correct, is_of_input = (
        corrector.skim if skim else corrector.correct,
        bool(selection.options.edit),
    )
    at_a_wait = _at_a_wait(selection) if "run_at" in settings else set()
    outcome.failed = dict.fromkeys(at_a_wait, _AT_A_WAIT)
    for entry in (each for each in entries if each.pk not in at_a_wait):
        pk, old = entry.pk, entry.values
        if is_of_input:
            found = correct(entry.train_name, entry.stored(old), bool(entry.manifest_id))
        else:
            found = Correction("", RowValues(), entry.stored(old))
        problem, values, stored, _ = found
        if values is None:
            outcome.failed[pk] = problem
            continue
        is_as_asked = stored and stored.text == old.input
        if settings:
            new = old._replace(**settings)
            is_as_asked = is_as_asked and new == old
            values = values._replace(asked=[*values.asked, *_settings(old, new, settings)])
        if not is_as_asked and selection.differs_from_plan(pk, values):
            outcome.failed[pk] = DIFFERS_FROM_PLAN
            continue
        outcome.values[pk] = values
        if problem:
            outcome.failed[pk] = problem
        elif is_as_asked:
            outcome.unchanged.append(pk)
        elif stored:
            outcome.changed[pk] = None if is_plan else found
    for pk, status in _left_the_queue(selection, outcome):
        outcome.failed[pk] = _LEFT_THE_QUEUE[status]
    return outcome


def _at_a_wait(selection: Selection[Any]) -> set[int]:
    """Making such an entry due would not end its wait, and putting it off would lose a wake-up."""
    entries = WaitingEntry.objects.queued().filter(sql.AnyOf("pk", selection.visible_ids))
    return set(entries.exclude(wait=None).values_list("pk", flat=True))


def _with_input(values: Editable, stored: Input, key: str | None) -> Editable:
    if stored.text == values.input:
        return values
    # Decisions that were made for the old input may be wrong for the new.
    return values._replace(input=stored.text, fields_set=stored.fields_set, key=key, replay_of=None)


def _store(changes: _Changes) -> None:
    of_jobs = (
        (entry.job, *attrgetter(*_OF_JOB)(new))
        for entry, new in changes
        if _shown_by_runs(new) != _shown_by_runs(entry.values)
    )
    Job.objects.rewrite(_OF_JOB, of_jobs)
    # It is no longer parked, since it may now have another key, or none.
    of_entries = {entry.pk: attrgetter(*_OF_ENTRY)(new) for entry, new in changes}
    many_rows.update_values(WaitingEntry, _OF_ENTRY, of_entries, is_parked=False)
    queueing.wake_dispatcher()


def _token(values: Editable, before: Editable) -> str:
    """It leaves out the key, which a claim may fill in."""
    text = f"{values.priority} {values.run_at.timestamp()} {values.input}"
    text += f" {values.queue}" if before.queue else ""
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _settings(old: Editable, new: Editable, names: Container[str]) -> list[Change]:
    changes = {
        "priority": Change("priority", str(old.priority), str(new.priority)),
        "run_at": Change("run at", in_utc(old.run_at), in_utc(new.run_at)),
        "queue": Change("queue", str(old.queue), str(new.queue)),
    }
    return [change for name, change in changes.items() if name in names]


def _differences(entry: _Entry, new: Editable) -> RowValues:
    old = entry.values
    parts = changed_parts(entry.stored(old).masked(), entry.stored(new).masked())
    differing = [
        name for name in ("priority", "run_at", "queue") if getattr(old, name) != getattr(new, name)
    ]
    return RowValues(others=[*map(Change._make, parts), *_settings(old, new, differing)])
