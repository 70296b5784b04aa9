"""Makes a file into a bulk operation. Its keys are line numbers, and its payloads the rows."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO, Any

from operations import planning
from operations.actions import Options, Outcome, Selection
from operations.actors import Actor
from operations.files import cells
from operations.files.columns import KEY_COLUMN, Columns, Row
from operations.files.source import read_rows
from operations.items import Effect, Result, Writer
from operations.models import BulkOperation
from operations.planning import Chunk
from operations.progress import PREVIEW
from operations.refusals import Invalid
from operations.registry import IMPORT, Kind, Listing, register
from operations.text import storable
from operations.writes import judge_items, write_items

MAX_PROBLEMS = 20
REPEATED = "An earlier line has the same ref, with other values."
_MOST_CHARACTERS = 4_000_000  # in a batch, so that wide rows do not make a long transaction
_PREVIEW_OF = dict(zip((Effect.CREATED, Effect.UPDATED, Effect.EXISTING), PREVIEW, strict=False))

# An item's values, or why the row could not be read, or, in a list, the checked row to create.
Payload = dict[str, Any] | str | list[dict[str, Any]]


@dataclass(frozen=True)
class Importer:
    listing: Listing
    writer: Writer  # whose item may have a `NAME_fields`, to take columns named NAME.FIELD
    # The writer's results, with nothing written. It is told the refs that earlier rows will store.
    preview: Callable[[Sequence[Any], Actor, Container[str]], list[Result]]
    create: Callable[[Sequence[Any], Actor], list[Result]]  # stores what the preview checked
    has: Container[str]  # see `Kind.has`

    @property
    def permissions(self) -> tuple[str, ...]:
        return self.writer.permissions

    @cached_property
    def kind(self) -> Kind:
        action = partial(_write_rows, self)
        return Kind(
            IMPORT + self.listing.name,
            "Import",
            self.listing,
            action,
            self.permissions,
            has=self.has,
        )

    @cached_property
    def _readers(self) -> dict[str, Callable[[str], Any]]:
        root = self.writer.item.model_json_schema()
        return {
            name: cells.json_value if name in self._dotted else cells.reader_for(schema, root)
            for name, schema in root["properties"].items()
            if not name.endswith("_fields")
        }

    @cached_property
    def _dotted(self) -> list[str]:
        names = self.writer.item.model_fields
        return [name for name in names if f"{name}_fields" in names]

    @property
    def columns(self) -> Columns:
        return Columns(list(self._readers), self._dotted)

    def payload_of(self, row: Row) -> Payload:
        if row.problem:
            return row.problem
        values: dict[str, Any] = {}
        faults = {}
        for column, text in row.cells.items():
            name, dot, field = column.partition(".")
            try:
                if dot:
                    values.setdefault(f"{name}_fields", {})[field] = text
                else:
                    values[name] = self._readers[name](text)
            except ValueError as error:
                faults[name] = str(error)
        return str(Invalid(faults)) if faults else values


def register_importer(importer: Importer) -> Importer:
    register(importer.kind)
    return importer


class Refs:
    """The refs of the rows so far. Held as hashes, a million take about 100 MiB."""

    def __init__(self) -> None:
        self.rows: dict[int, int] = {}
        self.unstored: set[int] = set()  # their rows are invalid, or have yet to be judged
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
    options: Options | None = None,
    afterwards: Callable[[Refs], Iterable[dict[str, str]]] | None = None,
) -> BulkOperation:
    """`afterwards` gives the cells of more rows, numbered on from the file's last line."""
    planning.check_request(importer.kind, actor, options)
    rows = read_rows(file, importer.columns)
    planner = _Planner(importer, actor)
    with planning.drafting(
        importer.kind, actor, options, description=storable(description, 500)
    ) as plan:
        planning.store(plan, planner.chunks(rows))
        if afterwards:
            added = enumerate(afterwards(planner.refs), planner.last_line + 1)
            planning.store(plan, planner.chunks(Row(line, each) for line, each in added))
        plan.preview = {name: planner.counts[name] for name in PREVIEW}
        plan.actionable = plan.preview["created"] + plan.preview["changed"]
        plan.problems, plan.needs = planner.problems, sorted(planner.needs)
    return plan


class _Planner:
    """Judges rows a batch at a time, and keeps only counts and hashes."""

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
            results = _results(payloads, self._preview)
            for row, result, is_repeat in zip(batch, results, repeats, strict=True):
                self._count(row, result, is_repeat=is_repeat)
            # Checked rows are stored first, which would let a child find a parent further down.
            if not any(result.missing_parent for result in results):
                payloads = [
                    [r.checked] if r.checked else p for r, p in zip(results, payloads, strict=True)
                ]
            unchecked = (r for r, p in zip(results, payloads, strict=True) if isinstance(p, dict))
            self.needs.update(result.needs for result in unchecked if result.needs)
            self.last_line = batch[-1].line
            yield Chunk.of([row.line for row in batch], payloads)

    def _is_repeat(self, row: Row, index: int, payloads: list[Payload]) -> bool:
        """A repeat of an earlier ref with other values is ambiguous, and so is made invalid."""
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
        return judge_items(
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
        if len(batch) == size or characters > _MOST_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _results(
    payloads: Sequence[Payload], judge: Callable[[list[dict[str, Any]]], list[Result]]
) -> list[Result]:
    judged = iter(judge([payload for payload in payloads if isinstance(payload, dict)]))
    return [
        Result.failure(422, payload) if isinstance(payload, str) else next(judged)
        for payload in payloads
    ]


def _write_rows(importer: Importer, selection: Selection) -> Outcome:
    payloads = {line: selection.payloads[line] for line in selection.keys}
    checked = {line: payload[0] for line, payload in payloads.items() if isinstance(payload, list)}
    others = {line: payload for line, payload in payloads.items() if line not in checked}
    results = importer.create(list(checked.values()), selection.actor) if checked else []
    results += _results(
        list(others.values()), lambda values: write_items(importer.writer, values, selection.actor)
    )
    outcome = Outcome()
    for line, result in zip([*checked, *others], results, strict=True):
        if not result.succeeded:
            outcome.failed[line] = result.reason
        elif result.effect == Effect.EXISTING:
            outcome.unchanged.append(line)
        else:
            outcome.changed[line] = None
    return outcome
