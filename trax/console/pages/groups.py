"""Groups of manifests, with their priority and limit."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from manifests.filters import MANIFESTS
from manifests.models import Manifest, ManifestGroup
from manifests.trains.limits import update_groups
from manifests.trains.options import PRIORITY_HELP
from operations.actors import Actor, permission
from operations.filters import NameFilter
from operations.listings import Listing
from trax.console.base import cells
from trax.console.base.list_pages import ListPages
from trax.console.base.menu import Place, Section
from trax.console.base.requests import actor_of, console_action
from trax.console.pages.trains import LimitForm


class GroupForm(LimitForm):
    is_enabled = forms.BooleanField(
        label="Enabled", required=False, help_text="A disabled group holds all of its jobs."
    )
    priority = forms.IntegerField(help_text=PRIORITY_HELP)
    field_order = ("is_enabled", "priority")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def edits(self) -> dict[str, Any]:
        """Return only the edited fields, so that a stale page cannot undo a colleague's change."""
        return {name: value for name, value in self.read().items() if name in self.changed_data}


class GroupPages(ListPages):
    place = Place(Section.MORE, 4, "Groups")
    listing = Listing("groups", ManifestGroup, NameFilter)
    sort_by, is_descending = "name", False
    search_by = "name_contains"
    list_display = ("name", "state", "manifest_count", "priority", "limit")
    figures = ("manifest_count", "priority", "limit")
    row_buttons = ("edit",)
    row_template = "manifests/group"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        own = MANIFESTS.visible(actor).filter(group=OuterRef("pk")).values("group")
        count = Subquery(own.annotate(count=Count("*")).values("count"))
        return super().fetch(rows.annotate(manifest_count=Coalesce(count, 0)), actor)

    def state(self, group: ManifestGroup) -> str:
        return cells.badge("enabled" if group.is_enabled else "disabled")

    @admin.display(description="manifests")
    def manifest_count(self, group: Any) -> str:
        url = cells.list_url(Manifest, group=group.name)
        return cells.anchor(url, cells.number(group.manifest_count))

    @admin.display(description="most at once")
    def limit(self, group: ManifestGroup) -> int | None:
        return group.max_active_jobs

    def row_context(self, row: ManifestGroup, actor: Actor) -> dict[str, Any]:
        return {"state": self.state(row), "form": GroupForm(initial=vars(row))}

    def edit_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        actor, form = actor_of(request), GroupForm(request.POST)
        with console_action(request, "group edit", form) as record:
            actor.require(permission("change", ManifestGroup))
            group = self.find(request, object_id)
            record.details = {"id": group.pk}
            if edits := form.edits():
                update_groups([group.pk], actor, **edits)
            messages.success(request, f"Saved the group {group}.")
            return redirect(cells.row_url(group))
        return self.row_page(request, self.find(request, object_id), form=form)
