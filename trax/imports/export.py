"""Manifests as rows that an import reads back unchanged."""

from collections.abc import Callable, Iterator
from graphlib import TopologicalSorter
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from manifests.models import Manifest
from manifests.writes.merge import PLAIN_FIELDS
from operations.bulk.plans import chunked
from operations.spreadsheets import Sheet, Verbatim
from trax.core.db.json_text import dump_json
from trax.core.db.paging import MAX_PAGE, walk_large
from trax.core.db.sizes import StoredBytes, groups_by_size
from trax.core.db.sql import AnyOf

_COLUMNS: dict[str, Callable[[Manifest], Any]] = {
    "ref": attrgetter("external_id"),
    "version": attrgetter("version"),
    "train": attrgetter("train_name"),
    "input": lambda row: dump_json(row.stored_input.without_secrets()) if row.input else "",
    # A respelt ref fails its row, but a respelt name would move the manifest to a new group.
    "group": lambda row: Verbatim(row.group.name),
    **{name: attrgetter(column) for name, column in PLAIN_FIELDS.items()},
    **{
        name: attrgetter(name) for name in ("timeout_seconds", "cron", "interval_seconds", "run_at")
    },
}


def manifest_sheet(manifests: QuerySet[Manifest], visible: QuerySet[Manifest]) -> Sheet:
    """A parent outside `visible` is restricted, so it is left blank, and an import keeps it."""
    rows = (
        [*(read(row) for read in _COLUMNS.values()), parent]
        for row, parent in _parents_first(manifests, visible)
    )
    return Sheet([*_COLUMNS, "depends_on"], rows)


def _parents_first(
    manifests: QuerySet[Manifest], visible: QuerySet[Manifest]
) -> Iterator[tuple[Manifest, str]]:
    """Each manifest with its parent's ref, in an order that an empty database can import."""
    rows = manifests.defer(None).select_related("group")
    size, dependents = StoredBytes(*Manifest.INPUT), manifests.exclude(depends_on=None)
    yield from ((row, "") for row in walk_large(rows.filter(depends_on=None), size))
    parents = dict(dependents.values_list("pk", "depends_on"))
    sizes = dict(dependents.values_list("pk", size))
    ordered = TopologicalSorter({pk: [parent] for pk, parent in parents.items()}).static_order()
    pages = chunked((pk for pk in ordered if pk in parents and pk in sizes), MAX_PAGE)
    for ids in (group for page in pages for group in groups_by_size(page, sizes.__getitem__)):
        found = {row.pk: row for row in rows.filter(AnyOf("pk", ids))}
        refs = dict(
            visible.filter(AnyOf("pk", [parents[pk] for pk in ids])).values_list(
                "pk", "external_id"
            )
        )
        yield from ((found[pk], refs.get(parents[pk], "")) for pk in ids if pk in found)
