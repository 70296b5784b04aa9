"""Stored plans for a host project's own ModelAdmin."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IS_POPUP_VAR
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.bulk import plans
from operations.bulk.kinds import Kind
from trax.console.base.action_options import ActionOptionsForm
from trax.console.base.action_pages import kinds_for, permitted_kinds
from trax.console.base.cells import row_url
from trax.console.base.host_filters import chosen_in_words
from trax.console.base.pages import explained, render
from trax.console.base.requests import actor_of, console_action
from trax.console.base.returning import with_back
from trax.console.base.sites import serving
from trax.custom_kinds import CustomKind

if TYPE_CHECKING:
    from trax.console.base.pages import ModelAdmin as _Base
else:
    _Base = object

_HAS_OPTIONS = "_has_options"


class BulkActionsMixin(_Base):
    """Adds a model's bulk actions to the action menu of its `ModelAdmin`.

    Put it before `ModelAdmin` in the bases, and register the actions with `bulk_action`:

        @admin.register(Order)
        class OrderAdmin(BulkActionsMixin, admin.ModelAdmin):
            list_filter = ["is_open"]

    A user sees the actions that they have the permission for. Choosing one asks for its options,
    if it has any, stores the selected rows as a plan and opens its page. Nothing changes until the
    plan is confirmed.
    """

    def get_actions(self, request: HttpRequest, action_location: Any = None) -> dict[str, Any]:
        # Django 6.1 added `action_location`, and earlier versions do not accept it.
        located = {} if action_location is None else {"action_location": action_location}
        actions = super().get_actions(request, **located)
        if IS_POPUP_VAR not in request.GET:
            for name, kind in permitted_kinds(self.model, actor_of(request)).items():
                if isinstance(kind, CustomKind) and kind.is_hidden_from(actor_of(request)):
                    continue
                if action := self.get_action(_admin_action(name, kind), **located):
                    actions[name] = action
        return actions

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        kind = kinds_for(self.model).get(request.POST.get("action", ""))
        with serving(self.admin_site):
            if kind and not actor_of(request).can(*kind.permissions):
                # The admin would say only that no action was selected, and record nothing.
                denial: HttpResponse = explained(self, _plan)(request, kind=kind, chosen=None)
                return denial
            return super().changelist_view(request, extra_context)


def _admin_action(name: str, kind: Kind) -> Any:
    @admin.action(description=f"{kind.verb.replace('%', '%%')} selected %(verbose_name_plural)s…")
    def action(owner: Any, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse:
        if isinstance(kind, CustomKind) and kind.options_model:
            return _ask_for_options(owner, request, kind, chosen)
        return _plan(request, kind, chosen)

    action.__name__ = name
    return action


def _plan(request: HttpRequest, kind: Kind, chosen: QuerySet[Any]) -> HttpResponse:
    return _open_plan(request, kind, chosen) or redirect(request.get_full_path())


def _ask_for_options(
    owner: Any, request: HttpRequest, kind: CustomKind, chosen: QuerySet[Any]
) -> HttpResponse:
    """Show a form that posts the same selection again, and plan once it is valid."""
    form = ActionOptionsForm(kind, request.POST if _HAS_OPTIONS in request.POST else None)
    if form.is_bound and (response := _open_plan(request, kind, chosen, form)):
        return response
    selection = [
        ("action", kind.name.lower()),
        ("index", "0"),
        ("select_across", request.POST.get("select_across", "0")),
        *((ACTION_CHECKBOX_NAME, pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)),
        (_HAS_OPTIONS, "1"),
    ]
    noun = kind.listing.model._meta.verbose_name_plural
    return render(
        request,
        owner,
        "operations/action_options",
        title=f"{kind.verb} {noun} {chosen_in_words(request)}",
        form=form,
        selection=selection,
    )


def _open_plan(
    request: HttpRequest, kind: Kind, chosen: QuerySet[Any], form: ActionOptionsForm | None = None
) -> HttpResponse | None:
    """Store a plan and redirect to it, or return None after a refusal has been shown."""
    with console_action(request, "plan", form, atomic=False) as record:
        actor, options = actor_of(request), form.stored() if form else None
        actor.require(*kind.permissions)
        rows = kind.listing.among(chosen, actor)
        plan = plans.plan_rows(kind, actor, rows, options, description=chosen_in_words(request))
        return redirect(with_back(row_url(record.about(plan)), request.get_full_path()))
    return None
