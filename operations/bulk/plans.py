"""Freezes a set of ids as a plan. A plan changes nothing until it is confirmed."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from typing import Any, Self, TypeVar

from django.db.models import Q, QuerySet

from operations import involved_trains
from operations.actors import Actor
from operations.bulk.kinds import Kind, kind_named
from operations.bulk.options import OptionValues
from operations.bulk.selection import Selection
from operations.filters import Filter
from operations.models import Batch, BulkFailure, BulkOperation, Status
from trax.core import clock
from trax.core.db import many_rows, sql, sqlite_throttle
from trax.core.db.paging import walk
from trax.core.db.sizes import groups_by_size
from trax.core.db.statements import as_json
from trax.core.errors import Refusal, Refused

T = TypeVar("T")

LARGE_BATCH = 2_000
_INSERT_BYTES = 500_000
_IDS_PER_QUERY = 20_000


@dataclass(frozen=True)
class Chunk:
    """A batch before it is stored. As JSON text, a million ids take under 10 MiB."""

    size: int
    row_ids: str
    payloads: str = ""

    @classmethod
    def of(cls, row_ids: list[Any], payloads: list[Any] | None = None) -> Self:
        return cls(len(row_ids), as_json(row_ids), json.dumps(payloads) if payloads else "")

    def batch(self, operation: BulkOperation, start: int) -> Batch:
        return Batch(operation=operation, start=start, keys=self.row_ids, payloads=self.payloads)


def chunked(items: Iterable[T], size: int) -> Iterator[list[T]]:
    stream = iter(items)
    while chunk := list(islice(stream, size)):
        yield chunk


def read_filter(kind: Kind, filters: Mapping[str, Mapping[str, Any] | None]) -> Filter:
    """Parse the one filter in `filters`, keyed by list name. Refuse any but the kind's list."""
    listing = kind.listing
    given = {name: values for name, values in filters.items() if values is not None}
    if len(given) != 1:
        raise Refused(f"Filter exactly one list. {kind.name} acts on {listing.name}.")
    [(name, values)] = given.items()
    if name != listing.name:
        raise Refused(f"{kind.name} acts on {listing.name}, not on {name}.")
    return listing.filter.for_action(values)


def plan(
    kind: Kind,
    actor: Actor,
    conditions: Filter,
    options: OptionValues | None = None,
    *,
    expected: int | None = None,
    may_be_empty: bool = False,
) -> BulkOperation:
    """Plan over what a filter matches. Without `options`, the confirmation supplies them."""
    rows = kind.listing.visible(actor).filter(conditions.matching())
    return plan_rows(
        kind,
        actor,
        rows,
        options,
        expected=expected,
        may_be_empty=may_be_empty,
        description=f"where {words}" if (words := conditions.in_words()) else "",
        filter={kind.listing.name: conditions.as_json()},
    )


def plan_rows(
    kind: Kind,
    actor: Actor,
    rows: QuerySet[Any],
    options: OptionValues | None = None,
    *,
    expected: int | None = None,
    **fields: Any,
) -> BulkOperation:
    if options is None and kind.planned_options:
        options = {}
    check_request(kind, actor, options)
    # Read to the end first: SQLite cannot write while the read is open.
    chunks, trains = _freeze(kind, rows)
    matched = sum(chunk.size for chunk in chunks)
    if expected is not None:
        check_count(kind, matched, expected)
    if options is not None:
        own, engine = kind.parse_options(options)
        options = own.to_store(rows if matched else rows.none()).model_dump() | engine.model_dump()
    with drafting(kind, actor, options, trains=trains, **fields) as operation:
        store(operation, chunks)
        operation.actionable = min(matched, rows.filter(kind.changeable or Q()).count())
        if kind.needs:
            operation.needs = kind.needs(rows, kind.options.model_validate(operation.options))
    return operation


def _freeze(kind: Kind, rows: QuerySet[Any]) -> tuple[list[Chunk], str | None]:
    """Read the rows' ids and their trains, in one statement so that they agree."""
    columns = kind.listing.trains.columns if kind.listing.trains else ()
    chunks, names = [], set[str | None]()
    for found in sql.read_columns(rows, _batch_size(kind, rows), *columns):
        row_ids, *others = zip(*found, strict=True)
        chunks.append(Chunk.of(list(row_ids)))
        names.update(*others)
    # A filter that matches nothing may name any train, so with no rows they are unknown.
    return chunks, involved_trains.store(names) if names else None


def add_moved_trains(operation: BulkOperation, kind: Kind, selection: Selection) -> None:
    """Add the trains that a batch's rows have moved to since the plan. The caller saves it."""
    trains, known = kind.listing.trains, involved_trains.read(operation.trains)
    # An import fails a row that has changed since its plan.
    if trains and trains.can_change and known is not None and not kind.is_import:
        operation.trains = involved_trains.store({*known, *trains.of(selection.rows)})


def _batch_size(kind: Kind, rows: QuerySet[Any]) -> int:
    """Some rows are changed so quickly that a small batch is mostly overhead."""
    if kind.quick_rows is None or not sql.is_postgresql():
        return kind.batch_size
    has_others = bool(kind.quick_rows) and rows.exclude(kind.quick_rows).exists()
    return kind.batch_size if has_others else LARGE_BATCH


def check_count(kind: Kind, matched: int, expected: int) -> None:
    if matched != expected:
        message = f"It matches {kind.counted(matched)} now, not {expected:,}."
        advice = "Nothing was started. Check the new count, then ask again."
        raise Refused(f"{message} {advice}", Refusal.COUNT_MISMATCH, matched=matched)


