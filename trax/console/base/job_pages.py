"""What the console's lists of entries, runs and dead letters have in common."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, StreamingHttpResponse

from manifests.access import visible_trains
from manifests.filters import MANIFESTS
from manifests.models import Manifest
from operations.actors import Actor
from operations.spreadsheets import FileFormat
from trax.console.base import cells
from trax.console.base.action_pages import ActionPages
from trax.console.base.downloads import download, download_routes
from trax.console.base.pages import View
from trax.jobs.export import JobExport


class JobPages(ActionPages):
    """A list of rows that have a train and may have a manifest."""

    export: JobExport
    list_template = "job_list"

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | download_routes("export", "export/", self.export_view)

    def export_view(self, request: HttpRequest, format: FileFormat) -> StreamingHttpResponse:
        return download(self.export.name, self.export.sheet(self.matching(request)), format)

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        manifest = MANIFESTS.visible(actor).filter(pk=OuterRef("manifest"))
        return super().fetch(rows.annotate(ref=Subquery(manifest.values("external_id"))), actor)

    def suggestions(self, actor: Actor) -> Mapping[str, Sequence[str]]:
        names = visible_trains(actor).order_by("name").values_list("name", flat=True)
        return {"train_name": list(names)}

    @admin.display(description="manifest")
    def manifest_link(self, row: Any) -> str:
        return cells.link(Manifest, row.manifest_id, row.ref) if row.ref else cells.NOTHING

    def row_context(self, row: Any, actor: Actor) -> dict[str, Any]:
        return super().row_context(row, actor) | {
            "train": visible_trains(actor).filter(name=row.train_name).first(),
            "manifest": MANIFESTS.visible(actor).filter(pk=row.manifest_id).first(),
        }
