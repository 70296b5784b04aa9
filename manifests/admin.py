"""Trains and groups."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from manifests.access import train_scope
from manifests.filters import MANIFESTS
from manifests.limits import update_groups, update_train
from manifests.models import MAX_PRIORITY, Manifest, ManifestGroup, Train
from operations.actors import Actor, permission
from operations.admin import cells
from operations.admin.acting import Form, acting, actor_of, require_superuser
from operations.admin.lists import ListPages
from operations.admin.menu import Place, Section
from operations.admin.pages import View
from operations.filters import NameFilter
from operations.registry import Listing


class LimitForm(Form):
    max_active_jobs = forms.IntegerField(
        label="Most jobs at once",
        required=False,
        help_text="Across all hosts.",
        widget=forms.NumberInput({"placeholder": "No limit", "min": 1}),
    )


class RestrictionForm(Form):
    restricted_to = forms.ModelMultipleChoiceField(
        Group.objects.order_by("name"),
        label="Restricted to",
        required=False,
        help_text=Train.restricted_to.field.help_text,
        widget=forms.CheckboxSelectMultiple,
    )


@admin.register(Train)
class TrainPages(ListPages):
    place = Place(Section.SCHEDULING, 2, "Trains")
    listing = Listing("trains", Train, NameFilter, lambda actor: train_scope(actor, "name"))
    order = "name"
    search_by = "name_contains"
    list_display = ("name", "state", "limit", "access")
    row_template = "manifests/train"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        return super().fetch(rows.prefetch_related("restricted_to"), actor)

    def state(self, train: Train) -> str:
        return cells.badge("paused" if train.is_paused else "active")

    @admin.display(description="most at once")
    def limit(self, train: Train) -> int | None:
        return train.max_active_jobs

    def access(self, train: Train) -> str:
        return ", ".join(group.name for group in train.restricted_to.all()) or "Everyone"

    def row_context(self, row: Train, actor: Actor) -> dict[str, Any]:
        return {
            "state": self.state(row),
            "access": self.access(row),
            "limit_form": LimitForm(initial={"max_active_jobs": row.max_active_jobs}),
            "restriction_form": RestrictionForm(initial={"restricted_to": row.restricted_to.all()}),
        }

    def routes(self) -> dict[str, tuple[str, View]]:
        posts = {
            "pause": self.pause_view,
            "resume": self.resume_view,
            "limit": self.limit_view,
            "restrict": self.restrict_view,
        }
        return super().routes() | {
            name: (f"<str:object_id>/{name}/", require_POST(view)) for name, view in posts.items()
        }

    def pause_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return self._update(request, object_id, "pause", Form({}), is_paused=True)

    def resume_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return self._update(request, object_id, "resume", Form({}), is_paused=False)

    def limit_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return self._update(request, object_id, "limit", LimitForm(request.POST))

    def _update(
        self, request: HttpRequest, object_id: str, name: str, form: Form, **changes: bool
    ) -> HttpResponse:
        with acting(request, f"train {name}") as record:
            train = self.find(request, object_id)
            record.details = {"id": train.pk}
            train, _ = update_train(train.name, actor_of(request), **form.read(), **changes)
            messages.success(request, f"The train {train.in_words}")
        return redirect(cells.page_url(Train, "change", object_id))

    def restrict_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        with acting(request, "train restrict") as record:
            require_superuser(request)
            train = self.find(request, object_id)
            groups = RestrictionForm(request.POST).read()["restricted_to"]
            train.restricted_to.set(groups)
            record.details = {"id": train.pk, "groups": [group.pk for group in groups]}
            messages.success(request, f"Access to {train}: {self.access(train)}.")
        return redirect(cells.page_url(Train, "change", object_id))


class GroupForm(LimitForm):
    is_enabled = forms.BooleanField(
        label="Enabled", required=False, help_text="A disabled group holds all of its jobs."
    )
    priority = forms.IntegerField(help_text=f"From 0 to {MAX_PRIORITY}. Higher runs first.")
    field_order = ("is_enabled", "priority")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def edits(self) -> dict[str, Any]:
        """Only what was edited, so that an old page cannot undo a colleague's change."""
        return {name: value for name, value in self.read().items() if name in self.changed_data}


@admin.register(ManifestGroup)
class GroupPages(ListPages):
    place = Place(Section.SCHEDULING, 3, "Groups")
    listing = Listing("groups", ManifestGroup, NameFilter)
    order = "name"
    search_by = "name_contains"
    list_display = ("name", "state", "manifest_count", "priority", "limit")
    row_template = "manifests/group"

    def fetch(self, rows: QuerySet[Any], actor: Actor) -> list[Any]:
        own = MANIFESTS.visible(actor).filter(group=OuterRef("pk")).values("group")
        count = Subquery(own.annotate(count=Count("*")).values("count"))
        return super().fetch(rows.annotate(manifest_count=Coalesce(count, 0)), actor)

    def state(self, group: ManifestGroup) -> str:
        return cells.badge("enabled" if group.is_enabled else "disabled")

    @admin.display(description="manifests")
    def manifest_count(self, group: Any) -> str:
        url = cells.list_url(Manifest, manifest_group_id=group.pk)
        return cells.anchor(url, cells.number(group.manifest_count))

    @admin.display(description="most at once")
    def limit(self, group: ManifestGroup) -> int | None:
        return group.max_active_jobs

    def row_context(self, row: ManifestGroup, actor: Actor) -> dict[str, Any]:
        return {"state": self.state(row), "form": GroupForm(initial=vars(row))}

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {"edit": ("<str:object_id>/edit/", require_POST(self.edit_view))}

    def edit_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        actor, form = actor_of(request), GroupForm(request.POST)
        with acting(request, "group edit", form) as record:
            actor.require(permission("change", ManifestGroup))
            group = self.find(request, object_id)
            record.details = {"id": group.pk}
            if edits := form.edits():
                update_groups([group.pk], actor, **edits)
            messages.success(request, f"Saved the group {group}.")
            return redirect(cells.row_url(group))
        return self.row_page(request, self.find(request, object_id), form=form)
