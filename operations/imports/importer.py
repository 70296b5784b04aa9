"""What an app supplies so that files can be imported into one of its lists."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from operations.actors import Actor
from operations.batches.items import Item, Result
from operations.batches.writes import check_each
from operations.bulk.selection import Outcome
from operations.bulk.summary import Change
from operations.imports.intents import Intent, Reject, Valid, Values
from operations.imports.readers import cells
from operations.imports.readers.columns import INPUT_COLUMN, REF_COLUMN, Columns, Row
from operations.imports.readers.notation import PLAIN
from operations.listings import Listing
from operations.models import Source
from trax.core.errors import Invalid
from trax.core.text import storable
from trax.core.values import MAX_NAME

# Validates items in order, writes nothing, and gives each valid one's result an `intent`.
# It passes every train that those intents show to `involved_trains.note`.
Planner = Callable[[Sequence[Any]], list[Result]]

importers: dict[str, "Importer"] = {}  # by the name of its kind


@dataclass(frozen=True)
class Importer:
    listing: Listing
    # Its field `input_fields` gets the columns named `input.FIELD`, and its fields `notation` and
    # `ignored` get those of the `Row`.
    item: type[Item]
    permissions: tuple[str, ...]
    # Makes the planner of one file. It is given the refs that earlier rows will store.
    planner: Callable[[Actor, Container[str]], Planner]
    # Checks each intent's guard, by line, and writes it. A change leaves (id, undo data).
    write: Callable[[Mapping[int, Valid], Actor], Outcome]
    describe: Callable[[Values, Values], Iterable[Change]]  # old and new columns, without secrets
    has_code: Callable[[str], bool]  # see `Kind.needs`. Only plans from 0.1.0 need any code
    clearable: Container[str] = ()  # the fields that a null clears

    @property
    def kind_name(self) -> str:
        return f"{Source.IMPORT}:{self.listing.name}"

    def intents_of(self, rows: Sequence[Values], planner: Planner) -> list[Intent]:
        return [
            result.intent or rejected(values, result.reason)
            for values, result in zip(rows, check_each(self.item, rows, planner), strict=True)
        ]

    @cached_property
    def _readers(self) -> dict[str, cells.Reader]:
        root = self.item.model_json_schema()
        return {
            name: cells.json_value if name == INPUT_COLUMN else cells.reader_for(schema, root)
            for name, schema in root["properties"].items()
            if name not in {"input_fields", "notation", "ignored"}
        }

    def columns(self, skip: Iterable[str]) -> Columns:
        """Return the columns for one file, which leaves out the headings in `skip`."""
        every_name = {name for importer in importers.values() for name in importer._readers}
        return Columns(self._readers, every_name - self._readers.keys(), skip)

    def values_of(self, row: Row) -> Values | str:
        """Return the values of the row's item, or why its cells cannot be read."""
        if row.problem:
            return row.problem
        values: dict[str, Any] = {"ignored": row.ignored} if row.ignored else {}
        faults = {}
        for column, text in row.cells.items():
            name, dot, field = column.partition(".")
            try:
                if dot:
                    values.setdefault("input_fields", {})[field] = text
                    if row.notation != PLAIN:
                        values["notation"] = list(row.notation)
                elif text:
                    values[name] = self._readers[name](text, row.notation.in_column(name))
                elif name in self.clearable:
                    values[name] = None
                else:
                    faults[name] = "It cannot be cleared. Give a value, or leave the cell blank."
            except ValueError as error:
                faults[name] = str(error)
        return str(Invalid(faults)) if faults else values


def rejected(row: Mapping[str, Any], reason: str) -> Reject:
    return Reject(storable(row.get(REF_COLUMN, ""), MAX_NAME), storable(reason, 500))
