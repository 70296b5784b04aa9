"""Plans an import: validates every row of a file, and stores the rows with the plan."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from operations.actors import Actor
from operations.batches.items import Effect, Result
from operations.batches.writes import check_each
from operations.bulk import plans
from operations.bulk.options import OptionValues
from operations.bulk.plans import Chunk
from operations.bulk.progress import PREVIEW
from operations.imports.apply import Importer, Payload, results_of
from operations.imports.readers.columns import KEY_COLUMN, Row
from operations.imports.readers.options import ReadOptions
from operations.imports.readers.source import read_rows
from operations.models import BulkOperation
from operations.text import storable

MAX_PROBLEMS = 20
REPEATED = "An earlier line has the same ref, with other values."
_MAX_CHARACTERS = 4_000_000  # in a batch, so that wide rows do not make a long transaction
_PREVIEW_OF = dict(zip((Effect.CREATED, Effect.UPDATED, Effect.EXISTING), PREVIEW, strict=False))


class Refs:
    """The refs of the rows so far. Held as hashes, a million take about 100 MiB."""

    def __init__(self) -> None:
        self.rows: dict[int, int] = {}
        self.unstored: set[int] = set()  # refs whose rows are invalid, or not yet validated
        self.line_without_one: int | None = None

    def has_seen(self, ref: str) -> bool:
        return hash(ref) in self.rows

    def __contains__(self, ref: object) -> bool:
        return hash(ref) in self.rows and hash(ref) not in self.unstored


def plan_file(
    importer: Importer,
    file: IO[bytes],
    description: str,
    actor: Actor,
    options: OptionValues | None = None,
    afterwards: Callable[[Refs], Iterable[dict[str, str]]] | None = None,
    *,
    read_options: ReadOptions,
) -> BulkOperation:
    """Validate a file's rows, and store them as a plan with a preview of the result.

    `afterwards` may supply the cells of extra rows, which are numbered after the file's last line.
    """
    plans.check_request(importer.kind, actor, options)
    reading, rows = read_rows(file, importer.columns, read_options)
    planner = _Planner(importer, actor)
    with plans.drafting(
        importer.kind, actor, options, description=storable(description, 500)
    ) as plan:
        plans.store(plan, planner.chunks(rows))
        if afterwards:
            added = enumerate(afterwards(planner.refs), planner.last_line + 1)
            plans.store(plan, planner.chunks(Row(line, each) for line, each in added))
        plan.reading = reading.model_dump()
        plan.preview = {name: planner.counts[name] for name in PREVIEW}
        plan.actionable = plan.preview["created"] + plan.preview["changed"]
        plan.problems, plan.needs = planner.problems, sorted(planner.needs)
    return plan


class _Planner:
    """Validates rows a batch at a time, and keeps only counts and hashes in memory."""

    def __init__(self, importer: Importer, actor: Actor) -> None:
        self._importer, self._actor = importer, actor
        self.refs = Refs()
        self.counts: Counter[str] = Counter()
        self.problems: list[tuple[int, str]] = []
        self.needs: set[str] = set()
        self.last_line = 0

    def chunks(self, rows: Iterable[Row]) -> Iterator[Chunk]:
        for batch in _batches(rows, self._importer.kind.batch_size):
            payloads = [self._importer.payload_of(row) for row in batch]
            repeats = [self._is_repeat(row, index, payloads) for index, row in enumerate(batch)]
            results = results_of(payloads, self._preview)
            for row, result, is_repeat in zip(batch, results, repeats, strict=True):
                self._count(row, result, is_repeat=is_repeat)
            # Validated rows are written before the rest of their batch. If a parent is missing,
            # that would let its child find it further down the file, so keep the rows in their raw
            # form.
            if not any(result.missing_parent for result in results):
                payloads = [
                    [r.checked] if r.checked else p for r, p in zip(results, payloads, strict=True)
                ]
            unchecked = (r for r, p in zip(results, payloads, strict=True) if isinstance(p, dict))
            self.needs.update(result.needs for result in unchecked if result.needs)
            self.last_line = batch[-1].line
            yield Chunk.of([row.line for row in batch], payloads)

    def _is_repeat(self, row: Row, index: int, payloads: list[Payload]) -> bool:
        """Whether an earlier row has this ref. If its values differ, this row is marked invalid."""
        if KEY_COLUMN not in row.cells:
            self.refs.line_without_one = self.refs.line_without_one or row.line
            return False
        ref, content = hash(row.cells[KEY_COLUMN]), hash(frozenset(row.cells.items()))
        if ref not in self.refs.rows:
            self.refs.rows[ref] = content
            self.refs.unstored.add(ref)
            return False
        if self.refs.rows[ref] != content:
            payloads[index] = REPEATED
        return True

    def _preview(self, values: list[dict[str, Any]]) -> list[Result]:
        importer = self._importer
        return check_each(
            importer.writer.item,
            values,
            lambda items: importer.preview(items, self._actor, self.refs),
        )

    def _count(self, row: Row, result: Result, *, is_repeat: bool) -> None:
        if result.succeeded:
            self.counts[_PREVIEW_OF[Effect.EXISTING if is_repeat else result.effect]] += 1
            self.refs.unstored.discard(hash(row.cells[KEY_COLUMN]))
            return
        self.counts["invalid"] += 1
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append((row.line, storable(result.reason, 500)))


def _batches(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    batch, characters = [], 0
    for row in rows:
        batch.append(row)
        characters += sum(map(len, row.cells.values()))
        if len(batch) == size or characters > _MAX_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
