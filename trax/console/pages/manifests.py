"""Manifests: the list, a manifest's page, and the forms that write through the API's writers."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from manifests.access import visible_trains
from manifests.filters import MANIFESTS
from manifests.models import Manifest, ManifestGroup
from operations.actors import Actor, permission
from operations.batches.items import Effect
from operations.batches.writes import write_one
from operations.spreadsheets import Sheet
from runs.filters import RUNS
from runs.models import Run
from runs.waiting import Wait
from trax.console.base import cells
from trax.console.base.action_pages import ActionPages
from trax.console.base.downloads import download_routes
from trax.console.base.menu import Place, Section
from trax.console.base.pages import View, render
from trax.console.base.requests import Form, actor_of, console_action
from trax.console.pages.manifest_form import ManifestForm
from trax.console.pages.runs import RunPages
from trax.core.errors import Invalid
from trax.imports.export import manifest_sheet
from trax.jobs.holds import Hold, why_not_scheduled
from trax.jobs.manifest_writes import CREATE_MANIFESTS, DELETE_MANIFESTS, UPDATE_MANIFESTS
from trax.jobs.waiting_manifests import why_manifests_wait

_NEXT_RUNS, _RECENT_RUNS, _DEPENDENTS = 5, 10, 20
_RUN_COLUMNS = ("job_link", "run", "badge", "failure", "started", "took")  # the rest repeat it
_STATES = {
    None: "enabled",
    Hold.DISABLED: "disabled",
    Hold.QUEUED: "queued",
    Hold.RUNNING: "running",
}


class DeletionForm(Form):
    version = forms.IntegerField()


class ManifestPages(ActionPages):
    place = Place(Section.MAIN, 6, "Manifests")
    listing = MANIFESTS
    tabs_by, search_by = "schedule_type", "external_id_contains"
    list_display = (
        "external_id",
        "state",
        "train_name",
        "group_link",
        "schedule",
        "next_run",
        "why_it_waits",
    )
    list_template = "manifests/list"
    row_template = "manifests/manifest"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        parent = self.visible(actor).filter(pk=OuterRef("depends_on")).values("external_id")
        named = rows.annotate(group_name=F("group__name"), parent_ref=Subquery(parent))
        manifests = super().fetch(named, actor)
        ids = [manifest.pk for manifest in manifests]
        holds, waits = why_not_scheduled(ids), why_manifests_wait(ids, actor)
        for manifest in manifests:
            manifest.hold, manifest.wait = holds.get(manifest.pk), waits.get(manifest.pk)
        return manifests

    def state(self, manifest: Any) -> str:
        return cells.badge(_STATES.get(manifest.hold, "held"))

    @admin.display(description="group")
    def group_link(self, manifest: Any) -> str:
        link = cells.link(ManifestGroup, manifest.group_id, cells.ref(manifest.group_name))
        return cells.labelled("Group", link)

    def schedule(self, manifest: Any) -> str:
        parent = manifest.parent_ref
        return (
            f"After {parent} succeeds" if parent else cells.with_local_times(manifest.schedule_text)
        )

    def next_run(self, manifest: Any) -> Any:
        return next(iter(_next_runs(manifest, manifest.wait, 1)), None)

    def why_it_waits(self, manifest: Any) -> str:
        return cells.short_wait(manifest.wait)

    def row_context(self, row: Manifest, actor: Actor) -> dict[str, Any]:
        hold = why_not_scheduled([row.pk]).get(row.pk)
        why = why_manifests_wait([row.pk], actor).get(row.pk)
        runs = RUNS.visible(actor).filter(manifest=row).order_by("-pk")[:_RECENT_RUNS]
        dependents = self.visible(actor).filter(depends_on=row).order_by("-pk")[:_DEPENDENTS]
        may_view_runs = actor.can(permission("view", Run))
        return super().row_context(row, actor) | {
            "state": cells.badge(_STATES.get(hold, "held")),
            "why": why,
            "zone": row.timezone if row.cron else timezone.get_current_timezone(),
            "next_runs": _next_runs(row, why, _NEXT_RUNS),
            "train": visible_trains(actor).filter(name=row.train_name).first(),
            "parent": self.visible(actor).filter(pk=row.depends_on_id).first(),
            "dependents": self.table(dependents, actor),
            "runs": may_view_runs
            and RunPages(Run, self.admin_site).table(runs, actor, _RUN_COLUMNS),
        }

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return super().get_model_perms(request) | {"add": self.has_add_permission(request)}

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {
            "add": ("add/", self.write_view),
            "edit": ("<str:object_id>/edit/", self.write_view),
            **download_routes("export", "export/", self.export_file),
            "delete": ("<str:object_id>/delete/", require_POST(self.remove_view)),
        }

    def export_file(self, request: HttpRequest) -> tuple[str, Sheet]:
        return "manifests", manifest_sheet(self.matching(request), self.get_queryset(request))

    def write_view(self, request: HttpRequest, object_id: str = "") -> HttpResponse:
        """Adds a manifest, or edits one."""
        name, writer = ("edit", UPDATE_MANIFESTS) if object_id else ("add", CREATE_MANIFESTS)
        actor = actor_of(request)
        form = ManifestForm(request.POST or None, actor)

        def prepare() -> None:
            actor.require(*writer.permissions)
            if object_id:
                form.start_from(self.find(request, object_id))

        if form.is_bound:
            with console_action(request, f"manifest {name}", form) as record:
                prepare()
                result = write_one(writer, form.item(), actor)
                record.details = {"id": result.id}
                is_same = result.effect == Effect.EXISTING
                if is_same and not form.stored:
                    # The writer takes it for a repeat, even if the manifest was edited since.
                    raise Invalid({"ref": "The ref already exists."})
                messages.success(request, "It was already like this." if is_same else "Saved.")
                return redirect(cells.page_url(Manifest, "change", result.id))
        prepare()
        title = f"Edit {form.stored}" if form.stored else "Add a manifest"
        return render(request, self, "manifests/form", title=title, row=form.stored, form=form)

    def remove_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        with console_action(request, "manifest delete") as record:
            actor_of(request).require(*DELETE_MANIFESTS.permissions)
            manifest = self.find(request, object_id)
            record.details = {"id": manifest.pk}
            item = {"ref": manifest.external_id, **DeletionForm(request.POST).read()}
            write_one(DELETE_MANIFESTS, item, actor_of(request))
            messages.success(request, f"Deleted {manifest}. Its history is kept.")
            return redirect(cells.list_url(Manifest))
        return redirect(cells.page_url(Manifest, "change", object_id))


def _next_runs(manifest: Manifest, why: Wait | None, count: int) -> list[datetime]:
    """None are promised while it will not run without an operator."""
    return [] if why and why.needs_operator else manifest.next_runs(count)
