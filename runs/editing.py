"""The kind EDIT, which changes queued entries in place, and its undo."""

from collections.abc import Container, Iterator, Mapping
from datetime import datetime
from functools import cache, partial
from hashlib import blake2b
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet
from pydantic import Field

from manifests.trains.options import PRIORITY_HELP, Priority
from operations.bulk.options import SHAPES_PLAN
from operations.bulk.selection import CHANGED_SINCE, DIFFERS_FROM_PLAN, Outcome, Selection
from operations.bulk.summary import Change, RowValues
from runs import queueing
from runs.corrections import Correction, CorrectionOptions, Corrector, why_not_restored
from runs.models import EntryStatus, Job, WaitingEntry
from trax.core import clock
from trax.core.db import many_rows, sql
from trax.core.errors import Refused
from trax.core.inputs.edits import changed_parts
from trax.core.inputs.stored import Input
from trax.core.text import in_utc
from trax.core.values import Moment

_OF_ENTRY = ("key", "replay_of", "priority", "run_at", "edited_at")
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
    job: int
    values: Editable

    def stored(self, values: Editable) -> Input:
        return Input(values.input, self.secrets, values.fields_set)


_Changes = list[tuple[_Entry, Editable]]  # with their new values


def edit(selection: Selection[EditOptions]) -> Outcome:
    """An entry is locked while it is edited, so a claim sees all of the edit or none of it."""
    outcome, changes = _work_out(_locked(selection), selection)
    _store(changes)
    return outcome


def try_edit(selection: Selection[EditOptions], *, skim: bool = False) -> Outcome:
    return _work_out(_read(selection.rows.order_by("pk")), selection, skim=skim, is_plan=True)[0]


def undo_edit(selection: Selection, edited: Mapping[int, Edited]) -> Outcome:
    outcome, changes = Outcome(), _Changes()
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
            changes.append((entry, before))
            outcome.changed[entry.pk] = None
            outcome.values[entry.pk] = _differences(entry, before)
    _store(changes)
    return outcome


def _locked(selection: Selection[Any]) -> list[_Entry]:
    of_manifests = selection.rows.filter(manifest__isnull=False)
    queueing.lock_manifest_ids(of_manifests.values_list("manifest", flat=True))
    waiting = WaitingEntry.objects.filter(sql.AnyOf("pk", selection.row_ids))
    list(sql.lock(waiting).values_list("pk"))
    return _read(selection.rows.order_by("pk"))


def _read(entries: QuerySet[Any]) -> list[_Entry]:
    own = _Entry._fields[:-1]
    return [
        _Entry._make((*row[: len(own)], Editable._make(row[len(own) :])))
        for row in entries.values_list(*own, *Editable._fields)
    ]


def _work_out(
    entries: list[_Entry],
    selection: Selection[EditOptions],
    *,
    skim: bool = False,
    is_plan: bool = False,
) -> tuple[Outcome, _Changes]:
    """The outcome of an edit, and what to store to bring it about."""
    outcome, changes, options, now = Outcome(), _Changes(), selection.options, clock.now()
    given = {"priority": options.set_priority, "run_at": options.set_run_at}
    settings: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    corrections = _corrections(entries, selection, skim=skim, is_plan=is_plan)
    for entry, (problem, values, stored, key) in corrections:
        if values is None:
            outcome.failed[entry.pk] = problem
            continue
        old = new = entry.values
        if settings:
            new = old._replace(**settings)
            values = values._replace(asked=[*values.asked, *_settings(old, new, settings)])
        if stored:
            new = _with_input(new, stored, key)
        is_as_asked = stored and new == old
        if not is_as_asked and selection.differs_from_plan(entry.pk, values):
            outcome.failed[entry.pk] = DIFFERS_FROM_PLAN
            continue
        outcome.values[entry.pk] = values
        if problem:
            outcome.failed[entry.pk] = problem
        elif is_as_asked:
            outcome.unchanged.append(entry.pk)
        elif stored:
            changes.append((entry, new._replace(edited_at=now)))
            outcome.changed[entry.pk] = Edited(old, _token(new))
    return outcome, changes


def _corrections(
    entries: list[_Entry], selection: Selection[EditOptions], *, skim: bool, is_plan: bool
) -> Iterator[tuple[_Entry, Correction]]:
    corrector = Corrector(selection.options.edit, selection.actor, is_plan=is_plan)
    correct = corrector.skim if skim else corrector.correct
    for entry in entries:
        stored = entry.stored(entry.values)
        if entry.status != EntryStatus.QUEUED:
            yield entry, Correction(_LEFT_THE_QUEUE[entry.status])
        elif selection.options.edit:
            yield entry, correct(entry.train_name, stored, bool(entry.manifest_id))
        else:
            yield entry, Correction("", RowValues(), stored)


def _with_input(values: Editable, stored: Input, key: str | None) -> Editable:
    if stored.text == values.input:
        return values
    # Decisions that were made for the old input may be wrong for the new.
    return values._replace(input=stored.text, fields_set=stored.fields_set, key=key, replay_of=None)


def _store(changes: _Changes) -> None:
    of_jobs = {
        entry.job: (entry.stored(new), new)
        for entry, new in changes
        if (new.input, new.priority) != (entry.values.input, entry.values.priority)
    }
    settings = Job.objects.settings_of(of_jobs)
    for pk, (stored, new) in of_jobs.items():
        settings[pk] = settings[pk].with_input(stored, new.key)._replace(priority=new.priority)
    Job.objects.rewrite(settings)
    # It is no longer parked, since it may now have another key, or none.
    of_entries = {entry.pk: attrgetter(*_OF_ENTRY)(new) for entry, new in changes}
    many_rows.update_values(WaitingEntry, _OF_ENTRY, of_entries, is_parked=False)
    queueing.wake_dispatcher()


def _token(values: Editable) -> str:
    """It leaves out the key, which a claim may fill in."""
    text = f"{values.priority} {values.run_at.timestamp()} {values.input}"
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _settings(old: Editable, new: Editable, names: Container[str]) -> list[Change]:
    changes = {
        "priority": Change("priority", str(old.priority), str(new.priority)),
        "run_at": Change("run at", in_utc(old.run_at), in_utc(new.run_at)),
    }
    return [change for name, change in changes.items() if name in names]


def _differences(entry: _Entry, new: Editable) -> RowValues:
    old = entry.values
    parts = changed_parts(entry.stored(old).masked(), entry.stored(new).masked())
    differing = [
        name for name in ("priority", "run_at") if getattr(old, name) != getattr(new, name)
    ]
    return RowValues(others=[*map(Change._make, parts), *_settings(old, new, differing)])
