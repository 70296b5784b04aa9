"""Plans an import: validates every row of a file, and stores what it will do with each."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from operations import involved_trains
from operations.actors import Actor
from operations.bulk import plans
from operations.bulk.kinds import kind_named
from operations.bulk.options import OptionValues
from operations.bulk.plans import Chunk
from operations.bulk.progress import PREVIEW
from operations.imports import intents
from operations.imports.importer import Importer, rejected
from operations.imports.intents import AT_ONCE, NEXT_RUN, Intent, Nothing, Reject
from operations.imports.readers.columns import REF_COLUMN, Row
from operations.imports.readers.options import ReadOptions
from operations.imports.readers.source import read_rows
from operations.models import BulkOperation
from trax.core.text import storable

MAX_PROBLEMS = 20
_LINES_NAMED = 10
REPEATED = "An earlier line has the same ref, with other values."
REPEATED_INVALID = "It repeats an earlier line, which is invalid."
_MAX_CHARACTERS = 4_000_000  # in a batch, so that wide rows do not make a long transaction


class Refs:
    """The refs of the rows so far. Held as hashes, a million take about 100 MiB.

    It contains those whose rows are valid.
    """

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}
        self._unstored: set[int] = set()  # refs whose rows are invalid, or not yet validated
        self.line_without_one: int | None = None

    def add(self, row: Row) -> bool:
        """Record the row's ref. Return False if an earlier row has the same ref."""
        if not row.cells.get(REF_COLUMN):
            self.line_without_one = self.line_without_one or row.line
            return True
        if (ref := _hash(row.cells[REF_COLUMN])) in self._rows:
            return False
        self._rows[ref] = _content(row)
        self._unstored.add(ref)
        return True

    def mark_valid(self, row: Row) -> None:
        self._unstored.discard(_hash(row.cells[REF_COLUMN]))

    def is_copy(self, row: Row) -> bool:
        """Whether the first row with its ref has the same cells."""
        return self._rows[_hash(row.cells[REF_COLUMN])] == _content(row)

    def has_seen(self, ref: str) -> bool:
        return _hash(ref) in self._rows

    def __contains__(self, ref: object) -> bool:
        return _hash(ref) in self._rows and _hash(ref) not in self._unstored


def _hash(value: object) -> int:
    """Return a hash of 60 bits, since Python needs half as much memory again for a longer one."""
    return hash(value) & (2**60 - 1)


def _content(row: Row) -> int:
    return _hash(frozenset(row.cells.items()))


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
    kind = kind_named(importer.kind_name)
    plans.check_request(kind, actor, options)
    reading, rows = read_rows(file, importer.columns(read_options.skip_columns), read_options)
    planner = _FilePlanner(importer, actor)
    with (
        plans.drafting(kind, actor, options, description=storable(description, 500)) as plan,
        involved_trains.collecting(involved_trains.Collector()) as trains,
    ):
        plans.store(plan, planner.chunks(rows))
        if afterwards:
            added = enumerate(afterwards(planner.refs), planner.last_line + 1)
            plans.store(plan, planner.chunks(Row(line, each) for line, each in added))
        plan.reading = reading.model_dump()
        plan.preview = {name: planner.counts[name] for name in PREVIEW}
        plan.actionable = plan.preview["created"] + plan.preview["changed"]
        plan.problems = planner.problems
        plan.description += _about_overdue(planner.overdue_lines)
        # An invalid line's ref and reason may be about any train.
        plan.trains = None if plan.problems else trains.stored
    return plan


def _about_overdue(lines: list[int]) -> str:
    """The plan's sample may show none of these rows, so its description counts them."""
    if not lines:
        return ""
    named = ", ".join(map(str, lines[:_LINES_NAMED])) + (", …" if lines[_LINES_NAMED:] else "")
    if len(lines) == 1:
        return f", of which 1 runs at once because its time has passed (line {named})"
    return f", of which {len(lines):,} run at once because their times have passed (lines {named})"


class _FilePlanner:
    """Plans rows a batch at a time, and keeps only counts and hashes in memory."""

    def __init__(self, importer: Importer, actor: Actor) -> None:
        self.refs = Refs()
        self._importer, self._planner = importer, importer.planner(actor, self.refs)
        self.counts: Counter[str] = Counter()
        self.problems: list[tuple[int, str]] = []
        self.overdue_lines: list[int] = []
        self.last_line = 0

    def chunks(self, rows: Iterable[Row]) -> Iterator[Chunk]:
        for batch in _batches(rows, kind_named(self._importer.kind_name).batch_size):
            payloads = []
            for row, intent in zip(batch, self._intents(batch), strict=True):
                payloads.append(intents.stored(intent))
                self.counts[intents.TAGS[type(intent)]] += 1
                if isinstance(intent, Reject) and len(self.problems) < MAX_PROBLEMS:
                    self.problems.append((row.line, intent.reason))
                if intents.new_values(intent).get(NEXT_RUN) == AT_ONCE:
                    self.overdue_lines.append(row.line)
            self.last_line = batch[-1].line
            yield Chunk.of([row.line for row in batch], payloads)

    def _intents(self, batch: list[Row]) -> Iterator[Intent]:
        """Only the first row with a ref is planned, so no row's guard depends on another's."""
        read = [self._importer.values_of(row) if self.refs.add(row) else None for row in batch]
        readable = [values for values in read if isinstance(values, dict)]
        planned = iter(self._importer.intents_of(readable, self._planner))
        for row, values in zip(batch, read, strict=True):
            if values is None:
                yield self._repeat(row)
            elif isinstance(values, str):
                yield rejected(row.cells, values)
            else:
                if not isinstance(intent := next(planned), Reject):
                    self.refs.mark_valid(row)
                yield intent

    def _repeat(self, row: Row) -> Intent:
        if row.problem or not self.refs.is_copy(row):
            return rejected(row.cells, row.problem or REPEATED)
        ref = row.cells[REF_COLUMN]
        return Nothing(ref) if ref in self.refs else rejected(row.cells, REPEATED_INVALID)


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
