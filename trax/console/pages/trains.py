"""Trains: see how they are doing, and pause, limit and restrict them."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from deadletters.models import AWAITING, DeadLetter
from manifests.access import guarded_trains, train_scope
from manifests.models import Train
from manifests.trains.limits import FROM_CODE, read_override, restrict_train, update_train
from manifests.trains.registry import ADMIN_TRAINS
from operations.actors import Actor, permission
from operations.filters import NameFilter
from operations.listings import Listing
from runs.items import QUEUE_TRAINS
from runs.models import EntryStatus, QueueEntry, Run, RunState
from runs.waiting import why_trains_wait
from trax.console.base import cells, charts
from trax.console.base.list_pages import ListPages
from trax.console.base.menu import Place, Section
from trax.console.base.requests import Form, actor_of, console_action
from trax.console.pages.train_steps import steps_context
from trax.jobs.lookup import READ_JOB_PERMISSIONS
from trax.monitoring.declines import declines
from trax.monitoring.history import Period
from trax.monitoring.stats import stats_over_time, train_stats

_ALARMING_FAILURE_RATE = 0.25  # as in the alert rules


class LimitForm(Form):
    max_active_jobs = forms.IntegerField(
        label="Most jobs at once",
        required=False,
        help_text="Across all hosts.",
        widget=forms.NumberInput({"placeholder": "No limit", "min": 1}),
    )


class RateForm(Form):
    rate = forms.CharField(
        label="Most starts",
        required=False,
        help_text="Such as 10/s, 5/m or 1/h, across all hosts.",
        widget=forms.TextInput({"placeholder": "No rate"}),
    )

    def clean_rate(self) -> str | None:
        return read_override(self.cleaned_data["rate"]) or None


class RestrictionForm(Form):
    restricted_to = forms.ModelMultipleChoiceField(
        Group.objects.order_by("name"),
        label="Restricted to",
        required=False,
        help_text=Train.restricted_to.field.help_text,
        widget=forms.CheckboxSelectMultiple,
    )


class TrainPages(ListPages):
    place = Place(Section.MAIN, 5, "Trains")
    listing = Listing("trains", Train, NameFilter, lambda actor: train_scope(actor, "name"))
    sort_by, is_descending = "name", False
    search_by = "name_contains"
    list_display = (
        "name",
        "state",
        "queued",
        "running",
        "dead_letters",
        "failure_rate",
        "duration",
        "chart",
        "notes",
    )
    figures = ("queued", "running", "dead_letters", "failure_rate", "duration")
    row_buttons = ("pause", "resume", "limit", "rate", "restrict")
    view_parameters = ("period",)
    list_template = "manifests/trains"
    row_template = "manifests/train"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        periods = {"period": charts.period_of(request), "periods": list(Period)}
        return super().changelist_view(request, periods)

    def fetch_page(self, rows: QuerySet[Any], request: HttpRequest) -> list[Any]:
        actor = actor_of(request)
        trains = self.fetch(rows.prefetch_related("restricted_to"), actor)
        names = {train.name for train in trains} if _may_see_figures(actor) else set()
        stats = train_stats(actor, charts.period_of(request).spans(), names) if names else {}
        waits, worse = why_trains_wait(names), declines(actor, names) if names else {}
        for train in trains:
            train.stats, train.wait = stats.get(train.name), waits.get(train.name)
            train.decline = worse.get(train.name)
        return trains

    def aside(self, train: Train) -> str:
        rules = (
            f"limit {train.max_active_jobs:,}" if train.max_active_jobs else "",
            f"rate {train.rate}" if train.rate else "",
            "restricted" if train.restricted_to.all() else "",
        )
        return " · ".join(filter(None, rules))

    def state(self, train: Any) -> str:
        if train.decline and not train.is_paused:
            return cells.badge("degraded", "Worse than usual")
        return cells.badge("paused" if train.is_paused else "active")

    def queued(self, train: Any) -> str:
        return _count(train, "queued", QueueEntry, status=EntryStatus.QUEUED, is_waiting=False)

    def running(self, train: Any) -> str:
        return _count(train, "running", Run, train_state=RunState.IN_PROGRESS)

    def dead_letters(self, train: Any) -> str:
        shown = _count(train, "dead_letters", DeadLetter, status=AWAITING)
        return cells.alarming(shown) if train.stats and train.stats.dead_letters else shown

    @admin.display(description="runs")
    def chart(self, train: Any) -> str:
        if not ((stats := train.stats) and (stats.completed or stats.failed)):
            return ""
        label = f"{stats.completed:,} completed and {stats.failed:,} failed"
        return charts.sparkline(stats.ended, label)

    def failure_rate(self, train: Any) -> str:
        shown = cells.share(rate := train.stats and train.stats.failure_rate)
        return cells.alarming(shown) if rate and rate > _ALARMING_FAILURE_RATE else shown

    @admin.display(description="p95 duration")
    def duration(self, train: Any) -> str:
        if not (train.stats and train.stats.timings):
            return ""
        return cells.duration(train.stats.timings.duration.p95)

    def notes(self, train: Any) -> str:
        if not train.decline:
            return cells.short_wait(train.wait)
        decline = format_html('<span class="wait" data-state="failed">{}</span>', train.decline)
        return format_html("{} {}", decline, cells.short_wait(train.wait) if train.wait else "")

    def access(self, train: Train) -> str:
        return ", ".join(group.name for group in train.restricted_to.all()) or "Everyone"

    def row_page(self, request: HttpRequest, row: Any, **more: Any) -> HttpResponse:
        row.decline, more["keep_period"] = None, _period_query(request)
        if _may_see_figures(actor := actor_of(request)):
            row.decline = declines(actor, [row.name]).get(row.name)
            more |= _figures_context(row, actor, charts.period_of(request))
            more["why"] = why_trains_wait([row.name]).get(row.name)
        if actor.can(*READ_JOB_PERMISSIONS):
            more |= steps_context(row.name, actor)
        return super().row_page(request, row, **more)

    def row_context(self, row: Train, actor: Actor) -> dict[str, Any]:
        return {
            "state": self.state(row),
            "access": self.access(row),
            "limit_form": LimitForm(initial={"max_active_jobs": row.max_active_jobs}),
            "rate_form": RateForm(initial={"rate": row.rate}),
            "own_url": cells.row_url(row),
            "may_queue": actor.can(*QUEUE_TRAINS.permissions)
            and row.name not in ADMIN_TRAINS
            and row.name not in guarded_trains(actor),
            "restriction_form": RestrictionForm(initial={"restricted_to": row.restricted_to.all()}),
        }

    def pause_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return self._update(request, object_id, "pause", Form({}), is_paused=True)

    def resume_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return self._update(request, object_id, "resume", Form({}), is_paused=False)

    def limit_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if "from_code" in request.POST:
            return self._update(request, object_id, "limit", Form({}), max_active_jobs=FROM_CODE)
        return self._update(request, object_id, "limit", LimitForm(request.POST))

    def rate_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if "from_code" in request.POST:
            return self._update(request, object_id, "rate", Form({}), rate=FROM_CODE)
        return self._update(request, object_id, "rate", RateForm(request.POST))

    def _update(
        self, request: HttpRequest, object_id: str, name: str, form: Form, **changes: Any
    ) -> HttpResponse:
        shown_on = form if form.fields else None
        with console_action(request, f"train {name}", shown_on) as record:
            train = self.find(request, object_id)
            record.details = {"id": train.pk}
            train, _ = update_train(train.name, actor_of(request), **form.read(), **changes)
            messages.success(request, f"The train {train.in_words}")
        if form.errors:
            self.require_view(request)
            return self.row_page(request, self.find(request, object_id), **{f"{name}_form": form})
        return _back_to_train(request, object_id)

    def restrict_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        with console_action(request, "train restrict") as record:
            train = self.find(request, object_id)
            groups = RestrictionForm(request.POST).read()["restricted_to"]
            restrict_train(train, groups, actor_of(request))
            record.details = {"id": train.pk, "groups": [group.name for group in groups]}
            messages.success(request, f"Access to {train}: {self.access(train)}.")
        return _back_to_train(request, object_id)


def _back_to_train(request: HttpRequest, object_id: str) -> HttpResponse:
    return redirect(cells.page_url(Train, "change", object_id) + _period_query(request))


def _period_query(request: HttpRequest) -> str:
    """The page's forms carry the period of its charts, so that it lasts."""
    return cells.query_string({"period": period} if (period := request.GET.get("period")) else {})


def _may_see_figures(actor: Actor) -> bool:
    return actor.can(permission("view", Run))


def _count(train: Any, figure: str, model: type[Model], **conditions: Any) -> str:
    """One of a train's figures, as a link to the rows that it counts."""
    if not train.stats:
        return ""
    shown = cells.number(count := getattr(train.stats, figure))
    if count:
        shown = cells.anchor(cells.list_url(model, train_name=train.name, **conditions), shown)
    return shown


def _figures_context(train: Train, actor: Actor, period: Period) -> dict[str, Any]:
    spans, name = period.spans(), train.name
    stats, timings = stats_over_time(actor, spans, name)
    waits = {span: each.wait for span, each in timings.items()}
    durations = {span: each.duration for span, each in timings.items()}
    return {
        "period": period,
        "periods": list(Period),
        "since": spans[0].start,
        "stats": stats,
        "throughput": charts.bar_chart(period, stats.ended, charts.THROUGHPUT, train_name=name),
        "failures": charts.bar_chart(period, stats.ended, [RunState.FAILED], train_name=name),
        "waits": charts.line_chart(period, spans, waits),
        "durations": charts.line_chart(period, spans, durations),
    }
