"""An import's rows as people see them: what each would do, and what came of it.

They are read from the plan's batches, so they are the very intents that are applied.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any, NamedTuple

from django.db.models import Q
from django.db.models.functions import Left

from operations.actors import Actor
from operations.bulk import summary
from operations.bulk.progress import PREVIEW
from operations.imports import intents
from operations.imports.importer import Importer, importers
from operations.listings import Listing
from operations.models import Batch, BulkFailure, BulkOperation, Status
from operations.spreadsheets import Sheet
from trax.core.db.paging import walk
from trax.core.db.sql import AnyOf
from trax.core.errors import Refused

_CHANGING_SHOWN, _INVALID_SHOWN = 5, 20


@dataclass(frozen=True)
class PlannedRow:
    position: int  # in the plan, from 1
    line: int
    ref: str
    planned: str  # one of `PREVIEW`
    result: str  # "done", "failed" or "untouched", and blank until the plan is confirmed
    reason: str  # why it is invalid, or failed
    changes: list[summary.Change]

    @property
    def lines(self) -> list[tuple[Any, ...]]:
        """The row's lines under `HEADER`: one for each changed field, and at least one."""
        start = (self.line, self.ref, self.planned)
        changes = self.changes or [summary.Change("", "", "")]
        return [(*start, *change, self.result, self.reason) for change in changes]


HEADER = ("line", "ref", "planned", "field", "before", "after", "result", "reason")


class Page(NamedTuple):
    rows: list[PlannedRow]
    next: int | None  # the `after` of the next page, if there is one


class Sample(NamedTuple):
    changing: list[PlannedRow]
    invalid: list[PlannedRow]

    @property
    def problems(self) -> list[tuple[int, str, str]]:
        return [(row.line, row.reason, row.ref) for row in self.invalid]


def sample(operation: BulkOperation, actor: Actor) -> Sample:
    """The first rows of each sort. Changes lead, since they overwrite something."""

    def first(planned: str, size: int) -> list[PlannedRow]:
        # A retry has no counts.
        has_any = operation.preview.get(planned, 1)
        return page(operation, actor, size, planned).rows if has_any else []

    changing = first("changed", _CHANGING_SHOWN) + first("created", _CHANGING_SHOWN)
    return Sample(changing, first("invalid", _INVALID_SHOWN))


def page(
    operation: BulkOperation, actor: Actor, size: int, only: str | None, after: int = 0
) -> Page:
    found = list(islice(rows(operation, actor, only, after), size + 1))
    return Page(found[:size], found[size - 1].position if found[size:] else None)


def sheet(operation: BulkOperation, actor: Actor, only: str | None) -> Sheet:
    return Sheet(HEADER, (line for row in rows(operation, actor, only) for line in row.lines))


def rows(
    operation: BulkOperation, actor: Actor, only: str | None, after: int = 0
) -> Iterator[PlannedRow]:
    """The rows past the position `after` in the file's order: all, or those planned as `only`."""
    if not operation.is_import:
        raise Refused("Only an import has a list of rows.")
    batches = operation.batches.all()
    if not has_rows(operation):
        raise Refused("This import was planned by an earlier version of Trax, which kept no list.")
    starts = batches.filter(start__lte=min(after, operation.total)).values_list("start", flat=True)
    batches = batches.filter(start__gte=starts.latest("start"))
    if only:
        # Let the database pass over the batches that cannot have such a row.
        batches = batches.filter(payloads__contains=f'["{only}"')
    return (
        row
        for batch in walk(batches.defer("changes"), "start", size=2)
        for row in _rows_of(batch, operation, actor, only, after)
    )


def failure_sheet(operation: BulkOperation) -> Sheet:
    """Return an operation's failures as a sheet. An import's sheet has the rows' refs too."""
    failures = walk(operation.failures.all(), "number")
    if not operation.is_import:
        return Sheet(("id", "reason"), ((row.key, row.reason) for row in failures))
    lines = ((row.key, row.reason, ref) for row, ref in with_refs(operation, failures))
    return Sheet(("line", "reason", "ref"), lines)


def with_refs(
    operation: BulkOperation, failures: Iterable[BulkFailure]
) -> Iterator[tuple[BulkFailure, str]]:
    """Pair each of an import's failures with its row's ref. Give them in the order of lines."""
    # The start of a batch's keys, such as "[1002,1003", tells its first line without loading it.
    starts = operation.batches.order_by("start").values_list("pk", Left("keys", 12))
    ids = {int(re.findall("[0-9]+", keys)[0]): pk for pk, keys in starts}
    first_lines = list(ids)
    for index, nearby in groupby(failures, lambda row: bisect(first_lines, row.number) - 1):
        batch = operation.batches.defer("changes").filter(pk=ids[first_lines[index]]) if ids else ()
        payloads = dict(pair for each in batch for pair in zip(*each.read(), strict=True))
        for failure in nearby:
            intent = intents.read(payloads.get(failure.number, {}))
            yield failure, intent.ref if intent else ""


def has_rows(operation: BulkOperation) -> bool:
    """Return whether this is an import that stored intents, which imports in 0.1.0 did not."""
    first = operation.batches.filter(start=0)
    tagged = Q(*(("payloads__startswith", f'[["{tag}"') for tag in PREVIEW), _connector=Q.OR)
    return operation.is_import and first.filter(tagged).exists()


def _rows_of(
    batch: Batch, operation: BulkOperation, actor: Actor, only: str | None, after: int
) -> Iterator[PlannedRow]:
    importer, (lines, payloads) = importers[operation.kind], batch.read()
    hidden = _hidden_ids(payloads, importer.listing, actor)
    nearby = operation.failures.filter(number__range=(lines[0], lines[-1]))
    failures = dict(nearby.values_list("number", "reason")) if operation.failed else {}
    wanted = [only] if only else PREVIEW
    for position, (line, payload) in enumerate(zip(lines, payloads, strict=True), batch.start + 1):
        if position <= after or payload[0] not in wanted or not (intent := intents.read(payload)):
            continue
        if operation.status == Status.PLANNED:
            result = ""
        elif position > operation.cursor:
            result = "untouched"
        else:
            result = "failed" if line in failures else "done"
        reason = intent.reason if isinstance(intent, intents.Reject) else failures.get(line, "")
        is_hidden = isinstance(intent, intents.Change) and intent.id in hidden
        changes = [] if is_hidden else _changes(intent, importer)
        yield PlannedRow(position, line, intent.ref, payload[0], result, reason, changes)


def _hidden_ids(payloads: list[Any], listing: Listing, actor: Actor) -> set[int]:
    """The rows to change that the actor, who may have lost access since, cannot see now."""
    if not listing.scope(actor):
        return set()
    ids = {each.id for each in map(intents.read, payloads) if isinstance(each, intents.Change)}
    return ids - set(listing.visible(actor).filter(AnyOf("pk", ids)).values_list("pk", flat=True))


def _changes(intent: intents.Intent, importer: Importer) -> list[summary.Change]:
    if isinstance(intent, intents.Create):
        return list(importer.describe({}, intent.columns))
    if isinstance(intent, intents.Change):
        return list(importer.describe(intent.old, intent.new))
    return []
