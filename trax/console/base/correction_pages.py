"""A list whose jobs can be corrected: first a form, and then the plan that it leads to."""

import json
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from manifests.access import INPUT_GUARDED, guarded_trains
from manifests.inputs.edits import Steps
from manifests.inputs.outline import Part, outline
from manifests.models import Train
from operations.actors import Actor
from operations.bulk import controls, plans
from operations.bulk.kinds import Kind
from operations.db.paging import total_of
from operations.errors import Refused
from operations.models import BulkOperation
from runs.corrections import CHANGE_INPUT_PERMISSION, MANIFESTS_OWN
from trax.console.base import cells
from trax.console.base.correction_form import INPUT_OPTIONS, CorrectionForm
from trax.console.base.filter_forms import FilterForm
from trax.console.base.job_pages import JobPages
from trax.console.base.pages import View, render
from trax.console.base.requests import actor_of, console_action
from trax.console.base.returning import BACK, button_page, local_url, with_back

_INPUTS_READ = 50


class CorrectionPages(JobPages):
    """The form's query string is the list's filter, so it needs no state of its own."""

    correction: Kind
    correction_name: str  # of its button, among the list's actions
    correction_verb: str

    def routes(self) -> dict[str, tuple[str, View]]:
        return super().routes() | {
            "correct": ("correct/", self.correction_view),
            "recorrect": ("correct/<uuid:plan_id>/", self.correction_view),
        }

    @classmethod
    def _permissions(cls) -> tuple[str, ...]:
        """An edit may change only the priority or the time, but a requeue only the input."""
        has_others = cls.correction.planned_options.keys() - INPUT_OPTIONS
        return (*cls.correction.permissions, *(() if has_others else [CHANGE_INPUT_PERMISSION]))

    @classmethod
    def buttons(cls, actor: Actor) -> dict[str, Kind]:
        kinds = super().buttons(actor)
        if actor.can(*cls._permissions()):
            kinds[cls.correction_name] = replace(cls.correction, verb=cls.correction_verb)
        return kinds

    def row_actions(self, row: Any, actor: Actor) -> dict[str, Any]:
        context = super().row_actions(row, actor)
        context["actions"].pop(self.correction_name, None)  # which takes more than one click
        own = self._changeable(self.visible(actor).filter(pk=row.pk))
        is_useful = CHANGE_INPUT_PERMISSION not in self._permissions() or not self._why_fixed(
            own, actor
        )
        if actor.can(*self._permissions()) and is_useful and own.exists():
            form_url = with_back(_form_url(self.model, {"ids": [row.pk]}), cells.row_url(row))
            context["correction"] = (self.correction_verb, form_url)
        return context

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.POST.get("action") != self.correction_name:
            return super().changelist_view(request)
        with console_action(request, "choose", atomic=False):
            actor_of(request).require(*self._permissions())
            form_url = _form_url(self.model, self._chosen(request).as_json())
            return redirect(with_back(form_url, button_page(request)))
        return redirect(request.get_full_path())

    def correction_view(self, request: HttpRequest, plan_id: UUID | None = None) -> HttpResponse:
        actor, is_posted = actor_of(request), request.method == "POST"
        self.require_view(request)
        if not is_posted:
            actor.require(*self._permissions())
        back, query = local_url(request, BACK), request.GET.copy()
        query.pop(BACK, None)
        conditions = FilterForm(self.listing, query, {}).for_action()
        matching = self.visible(actor).filter(conditions.matching())
        rows = self._changeable(matching)
        why_fixed = self._why_fixed(rows, actor)
        planned = self.correction.planned_options
        # What was posted is always read, so that the plan refuses it instead of dropping it.
        options = [
            it
            for name, it in planned.items()
            if name not in INPUT_OPTIONS or not why_fixed or name in request.POST
        ]
        parts = {} if why_fixed else self._outline(rows, actor)
        earlier = controls.find(plan_id, actor).options if plan_id else {}
        form = CorrectionForm(options, parts, request.POST if is_posted else None, earlier)
        if is_posted:
            with console_action(request, "plan", form, atomic=False) as record:
                actor.require(*self._permissions())
                values = form.options()
                if all(value in (None, []) for value in values.values()):
                    raise Refused("Give something to change.")
                plan = plans.plan(self.correction, actor, conditions, values)
                return redirect(with_back(cells.row_url(record.about(plan)), back))
        context: dict[str, Any] = {
            "title": self.correction_verb,
            "form": form,
            "total": total_of(matching, cap=True),
            "words": conditions.in_words(),
            "why_fixed": why_fixed,
            "has_secrets": any(part.is_secret for part in parts.values()),
            "rows_url": self.url_of(conditions.as_json()),
            "back_url": back,
        }
        return render(request, self, "operations/correction", **context)

    def _changeable(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.filter(self.correction.changeable or Q())

    def _why_fixed(self, rows: QuerySet[Any], actor: Actor) -> str:
        """Why this actor can change none of these jobs' inputs, if that is so."""
        if not actor.can(CHANGE_INPUT_PERMISSION):
            return f"Changing an input needs the permission {CHANGE_INPUT_PERMISSION}."
        if not (names := _train_names(rows)):
            return MANIFESTS_OWN if rows.exists() else "None of these can still be changed."
        guarded = guarded_trains(actor)
        return INPUT_GUARDED if all(name in guarded for name in names) else ""

    def _outline(self, rows: QuerySet[Any], actor: Actor) -> dict[Steps, Part]:
        trains = Train.objects.filter(name__in=_train_names(rows)).exclude(input_schema="")
        schemas = trains.order_by("name").values_list("input_schema", flat=True)
        own = rows.filter(manifest=None) if self.listing.shows_inputs_to(actor) else rows.none()
        inputs = own.order_by("pk").values_list(f"{self.to_entry}input", flat=True)[:_INPUTS_READ]
        return outline(map(json.loads, schemas), map(json.loads, filter(None, inputs)))


def change_url(plan: BulkOperation, kind: Kind) -> str:
    """The form that would make this plan, filled in. Empty if no form would."""
    model, conditions = kind.listing.model, plan.filter.get(kind.listing.name)
    owner = admin.site.get_model_admin(model) if admin.site.is_registered(model) else None
    if not (isinstance(owner, CorrectionPages) and owner.correction is kind):
        return ""
    is_corrected = any(plan.options.get(name) is not None for name in kind.planned_options)
    if not is_corrected or plan.follows_id or conditions is None:
        return ""
    return cells.page_url(model, "recorrect", plan.pk) + cells.query_string(conditions)


def _form_url(model: type[Model], conditions: dict[str, Any]) -> str:
    return cells.page_url(model, "correct") + cells.query_string(conditions)


def _train_names(rows: QuerySet[Any]) -> list[str]:
    """Of the jobs that have an input of their own."""
    own = rows.filter(manifest=None).order_by()
    return list(own.values_list("train_name", flat=True).distinct())
