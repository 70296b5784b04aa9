"""A list whose jobs can be corrected: first a form, and then the plan that it leads to."""

import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from manifests.access import INPUT_GUARDED, guarded_trains
from manifests.models import Train
from operations.actors import Actor
from operations.bulk import controls, plans
from operations.bulk.kinds import Kind
from operations.bulk.summary import FieldSummary
from operations.filters import Filter
from operations.models import BulkOperation
from runs.corrections import CHANGE_INPUT_PERMISSION, MANIFESTS_OWN
from trax.console.base import cells
from trax.console.base.correction_form import INPUT_OPTIONS, CorrectionForm, narrowed_query
from trax.console.base.pages import View, render
from trax.console.base.planning_pages import PlanningPages, offer_steps
from trax.console.base.requests import actor_of, console_action
from trax.console.base.returning import BACK, button_page, local_url, with_back
from trax.console.base.sites import model_admin_of
from trax.core.db import sql
from trax.core.errors import Refused
from trax.core.inputs.outline import outline
from trax.core.json_schema import Schema

# The form reads this much to count the inputs' values. The plan then counts every row.
_MOST_INPUTS, _MOST_CHARACTERS = 100_000, 20_000_000


class CorrectionPages(PlanningPages):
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
        """An edit may leave the input alone, but a corrected requeue is for changing it."""
        has_others = cls.correction.planned_options.keys() - {*INPUT_OPTIONS, "redo"}
        return (*cls.correction.permissions, *(() if has_others else [CHANGE_INPUT_PERMISSION]))

    @classmethod
    def buttons(cls, actor: Actor) -> dict[str, Kind]:
        kinds = super().buttons(actor)
        if actor.can(*cls._permissions()):
            kinds[cls.correction_name] = replace(cls.correction, verb=cls.correction_verb)
        return kinds

    def list_context(self, actor: Actor, conditions: Filter) -> dict[str, Any]:
        context = super().list_context(actor, conditions)
        if CHANGE_INPUT_PERMISSION in self._permissions():
            names, is_guarded = Train.objects.values_list("name", flat=True), guarded_trains(actor)
            guarded = [name for name in names if name in is_guarded]
            rows = self.visible(actor).filter(conditions.matching())
            if guarded and not rows.exclude(sql.AnyOf("train_name", guarded)).exists():
                context["kinds"].pop(self.correction_name, None)
        return context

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

    def press(self, request: HttpRequest, chosen: Callable[[], Filter]) -> HttpResponse:
        if request.POST.get("action") != self.correction_name:
            return super().press(request, chosen)
        with console_action(request, "choose", atomic=False):
            actor_of(request).require(*self._permissions())
            form_url = _form_url(self.model, chosen().as_json())
            return redirect(with_back(form_url, button_page(request)))
        return redirect(request.get_full_path())

    def correction_view(self, request: HttpRequest, plan_id: UUID | None = None) -> HttpResponse:
        actor, is_posted = actor_of(request), request.method == "POST"
        self.require_view(request)
        if not is_posted:
            actor.require(*self._permissions())
        back, conditions = local_url(request, BACK), self.form_filter(request)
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
        earlier = controls.find(plan_id, actor).options if plan_id else {}
        form = CorrectionForm(options, request.POST if is_posted else None, earlier)
        if is_posted:
            with console_action(request, "plan", form, atomic=False) as record:
                actor.require(*self._permissions())
                values = form.options()
                if all(value in (None, "", []) for value in values.values()):
                    raise Refused("Give something to change.")
                plan = plans.plan(self.correction, actor, conditions, values)
                return redirect(with_back(cells.row_url(record.about(plan)), back))
        inputs, is_sample = ([], False) if why_fixed else self._inputs(rows, actor)
        parts = {} if why_fixed else outline(_schemas(rows), map(json.loads, inputs))
        form.offer(parts, conditions.as_json())
        offer_steps(form, self.correction, matching)
        context: dict[str, Any] = {
            "sample_size": len(inputs) if is_sample else None,
            "title": self.correction_verb,
            "form": form,
            "why_fixed": why_fixed,
            "has_secrets": any(part.is_secret for part in parts.values()),
        } | self.form_context(request, conditions)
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

    def _inputs(self, rows: QuerySet[Any], actor: Actor) -> tuple[list[str], bool]:
        """The masked inputs of the first rows, and whether more rows follow."""
        own = rows.filter(manifest=None) if self.listing.shows_inputs_to(actor) else rows.none()
        inputs, characters = list[str](), 0
        own = own.annotate(input_text=self.export.input_text)
        with closing(sql.read_columns(own, 500, "input_text")) as chunks:
            for _, text in chain.from_iterable(chunks):
                if len(inputs) == _MOST_INPUTS or characters > _MOST_CHARACTERS:
                    return inputs, True
                inputs.append(text or "null")
                characters += len(inputs[-1])
        return inputs, False


def change_url(
    plan: BulkOperation, kind: Kind, only: tuple[FieldSummary, str] | None = None
) -> str:
    """The form that would make this plan, filled in. Empty if no form would.

    `only` is a field and a value of the plan's summary, to which the form is then narrowed.
    """
    model, conditions = kind.listing.model, plan.filter.get(kind.listing.name)
    owner = model_admin_of(model)
    if not (isinstance(owner, CorrectionPages) and owner.correction is kind):
        return ""
    is_corrected = any(plan.options.get(name) is not None for name in kind.planned_options)
    if not is_corrected or plan.follows_id or conditions is None:
        return ""
    form_url = cells.page_url(model, "recorrect", plan.pk)
    if only is None:
        return form_url + cells.query_string(conditions)
    field, value = only
    query = narrowed_query(conditions, field.field, value, field.old_values)
    return query and form_url + query


def _schemas(rows: QuerySet[Any]) -> list[Schema]:
    trains = Train.objects.filter(name__in=_train_names(rows)).exclude(input_schema="")
    return list(map(json.loads, trains.order_by("name").values_list("input_schema", flat=True)))


def _form_url(model: type[Model], conditions: dict[str, Any]) -> str:
    return cells.page_url(model, "correct") + cells.query_string(conditions)


def _train_names(rows: QuerySet[Any]) -> list[str]:
    """Of the jobs that have an input of their own."""
    own = rows.filter(manifest=None).order_by()
    return list(own.values_list("train_name", flat=True).distinct())