def check_request(kind: Kind, actor: Actor, options: OptionValues | None) -> None:
    actor.require(*kind.permissions)
    if problem := kind.listing.routing_problem():
        raise Refused(problem)
    if options is not None:
        own, _ = kind.parse_options(options)
        actor.require(*own.permissions)


def set_options(operation: BulkOperation, kind: Kind, values: OptionValues) -> None:
    own, engine = kind.parse_options(values)
    operation.options = own.model_dump(mode="json")
    operation.per_second, operation.canary = engine.per_second, engine.canary


@contextmanager
def drafting(
    kind: Kind,
    actor: Actor,
    options: OptionValues | None,
    *,
    may_be_empty: bool = False,
    **fields: Any,
) -> Iterator[BulkOperation]:
    """Yield a draft to store batches on. Only a draft that was stored whole becomes a plan."""
    operation = BulkOperation(
        kind=kind.name,
        source=kind.source,
        actor=actor.label,
        user=actor.user,
        username=actor.username,
        **fields,
    )
    if options is not None:
        set_options(operation, kind, options)
    operation.save(force_insert=True)
    try:
        yield operation
        if not operation.total and not may_be_empty:
            message = "Nothing matched, so there is nothing to do."
            raise Refused(message, Refusal.NOTHING_MATCHED, matched=0)
    except Refused:
        discard(operation)
        raise
    operation.status, operation.started_at = Status.PLANNED, clock.now()
    operation.save(force_update=True)


def store(operation: BulkOperation, chunks: Iterable[Chunk]) -> None:
    for group in groups_by_size(
        chunks, lambda it: len(it.row_ids) + len(it.payloads), _INSERT_BYTES
    ):
        batches = []
        for chunk in group:
            batches.append(chunk.batch(operation, operation.total))
            operation.total += chunk.size
        with sqlite_throttle.throttled():
            many_rows.insert(batches)


def batches_of(operation: BulkOperation) -> Iterator[Batch]:
    """Payloads and undo data may hold inputs, so each batch reads its own when they are needed.

    The batches are copies, or the page would keep all that they have read.
    """
    return map(copy, walk(operation.batches.defer("payloads", "changes"), "start", size=20))


def batch_at_cursor(operation: BulkOperation, kind: Kind, actor: Actor) -> Batch:
    """Return the next batch of a locked operation, after splitting it if its rows are too large.

    The split is stored, because a batch keeps its rows' undo data, which can be as large.
    """
    batch = Batch.objects.filter(operation=operation, start__lte=operation.cursor).latest("start")
    (row_ids, payloads), offset = batch.read(), operation.cursor - batch.start
    parts = kind.parts_by_size(select(operation, actor, row_ids[offset:], []))
    if len(parts) > 1:
        ends = [offset + end for end in accumulate(len(part.row_ids) for part in parts)]
        first, *others = (
            Chunk.of(row_ids[start:end], payloads[start:end]).batch(operation, batch.start + start)
            for start, end in pairwise([0, *ends])
        )
        batch.keys, batch.payloads = first.keys, first.payloads
        batch.save(update_fields=["keys", "payloads"])
        many_rows.insert(others)
    return batch


def select(
    operation: BulkOperation, actor: Actor, row_ids: list[Any], payloads: list[Any]
) -> Selection:
    """Build the `Selection` for an action from a batch's stored ids and payloads."""
    kind = kind_named(operation.kind)
    row_ids = _typed_ids(kind, row_ids)
    options = kind.options.of_operation(operation.options)
    by_id = dict(zip(row_ids, payloads, strict=False))
    return Selection(row_ids, kind.listing.visible(actor), actor, options, operation, by_id)


def _typed_ids(kind: Kind, row_ids: list[Any]) -> list[Any]:
    if not row_ids or isinstance(row_ids[0], int):
        return row_ids
    return [kind.listing.model._meta.pk.to_python(row_id) for row_id in row_ids]


def _rows(kind: Kind, actor: Actor, row_ids: list[Any]) -> QuerySet[Any]:
    return kind.listing.visible(actor).filter(sql.AnyOf("pk", _typed_ids(kind, row_ids)))


def ids_in_chunks(operation: BulkOperation) -> Iterator[list[Any]]:
    """A plan's ids, as many at a time as one query can name."""
    row_ids = (row_id for batch in batches_of(operation) for row_id in batch.row_ids)
    return chunked(row_ids, _IDS_PER_QUERY)


def rows_in_chunks(operation: BulkOperation, actor: Actor) -> Iterator[QuerySet[Any]]:
    """A plan's rows as they are now."""
    kind = kind_named(operation.kind)
    return (_rows(kind, actor, row_ids) for row_ids in ids_in_chunks(operation))


def changes_of(operation: BulkOperation) -> Iterator[tuple[Any, Any]]:
    """The id of each row that an operation has changed, with its undo data."""
    for batch in batches_of(operation):
        yield from json.loads(batch.changes)


def sample(operation: BulkOperation, actor: Actor, size: int = 10) -> QuerySet[Any]:
    """The first rows of a plan, as they are now."""
    found = (row_id for batch in batches_of(operation) for row_id in batch.row_ids)
    row_ids = [] if operation.is_import else list(islice(found, size))
    return _rows(kind_named(operation.kind), actor, row_ids).order_by("pk")


def discard(operation: BulkOperation) -> None:
    """Delete an operation of any size, in short transactions."""
    for model, size in ((BulkFailure, 5_000), (Batch, 50)):
        rows = model._default_manager.filter(operation=operation)
        while ids := list(rows.values_list("pk", flat=True)[:size]):
            with sqlite_throttle.throttled():
                model._default_manager.filter(sql.AnyOf("pk", ids)).only("pk").delete()
    operation.delete()
