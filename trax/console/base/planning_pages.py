"""A list of jobs whose actions ask something before their plan, such as the step to redo."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Count, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.actors import Actor
from operations.bulk import plans
from operations.bulk.kinds import Kind
from operations.filters import Filter
from runs.models import Checkpoint, CheckpointKind
from runs.redoing import RedoOptions
from trax.console.base import cells
from trax.console.base.action_pages import kinds_for, permitted_kinds
from trax.console.base.correction_form import INPUT_OPTIONS
from trax.console.base.filter_forms import FilterForm
from trax.console.base.job_pages import JobPages
from trax.console.base.option_forms import OptionsForm
from trax.console.base.pages import View, render
from trax.console.base.requests import actor_of, console_action
from trax.console.base.returning import BACK, button_page, local_url, with_back
from trax.console.base.widgets import SuggestingInput
from trax.core.db.paging import total_of
from trax.core.db.sql import AnyOf
from trax.core.errors import Refusal, Refused
from trax.core.text import counted

_MOST_JOBS, _MOST_STEPS = 5_000, 100  # beyond either, the form suggests steps and takes any other


class PlanningPages(JobPages):
    """The form's query string is the list's filter, so it needs no state of its own."""

    asks_first: tuple[str, ...] = ()  # the actions that cannot be planned without the form

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {"options": ("plan-<slug:action>/", self.options_view)}

    def press(self, request: HttpRequest, chosen: Callable[[], Filter]) -> HttpResponse:
        if request.POST.get("action") not in self.asks_first:
            return super().press(request, chosen)
        with console_action(request, "choose", atomic=False):
            form_url = options_url(self._kind(request), chosen().as_json())
            return redirect(with_back(form_url, button_page(request)))
        return redirect(request.get_full_path())

    def row_actions(self, row: Any, actor: Actor) -> dict[str, Any]:
        context, own = super().row_actions(row, actor), self.visible(actor).filter(pk=row.pk)
        for kind in permitted_kinds(self.model, actor).values():
            if has_steps(kind, own):
                form_url = options_url(kind, {"ids": [row.pk]})
                context["redo_url"] = with_back(form_url, cells.row_url(row))
        return context

    def form_filter(self, request: HttpRequest) -> Filter:
        query = request.GET.copy()
        query.pop(BACK, None)
        return FilterForm(self.listing, query, {}).for_action()

    def form_context(self, request: HttpRequest, conditions: Filter) -> dict[str, Any]:
        """The context of `operations/options.html`, but for its form."""
        matching = self.get_queryset(request).filter(conditions.matching())
        return {
            "total": total_of(matching, cap=True),
            "words": cells.with_local_times(conditions.in_words()),
            "rows_url": self.url_of(conditions.as_json()),
            "back_url": local_url(request, BACK),
        }

    def options_view(self, request: HttpRequest, action: str) -> HttpResponse:
        self.require_view(request)
        kind, actor = kinds_for(self.model).get(action), actor_of(request)
        planned = kind.planned_options if kind else {}
        options = [option for name, option in planned.items() if name not in INPUT_OPTIONS]
        if not (kind and options):
            raise Refused("This list has no such action.", Refusal.NOT_FOUND)
        conditions = self.form_filter(request)
        form = OptionsForm(options, request.POST if request.method == "POST" else None)
        if form.is_bound:
            with console_action(request, "plan", form, atomic=False) as record:
                actor.require(*kind.permissions)
                plan = record.about(plans.plan(kind, actor, conditions, form.read()))
                return redirect(with_back(cells.row_url(plan), local_url(request, BACK)))
        else:
            actor.require(*kind.permissions)
        offer_steps(form, kind, self.visible(actor).filter(conditions.matching()))
        if "from_start" in form.fields and "redo" not in form.fields:
            form.initial["from_start"] = True
        context = self.form_context(request, conditions)
        return render(request, self, "operations/options", title=kind.verb, form=form, **context)


def options_url(kind: Kind, conditions: dict[str, Any]) -> str:
    form_url = cells.page_url(kind.listing.model, "options", kind.name.lower())
    return form_url + cells.query_string(conditions)


def has_steps(kind: Kind, rows: QuerySet[Any]) -> bool:
    """Whether the kind could redo a step of any of these rows' jobs."""
    if not (issubclass(kind.options, RedoOptions) and _steps().exists()):
        return False
    job_ids = rows.filter(kind.changeable or Q()).values(kind.options.to_job)
    return _steps().filter(job__in=job_ids).exists()


def offer_steps(form: OptionsForm, kind: Kind, rows: QuerySet[Any]) -> None:
    """Have the field `redo` list the steps of these rows' jobs, or drop it if they have none."""
    if not issubclass(kind.options, RedoOptions):
        return
    changeable = rows.filter(kind.changeable or Q()).values_list(kind.options.to_job, flat=True)
    job_ids = list(changeable[:_MOST_JOBS])
    own = AnyOf("job", set(job_ids) - {None})
    by_name = _steps().filter(own).values("name")
    stored = by_name.annotate(jobs=Count("job", distinct=True), first=Min("pk")).order_by("first")
    names = dict(stored.values_list("name", "jobs")[:_MOST_STEPS])
    field = form.fields["redo"]
    if len(job_ids) == _MOST_JOBS or len(names) == _MOST_STEPS:
        field.widget = SuggestingInput(list(names))
    elif names or form.data.get("redo"):
        choices = {name: f"{name} ({counted(count, 'job')})" for name, count in names.items()}
        field.widget = forms.Select(choices=[("", "No step"), *choices.items()])
    else:
        del form.fields["redo"]


def _steps() -> QuerySet[Checkpoint]:
    """A decision is left out, since its question may hold a secret."""
    return Checkpoint.objects.kept().exclude(kind=CheckpointKind.DECISION)
