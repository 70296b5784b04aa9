"""An import is a bulk operation whose row ids are line numbers, and whose payloads are intents."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from operations.bulk.kinds import Kind, UndoData, register, register_undo
from operations.bulk.selection import Outcome, Selection
from operations.imports import intents
from operations.imports.importer import Importer, importers
from operations.imports.intents import Create, Intent, Nothing, Reject, Valid
from operations.models import Source

_BATCH_SIZE = 1_000  # applying validates nothing, so a smaller batch would be largely overhead


def register_importer(
    importer: Importer,
    undo_data: type[UndoData],
    undo: Callable[[Selection, Mapping[Any, UndoData]], Outcome],
    undo_permissions: tuple[str, ...],
    undo_caveat: str,
) -> Importer:
    kind = Kind(
        importer.kind_name,
        "Import",
        importer.listing,
        partial(_write_rows, importer),
        importer.permissions,
        source=Source.IMPORT,
        batch_size=_BATCH_SIZE,
        has_code=importer.has_code,
        retry_payloads=partial(_payloads, importer),
    )
    register_undo(register(kind), undo_data, undo, undo_permissions, caveat=undo_caveat)
    importers[kind.name] = importer
    return importer


def _write_rows(importer: Importer, selection: Selection) -> Outcome:
    outcome = Outcome()
    guarded: dict[int, Valid] = {}
    for line, intent in _intents(importer, selection).items():
        if isinstance(intent, Reject):
            outcome.failed[line] = intent.reason
        elif isinstance(intent, Nothing) and intent.id is None:
            outcome.unchanged.append(line)
        else:
            guarded[line] = intent
    if guarded:
        outcome.add(importer.write(guarded, selection.actor))
    return outcome


def _payloads(importer: Importer, selection: Selection) -> dict[int, Any]:
    """A retry holds only intents, so that it too applies nothing but what its preview shows."""
    return {line: intents.stored(each) for line, each in _intents(importer, selection).items()}


def _intents(importer: Importer, selection: Selection) -> dict[int, Intent]:
    """Read the intents, and plan the rows that Trax 0.1.0 stored unchecked.

    A migration cannot plan those rows, since that takes the trains' code and the actor's rights.
    """
    found = {line: intents.read(selection.payloads[line]) for line in selection.row_ids}
    unplanned = [selection.payloads[line] for line, intent in found.items() if intent is None]
    new = {intent.ref for intent in found.values() if isinstance(intent, Create)}
    planned = iter(importer.intents_of(unplanned, importer.planner(selection.actor, new)))
    return {line: intent or next(planned) for line, intent in found.items()}
