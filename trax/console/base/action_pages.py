"""A list whose rows can be acted on: many through a plan, or one at once."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Model, Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.html import format_html

from manifests.access import visible_trains
from manifests.models import ManifestGroup
from operations.actors import Actor, permission
from operations.audit import Record
from operations.bulk import one_row, plans
from operations.bulk.apply import apply_now
from operations.bulk.kinds import Kind, kinds
from operations.bulk.options import OptionField, OptionValues
from operations.filters import Filter
from operations.models import Source
from trax.console.base.cells import anchor, page_url, row_url
from trax.console.base.fields import suggested_groups
from trax.console.base.list_pages import ListPages
from trax.console.base.option_forms import OptionsForm, useful_options
from trax.console.base.requests import actor_of, console_action
from trax.console.base.resolutions import resolution_context
from trax.console.base.returning import button_page, local_url, with_back
from trax.core.errors import Refused


def kinds_for(model: type[Model]) -> dict[str, Kind]:
    """The kinds that start from a model's list, by the name of their admin action."""
    return {
        name.lower(): kind
        for name, kind in kinds.items()
        if kind.listing.model is model and kind.source in {Source.FILTER, Source.CUSTOM}
    }


def permitted_kinds(model: type[Model], actor: Actor) -> dict[str, Kind]:
    return {name: kind for name, kind in kinds_for(model).items() if actor.can(*kind.permissions)}


def _one_click_options(kind: Kind) -> list[OptionField]:
    """There is no plan to shape, and an optional note is not worth a second click."""
    return [
        option
        for option in kind.options.declared().values()
        if not option.shapes_plan and (option.is_required or option.name != "note")
    ]


def _act(kind: Kind, row: Any, actor: Actor, options: OptionValues, record: Record) -> str:
    """Act on one row, as an operation if that lets it be undone.

    Return what to tell the user, or "" if the row's page will say it.
    """
    key = row.pk
    if kind.undo is None:
        outcome = apply_now(kind, [key], actor, **options)
        if outcome.failed:
            raise Refused(outcome.failed[key])
        if outcome.changed:
            return f"{kind.verb}: {kind.done_as}."
    elif operation := one_row.run(kind, key, actor, options):
        record.about(operation)
        record.details["row"] = key
        row.refresh_from_db()
        if resolution_context(row, actor).get("operation") == operation:
            return ""
        link = anchor(row_url(operation), "its operation")
        return format_html("{}: done. You can undo it from {}.", kind.verb, link)
    return f"{kind.verb}: it needed no change."


class ActionPages(ListPages):
    """A list with a button for each kind. It takes the POST fields of a stock admin action."""

    row_buttons: tuple[str, ...] = ("act",)

    @classmethod
    def buttons(cls, actor: Actor) -> dict[str, Kind]:
        """What the actor can do to many of its rows, from any page that posts to the list."""
        return permitted_kinds(cls.listing.model, actor)

    def suggestions(self, actor: Actor) -> dict[str, list[str]]:
        trains = visible_trains(actor).order_by("name").values_list("name", flat=True)
        groups = suggested_groups(actor) if actor.can(permission("view", ManifestGroup)) else []
        return {"train_name": list(trains), "group": groups}

    def list_context(self, actor: Actor, conditions: Filter) -> dict[str, Any]:
        return {"kinds": self.buttons(actor)}

    def row_context(self, row: Any, actor: Actor) -> dict[str, Any]:
        return self.row_actions(row, actor)

    def row_actions(self, row: Any, actor: Actor) -> dict[str, Any]:
        """The context of `parts/row_actions.html`."""
        own = self.model._default_manager.filter(pk=row.pk)
        useful = {
            name: (
                kind.verb,
                OptionsForm(useful_options(_one_click_options(kind), [own]), auto_id=f"{name}_%s"),
            )
            for name, kind in permitted_kinds(self.model, actor).items()
            if own.filter(kind.changeable or Q()).exists()
        }
        return {"actions": useful, "act_url": page_url(self.model, "act", row.pk)}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method != "POST":
            return super().changelist_view(request)
        return self.press(request, lambda: self._chosen(request))

    def press(self, request: HttpRequest, chosen: Callable[[], Filter]) -> HttpResponse:
        """Lead to the plan of the button that was pressed. `chosen` may raise `Refused`."""
        with console_action(request, "plan", atomic=False) as record:
            plan = plans.plan(self._kind(request), actor_of(request), chosen())
            return redirect(with_back(row_url(record.about(plan)), button_page(request)))
        return redirect(request.get_full_path())

    def act_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        with console_action(request, "act") as record:
            kind = self._kind(request)
            row = self.find(request, object_id)
            record.details = {"kind": kind.name, "id": row.pk}
            options = OptionsForm(_one_click_options(kind), request.POST).read()
            if message := _act(kind, row, actor_of(request), options, record):
                messages.success(request, message)
        own_page = page_url(self.model, "change", object_id)
        return HttpResponseRedirect(local_url(request, "next") or own_page)

    def _kind(self, request: HttpRequest) -> Kind:
        kind = kinds_for(self.model).get(request.POST.get("action", ""))
        if kind is None:
            raise Refused("This list has no such action.")
        actor_of(request).require(*kind.permissions)
        return kind

    def _chosen(self, request: HttpRequest) -> Filter:
        conditions = self.filter_form(request).for_action()
        if request.POST.get("select_across") == "1":
            return conditions
        if not (ticked := request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise Refused("Tick some rows, or select all that match.")
        return self.listing.filter.for_action({"ids": ticked})
