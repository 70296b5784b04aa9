"""What can be imported from a file: manifests, and jobs for the queue."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from pydantic import SkipValidation

from manifests.access import visible_groups
from manifests.filters import MANIFESTS
from manifests.models import ManifestGroup
from manifests.trains.registry import has_train
from manifests.writes.items import JobItem, ManifestItem
from manifests.writes.merge import SCHEDULE_FIELDS
from operations.actors import Actor
from operations.bulk.options import OptionValues
from operations.imports.apply import register_importer
from operations.imports.importer import Importer
from operations.imports.plan import Refs, plan_file
from operations.imports.readers import cells
from operations.imports.readers.headings import simplified
from operations.imports.readers.notation import PLAIN, Notation
from operations.imports.readers.options import ReadOptions, option_named
from operations.models import BulkOperation
from runs.filters import QUEUE
from runs.items import QUEUE_TRAINS, QueueItem
from runs.kinds import WITHDRAW
from trax.core.db.paging import walk
from trax.core.errors import Invalid, Refusal, Refused
from trax.core.inputs.stored import Input
from trax.core.json_schema import Schema, members_of
from trax.imports import jobs, manifests
from trax.imports.fields import describe
from trax.jobs.manifest_writes import DELETE_MANIFESTS, UPSERT_MANIFESTS

_NAMED = 10


class _FileRow(JobItem):
    """An item whose input can also be set a field at a time, by columns named `input.FIELD`."""

    input_fields: dict[str, str] | None = None
    notation: Notation = PLAIN
    ignored: SkipValidation[frozenset[str]] = frozenset()

    def input_over(self, stored: Input, schema: dict[str, Any] | None) -> Any:
        if self.ignored and schema:
            self._refuse_ignored_fields(schema)
        # An export leaves secrets out, so put their masks back to keep the stored values.
        whole = stored.with_masks(super().input_over(stored, schema))
        for path, text in (self.input_fields or {}).items():
            notation = self.notation.in_column(f"input.{path}")
            try:
                whole = _with_field(whole, path, text, notation, schema or {}, schema or {})
            except ValueError as error:
                raise Invalid({f"input.{path}": str(error)}) from None
        return whole

    def _refuse_ignored_fields(self, schema: Schema) -> None:
        """Fail the row if a column is ignored only because its heading lacks `input.`."""
        given = self.input if isinstance(self.input, dict) else {}
        for name in cells.properties_of(schema, schema):
            if simplified(name) in self.ignored and name not in given:
                advice = (
                    f"Rename it to “input.{name}”, or list it in {option_named('skip_columns')}."
                )
                raise Invalid({name: f"This column is named like a field of the input. {advice}"})


def _with_field(
    holder: Any, path: str, text: str, notation: Notation, schema: Schema, root: Schema
) -> Any:
    if not isinstance(holder, dict | None):
        raise ValueError("The parent of this field is not an object.")
    heading, _, rest = path.partition(".")
    name, field = cells.field_in(schema, root, heading)
    fields = dict(holder or {})
    if not text and name not in fields:
        if not field and cells.properties_of(schema, root):
            raise ValueError("There is no such field.")
        return holder
    try:
        if rest:
            fields[name] = _with_field(fields.get(name), rest, text, notation, field, root)
        elif text:
            fields[name] = cells.reader_for(field, root)(text, notation)
        else:
            del fields[name]  # so that it takes its default
    except ValueError:
        # A reader's message may quote the cell.
        if any(each.get("writeOnly") for each in (field, *members_of(field, root))):
            raise ValueError("This secret is unreadable or ambiguous. Write it plainly.") from None
        raise
    return fields


class _ManifestRow(_FileRow, ManifestItem):
    pass


class _QueueRow(_FileRow, QueueItem):
    pass


IMPORTS = {
    "manifests": register_importer(
        Importer(
            MANIFESTS,
            _ManifestRow,
            UPSERT_MANIFESTS.permissions,
            manifests.Planner,
            manifests.write,
            describe,
            has_train,
            clearable={*SCHEDULE_FIELDS, "timeout_seconds"},
        ),
        manifests.Imported,
        manifests.undo,
        (*UPSERT_MANIFESTS.permissions, *DELETE_MANIFESTS.permissions),
        "Those that the import created are deleted, and the others get their old values and next "
        "run back. A one-off whose old time has passed without a run then runs at once.",
    ),
    "queue": register_importer(
        Importer(
            QUEUE,
            _QueueRow,
            QUEUE_TRAINS.permissions,
            jobs.Planner,
            jobs.write,
            describe,
            has_train,
        ),
        str,
        jobs.undo,
        (*QUEUE_TRAINS.permissions, *WITHDRAW.permissions),
        "Those that have not started are withdrawn, and their refs can be used again.",
    ),
}


def plan_import(
    target: str,
    file: IO[bytes],
    name: str,
    actor: Actor,
    options: OptionValues | None = None,
    *,
    disable_missing: str | None = None,
    read_options: ReadOptions | None = None,
) -> BulkOperation:
    """Plan the import of a file into `target`, which is "manifests" or "queue".

    `disable_missing` names a group. Its manifests that are not in the file are disabled too.
    """
    description = f"from {name} into {'the queue' if target == 'queue' else target}"
    lacking: list[str] = []
    afterwards = None
    if disable_missing is not None:
        group = visible_groups(actor).filter(name=disable_missing).first()
        if group is None:
            raise Refused(f"No group is named “{disable_missing}”.", Refusal.NOT_FOUND)
        afterwards = partial(_disabling_rows, group, actor, lacking)
    read_options = read_options or ReadOptions()
    plan = plan_file(
        IMPORTS[target], file, description, actor, options, afterwards, read_options=read_options
    )
    if lacking:
        named = ", ".join(lacking[:_NAMED]) + (", …" if lacking[_NAMED:] else "")
        plan.description += (
            f", including {len(lacking):,} to disable since the file lacks them: {named}"
        )
        plan.save(update_fields=["description"])
    return plan


def _disabling_rows(
    group: ManifestGroup, actor: Actor, lacking: list[str], refs: Refs
) -> Iterator[dict[str, str]]:
    """Yield a row to disable each manifest not in the file, and add its ref to `lacking`."""
    if refs.line_without_one:
        raise Refused(
            f"Line {refs.line_without_one} has no ref, so what the file lacks is not known."
        )
    enabled = MANIFESTS.visible(actor).filter(group=group, is_enabled=True)
    for manifest in walk(enabled.only("external_id", "version")):
        if not refs.has_seen(manifest.external_id):
            lacking.append(manifest.external_id)
            yield {
                "ref": manifest.external_id,
                "version": str(manifest.version),
                "enabled": "false",
            }
