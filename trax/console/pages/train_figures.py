"""A train's figures, for its line in the list and for the charts of its page."""

from typing import Any

from manifests.models import Train
from operations.actors import Actor
from runs.models import RunState
from trax.console.base import charts
from trax.monitoring.history import Period
from trax.monitoring.stats import TrainStats, stats_over_time

LIST_PERIOD = Period.DAY


def sparkline(stats: TrainStats) -> str:
    if not (stats.completed or stats.failed):
        return ""
    return charts.sparkline(
        stats.ended, f"{stats.completed:,} completed and {stats.failed:,} failed"
    )


def figures_context(train: Train, actor: Actor, period: Period) -> dict[str, Any]:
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
