"""What the console's lists of entries, runs and dead letters have in common."""

from typing import Any

from django.contrib import admin
from django.db.models import F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Left
from django.http import HttpRequest

from manifests.access import visible_trains
from manifests.filters import MANIFESTS
from manifests.models import Manifest
from operations.actors import Actor
from operations.spreadsheets import Sheet
from runs.models import Job
from trax.console.base import cells
from trax.console.base.action_pages import ActionPages
from trax.console.base.downloads import download_routes
from trax.console.base.pages import View
from trax.console.base.requests import actor_of
from trax.jobs.export import JobExport
from trax.jobs.search import INPUT_START


class JobPages(ActionPages):
    """A list of rows that have a train and may have a manifest."""

    export: JobExport
    own_links = ("job_link",)
    list_template = "job_list"

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | download_routes("export", "export/", self.export_file)

    def export_file(self, request: HttpRequest) -> tuple[str, Sheet]:
        return self.export.name, self.export.sheet(self.matching(request), actor_of(request))

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        manifest = MANIFESTS.visible(actor).filter(pk=OuterRef("manifest"))
        job = Job.objects.with_given_ref().filter(pk=OuterRef(self.export.to_job))
        rows = rows.annotate(
            manifest_name=Subquery(manifest.values("external_id")),
            own_job_id=F(self.export.to_job),
            ref=Subquery(job.values("external_id")),
            input_start=Left(self.export.input_text, INPUT_START)
            if self.listing.shows_inputs_to(actor)
            else Value(""),
        )
        return super().fetch(rows, actor)

    @admin.display(description="job")
    def job_link(self, row: Any) -> str:
        if not (job_id := row.own_job_id):
            return ""
        return cells.labelled("Job", cells.anchor(cells.job_url(job_id), job_id))

    def own_link(self, row: Any, label: str) -> str:
        """The link to the row itself, which comes after that to its job."""
        return cells.labelled(label, cells.link(self.model, row.pk))

    @admin.display(description="ref or manifest")
    def known_as(self, row: Any) -> str:
        if row.manifest_name:
            return cells.link(Manifest, row.manifest_id, cells.ref(row.manifest_name))
        return cells.ref(row.ref)

    @admin.display(description="input")
    def short_input(self, row: Any) -> str:
        return cells.short_input(row.input_start)

    def row_context(self, row: Any, actor: Actor) -> dict[str, Any]:
        job_id = self.model._default_manager.filter(pk=row.pk).values(self.export.to_job)
        job = Job.objects.filter(pk__in=job_id).values_list("pk", "external_id").first()
        return super().row_context(row, actor) | {
            "job_id": job and job[0],
            "ref": job and job[1],
            "train": visible_trains(actor).filter(name=row.train_name).first(),
            "manifest": MANIFESTS.visible(actor).filter(pk=row.manifest_id).first(),
        }
