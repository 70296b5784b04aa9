"""Groups of manifests: their priority and limit, and the jobs that those apply to."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from manifests.access import group_scope, train_scope
from manifests.filters import MANIFESTS
from manifests.models import Manifest, ManifestGroup
from manifests.trains.limits import delete_group, update_groups
from manifests.trains.options import PRIORITY_HELP
from operations.actors import Actor, permission
from operations.filters import NameFilter
from operations.listings import Listing
from runs.filters import QUEUE, RUNS
from runs.models import QueueEntry, Run, RunState, WaitingEntry
from trax.console.base import cells
from trax.console.base.list_pages import ListPages
from trax.console.base.menu import Place, Section
from trax.console.base.requests import actor_of, console_action
from trax.console.pages.queue import QueuePages
from trax.console.pages.trains import LimitForm

_ENTRIES_SHOWN = 20
_ENTRY_COLUMNS = ("id", "train_name", "priority", "due", "wait_or_run")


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
    listing = Listing("groups", ManifestGroup, NameFilter, group_scope)
    sort_by, is_descending = "name", False
    search_by = "name_contains"
    list_display = ("name", "state", "manifest_count", "queued", "running", "priority", "limit")
    figures = ("manifest_count", "queued", "running", "priority", "limit")
    row_buttons = ("edit", "remove")
    row_template = "manifests/group"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        own = MANIFESTS.visible(actor).filter(group=OuterRef("pk")).values("group")
        count = Subquery(own.annotate(count=Count("*")).values("count"))
        groups = super().fetch(rows.annotate(manifest_count=Coalesce(count, 0)), actor)
        _count_jobs(groups, actor)
        return groups

    def state(self, group: ManifestGroup) -> str:
        return cells.badge("enabled" if group.is_enabled else "disabled")

    @admin.display(description="manifests")
    def manifest_count(self, group: Any) -> str:
        url = cells.list_url(Manifest, group=group.name)
        return cells.anchor(url, cells.number(group.manifest_count))

    def queued(self, group: Any) -> str:
        return cells.number(group.queued)

    def running(self, group: Any) -> str:
        if not group.running:
            return cells.number(group.running)
        url = cells.list_url(Run, group=group.name, train_state=RunState.IN_PROGRESS)
        return cells.anchor(url, cells.number(group.running))

    @admin.display(description="most at once")
    def limit(self, group: ManifestGroup) -> int | None:
        return group.max_active_jobs

    def row_context(self, row: Any, actor: Actor) -> dict[str, Any]:
        _count_jobs([row], actor)
        first = _backlog(actor).filter(group_id=row.pk).order_by("-priority", "run_at", "pk")
        ids = list(first.values_list("pk", flat=True)[:_ENTRIES_SHOWN]) if row.queued else []
        entries = QUEUE.visible(actor).filter(pk__in=ids).order_by("-priority", "run_at", "pk")
        return {
            "state": self.state(row),
            "form": GroupForm(initial=vars(row)),
            "entries": ids
            and QueuePages(QueueEntry, self.admin_site).table(entries, actor, _ENTRY_COLUMNS),
            "is_empty": not row.manifests.exists(),
        }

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

    def remove_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        with console_action(request, "group delete") as record:
            group = self.find(request, object_id)
            delete_group(group, actor_of(request))
            record.details = {"id": group.pk, "group": group.name}
            messages.success(request, f"Deleted the group {group}.")
            return redirect(cells.list_url(ManifestGroup))
        return redirect(cells.page_url(ManifestGroup, "change", object_id))


def _backlog(actor: Actor) -> QuerySet[WaitingEntry]:
    return WaitingEntry.objects.backlog().filter(train_scope(actor))


def _count_jobs(groups: list[Any], actor: Actor) -> None:
    """Give each group `queued` and `running`. Each is None unless the actor may view its rows."""
    in_progress = RUNS.visible(actor).filter(state=RunState.IN_PROGRESS)
    for name, listing, rows, column in (
        ("queued", QUEUE, _backlog(actor), "group_id"),
        ("running", RUNS, in_progress, "manifest__group"),
    ):
        may_view = actor.can(*listing.view_permissions)
        own = rows.filter(**{f"{column}__in": [group.pk for group in groups]})
        counts = dict(own.values_list(column).annotate(Count("pk")) if may_view else ())
        for group in groups:
            setattr(group, name, counts.get(group.pk, 0) if may_view else None)
