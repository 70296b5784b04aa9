"""Trains and their figures, hosts and health."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from graphene import Boolean, Float, Int, NonNull, ObjectType, String

from manifests.access import readable_trains
from manifests.models import Train
from manifests.trains import limits
from manifests.trains.registry import ADMIN_TRAINS, definitions
from operations.actors import Actor, permission
from runs.hosts import with_load
from runs.models import Host
from trax.api.graphql import lists
from trax.api.graphql.answers import OperationResponse, changes_given
from trax.api.graphql.declaring import (
    list_of,
    mutations,
    non_null,
    nullable,
    optional,
    queries,
    required,
)
from trax.api.graphql.scalars import DateTime
from trax.core.errors import Refused
from trax.monitoring import health as checks
from trax.monitoring import stats


class TrainInfo(ObjectType):
    """A train that some node has registered."""

    full_name = non_null(String, "Its name.", "name")
    input_json_schema = nullable(
        String, "The JSON Schema of its input, if it takes one.", "input_schema"
    )
    is_paused = non_null(Boolean, "Whether its jobs are held.")
    max_active_jobs = nullable(Int, "How many of its runs may be active at once, across nodes.")
    max_active_jobs_in_code = nullable(Int, "The limit that its code declares.", "limit_in_code")
    max_active_jobs_is_overridden = non_null(
        Boolean, "Whether an operator has set or lifted the limit.", "limit_is_overridden"
    )
    rate = nullable(String, "How often its jobs may start, across nodes, such as 10/s.", "rate")
    rate_in_code = nullable(String, "The rate that its code declares.", "rate_in_code")
    rate_is_overridden = non_null(Boolean, "Whether an operator has set or lifted the rate.")
    queue = non_null(String, "The queue that its jobs go to, unless they name another.")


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
    expired = non_null(Int, "How many jobs expired before they could start.")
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


class HostInfo(ObjectType):
    """A process that runs trains."""

    instance_id = non_null(String, "Its id.", "pk")
    name = non_null(String, "Its node's name.")
    trax_version = non_null(String, "The version of Trax that it runs.", "version")
    started_at = non_null(DateTime, "When it started.")
    last_heartbeat = non_null(DateTime, "When it was last heard from.", "heartbeat_at")
    online = non_null(Boolean, "Whether that was within the host timeout.", "is_online")
    worker_slots = nullable(
        Int, "How many trains it runs at once, unless Celery sets that.", "slots"
    )
    queues = non_null(list_of(String), "The queues that it serves. With none, it serves all.")
    currently_running = non_null(Int, "How many runs it has in progress.", "running")


class HealthStatus(ObjectType):
    """Whether anything needs an operator."""

    status = non_null(String, "Healthy or Degraded.")
    description = non_null(String, "What is wrong, in words.")
    queue_depth = non_null(Int, "How many entries are queued.")
    in_progress = non_null(Int, "How many runs are in progress.")
    failed_last_hour = non_null(Int, "How many runs failed in the last hour.")
    dead_letters = non_null(Int, "How many dead letters await.")


@queries.query(NonNull(list_of(TrainInfo)), hide_admin_trains=lists.HIDE_ADMIN_TRAINS)
def trains(actor: Actor, hide_admin_trains: bool) -> QuerySet[Train]:
    """Lists trains by name."""
    return (
        readable_trains(actor)
        .exclude(name__in=ADMIN_TRAINS if hide_admin_trains else ())
        .order_by("name")
    )


@queries.query(NonNull(list_of(String)))
def admin_train_names(actor: Actor) -> list[str]:
    """Names the trains that are Trax's own housekeeping."""
    actor.require(permission("view", Train))
    return [name for name in ADMIN_TRAINS if name in definitions]


@queries.query(NonNull(list_of(HostInfo)))
def hosts(actor: Actor) -> list[Host]:
    """Lists hosts, the newest first."""
    actor.require(permission("view", Host))
    return with_load(Host.objects.with_presence().order_by("-started_at"), actor)


@queries.query(NonNull(HealthStatus))
def health(actor: Actor) -> checks.Health:
    """Sums up the state of the jobs."""
    return checks.health(actor)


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


@mutations.mutation(
    OperationResponse,
    name=required(String, "The train's name."),
    is_paused=optional(Boolean, "Holds its queued and future jobs."),
    max_active_jobs=optional(Int, "How many of its runs may be active at once."),
    clear_max_active_jobs=required(Boolean, "Lifts the limit.", False),
    reset_max_active_jobs=required(Boolean, "Returns to the code's limit.", False),
    rate=optional(String, "Such as 10/s. `none` lifts it, and `default` returns to the code's."),
)
def update_train(
    actor: Actor, name: str, reset_max_active_jobs: bool, **given: Any
) -> dict[str, Any]:
    """Pauses, resumes or limits a train."""
    changes = changes_given(given)
    if reset_max_active_jobs:
        if "max_active_jobs" in changes:
            raise Refused("Give resetMaxActiveJobs without maxActiveJobs or clearMaxActiveJobs.")
        changes["max_active_jobs"] = limits.FROM_CODE
    if "rate" in changes:
        changes["rate"] = limits.read_override(changes["rate"])
    train, changed = limits.update_train(name, actor, **changes)
    return {"success": True, "count": changed, "id": train.pk, "message": train.in_words}
