"""Prometheus metrics. They are read from the database, so any one node answers for all."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from django.db.models import Count
from django.http import HttpResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from deadletters.filters import DEAD_LETTERS
from manifests.access import visible_trains
from operations.actors import Actor, permission
from operations.bulk.access import visible_operations, visible_quota_usage
from operations.models import BulkOperation, QuotaUsage, Status
from runs.filters import QUEUE, RUNS
from runs.models import ACTIVE, Host, RunState
from trax.api.v1.endpoints import Call, Method, endpoint
from trax.core import clock
from trax.monitoring.backlog import oldest_not_held
from trax.monitoring.health import overdue_runs
from trax.monitoring.stats import TrainStats, stats_since
from trax.monitoring.timings import Percentiles

_READS = (RUNS.model, QUEUE.model, DEAD_LETTERS.model, Host, BulkOperation, QuotaUsage)
_ENDED = [state for state in RunState if state not in ACTIVE]


class _Collector(Collector):
    """Collects the metrics. No query reads more than the last hour of history."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def collect(self) -> Iterator[Metric]:
        actor, now = self._actor, clock.now()
        trains = stats_since(actor, now - timedelta(hours=1))
        depths = [train.depth for train in trains if train.depth]
        yield _gauge(
            "trax_queue_depth", "Queued entries.", "train", {d.train_name: d.queued for d in depths}
        )
        ages = {d.train_name: max(0, (now - d.oldest_due_at).total_seconds()) for d in depths}
        yield _gauge(
            "trax_queue_age_seconds", "How long the oldest entry has been due.", "train", ages
        )
        oldest = oldest_not_held(actor)
        delays = {name: max(0, (now - at).total_seconds()) for name, at in oldest.items()}
        about = "How long an entry has been due, without pauses, disabled manifests or a rate."
        yield _gauge("trax_queue_delay_seconds", about, "train", delays)

        states = {state.value: sum(train.count(state) for train in trains) for state in _ENDED}
        states[RunState.IN_PROGRESS] = sum(train.running for train in trains)
        states[RunState.PENDING] = RUNS.visible(actor).filter(state=RunState.PENDING).count()
        yield _gauge(
            "trax_runs", "Active runs, and runs that ended in the last hour.", "state", states
        )

        letters = {train.name: train.dead_letters for train in trains if train.dead_letters}
        yield _gauge("trax_dead_letters", "Dead letters that await.", "train", letters)
        expired = {train.name: train.expired for train in trains if train.expired}
        yield _gauge("trax_expired_jobs", "Jobs that expired in the last hour.", "train", expired)
        overdue = dict(overdue_runs(actor).values_list("train_name").annotate(Count("pk")))
        yield _gauge("trax_overdue_runs", "Runs that go on past their timeout.", "train", overdue)
        paused = dict(visible_trains(actor).values_list("name", "is_paused"))
        yield _gauge("trax_train_paused", "1 if the train is paused, or else 0.", "train", paused)
        yield from _by_train(trains)

        hosts = {"online": Host.objects.online().count(), "offline": Host.objects.offline().count()}
        yield _gauge("trax_hosts", "Processes that run trains.", "state", hosts)

        operations = visible_operations(actor).unfinished().values_list("status")
        statuses = dict.fromkeys(
            [Status.RUNNING.value, Status.PAUSED.value, Status.FAILED.value], 0
        )
        statuses |= dict(operations.annotate(Count("status")))
        yield _gauge("trax_bulk_operations", "Unfinished bulk operations.", "status", statuses)

        usage = visible_quota_usage(actor)
        items = CounterMetricFamily("trax_batch_items", "Batch items answered.", labels=["status"])
        for status, count in sum(
            map(Counter, usage.values_list("statuses", flat=True)), Counter[str]()
        ).items():
            items.add_metric([status], count)
        yield items


def _by_train(trains: Sequence[TrainStats]) -> Iterator[Metric]:
    about = "Runs in progress, and runs that ended in the last hour."
    runs = GaugeMetricFamily("trax_train_runs", about, labels=["train", "state"])
    for train in trains:
        runs.add_metric([train.name, RunState.IN_PROGRESS], train.running)
        for state in _ENDED:
            runs.add_metric([train.name, state], train.count(state))
    yield runs

    rates = {each.name: each.failure_rate for each in trains if each.failure_rate is not None}
    about = "The failed share of the runs that completed or failed in the last hour."
    yield _gauge("trax_train_failure_ratio", about, "train", rates)

    timed = {train.name: train.timings for train in trains if train.timings}
    yield _percentiles("wait", {name: each.wait for name, each in timed.items()})
    yield _percentiles("duration", {name: each.duration for name, each in timed.items()})


def _percentiles(what: str, by_train: Mapping[str, Percentiles]) -> Metric:
    about = f"The {what} of a sample of the runs that completed or failed in the last hour."
    gauge = GaugeMetricFamily(f"trax_train_{what}_seconds", about, labels=["train", "percentile"])
    for name, seconds in by_train.items():
        gauge.add_metric([name, "50"], seconds.p50)
        gauge.add_metric([name, "95"], seconds.p95)
    return gauge


def _gauge(name: str, description: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = GaugeMetricFamily(name, description, labels=[label])
    for key, value in values.items():
        gauge.add_metric([str(key)], value)
    return gauge


def _scrape(call: Call) -> HttpResponse:
    call.actor.require(*(permission("view", model) for model in _READS))
    return HttpResponse(generate_latest(_Collector(call.actor)), content_type=CONTENT_TYPE_LATEST)


metrics = endpoint({"GET": Method("Read the metrics", _scrape)})
