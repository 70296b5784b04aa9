"""Calls a host project's function for each row of a batch."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Model
from pydantic import BaseModel, ValidationError

from operations.bulk.selection import CHANGED_SINCE, GONE, Outcome, Selection
from operations.bulk.summary import Change, RowValues
from runs import queueing
from runs.actions import as_triggered
from runs.items import JobOptions
from runs.models.job import NewJob, new_keys
from trax.bulk.columns import Snapshot, Stored, restore
from trax.core.db import sql
from trax.core.db.savepoints import is_row_error, is_transient, rejection_reason
from trax.core.db.sizes import groups_by_size
from trax.core.errors import Invalid, Refused
from trax.core.inputs.results import with_repeats_masked
from trax.core.inputs.serialization import MASK
from trax.core.inputs.stored import Input
from trax.core.logs import log_server_error
from trax.core.values import invalid
from trax.custom_kinds import load_options, stored_options
from trax.trains import Train

logger = logging.getLogger("trax.operations")

RowFunction = Callable[[Any], object]


class ItemFailed(Exception):
    """Raise this from a bulk action's function to fail one row and carry on with the rest.

    The message is shown as the reason. Keep ids out of it, since failures are grouped by reason.
    """


class Replaced(NamedTuple):
    """What an undo needs for one row."""

    values: dict[str, Stored]  # of the columns that changed, as they were
    fingerprint: str  # of the whole row, as the action left it
    secret_columns: tuple[str, ...] = ()  # those in which the action wrote a secret option


@dataclass(frozen=True)
class HostFunction:
    """A function of a row, and of the action's options if it has any."""

    function: Callable[..., object]
    options: type[BaseModel] | None

    def given_options(self, selection: Selection[Any]) -> RowFunction:
        if self.options is None:
            return self.function
        options = load_options(self.options, selection.options)

        def call(row: Any) -> object:
            try:
                return self.function(row, options)
            except Refused as refused:  # its message becomes the operation's
                refused.args = (self.stored(selection).scrub(str(refused)),)
                raise

        return call

    def stored(self, selection: Selection[Any]) -> Input:
        return stored_options(selection.options) if self.options else Input()

    def with_secrets_masked(self, outcome: Outcome, selection: Selection[Any]) -> Outcome:
        """Mask the secret options wherever a row's reason or its new values repeat them."""
        if not (options := self.stored(selection)).secrets:
            return outcome
        scrubber = options.scrubber()
        outcome.failed = {pk: scrubber.scrub(reason) for pk, reason in outcome.failed.items()}
        for pk, values in outcome.values.items():
            columns = tuple(it.field for it in values.others if scrubber.may_change([it.after]))
            outcome.values[pk] = RowValues(others=_masked(values.others, columns))
            outcome.changed[pk] = outcome.changed[pk]._replace(secret_columns=columns)
        return outcome


