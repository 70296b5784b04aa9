from datetime import datetime

from graphene import Float, Int, NonNull, ObjectType, String

from operations.actors import Actor
from trax.api.graphql.declaring import list_of, non_null, nullable, optional, queries
from trax.api.graphql.scalars import DateTime
from trax.monitoring import stats


class Percentiles(ObjectType):
    """Of a sample of a train's completed and failed runs."""

    p50 = non_null(Float, "The median.")
    p95 = non_null(Float, "What one run in twenty exceeds.")


class TrainStats(ObjectType):
    """A train's backlog now, and its runs that ended since some time."""

    name = non_null(String, "The train's name.")
    queued = non_null(Int, "How many of its entries are queued now.")
    running = non_null(Int, "How many of its runs are in progress now.")
    dead_letters = non_null(Int, "How many of its dead letters await now.")
    completed = non_null(Int, "How many runs completed.")
    failed = non_null(Int, "How many runs failed, whether or not they were retried.")
    cancelled = non_null(Int, "How many runs were cancelled.")
    postponed = non_null(Int, "How many runs asked to run again later.")
    failure_rate = nullable(
        Float, "The failed runs' share of the completed and failed, from 0 to 1."
    )
    wait_seconds = nullable(
        Percentiles, "From being due to starting.", lambda it: it.timings and it.timings.wait
    )
    duration_seconds = nullable(
        Percentiles, "From starting to ending.", lambda it: it.timings and it.timings.duration
    )
    sample_size = non_null(Int, "How many runs the percentiles are of.")


@queries.query(
    NonNull(list_of(TrainStats)),
    name=optional(String, "Only this train."),
    since=optional(DateTime, "Counts the runs that ended from then on. The default is a day ago."),
)
def train_stats(
    actor: Actor, name: str | None = None, since: datetime | None = None
) -> list[stats.TrainStats]:
    """Gives each train's figures, by name."""
    return stats.stats_since(actor, since, name)
