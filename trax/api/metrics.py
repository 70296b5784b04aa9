"""Prometheus metrics. They are read from the database, so any one node answers for all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from deadletters.filters import DEAD_LETTERS
from deadletters.models import AWAITING
from operations import clock
from operations.actors import Actor, permission
from operations.bulk.access import (
    visible_operations,
    visible_quota_usage,
)
from operations.models import BulkOperation, QuotaUsage, Status
from runs.filters import QUEUE, RUNS
from runs.models import ACTIVE, Host, RunState
from trax.api.v1.endpoints import Call, Method, endpoint
from trax.jobs.health import queue_depths

_READS = (RUNS.model, QUEUE.model, DEAD_LETTERS.model, Host, BulkOperation, QuotaUsage)


class _Collector(Collector):
    """Collects the metrics. Each query reads one index, and none scans the history of runs."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def collect(self) -> Iterator[Metric]:
        actor, now = self._actor, clock.now()
        depths = queue_depths(actor)
        yield _gauge(
            "trax_queue_depth", "Queued entries.", "train", {d.train_name: d.queued for d in depths}
        )
        ages = {d.train_name: max(0, (now - d.oldest_due_at).total_seconds()) for d in depths}
        yield _gauge(
            "trax_queue_age_seconds", "How long the oldest entry has been due.", "train", ages
        )

        runs = RUNS.visible(actor)
        states = _counts(runs.filter(state__in=ACTIVE), "state", RunState.values)
        states |= _counts(runs.filter(ended_at__gte=now - timedelta(hours=1)), "state")
        yield _gauge(
            "trax_runs", "Active runs, and runs that ended in the last hour.", "state", states
        )

        letters = _counts(DEAD_LETTERS.visible(actor).filter(status=AWAITING), "train_name")
        yield _gauge("trax_dead_letters", "Dead letters that await.", "train", letters)

        hosts = {"online": Host.objects.online().count(), "offline": Host.objects.offline().count()}
        yield _gauge("trax_hosts", "Processes that run trains.", "state", hosts)

        operations = visible_operations(actor).unfinished()
        statuses = _counts(operations, "status", (Status.RUNNING, Status.PAUSED, Status.FAILED))
        yield _gauge("trax_bulk_operations", "Unfinished bulk operations.", "status", statuses)

        usage = visible_quota_usage(actor)
        items = CounterMetricFamily("trax_batch_items", "Batch items answered.", labels=["status"])
        for status, count in sum(
            map(Counter, usage.values_list("statuses", flat=True)), Counter[str]()
        ).items():
            items.add_metric([status], count)
        yield items


def _counts(rows: QuerySet[Any], column: str, always: Iterable[str] = ()) -> dict[str, int]:
    return dict.fromkeys(always, 0) | dict(rows.values_list(column).annotate(Count(column)))


def _gauge(name: str, description: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(name, description, labels=[label])
    for key, value in values.items():
        gauge.add_metric([str(key)], value)
    return gauge


def _scrape(call: Call) -> HttpResponse:
    call.actor.require(*(permission("view", model) for model in _READS))
    return HttpResponse(generate_latest(_Collector(call.actor)), content_type=CONTENT_TYPE_LATEST)


metrics = endpoint({"GET": Method("Read the metrics", _scrape)})
