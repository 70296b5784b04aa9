"""The landing page: what needs attention, and a link to the rows behind each figure."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from deadletters.models import DeadLetter
from manifests.access import visible_groups, visible_trains
from manifests.filters import MANIFESTS
from manifests.models import Manifest, ManifestGroup, Train
from manifests.trains.registry import ADMIN_TRAINS
from operations.actors import Actor, permission
from operations.bulk.access import visible_operations
from runs.filters import QUEUE, RUNS
from runs.models import Host, QueueEntry, Run
from runs.waiting import why_trains_wait
from trax.console.base import cells, charts
from trax.console.base.menu import Place, Section
from trax.console.base.pages import Pages, placeholder, render
from trax.console.base.requests import actor_of
from trax.console.pages.causes import causes_context
from trax.console.pages.operation_words import message
from trax.core import clock
from trax.jobs.holds import HELD_BY_DEAD_LETTER
from trax.monitoring.backlog import queue_depths
from trax.monitoring.health import health
from trax.monitoring.history import Period, ends_by_state

Overview = placeholder("trax", "Overview")

_TOP_CAUSES, _TOP_TRAINS, _TOP_OPERATIONS = 5, 8, 5
_IDS_IN_A_LINK = 200  # more could exceed a web server's limit on the length of a URL


class OverviewPages(Pages):
    place = Place(Section.MAIN, 2, "Overview")
    view_permissions = (permission("view", Run),)

    def landing_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            return self.admin_site.index(request)
        return self.changelist_view(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_view(request)
        actor = actor_of(request)
        context = _runs(actor) | _chart(actor, charts.period_of(request)) | _sections(actor)
        return render(request, self, "overview/page", title="Overview", **context)


def _runs(actor: Actor) -> dict[str, Any]:
    has_trains = any(
        rows.exclude(**{f"{column}__in": ADMIN_TRAINS}).exists()
        for rows, column in [(visible_trains(actor), "name"), (QUEUE.visible(actor), "train_name")]
    )
    return {
        "health": health(actor),
        "hour_ago": clock.now().replace(microsecond=0) - timedelta(hours=1),
        "has_trains": has_trains,
    }


def _chart(actor: Actor, period: Period) -> dict[str, Any]:
    spans = period.spans()
    ended = ends_by_state(RUNS.visible(actor), spans)
    return {
        "period": period,
        "periods": list(Period),
        "since": spans[0].start,
        "ended": sum(ended.values(), Counter()),
        "chart": charts.bar_chart(period, ended, charts.THROUGHPUT),
    }


def _sections(actor: Actor) -> dict[str, Any]:
    """Besides the operations, a section is shown only to users who may view its model."""
    unfinished = visible_operations(actor).unfinished().listed()[:_TOP_OPERATIONS]
    context: dict[str, Any] = {"operations": [(it, message(it)) for it in unfinished]}
    if actor.can(permission("view", QueueEntry)):
        context |= _queue(actor)
    if actor.can(permission("view", DeadLetter)):
        context |= causes_context(actor, _TOP_CAUSES)
    if actor.can(permission("view", Manifest)):
        context |= _held(actor)
    if actor.can(permission("view", Train)):
        context["paused_trains"] = visible_trains(actor).filter(is_paused=True).order_by("name")
    if actor.can(permission("view", ManifestGroup)):
        context["disabled_groups"] = visible_groups(actor).filter(is_enabled=False).order_by("name")
    if actor.can(permission("view", Host)):
        online, offline = Host.objects.online().count(), Host.objects.offline().count()
        context["hosts"] = {"online": online, "offline": offline}
    return context


def _queue(actor: Actor) -> dict[str, Any]:
    depths = queue_depths(actor)
    waits = why_trains_wait({depth.train_name for depth in depths[:_TOP_TRAINS]})
    top = [(depth, waits.get(depth.train_name)) for depth in depths[:_TOP_TRAINS]]
    return {"depths": top, "more_trains": len(depths[_TOP_TRAINS:])}


def _held(actor: Actor) -> dict[str, Any]:
    visible = MANIFESTS.visible(actor)
    dropped = visible.filter(is_declared=True, is_dropped_from_code=True, is_enabled=True)
    return {"held": _linked(visible.filter(HELD_BY_DEAD_LETTER)), "dropped": _linked(dropped)}


def _linked(manifests: QuerySet[Manifest]) -> dict[str, Any]:
    ids = list(manifests.order_by("-pk").values_list("pk", flat=True))
    listed = ids[:_IDS_IN_A_LINK]
    return {"count": len(ids), "listed": len(listed), "url": cells.list_url(Manifest, ids=listed)}