@dataclass(frozen=True)
class RowChanger:
    """Changes rows one by one. With `changes`, it also checks, rehearses and undoes that."""

    model: type[Model]
    function: HostFunction
    changes: tuple[str, ...]

    def apply(self, selection: Selection[Any]) -> Outcome:
        outcome, function = Outcome(), self.function.given_options(selection)
        for pk, row in self._locked(selection).items():
            try:
                with _failing_alone():
                    own = self._change(function, row)
            except ItemFailed as failed:
                own = Outcome(failed={pk: _reason(failed)})
            outcome.add(own)
        return self.function.with_secrets_masked(outcome, selection)

    def try_out(self, selection: Selection[Any]) -> Outcome:
        """The rollback also drops the jobs that the function queues, and its `on_commit` hooks."""
        outcome, function = Outcome(), self.function.given_options(selection)
        with sql.background_transaction():
            for row in self._locked(selection).values():
                outcome.add(self._try_row(function, row))
            transaction.set_rollback(True)
        return self.function.with_secrets_masked(outcome, selection)

    def undo(self, selection: Selection[Any], replaced: Mapping[Any, Replaced]) -> Outcome:
        outcome = Outcome()
        sql.lock_whole_rows(self.model, selection.row_ids)
        before = Snapshot.of(self.model, selection.row_ids, self.changes)
        for pk, now in before.items():
            if now.fingerprint == replaced[pk].fingerprint:
                restore(self.model, pk, replaced[pk].values)
                outcome.changed[pk] = None
            else:
                outcome.failed[pk] = CHANGED_SINCE
        for pk, after in Snapshot.of(self.model, list(outcome.changed), self.changes).items():
            outcome.values[pk] = RowValues(
                others=_masked(after.changes_since(before[pk]), replaced[pk].secret_columns)
            )
        return outcome

    def _locked(self, selection: Selection[Any]) -> dict[Any, Any]:
        sql.lock_whole_rows(self.model, selection.row_ids)
        return _rows_by_id(selection)

    def _snapshot(self, pk: Any) -> Snapshot | None:
        return Snapshot.of(self.model, [pk], self.changes).get(pk)

    def _change(self, function: RowFunction, row: Model) -> Outcome:
        pk = row.pk
        if not self.changes:
            function(row)
            return Outcome(changed={pk: None})
        changes, replaced = self._watch(function, row)
        if not changes:
            return Outcome(unchanged=[pk])
        return Outcome(changed={pk: replaced}, values={pk: RowValues(others=changes)})

    def _watch(self, function: RowFunction, row: Model) -> tuple[list[Change], Replaced]:
        """Call the function, and find what it changed from the database, however it wrote it."""
        pk = row.pk
        if (before := self._snapshot(pk)) is None:
            raise ItemFailed(GONE)
        function(row)
        if (after := self._snapshot(pk)) is None:
            raise ItemFailed("The action deleted it, which `changes` does not allow.")
        changes = after.changes_since(before)
        if others := [each.field for each in changes if each.field not in self.changes]:
            raise ItemFailed(f"The action changed {', '.join(others)}, which is not in `changes`.")
        values = {each.field: before.stored[each.field] for each in changes}
        return changes, Replaced(values, after.fingerprint)

    def _try_row(self, function: RowFunction, row: Model) -> Outcome:
        pk = row.pk
        try:
            with _failing_alone():
                outcome = self._change(function, row)
                self._check_foreign_keys(outcome.values.get(pk, RowValues()).changes)
        except ItemFailed as failed:
            return Outcome(failed={pk: _reason(failed)})
        except Exception as error:
            if is_transient(error):
                raise
            fault = f"It raised {type(error).__name__}, which would stop the operation."
            return Outcome(failed={pk: f"{fault} {log_server_error(logger, error)}"})
        return outcome

    def _check_foreign_keys(self, changes: list[Change]) -> None:
        """The database checks them at the commit, which a rehearsal never reaches."""
        fields = [self.model._meta.get_field(each.field) for each in changes]
        if tables := {field.model._meta.db_table for field in fields if field.is_relation}:
            connection.check_constraints(list(tables))


def queue_each(train: Train[Any], function: HostFunction, selection: Selection[Any]) -> Outcome:
    outcome, input_for = Outcome(), function.given_options(selection)
    refs, request = new_keys(), queueing.OperatorRequest.of(selection)

    def jobs() -> Iterator[tuple[Any, NewJob]]:
        for pk, row in _rows_by_id(selection).items():
            try:
                stored = train.definition.input_type.accept(input_for(row))
                stored = with_repeats_masked(stored, function.stored(selection))
                job = JobOptions().new_job(train.definition, stored, next(refs), "")
            except (ItemFailed, Invalid, ValidationError) as error:
                outcome.failed[pk] = _reason(error)
            else:
                yield pk, request.for_job(job._replace(delay=0))

    for group in groups_by_size(jobs(), lambda it: len(it[1].input) + len(it[1].secrets)):
        ids = queueing.add_jobs([job for _, job in group])
        outcome.changed |= as_triggered({pk: ids[job.ref] for pk, job in group})
    return function.with_secrets_masked(outcome, selection)


def _masked(changes: Sequence[Change], columns: Sequence[str]) -> list[Change]:
    """The old value is masked too, since a column that takes a secret probably held one."""
    hidden = (f"{MASK} (old)", f"{MASK} (new)")  # which differ, as the two values do
    return [Change(each.field, *hidden) if each.field in columns else each for each in changes]


@contextmanager
def _failing_alone() -> Iterator[None]:
    """A savepoint for one row. If the database rejects the row, that raises `ItemFailed`."""
    try:
        with transaction.atomic():
            yield
    except Exception as error:
        if not is_row_error(error):
            raise
        raise ItemFailed(rejection_reason(error)) from None


def _rows_by_id(selection: Selection[Any]) -> dict[Any, Any]:
    """Each row once, even if the model's manager has a join that repeats it."""
    return {row.pk: row for row in selection.rows.order_by("pk")}


def _reason(error: Exception) -> str:
    return (
        str(invalid(error, "input") if isinstance(error, ValidationError) else error)
        or "It failed."
    )
