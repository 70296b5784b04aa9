from datetime import datetime

from graphene import Float, Int, NonNull, ObjectType, String

from operations.actors import Actor
from trax.api.graphql.declaring import always, many, maybe, optional, queries
from trax.api.graphql.scalars import DateTime
from trax.monitoring import stats


class Percentiles(ObjectType):
    """Of a sample of a train's completed and failed runs."""

    p50 = always(Float, "The median.")
    p95 = always(Float, "What one run in twenty exceeds.")


class TrainStats(ObjectType):
    """A train's backlog now, and its runs that ended since some time."""

    name = always(String, "The train's name.")
    queued = always(Int, "How many of its entries are queued now.")
    running = always(Int, "How many of its runs are in progress now.")
    dead_letters = always(Int, "How many of its dead letters await now.")
    completed = always(Int, "How many runs completed.")
    failed = always(Int, "How many runs failed, whether or not they were retried.")
    cancelled = always(Int, "How many runs were cancelled.")
    postponed = always(Int, "How many runs asked to run again later.")
    failure_rate = maybe(Float, "The failed runs' share of the completed and failed, from 0 to 1.")
    wait_seconds = maybe(
        Percentiles, "From being due to starting.", lambda it: it.timings and it.timings.wait
    )
    duration_seconds = maybe(
        Percentiles, "From starting to ending.", lambda it: it.timings and it.timings.duration
    )
    sample_size = always(Int, "How many runs the percentiles are of.")


@queries.query(
    NonNull(many(TrainStats)),
    name=optional(String, "Only this train."),
    since=optional(DateTime, "Counts the runs that ended from then on. The default is a day ago."),
)
def train_stats(
    actor: Actor, name: str | None = None, since: datetime | None = None
) -> list[stats.TrainStats]:
    """Gives each train's figures, by name."""
    return stats.stats_since(actor, since, name)
