"""Trains, hosts and health."""

from typing import Any

from django.db.models import QuerySet
from graphene import Boolean, Int, NonNull, ObjectType, String

from manifests.access import readable_trains
from manifests.models import Train
from manifests.trains import limits
from manifests.trains.registry import ADMIN_TRAINS
from operations.actors import Actor, permission
from runs.hosts import with_load
from runs.models import Host
from trax.api.graphql import lists
from trax.api.graphql.answers import OperationResponse, changes_given
from trax.api.graphql.declaring import always, many, maybe, mutations, optional, queries, required
from trax.api.graphql.scalars import DateTime
from trax.core.errors import Refused
from trax.monitoring import health as checks


class TrainInfo(ObjectType):
    """A train that some node has registered."""

    full_name = always(String, "Its name.", "name")
    input_json_schema = maybe(
        String, "The JSON Schema of its input, if it takes one.", "input_schema"
    )
    is_paused = always(Boolean, "Whether its jobs are held.")
    max_active_jobs = maybe(Int, "How many of its runs may be active at once, across nodes.")
    max_active_jobs_in_code = maybe(Int, "The limit that its code declares.", "limit_in_code")
    max_active_jobs_is_overridden = always(
        Boolean, "Whether an operator has set or lifted the limit.", "limit_is_overridden"
    )
    rate = maybe(String, "How often its jobs may start, across nodes, such as 10/s.", "rate")
    rate_in_code = maybe(String, "The rate that its code declares.", "rate_in_code")
    rate_is_overridden = always(Boolean, "Whether an operator has set or lifted the rate.")
    queue = always(String, "The queue that its jobs go to, unless they name another.")


class HostInfo(ObjectType):
    """A process that runs trains."""

    instance_id = always(String, "Its id.", "pk")
    name = always(String, "Its node's name.")
    trax_version = always(String, "The version of Trax that it runs.", "version")
    started_at = always(DateTime, "When it started.")
    last_heartbeat = always(DateTime, "When it was last heard from.", "heartbeat_at")
    online = always(Boolean, "Whether that was within the host timeout.", "is_online")
    worker_slots = maybe(Int, "How many trains it runs at once, unless Celery sets that.", "slots")
    queues = always(many(String), "The queues that it serves. With none, it serves all.")
    currently_running = always(Int, "How many runs it has in progress.", "running")


class HealthStatus(ObjectType):
    """Whether anything needs an operator."""

    status = always(String, "Healthy or Degraded.")
    description = always(String, "What is wrong, in words.")
    queue_depth = always(Int, "How many entries are queued.")
    in_progress = always(Int, "How many runs are in progress.")
    failed_last_hour = always(Int, "How many runs failed in the last hour.")
    dead_letters = always(Int, "How many dead letters await.")


@queries.query(NonNull(many(TrainInfo)), hide_admin_trains=lists.HIDE_ADMIN_TRAINS)
def trains(actor: Actor, hide_admin_trains: bool) -> QuerySet[Train]:
    """Lists trains by name."""
    return (
        readable_trains(actor)
        .exclude(name__in=ADMIN_TRAINS if hide_admin_trains else ())
        .order_by("name")
    )


@queries.query(NonNull(many(String)))
def admin_train_names(actor: Actor) -> tuple[str, ...]:
    """Names the trains that are Trax's own housekeeping."""
    actor.require(permission("view", Train))
    return ADMIN_TRAINS


@queries.query(NonNull(many(HostInfo)))
def hosts(actor: Actor) -> list[Host]:
    """Lists hosts, the newest first."""
    actor.require(permission("view", Host))
    return with_load(Host.objects.with_presence().order_by("-started_at"), actor)


@queries.query(NonNull(HealthStatus))
def health(actor: Actor) -> checks.Health:
    """Sums up the state of the jobs."""
    return checks.health(actor)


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
