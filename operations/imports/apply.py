"""An import is a bulk operation whose keys are line numbers, and whose payloads are the rows."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from operations.actors import Actor
from operations.batches.items import Effect, Result, Writer
from operations.batches.writes import write_items
from operations.bulk.kinds import Kind, register
from operations.bulk.selection import Outcome, Selection
from operations.errors import Invalid
from operations.imports.readers import cells
from operations.imports.readers.columns import Columns, Row
from operations.imports.readers.notation import PLAIN
from operations.listings import Listing
from operations.models import Source

# A stored row is one of: a dict of an item's values, a str that says why it could not be read, or a
# list that holds one validated row, ready to create.
Payload = dict[str, Any] | str | list[dict[str, Any]]


@dataclass(frozen=True)
class Importer:
    listing: Listing
    # If the writer's item has a field `NAME_fields`, columns named NAME.FIELD go into it, and
    # its field `notation` says how to read them.
    writer: Writer
    # Returns the results that the writer would, without writing. Its last argument holds the refs
    # that earlier rows will store.
    preview: Callable[[Sequence[Any], Actor, Container[str]], list[Result]]
    create: Callable[[Sequence[Any], Actor], list[Result]]  # stores what the preview checked
    available: Container[str]  # see `Kind.available`
    clearable: Container[str] = ()  # the fields that a null clears

    @property
    def permissions(self) -> tuple[str, ...]:
        return self.writer.permissions

    @cached_property
    def kind(self) -> Kind:
        action = partial(_write_rows, self)
        return Kind(
            f"{Source.IMPORT}:{self.listing.name}",
            "Import",
            self.listing,
            action,
            self.permissions,
            source=Source.IMPORT,
            available=self.available,
        )

    @cached_property
    def _readers(self) -> dict[str, cells.Reader]:
        root = self.writer.item.model_json_schema()
        return {
            name: cells.json_value if name in self._dotted else cells.reader_for(schema, root)
            for name, schema in root["properties"].items()
            if not name.endswith("_fields") and name != "notation"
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
                    if row.notation != PLAIN:
                        values["notation"] = list(row.notation)
                elif text:
                    values[name] = self._readers[name](text, row.notation)
                elif name in self.clearable:
                    values[name] = None
                else:
                    faults[name] = "It cannot be cleared. Give a value, or leave the cell blank."
            except ValueError as error:
                faults[name] = str(error)
        return str(Invalid(faults)) if faults else values


def register_importer(importer: Importer) -> Importer:
    register(importer.kind)
    return importer


def results_of(
    payloads: Sequence[Payload], check: Callable[[list[dict[str, Any]]], list[Result]]
) -> list[Result]:
    checked = iter(check([payload for payload in payloads if isinstance(payload, dict)]))
    return [
        Result.failure(422, payload) if isinstance(payload, str) else next(checked)
        for payload in payloads
    ]


def _write_rows(importer: Importer, selection: Selection) -> Outcome:
    payloads = {line: selection.payloads[line] for line in selection.keys}
    checked = {line: payload[0] for line, payload in payloads.items() if isinstance(payload, list)}
    others = {line: payload for line, payload in payloads.items() if line not in checked}
    results = importer.create(list(checked.values()), selection.actor) if checked else []
    results += results_of(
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
